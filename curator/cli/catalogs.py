"""Selecting from the knowledge catalogs."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from curator.cli import output
from curator.cli.session import Session, command
from curator.core.catalogs.request import Request
from curator.core.catalogs.vocabulary import KINDS, PHASES, STAGES, either

F = TypeVar("F", bound=Callable[..., Any])


def _words_option(flag: str, metavar: str, help: str) -> Callable[[F], F]:
    """Repeats are joined by commas and no value is "", so the request alone judges them."""
    return click.option(
        flag,
        metavar=metavar,
        help=help,
        multiple=True,
        is_flag=False,
        flag_value="",
        callback=lambda context, option, values: ",".join(values),
    )


@command
@_words_option("--kind", "KIND", f"Required: {either(KINDS)}.")
@_words_option("--phase", "PHASE", f"Required for technical: {either(PHASES)}.")
@_words_option("--stage", "STAGE", f"Required for domain: {either(STAGES)}.")
@_words_option("--capabilities", "A,B", "For technical: matched against stack and type.")
@_words_option("--segment", "A,B", "For domain: product segments.")
@_words_option("--product", "A,B", "For domain: products.")
@click.option("--grouper", default="", metavar="NAME", help="Match this grouper's catalogs alone.")
@click.option("--include-optional", is_flag=True, help="Add optional and deprecated assets.")
@click.option("--explain", is_flag=True, help="Say why each asset is in or out.")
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
