"""The routes and pages that a game adds to its seats."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Struct
from starlette.routing import compile_path

from roundkeeper.campaign.seats import Seat
from roundkeeper.web.desk import Desk
from roundkeeper.web.requests import BadRequest

Body = TypeVar("Body")
NOT_OPENED = "A seat's key does not open this."


class Link(Struct):
    """A button on the phone that leads to another of the seat's pages."""

    label: str
    href: str  # under the seat's link
    is_due: bool = False


class Visit(NamedTuple):
    """One request of a seat's."""

    desk: Desk
    seat: Seat
    values: Mapping[str, str]  # from the path and the query
    body: bytes

    def parsed(self, kind: type[Body]) -> Body:
        try:
            return msgspec.json.decode(self.body or b"{}", type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise BadRequest(f"The request's JSON is wrong: {error}.") from None


Route = Callable[[Visit], object]  # gives the reply's JSON. A BadRequest's words reach the player, and no others do


def route_for(routes: Mapping[str, Route], method: str, path: str) -> tuple[Route, dict[str, str]] | None:
    """`routes` go by method and path: "GET /api/characters/{name}". Gives the path's values too."""
    for pattern, route in routes.items():
        verb, template = pattern.split()
        if verb == method and (found := compile_path(template)[0].match(path)):
            return route, found.groupdict()
    return None
