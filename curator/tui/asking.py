"""Asking the user's model from the app: choosing a client, consent, progress and cancelling."""

from typing import TYPE_CHECKING

from rich.console import Group

from curator.core.judge.client import Client
from curator.core.judge.clients import Clients
from curator.core.judge.requests import Request
from curator.core.text.display import counted
from curator.core.workflows.judging import Outcome, Selection, described
from curator.tui.background import Superseded
from curator.tui.drawing import QUIET, plain, single_line
from curator.tui.keymap import hint
from curator.tui.screens.dialogs import Picker, Sheet

if TYPE_CHECKING:
    from curator.tui.app import CuratorApp


class Asking:
    """One run. The person goes on reviewing while it lasts."""

    def __init__(self, app: "CuratorApp", selection: Selection) -> None:
        self._app = app
        self._selection = selection
        self._is_wanted = True
        self._is_preparing = self._is_asking = False

    @property
    def is_running(self) -> bool:
        return self._is_preparing or self._is_asking

    def start(self) -> None:
        self._is_preparing = True
        self._app.status.mention("Preparing the questions for your model…")
        self._app.run_worker(self._prepare())

    def cancel(self) -> None:
        self._is_wanted = False

    async def _prepare(self) -> None:
        app = self._app
        try:
            with app.reporting():
                clients = Clients(app.desk.workspace.root)
                requests = await app.background.run(
                    lambda: app.desk.judging.requests(self._selection), lambda: self._is_wanted
                )
                app.status.mention("")
                if not self._is_wanted:
                    raise Superseded
                if not requests:
                    about = "this question" if self._selection.proposal else "this workspace"
                    app.status.mention(f"There is nothing more to ask a model about {about}.")
                elif client := clients.chosen():
                    self._confirm(clients, client, requests)
                else:
                    self._offer_clients(clients, requests)
        except Superseded:
            app.status.mention("Cancelled. Nothing was sent.")
        finally:
            self._is_preparing = False

    def _offer_clients(self, clients: Clients, requests: list[Request]) -> None:
        def picked(name: str | None) -> None:
            if name:
                with self._app.reporting():
                    self._confirm(clients, clients.preset(name), requests)

        if found := clients.found():
            title = "Which of your model clients should curator ask?"
            picker = Picker(title, lambda words: [n for n in found if words in n], single_line)
            self._app.push_screen(picker, picked)
        else:
            self._app.status.complain(
                "No model client is on PATH. Install claude, codex, gemini, llm or ollama, "
                f"or set `command` in {clients.settings_file}."
            )

    def _confirm(self, clients: Clients, client: Client, requests: list[Request]) -> None:
        def answered(agrees: bool | None) -> None:
            if agrees:
                with self._app.reporting():
                    clients.give_consent(client)
                    self._begin(client)

        if clients.has_consent(client):
            self._begin(client)
            return
        content = Group(
            plain(described(requests)),
            plain("\nIts answers are only suggestions, and are stored in .curator/answers/."),
            plain("You will not be asked again for this client in this workspace."),
            plain(f"\nThe command: {client.command_line}", QUIET),
        )
        sheet = Sheet(f"Send excerpts to {client.name}?", content, accept="sends them")
        self._app.push_screen(sheet, answered)

    def _begin(self, client: Client) -> None:
        self._is_asking = True
        self._app.status.mention(f"Asking {client.name}. Press {hint('ask')} to cancel.")
        self._app.run_worker(self._ask(client))

    async def _ask(self, client: Client) -> None:
        app = self._app
        try:
            with app.reporting():
                outcome = await app.background.run(
                    lambda: app.desk.judging.run(client, self._selection, app.desk.progress),
                    lambda: self._is_wanted,
                )
                self._report(client, outcome)
        except Superseded:
            app.status.mention("Cancelled. The answers received so far are kept.")
        finally:
            self._is_asking = False
        app.reload_tabs()

    def _report(self, client: Client, outcome: Outcome) -> None:
        said = f"{client.name} answered {outcome.answered} of {counted(outcome.asked, 'item')}"
        if outcome.faults:
            self._app.status.complain(f"{said}: {outcome.faults[0]}")
        else:
            self._app.status.say(f"{said}, for about {outcome.tokens:,} tokens.")
