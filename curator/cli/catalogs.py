"""Selecting from the knowledge catalogs."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from curator.cli import output
from curator.cli.session import Session, command
from curator.core.catalogs.api import KINDS, PHASES, STAGES, Request, either

F = TypeVar("F", bound=Callable[..., Any])


def _list_option(flag: str, help: str, **more: Any) -> Callable[[F], F]:
    """Given twice, its values are joined by a comma."""
    settings: dict[str, Any] = {"metavar": "A,B", "multiple": True, "help": help} | more
    return click.option(flag, callback=lambda context, option, values: ",".join(values), **settings)


def _word_option(flag: str, help: str) -> Callable[[F], F]:
    """Click lets a missing or second value pass, so that it gets its `KNOWLEDGE_*` code."""
    return _list_option(flag, help, metavar=flag[2:].upper(), is_flag=False, flag_value="")


@command
@_word_option("--kind", f"Required: {either(KINDS)}.")
@_word_option("--phase", f"Required for technical: {either(PHASES)}.")
@_word_option("--stage", f"Required for domain: {either(STAGES)}.")
@_list_option("--capabilities", "For technical: what the work involves, such as api.")
@_list_option("--segment", "For domain: product segments.")
@_list_option("--product", "For domain: products.")
@click.option("--grouper", default="", metavar="NAME", help="Only the catalogs in this group.")
@click.option(
    "--include-optional", is_flag=True, help="Also list optional and deprecated documents."
)
@click.option("--explain", is_flag=True, help="Say why each document is selected or left out.")
def select(session: Session, explain: bool, **flags: Any) -> None:
    """Print, as JSON, the catalogs and items that a phase or stage of work should load.

    \b
    Examples:
      curator select --kind technical --phase plan --capabilities api,database
      curator select --kind domain --stage story --segment shipping --explain
    """
    request = Request.parse(**flags)
    selection = session.desk.catalogs.select(request)
    for line in selection.log:
        output.warn(line)
    output.show_json(selection.to_json(explain))
