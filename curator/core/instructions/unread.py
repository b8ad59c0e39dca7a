"""What a client never reads: a misnamed or shadowed file, the end of a long one, a bad import."""

import posixpath
from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple

from curator.core.instructions.copies import at_the_top, copies
from curator.core.instructions.corpus import Corpus, File
from curator.core.instructions.editing import changed, extents, rewritten
from curator.core.instructions.moving import set_aside
from curator.core.instructions.problem import Problem, Remedy, Spot
from curator.core.markdown.document import Document
from curator.core.markdown.header_repair import repaired
from curator.core.sources.clients.imports import import_line
from curator.core.sources.clients.loading import Given, Loader, join
from curator.core.sources.clients.table import AGENTS, Client, Place, locate
from curator.core.store.changeset import ChangeSet, FileChange


class Unread(NamedTuple):
    """A file that is meant for agents, and that `client` never loads."""

    document: Document
    client: Client
    why: str
    place: Place
    folder: str


def unread(corpus: Corpus, fine: Collection[str]) -> Iterator[Problem]:
    for find in (_misnamed, _shadowed, _over_budget, _bad_imports, _broken_headers):
        yield from (problem for problem in find(corpus) if problem.subjects[0] not in fine)


def misnamed_files(loader: Loader) -> Iterator[Unread]:
    """Those in a rules folder whose names do not end as its client demands."""
    for client in loader.clients:
        loaded = {load.path for other in loader.clients for load in loader.loads(other)}
        for place in (place for place in client.places if place.suffixes):
            for name in sorted(name for name in loader.files.names if place.name in name):
                folder, is_inside, rest = f"/{name}".partition(f"/{place.name}/")
                is_meant = (
                    is_inside and name.endswith((".md", ".mdc")) and "readme" not in rest.lower()
                )
                document = loader.files.document(name) if is_meant else None
                if document and document.path not in loaded and not name.endswith(place.suffixes):
                    why = f"{client.title} reads only {place.suffixes[0]} files in {place.name}/"
                    yield Unread(document, client, why, place, folder[1:])


def shadowed_files(loader: Loader, client: Client) -> Iterator[Unread]:
    """Each `AGENTS.md` that this client passes over, and that nothing imports for it."""
    loaded = {load.path for load in loader.loads(client)}
    own = next((place for place in client.places if place.name == AGENTS), None)
    for name in sorted(name for name in loader.files.names if name.endswith(AGENTS)):
        folder, place = locate(name) or ("", None)
        document = loader.files.document(name) if place and place.name == AGENTS else None
        if document and document.path not in loaded:
            rival = loader.displaced_by(own, folder) if own else None
            why = f"{client.title} reads {rival or client.places[0].name} instead of this file"
            yield Unread(document, client, why, client.places[0], folder)


def _misnamed(corpus: Corpus) -> Iterator[Problem]:
    by_place: dict[str, list[Unread]] = {}
    for found in misnamed_files(corpus.loader):
        by_place.setdefault(join(found.folder, found.place.name), []).append(found)
    for folder, files in by_place.items():
        what = files[0].document.path if len(files) == 1 else f"{len(files)} files in {folder}/"
        rename = partial(_renamed, corpus, files)
        yield Problem(
            (f"names/{folder}",),
            f"Never loaded: {what}",
            f"{files[0].why}, so renaming makes it load.",
            tuple(
                _whole(one.document, "never-loaded", f"is never loaded: {one.why}") for one in files
            ),
            (Remedy("rename", "rename", f"Rename {what}", rename),),
            0.55,
            is_about_wording=False,
        )


def _renamed(corpus: Corpus, files: list[Unread]) -> ChangeSet:
    """A file with no header gets the one that makes it load. A name that is taken is left."""
    changes = ChangeSet()
    for document, _, _, place, _ in files:
        path = posixpath.splitext(document.path)[0] + place.suffixes[0]
        fields = [] if document.header else list(place.header.always_lines)
        data = document.source.edited(at_the_top(document, fields and ["---", *fields, "---"]))
        if not corpus.tree.exists(path):
            gone = FileChange(document.path, document.source.data, None)
            changes += ChangeSet([FileChange(path, None, data), gone])
    return changes


def _shadowed(corpus: Corpus) -> Iterator[Problem]:
    """Not a file that the agent is told of, nor one that the client has a counterpart of."""
    copied = {copy.main.path for copy in copies(corpus)}
    for client in (client for client in corpus.loader.clients if client.import_hops):
        own = [file for file in corpus.files.values() if client.name in file.readers]
        told = "\n".join(file.document.source.text for file in own if file.load.is_always)
        served = {file.load.folder for file in own if not file.load.is_skill}
        files = [
            one
            for one in shadowed_files(corpus.loader, client)
            if one.document.path not in copied
            and one.document.path not in told
            and not (one.folder and one.folder in served)
        ]
        if files and told:
            what = files[0].document.path if len(files) == 1 else f"{len(files)} {AGENTS} files"
            summary = f"Import {what} for {client.title}"
            yield Problem(
                (f"{client.name}/{AGENTS}",),
                f"{client.title} never loads {what}",
                f"{files[0].why}, so it misses these rules. An `@` import makes it load them.",
                tuple(
                    _whole(one.document, "never-loaded", f"is never loaded: {one.why}")
                    for one in files
                ),
                (Remedy("import", "add an import", summary, partial(_imported, corpus, files)),),
                0.48,
                is_about_wording=False,
            )


def _imported(corpus: Corpus, files: list[Unread]) -> ChangeSet:
    changes = ChangeSet()
    for document, client, _, place, folder in files:
        loads = (load for load in corpus.loader.loads(client) if load.folder == folder)
        path = next((x.path for x in loads if x.mode == "always"), join(folder, place.name))
        line = import_line(document.path, path)
        if importer := corpus.loader.files.document(path):
            changes += changed(importer, at_the_top(importer, [line]))
        else:
            changes += ChangeSet.put(corpus.tree, path, f"{line}\n".encode())
    return changes


def _over_budget(corpus: Corpus) -> Iterator[Problem]:
    """A long root file cuts every file below it. That is one cause, so one question."""
    for client in corpus.loader.clients:
        if client.total_bytes is None and client.file_characters is None:
            continue
        reported = set[str]()
        for load in corpus.loader.loads(client):
            files = corpus.loader.context(client, load.folder).files
            if client.file_characters and load.mode != "always":
                files = [corpus.loader.given_alone(client, load)]
            cut = [given for given in files if given.cut]
            for given in cut if client.file_characters else cut[:1]:
                if given.load.path not in reported:
                    reported.add(given.load.path)
                    yield _too_long(corpus, client, given)


def _too_long(corpus: Corpus, client: Client, given: Given) -> Problem:
    file, line = corpus.files[given.load.path], given.cut_line or 0
    end = len(file.document.lines)
    limit = (
        f"{client.total_bytes:,} bytes"
        if client.total_bytes
        else f"{client.file_characters:,} characters"
    )
    message = (
        f"{client.title} stops reading here, at its limit of {limit}; "
        f"the last {given.cut:,} bytes ({given.cut / given.bytes:.0%} of the file) are cut off"
    )
    lost = [extent.section.title for extent in extents(file.document) if extent.start >= line]
    has_sections = any(extent.section.level > 1 for extent in extents(file.document))
    move = partial(set_aside, corpus, file, given.cut)
    summary = f"Move the last sections of {file.path} to linked files"
    return Problem(
        (f"{client.name}/size/{file.path}",),
        f"{client.title} cuts off the end of {file.path}",
        f"{message}."
        + (f" It never sees “{lost[0]}” or what follows." if lost else "")
        + " In linked files, the last sections can be read when needed." * has_sections,
        (Spot(file.document, line, end, "over-budget", message, label="cut off from here"),),
        (Remedy("split", "move sections out", summary, move),) * has_sections,
        0.7,
        # Moving sections out would also hide them from the clients that read them now.
        is_open=len(file.readers) > 1,
        needs_whole_file=True,
    )


def _bad_imports(corpus: Corpus) -> Iterator[Problem]:
    seen = set[tuple[str, int]]()
    for client in (client for client in corpus.loader.clients if client.import_hops):
        loaded = {load.path for load in corpus.loader.loads(client)}
        for load in (load for load in corpus.loader.loads(client) if not load.is_skill):
            document = corpus.files[load.path].document
            for number, written, target in corpus.loader.imports(document):
                real = target and corpus.loader.files.real(target)
                if (
                    real in (*load.importers, load.path)
                    and document.lines[number].strip()[0] == "@"
                ):
                    code, why = "import-cycle", f"leads back to {real}, which is loaded already"
                elif target is None and written.endswith(".md"):
                    code, why = (
                        "outside-import",
                        "is outside the workspace, so teammates may lack it",
                    )
                elif real and real not in loaded and corpus.loader.files.document(real):
                    code, why = (
                        "never-loaded",
                        f"is nested deeper than {client.title} follows imports",
                    )
                else:
                    continue
                if (load.path, number) not in seen:
                    seen.add((load.path, number))
                    yield _bad_import(
                        Spot(
                            document, number, number + 1, code, f"`@{written}` {why}", f"@{written}"
                        )
                    )


def _bad_import(spot: Spot) -> Problem:
    """Importing a file of one's own from the home folder is common, so that is only told."""
    remove = partial(rewritten, spot.document, {spot.start: None})
    remedy = Remedy("remove", "remove", f"Remove {spot.marked} from {spot.document.path}", remove)
    return Problem(
        (f"import/{spot.document.path}/{spot.marked[1:]}",),
        f"Import not loaded: {spot.marked}, in {spot.document.path}",
        f"{spot.message}.",
        (spot,),
        (remedy,) * (spot.text.strip() == spot.marked),
        0.3,
        is_open=spot.code != "import-cycle",
    )


def _broken_headers(corpus: Corpus) -> Iterator[Problem]:
    for file in corpus.files.values():
        if spots := list(_header_faults(file)):
            source = file.document.source
            mended = ChangeSet([FileChange(file.path, source.data, repaired(file.document))])
            remedy = Remedy(
                "mend", "fix it", f"Fix the front matter of {file.path}", partial(ChangeSet, mended)
            )
            title = f"Broken front matter in {file.path}"
            reason = (
                f"{spots[0].message}. An agent may ignore the file, or load it for the wrong paths."
            )
            yield Problem(
                (f"header/{file.path}",),
                title,
                reason,
                tuple(spots),
                (remedy,) * bool(mended),
                0.35,
            )


def _header_faults(file: File) -> Iterator[Spot]:
    """Cursor reads its headers line by line, and writes them so: they need not be valid YAML."""
    header = file.document.fields
    for fault in header.faults:
        field = next((key for key, span in header.spans.items() if fault.line in span), None)
        if not header.closed or not (file.path.endswith(".mdc") or field == "globs"):
            message = f"the front matter is broken: {fault.cause}"
            yield Spot(file.document, fault.line, fault.line + 1, "bad-front-matter", message)


def _whole(document: Document, code: str, message: str) -> Spot:
    return Spot(document, 0, 1, code, message)
