"""How the Inbox shows each kind of proposal: `views/<kind>.py`, with a class named `View`.

A kind without such a module is shown by the lines that its evidence gives to the terminal.
"""

import importlib
import importlib.util
from functools import cache

from curator.tui.views.base import PlainView, ProposalView


@cache
def view_for(kind: str) -> ProposalView:
    name = f"{__name__}.{kind}"
    if importlib.util.find_spec(name) is None:
        return PlainView()
    view: ProposalView = importlib.import_module(name).View()
    return view
