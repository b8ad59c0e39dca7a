"""`.curator/config.toml`, and the version that each of curator's own formats carries."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

from curator.core.problems import BadInput, Json
from curator.core.store.layout import CONFIG
from curator.core.store.tree import Tree
from curator.core.text.source import Source

VERSION = 1
T = TypeVar("T")

_TYPE_NAMES = {str: "text", int: "a whole number", float: "a number", bool: "true or false"}
_TYPE_NAMES |= {list: "a list", dict: "a table"}


def check_version(found: object, known: int, path: str) -> None:
    if not isinstance(found, int) or isinstance(found, bool) or found < 1:
        raise BadInput("bad-version", f"`version` must be a whole number, such as {known}", path)
    if found > known:
        message = f"has format version {found}, and this curator knows {known}; upgrade curator"
        raise BadInput("newer-version", message, path)


@dataclass(frozen=True)
class Settings:
    values: Json = field(default_factory=dict)

    @classmethod
    def read(cls, tree: Tree) -> "Settings":
        data = tree.read(CONFIG)
        if data is None:
            return cls()
        import tomllib

        try:
            values = tomllib.loads(Source.decode(data, CONFIG).text)
        except (ValueError, RecursionError) as error:
            raise BadInput("bad-settings", f"is not valid TOML: {error}", CONFIG) from None
        check_version(values.get("version", VERSION), VERSION, CONFIG)
        return cls(values)

    def get(self, name: str, default: T) -> T:
        """The setting `table.key`, which must be of the same type as `default`."""
        value: Any = self.values
        for part in name.split("."):
            if not isinstance(value, dict) or part not in value:
                return default
            value = value[part]
        if isinstance(default, float) and type(value) is int:
            value = float(value)
        if type(value) is not type(default):
            raise BadInput("bad-settings", f"`{name}` must be {_TYPE_NAMES[type(default)]}", CONFIG)
        return value
