"""The part of the app that carries out each key in turn, or refuses it in words."""

from collections.abc import Mapping

from textual import actions, events
from textual.actions import ActionParseResult
from textual.app import App
from textual.dom import DOMNode

from curator.core.text.display import counted
from curator.tui.keyboard import Keyboard, Press, come_to_rest
from curator.tui.screens.dialogs import Dialog
from curator.tui.screens.tab import Tab
from curator.tui.sight import Offer, Pace, Sight
from curator.tui.widgets.bars import Notice


class GuardedApp(App[None]):
    def __init__(self, pace: Pace) -> None:
        super().__init__()
        self.pace = pace
        self.keyboard = Keyboard(self, self._deliver)
        self.notice = Notice()
        self._is_key_unclaimed = False

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, Press) and not event.is_forwarded:
            self.keyboard.take(event)
        else:
            # A press comes back here if no field has taken it as text.
            self._is_key_unclaimed |= isinstance(event, events.Key | events.Paste)
            await super().on_event(event)

    async def _deliver(self, press: Press) -> None:
        for notice in self._notices():
            if notice.display and press.time > notice.since + self.pace.glance:
                notice.display = False
        self._is_key_unclaimed = False
        await super().on_event(press)
        await come_to_rest(self)
        if self._is_key_unclaimed and self.screen_stack:
            self.refuse(self._why_unclaimed(press))

    def _why_unclaimed(self, press: Press) -> str:
        if isinstance(press, events.Paste):
            return "No text field is open."
        if isinstance(tab := self.focused, Tab) and tab.is_loading and not tab.rows.items:
            return "This tab is still loading."
        return "It does nothing here."

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Every key and palette command comes through here, and a tab may refuse it."""
        _, name, arguments = actions.parse(action) if isinstance(action, str) else action
        tab = default_namespace
        is_refused = (
            isinstance(tab, Tab) and tab.check_action(name, arguments) and not tab.permits(name)
        )
        is_claimed = is_refused or await super().run_action(action, default_namespace, namespaces)
        self._is_key_unclaimed &= not is_claimed
        return is_claimed

    def simulate_key(self, key: str) -> None:
        self.keyboard.press_for_click(key)

    def may_write(self, sight: Sight, offer: Offer | None) -> bool:
        """Whether the key being handled is an answer to `offer`. If not, it is refused."""
        objection = sight.objection_to_writing(offer, self.keyboard.pressed_at)
        if not objection and self.keyboard.is_repeat(within=self.pace.glance):
            objection = "It was held down or pressed twice. Check the preview, then press it once."
        return self._unless(objection)

    def may_adjust(self, sight: Sight) -> bool:
        return self._unless(sight.objection_to_adjusting(self.keyboard.pressed_at))

    def _unless(self, objection: str) -> bool:
        if objection:
            self.refuse(objection)
        return not objection

    def refuse(self, reason: str) -> None:
        """Refuse the key being handled, and those typed ahead, which counted on its effect."""
        name = self.keyboard.name
        dropped = self.keyboard.drop_waiting()
        also = f" and {counted(dropped, 'key')} after it" if dropped else ""
        self.warn(f"Ignored {name}{also}. {reason}")

    def warn(self, message: str) -> None:
        for notice in self._notices():
            notice.show(message)

    def _notices(self) -> list[Notice]:
        """A dialog may cover the app's own."""
        return [self.notice, *(s.notice for s in self.screen_stack if isinstance(s, Dialog))]
