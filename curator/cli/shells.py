"""Completion in bash, zsh and fish: click's scripts, and what they leave out."""

import click
from click.shell_completion import (
    BashComplete,
    CompletionItem,
    FishComplete,
    ShellComplete,
    ZshComplete,
)

from curator.cli import output
from curator.cli.session import COMPLETION_VARIABLE, Session, command


class _OrFiles(ShellComplete):
    """Where there is nothing to offer, the shell offers files."""

    def get_completions(self, args: list[str], incomplete: str) -> list[CompletionItem]:
        found = super().get_completions(args, incomplete)
        return found or [CompletionItem(incomplete, type="file")]


class _Bash(_OrFiles, BashComplete):
    """Bash breaks a word at each `:`, and replaces only what follows the last one."""

    _kept = ""

    def get_completion_args(self) -> tuple[list[str], str]:
        pieces, last = super().get_completion_args()
        words: list[str] = []
        for piece in (*pieces, last):
            if words and (piece == ":" or words[-1].endswith(":")):
                words[-1] += piece
            else:
                words.append(piece)
        self._kept = words[-1][: words[-1].rfind(":") + 1]
        return words[:-1], words[-1]

    def format_completion(self, item: CompletionItem) -> str:
        return f"{item.type},{item.value.removeprefix(self._kept)}"


class _Zsh(_OrFiles, ZshComplete):
    def get_completions(self, args: list[str], incomplete: str) -> list[CompletionItem]:
        # The script skips an empty line, and would then take the next one for the word.
        found = super().get_completions(args, incomplete)
        return [CompletionItem(item.value or ".", item.type, item.help) for item in found]


class _Fish(_OrFiles, FishComplete):
    pass


_SHELLS: dict[str, type[ShellComplete]] = {"bash": _Bash, "zsh": _Zsh, "fish": _Fish}


@command
@click.argument("shell", metavar="SHELL", type=click.Choice(list(_SHELLS)))
@click.pass_context
def completion(ctx: click.Context, session: Session, shell: str) -> None:
    """Print the script that lets Tab complete commands, keys, choices and operations.

    SHELL is bash, zsh or fish.

    \b
    Examples:
      eval "$(curator completion bash)"   # in ~/.bashrc
      eval "$(curator completion zsh)"    # in ~/.zshrc, after compinit
      curator completion fish | source    # in ~/.config/fish/config.fish
    """
    script = _speaker(shell, ctx.find_root().command).source()
    session.show({"shell": shell, "script": script}, lambda: output.show_file(script))


def answer(cli: click.Command, instruction: str) -> int:
    """Reply to the script, which has put the words of the line into the environment."""
    shell, _, request = instruction.partition("_")
    if shell not in _SHELLS or request not in ("source", "complete"):
        return 2
    speaker = _speaker(shell, cli)
    output.show_file((speaker.source() if request == "source" else speaker.complete()) + "\n")
    return 0


def _speaker(shell: str, cli: click.Command) -> ShellComplete:
    return _SHELLS[shell](cli, {}, "curator", COMPLETION_VARIABLE)
