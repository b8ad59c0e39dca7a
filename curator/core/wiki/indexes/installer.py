"""The scripts that a person runs to install the skills, their manifest and their receipt."""

import hashlib
import json
import os
import posixpath
import shlex
from collections.abc import Collection, Mapping
from importlib import resources

from curator.core.problems import BadInput, Json
from curator.core.wiki.indexes import skills
from curator.core.wiki.indexes.listings import existing
from curator.core.wiki.pages.base import Base
from curator.core.wiki.pages.revision import Revision

MANIFEST = "_skills/removed-skills.json"
RECEIPT = "_skills/installed-skills.json"
SCRIPTS = ("_skills/install-skills.sh", "_skills/install-skills.ps1")


def namespace(base: Base) -> str:
    stated = _object(base, MANIFEST).get("kb_namespace")
    return skills.ascii_slug(str(stated or posixpath.basename(base.folder)))


def write_installer(revision: Revision, kept: Collection[str], removed: Mapping[str, str]) -> None:
    """`removed` gives the reason for each skill that goes now."""
    base = revision.base
    if existing(base, MANIFEST).text.strip() and not _object(base, MANIFEST):
        message = "is not a JSON object; fix it, or delete it to have it recreated"
        raise BadInput("bad-manifest", message, base.full(MANIFEST))
    manifest = _object(base, MANIFEST)
    earlier = [e for e in _entries(manifest, "removed") if e.get("name") not in (*kept, *removed)]
    when = f"{revision.today}T00:00:00Z"
    added = [{"name": name, "removed_at": when, "reason": why} for name, why in removed.items()]
    updated = {**manifest, "kb_namespace": namespace(base), "removed": earlier + added}
    if updated != manifest:
        revision.put(MANIFEST, (json.dumps(updated, indent=2) + "\n").encode(), "derived")
    for script in SCRIPTS:
        source = resources.files(__package__) / posixpath.basename(script)
        revision.put(script, source.read_bytes().replace(b"\r\n", b"\n"), "derived")


def install_command(base: Base) -> str:
    if not base.tree.exists(base.full(SCRIPTS[0])):
        return ""
    if os.name == "nt":
        return f'pwsh -File "{base.full(SCRIPTS[1])}"'
    return f"sh {shlex.quote(base.full(SCRIPTS[0]))}"


def installed(base: Base) -> str:
    """`yes`, `awaiting` or `n/a`."""
    hashes = {
        name: hashlib.sha256(base.tree.require(base.full(skills.skill_path(name)))).hexdigest()
        for name in skills.present(base)
    }
    receipt = {
        str(entry.get("source_bare_name")): str(entry.get("hash")).removeprefix("sha256:")
        for entry in _entries(_object(base, RECEIPT), "installed")
    }
    return "awaiting" if hashes != receipt else "yes" if hashes else "n/a"


def _object(base: Base, path: str) -> Json:
    try:
        content = json.loads(existing(base, path).text)
    except (ValueError, RecursionError):
        return {}
    return content if isinstance(content, dict) else {}


def _entries(content: Json, key: str) -> list[Json]:
    listed = content.get(key)
    return [e for e in listed if isinstance(e, dict)] if isinstance(listed, list) else []
