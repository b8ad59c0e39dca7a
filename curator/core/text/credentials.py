"""What seems to be a credential in a text, so that it never reaches a file that git tracks.

A token with its issuer's prefix speaks for itself. A password has no shape, so it is known by
where it stands, and must not look like what writers put in its place.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from curator.core.problems import Finding, Json

MASK = "[REDACTED]"


@dataclass(frozen=True)
class Credential:
    """Holds no secret, so it may be printed.

    line: counted from 1.
    what: as in "a GitHub token".
    span: the secret's start and end in the text.
    masked: how it may be shown: the issuer's prefix at most.
    """

    line: int
    what: str
    span: tuple[int, int]
    masked: str

    def __str__(self) -> str:
        return f"line {self.line} seems to hold {self.what} ({self.masked})"

    def as_finding(self, path: str) -> Finding:
        message = f"seems to hold {self.what} ({self.masked}); remove it, or decide its question"
        return Finding(path, self.line, "credential", "error", message)

    def to_json(self) -> Json:
        return {"line": self.line, "what": self.what, "masked": self.masked}


def found_in(text: str) -> list[Credential]:
    """In the order of the text. No two overlap."""
    found: list[Credential] = []
    line, counted, end = 1, 0, 0
    for span, what, prefix in sorted(_matches(text), key=lambda m: (m[0][0], -m[0][1])):
        if span[0] >= end:
            line += len(_LINE_END.findall(text, counted, span[0]))
            counted, end = span
            found.append(Credential(line, what, span, f"{prefix}…"))
    return found


def masked(text: str) -> str:
    """`text` with each credential replaced by `MASK`."""
    edges = [0, *(edge for found in found_in(text) for edge in found.span), len(text)]
    return MASK.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def _matches(text: str) -> Iterator[tuple[tuple[int, int], str, str]]:
    for what, pattern, is_secret in _RULES:
        for match in pattern.finditer(text):
            if is_secret(match["secret"]):
                yield match.span("secret"), what, match.groupdict().get("prefix") or ""


def _is_filled_in(value: str) -> bool:
    """False for what stands where a secret would: `xxxx`, `your-key`, `123456…`."""
    runs = sum(ord(b) - ord(a) in (0, 1) for a, b in pairwise(value))
    return not _STAND_IN.search(value) and runs < 0.6 * len(value)


def _is_token(value: str) -> bool:
    """A prefix as short as `sk-` also starts slugs."""
    return _is_filled_in(value) and not (len(re.findall("[-_]", value)) > 2 and _is_words(value))


def _has_key_material(block: str) -> bool:
    return any(map(_is_filled_in, re.findall(r"[A-Za-z\d+/]{32,}", block)))


def _is_words(value: str) -> bool:
    """True of names, such as `refresh_token_v2` or `getAccessToken`; chance makes short pieces."""
    pieces = _PIECE.findall(value)
    words = (p for p in pieces if 2 < len(p) < 15 and re.search("(?i)[aeiouy]", p))
    return sum(map(len, words)) >= 0.75 * sum(map(len, pieces))


def _is_password(value: str) -> bool:
    """For a place that holds nothing but a password, as in a URL."""
    is_default = value.lower() in _DEFAULTS or _SAYS_WHAT_IT_IS.fullmatch(value)
    return len(value) > 3 and _is_filled_in(value) and not (is_default or _REFERENCE.search(value))


def _is_assigned_password(value: str) -> bool:
    """After `password:` may come prose, a type or code, so letters alone are not enough."""
    is_mixed = re.search(r"[A-Za-z]", value) and re.search(r"[\d!@#%^&+]", value)
    return len(value) > 5 and bool(is_mixed) and _is_password(value) and not _CODE.search(value)


def _is_assigned_key(value: str) -> bool:
    return len(value) > 15 and _is_assigned_password(value) and not _is_words(value)


_LINE_END = re.compile(r"\r\n|\r|\n")
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d")
_STAND_IN = re.compile(
    r"example|sample|dummy|placeholder|redacted|change[-_]?(?:me|this|it)|replace|xxxx|\*\*\*|\.\.\.|…"
    r"|(?<![a-z])(?:your|fake|mock|todo|foobar)(?![a-z])|^(?:my|test|some|not|no)[-_]",
    re.IGNORECASE,
)
_REFERENCE = re.compile(r"^[$%<{\[(@!*&#]\D*$|^\$[A-Z_][A-Z\d_]*$|[$#]\{|\{\{|\$\(|^<.*>$|^%.*%$")
_CODE = re.compile(
    r"^[A-Za-z_][\w.]*(?:[(\[<]|::|->)"  # a call, an index or a type
    r"|^[A-Za-z_]\w*(?:\??\.[A-Za-z_]\w{0,30})+!?$"  # an attribute, or a file's name
    r"|^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$"  # a constant, or a variable of the environment
    r"|^(?:[~.]{0,2}/[\w.-]{1,20}/|[a-z][a-z\d+]*://|arn:|\$(?:2[aby]|argon2|[156]\$)|sha\d+[-:$])"
    r"|^(?:bcrypt|scrypt|argon2|pbkdf2|base64|sha-?\d|aes-?\d|[\d.]+-?[a-z]+$)"
)
_SAYS_WHAT_IT_IS = re.compile(r"(?:[a-z]+[-_]?)?(?:pass(?:w(?:or)?d)?|secret|token|key|pwd?)", re.I)
_DEFAULTS = {"admin", "root", "guest", "test", "postgres", "mysql", "redis", "user", "none", "null"}

_ISSUED = {
    "an AWS access key": ("AKIA|ASIA", r"[A-Z2-7\d]{16}\b"),
    "a GitHub token": ("gh[pousr]_|github_pat_", r"\w{30,}"),
    "a GitLab token": ("gl(?:pat|dt|rt|ptt)-", r"[\w-]{20,}"),
    "a Slack token": ("xox[abeprs]-|xapp-", r"\d[\w-]{15,}"),
    "a Slack webhook": (r"hooks\.slack\.com/services/", r"\w+/\w+/\w{20,}"),
    "a Discord webhook": (r"discord(?:app)?\.com/api/webhooks/", r"\d+/[\w-]{40,}"),
    "a Stripe key": ("[sr]k_(?:live|test)_|whsec_", r"[A-Za-z\d]{20,}"),
    "an API key": ("sk-(?:ant-|proj-)?|xai-|gsk_", r"[\w-]{30,}"),
    "a Google key": (r"AIza|GOCSPX-|ya29\.", r"[\w-]{28,}"),
    "an npm token": ("npm_", r"[A-Za-z\d]{36,}"),
    "a PyPI token": ("pypi-", r"AgE[\w-]{40,}"),
    "a Hugging Face token": ("hf_", r"[A-Za-z\d]{30,}"),
    "a SendGrid key": (r"SG\.", r"[\w-]{20,}\.[\w-]{30,}"),
    "an access token": (r"do[opr]_v1_|shp(?:at|ss)_|dckr_pat_|lin_api_|hvs\.", r"[\w-]{24,}"),
    "an age key": ("AGE-SECRET-KEY-", r"[A-Z\d]{50,}"),
    "a JSON web token": ("eyJ", r"[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,}"),
}
_PRIVATE_KEY = (  # a header alone is only talk of a key, and a key cut short is still one
    r"(?P<secret>-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
    r"(?:(?:[\s>\"',+]|\\[rn])++(?:[\w-]+: [^\r\n\\]*+|[A-Za-z\d+/=]{16,}+))+"
    r"(?:(?:[\s>\"',+]|\\[rn]|[A-Za-z\d/=]){0,60}?-----END [A-Z\d ]{0,40}-----)?)"
)
_IS = r"""["'`*]{0,3}[ \t]{0,8}(?::=|=>|[:=]|(?<= )is |(?<= )was )\*{0,2}[ \t]{0,8}"""
_VALUE = r"""["'`]?(?P<secret>[^\s"'`]*[^\s"'`,;.)}\]|\\])"""
_PASSWORD = r"(?i:pass(?:word|wd|phrase)|(?<![a-z])(?:pwd|(?<=_)pass))"
_KEY = (
    r"(?i:secret|token|credentials?|key_base"
    r"|(?:api|access|account|auth|secret|private|signing|encryption|master|license)[-_ ]?key)"
)


def _issued(prefix: str, rest: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?P<secret>(?P<prefix>{prefix}){rest})", re.ASCII)


_RULES: list[tuple[str, re.Pattern[str], Callable[[str], bool]]] = [
    ("a private key", re.compile(_PRIVATE_KEY), _has_key_material),
    *((what, _issued(*shape), _is_token) for what, shape in _ISSUED.items()),
    ("a password in a URL", re.compile(r"://[^\s:/@]*+:(?P<secret>[^\s/`]+)@[\w\[]"), _is_password),
    ("a password", re.compile(rf"{_PASSWORD}{_IS}{_VALUE}"), _is_assigned_password),
    (
        "a password",
        re.compile(rf"(?:--password|IDENTIFIED BY|PASSWORD) {_VALUE}"),
        _is_assigned_password,
    ),
    ("a secret key", re.compile(rf"{_KEY}{_IS}{_VALUE}"), _is_assigned_key),
    ("a secret key", re.compile(rf"(?:Bearer|Basic|--token|--api-key) {_VALUE}"), _is_assigned_key),
]
