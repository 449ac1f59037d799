"""The one open campaign, shared by every page and the API."""

import logging
from collections.abc import Callable

from msgspec import Struct

from roundkeeper.campaign.game import Reply
from roundkeeper.campaign.journal import CampaignError
from roundkeeper.engine.house import STRICT
from roundkeeper.games.campaign import Campaign

logger = logging.getLogger(__name__)


class RefusedTry(Struct):
    """What a player was last refused, in the GM's words."""

    seat: str
    command: str
    reason: str
    can_allow: bool
    wish: str = ""  # the command in words, if it makes sense


class Desk:
    """Everything here runs on the server's one event loop, so commands never overlap."""

    def __init__(self, campaign: Campaign, title: str) -> None:
        self.campaign = campaign
        self.title = title
        self.watchers: list[Callable[[], None]] = []
        self.tries: dict[str, RefusedTry] = {}  # by seat
        self._judges: dict[str, Callable[[], RefusedTry]] = {}  # by seat
        self._shown, self._game = campaign.revision, campaign.system

    def run(self, command: str, *, on_screen: bool = False, request_id: str | None = None) -> Reply:
        """On the GM's own screen a breach goes through with a warning, unless the table plays strictly."""
        lenient = on_screen and not STRICT.on(self.campaign.state)
        reply = self.campaign.run(command, attended=True, lenient=lenient, request_id=request_id)
        self._repaint_if_changed()
        return reply

    def note_try(self, seat_id: str, refused: RefusedTry | None, judge: Callable[[], RefusedTry] | None = None) -> None:
        """`judge` gives it afresh after each change, since the turn may pass before the GM allows it."""
        self._judges.pop(seat_id, None)
        if judge:
            self._judges[seat_id] = judge
        earlier = self.tries.pop(seat_id, None)
        if refused:
            self.tries[seat_id] = refused
        if refused != earlier:
            self.repaint()

    def catch_up(self) -> None:
        """Show what a terminal on the same file has done."""
        try:
            self.campaign.refresh()
        except CampaignError:
            logger.debug("The campaign could not be read", exc_info=True)
        self._repaint_if_changed()

    def repaint(self) -> None:
        if self.campaign.system is not self._game:  # or the GM could allow one for another game's namesake
            self.tries.clear()
        if self.campaign.revision != self._shown:
            self.tries.update({seat: judge() for seat, judge in self._judges.items() if seat in self.tries})
        self._shown, self._game = self.campaign.revision, self.campaign.system
        for watcher in list(self.watchers):
            try:
                watcher()
            except Exception:  # the command is stored, and its reply must still go out
                logger.exception("A page could not be repainted")

    def _repaint_if_changed(self) -> None:
        if self.campaign.revision != self._shown:
            self.repaint()
