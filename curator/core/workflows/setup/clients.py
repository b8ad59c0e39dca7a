"""The entry that makes an MCP client start curator, spliced into the client's settings."""

import json
import re
from typing import NamedTuple

from curator.core.problems import BadInput, Json
from curator.core.text.source import Source

NAME = "curator"
_COMMAND = {"command": "curator", "args": ["mcp"]}
CODEX = '[mcp_servers.curator]\ncommand = "curator"\nargs = ["mcp"]'
"""For `~/.codex/config.toml`, which is outside the repository and so not ours to write."""

_STRING = r'"(?:[^"\\]|\\.)*"'
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*[\s\S]*?\*/")
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*[}}\]])")
_TOKEN = re.compile(rf"({_STRING})\s*:\s*\{{|{_STRING}|[{{}}]")


class Client(NamedTuple):
    """`table` is the member of the file's object that lists the servers."""

    path: str
    table: str
    entry: Json


CLIENTS = {
    "claude": Client(".mcp.json", "mcpServers", _COMMAND),
    "cursor": Client(".cursor/mcp.json", "mcpServers", _COMMAND),
    "vscode": Client(".vscode/mcp.json", "servers", {"type": "stdio", **_COMMAND}),
}


def with_server(source: Source, client: Client) -> bytes:
    """Comments, order and indentation stay, and so does an entry that is there already."""
    text = source.text
    if not _plain(text).strip():
        text += "{}\n" if text[-1:] in "\n" else "\n{}\n"
    plain = _plain(text)
    settings = _settings(plain, client)
    if any(_is_ours(*server) for server in settings.get(client.table, {}).items()):
        return source.data
    if client.table in settings:
        start, depth, member = _table_start(plain, client.table), 2, {NAME: client.entry}
    else:
        start, depth, member = plain.index("{") + 1, 1, {client.table: {NAME: client.entry}}
    return source.replaced(_with_first_member(text, start, depth, member))


def _plain(text: str) -> str:
    """Comments and trailing commas, which editors allow, made spaces so that offsets hold."""
    for pattern in (_COMMENT, _LAST_COMMA):
        text = pattern.sub(lambda found: found[1] or re.sub(".", " ", found[0]), text)
    return text


def _settings(plain: str, client: Client) -> Json:
    try:
        settings = json.loads(plain)
    except (ValueError, RecursionError) as error:
        message = f"is not valid JSON ({getattr(error, 'msg', error)}); mend it and run init again"
        raise BadInput("bad-json", message, client.path, getattr(error, "lineno", None)) from None
    if not isinstance(settings, dict) or not isinstance(settings.get(client.table, {}), dict):
        message = f"must be an object in which `{client.table}` is one; mend it and run init again"
        raise BadInput("bad-json", message, client.path)
    return settings


def _is_ours(name: str, server: object) -> bool:
    """Under any name, and however it is started."""
    return name == NAME or bool(re.search(r'curator[\w.]*",.*"mcp"\]', json.dumps(server)))


def _table_start(plain: str, table: str) -> int:
    depth = start = 0
    for token in _TOKEN.finditer(plain):
        if depth == 1 and token[1] and json.loads(token[1]) == table:
            start = token.end()  # of two with one name, the last counts
        depth += token[0].endswith("{") - (token[0] == "}")
    return start


def _with_first_member(text: str, start: int, depth: int, member: Json) -> str:
    """As the first it brings its own comma, so no line that is there has to change."""
    plain = _plain(text)
    indented = re.search(r'^([ \t]+)"', plain, re.MULTILINE)
    unit = indented[1] if indented else "  "
    lines = json.dumps(member, indent=unit).split("\n")[1:-1]
    block = "".join(f"\n{unit * (depth - 1)}{line}" for line in lines)
    block = re.sub(r'\[\s+("mcp")\s+\]', r"[\1]", block)
    rest = plain[start:].partition("\n")[0]
    comma = "" if plain[start:].lstrip()[0] == "}" else ","
    if not rest.strip() and "/*" not in text[start : start + len(rest)]:
        start += len(rest)
        return text[:start] + block + comma + text[start:]
    if comma:
        return f"{text[:start]}{json.dumps(member)[1:-1]}, {text[start:]}"
    return f"{text[:start]}{block}\n{unit * (depth - 1)}{text[start:]}"
