"""Identity: the hash that lets one sentence be recognised in two repositories."""

from hashlib import sha256

# Unicode's White_Space. A bare `str.strip` would also take U+1C to U+1F, and change keys.
_WHITE_SPACE = (
    "\t\n\v\f\r \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009"
    "\u200a\u2028\u2029\u202f\u205f\u3000"
)


def trim(text: str) -> str:
    return text.strip(_WHITE_SPACE)


def norm_hash(text: str) -> str:
    """16 hex digits that ignore line ends, trailing blanks and empty outer lines."""
    if "\n" in text:
        lines = text.replace("\r\n", "\n").split("\n")
        text = "\n".join([line.rstrip(" \t") for line in lines]).strip("\n")
    return sha256(text.rstrip(" \t").encode("utf-8", "surrogatepass")).hexdigest()[:16]


def content_key(identifying_text: str) -> str:
    """The key of an entry with this text, question or prose; empty if that is blank."""
    trimmed = trim(identifying_text)
    return norm_hash(trimmed) if trimmed else ""


def adr_key(question: str) -> str:
    """The key that every answer to `question` shares."""
    return content_key(question)
