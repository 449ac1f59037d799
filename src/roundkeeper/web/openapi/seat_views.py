"""A seat's view in each game: the shared Structs, narrowed to the game's own panel and board."""

from typing import Any, Literal

from msgspec import Struct, defstruct

from roundkeeper.web.games import PAGES
from roundkeeper.web.seats.rules import SeatRules
from roundkeeper.web.seats.view import Own, SeatReply, SeatView


def _narrowed(game: str, base: type[Struct], /, **fields: Any) -> Any:
    name = game.title().replace("-", "") + base.__name__
    return defstruct(name, list(fields.items()), bases=(base,), kw_only=True, namespace={"__doc__": base.__doc__})


def _view(game: str, rules: SeatRules[Any]) -> Any:
    own = _narrowed(game, Own, panel=rules.panel_type)
    return _narrowed(game, SeatView, game=Literal[game], own=list[own], board=rules.board_type)  # type: ignore[valid-type]


_VIEWS = {game: _view(game, pages.seats) for game, pages in PAGES.items() if pages.seats}
SEAT_VIEWS = tuple(_VIEWS.values())
SEAT_REPLIES = tuple(_narrowed(game, SeatReply, state=view) for game, view in _VIEWS.items())
