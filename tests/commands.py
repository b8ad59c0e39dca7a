"""The command line as data: its commands, and the calls in a line of shell."""

import functools
import shlex
from itertools import groupby, takewhile

import click

from curator.cli.main import cli


@functools.cache
def all_commands():
    """By their whole names, such as "graph build". Groups are among them."""
    return dict(_below(cli, ""))


def _below(group, prefix):
    for name in group.list_commands(click.Context(group)):
        command = group.get_command(click.Context(group), name)
        yield prefix + name, command
        if isinstance(command, click.Group):
            yield from _below(command, f"{prefix}{name} ")


def words_of(line):
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    return list(lexer)


def parts_of(line):
    """The simple commands of a line, each as its words, a redirection included."""
    runs = groupby(words_of(line), key=lambda word: word in ("|", "&&", "||", ";"))
    return [list(words) for is_joint, words in runs if not is_joint]


def calls_in(line):
    """The arguments of each call of curator."""
    return [
        list(takewhile(lambda word: word not in (">", ">>", "<"), words[1:]))
        for words in parts_of(line)
        if words[0].rpartition("/")[2] == "curator"
    ]


def parse(arguments):
    """The whole name of the command that `arguments` call, or "" for the app. Nothing is run."""
    command, context, names = cli, None, []
    while True:
        own = list(arguments)
        context = command.make_context(names[-1] if names else "curator", own, parent=context)
        if not isinstance(command, click.Group):
            return " ".join(names)
        _, arguments, _ = command.make_parser(context).parse_args(list(arguments))
        if not arguments:
            return " ".join(names)
        name, command, arguments = command.resolve_command(context, arguments)
        names.append(name)
