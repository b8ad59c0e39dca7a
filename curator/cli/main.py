"""The `curator` command: which module serves which subcommand, and how a run ends."""

import errno
import importlib
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click

from curator import __version__, tuning
from curator.cli import output
from curator.cli.session import COMPLETION_VARIABLE, Session
from curator.core.problems import BadInput, CuratorError, Refusal

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# Help is written here, so that `curator --help` imports none of these modules.
COMMANDS = {
    "Look around": {
        "demo": ("app", "Open the app on a scratch copy of the sample"),
        "status": ("status", "Summarise what was found and what needs a decision"),
        "search": ("search", "Search instructions, learnings and other docs"),
        "check": ("check", "Report broken references and other problems"),
        "context": ("context", "Show which files each agent loads, in tokens"),
        "relevant": ("relevant", "List the learnings and rules about given files"),
        "duplicates": ("duplicates", "List learnings that may be duplicates"),
        "select": ("catalogs", "List the catalog documents for a phase of work"),
    },
    "Review": {
        "overlap": ("learnings", "Compare a draft with the existing learnings"),
        "propose": ("learnings", "Submit a draft of a learning for review"),
        "inbox": ("inbox", "List the questions that need a decision"),
        "show": ("inbox", "Show a question, its evidence and what each choice writes"),
        "decide": ("inbox", "Answer a question"),
        "judge": ("judge", "Ask your own model for better suggestions"),
        "reopen": ("inbox", "Withdraw a decision, so that it is asked again"),
    },
    "Agents and teams": {
        "init": ("setup", "Set up agents and git to use curator"),
        "memory": ("memory", "Review an agent's private notes, and share the useful ones"),
        "mcp": ("mcp", "Serve agents over MCP, on stdio"),
        "review": ("app", "Review the learnings and rules added on this branch"),
        "merge-driver": ("merge_driver", "Merge fleet files entry by entry (called by git)"),
        "completion": ("shells", "Print a completion script for bash, zsh or fish"),
    },
    "Many repositories": {
        "fleet": ("fleet", "Compare the rules of several repositories (a fleet)"),
        "similar": ("similar", "List differently worded entries that agree or conflict"),
        "extract": ("artifacts", "Export rules and decisions to one file (an artifact)"),
        "merge": ("artifacts", "Merge artifacts, the most widely shared entries first"),
        "conflicts": ("artifacts", "List an artifact's open conflicts"),
        "resolve": ("artifacts", "Settle a conflict in an artifact"),
        "promote": ("fold", "Turn a learning's advice into a rule for agents"),
        "fold": ("fold", "Copy an artifact's entries into this repository"),
    },
    "Wiki and graph": {
        "wiki": ("wiki", "Turn notes into cited pages, and keep the indexes current"),
        "graph": ("graph", "Build and query the knowledge graph"),
    },
    "History": {
        "log": ("history", "List the changes that curator has made here"),
        "why": ("why", "Show who decided a file's changes, and why"),
        "undo": ("history", "Undo a change"),
        "redo": ("history", "Redo a change that was undone"),
    },
}
_MODULES = {name: module for group in COMMANDS.values() for name, (module, _) in group.items()}


class _Commands(click.Group):
    """Loads a command when it is called, and takes anything else for a path to open."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        return _load(_MODULES[cmd_name], cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        word = args[0]
        if word in _MODULES or ctx.resilient_parsing:
            return super().resolve_command(ctx, args)
        if word == "help" and not os.path.exists(word):
            ctx.exit(run([*args[1:], "--help"]))
        if not os.path.exists(word):
            from curator.core.text.names import did_you_mean

            hint = did_you_mean(word, _MODULES) or " See `curator --help`."
            raise BadInput("usage", f"{word!r} is not a command, folder or file.{hint}")
        return "", _load("app", "open_path"), args

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, group in COMMANDS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{name:12}", text) for name, (_, text) in group.items()])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        from click.shell_completion import CompletionItem

        rows = (row for group in COMMANDS.values() for row in group.items())
        named = [CompletionItem(n, help=text) for n, (_, text) in rows if n.startswith(incomplete)]
        return named + click.Command.shell_complete(self, ctx, incomplete)  # loads no command


def _load(module: str, name: str) -> click.Command:
    loaded = importlib.import_module(f"curator.cli.{module}")
    command: click.Command = getattr(loaded, name.replace("-", "_"))
    return command


@click.group(
    "curator",
    cls=_Commands,
    invoke_without_command=True,
    subcommand_metavar="[PATH | COMMAND ...]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("-C", "root", type=Path, metavar="DIR", help="Work on the repository in DIR.")
@click.option("--json", "as_json", is_flag=True, hidden=True)
@click.version_option(__version__, prog_name="curator", message="%(prog)s %(version)s")
@click.pass_context
def cli(ctx: click.Context, root: Path | None, as_json: bool) -> None:
    """Review what coding agents write: they propose, you decide, and all of it can be undone.

    \b
    Examples:
      curator demo               try it on a sample
      curator                    open the app on this repository
      curator fleet.md           open a file from `extract` or `merge`
      curator propose notes.md   put a draft in the inbox

    Every command takes --json.
    """
    ctx.obj = Session(root, as_json)
    if ctx.invoked_subcommand is None:
        ctx.invoke(_load("app", "open_path"), path=None)


def run(arguments: Sequence[str]) -> int:
    """0 is done, 1 is findings or a refusal, 2 is a wrong call or unusable input."""
    try:
        status = cli.main(arguments, prog_name="curator", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:  # a group, such as `curator wiki`
        output.line(error.ctx.get_help())
        return 0
    except click.ClickException as error:
        context = error.ctx if isinstance(error, click.UsageError) else None
        hint = f" See `{context.command_path.strip()} --help`." if context else ""
        message = " ".join(error.format_message().split())
        ending = "" if message.endswith((".", "?", ")")) else "."
        return _fail(BadInput("usage", message + ending + hint), arguments)
    except CuratorError as error:
        return _fail(error, arguments)
    except click.Abort:
        return 130
    return status if isinstance(status, int) else 0


def _fail(error: CuratorError, arguments: Sequence[str]) -> int:
    output.warn(f"error: {error}")
    command = next((word for word in arguments if word in _MODULES), None)
    if "--json" in arguments and command != "select":  # its stdout is a selection or nothing
        output.show_json({"error": error.to_json()})
    return 1 if isinstance(error, Refusal) else 2


def main() -> NoReturn:
    output.prepare_streams()
    if os.name == "nt":  # or a `git.exe` in a stranger's repository would be the one that runs
        os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
    instruction = os.environ.get(COMPLETION_VARIABLE)
    try:
        status = _complete(instruction) if instruction else run(sys.argv[1:])
    except OSError as error:
        status = _lost_output(error)
    tuning.keep_what_is_loaded()  # or the last act is to search all of memory for cycles
    sys.exit(status)


def _complete(instruction: str) -> int:
    from curator.cli import shells

    return shells.answer(cli, instruction)


def _lost_output(error: OSError) -> int:
    """The reader has gone (which Windows calls EINVAL), or the disk behind `>` is full."""
    if error.filename or error.errno not in (errno.EPIPE, errno.EINVAL, errno.ENOSPC):
        raise error
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit
    if error.errno == errno.ENOSPC:
        output.warn(f"error: cannot write the output: {error.strerror}")
    return 1
