"""The GM's routes for dealing seats, revoking them and sharing them."""

from collections.abc import Sequence
from typing import Annotated, Any, cast

import msgspec
import segno
from fastapi import APIRouter, Request
from fastapi.responses import Response
from msgspec import Struct, structs

from roundkeeper.campaign import seats
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.gathering import Gathering
from roundkeeper.games.dealing import deal_seat, has_builder
from roundkeeper.web.addresses import home_addresses
from roundkeeper.web.desk import Desk, RefusedTry
from roundkeeper.web.games import PAGES
from roundkeeper.web.replies import Done, sent
from roundkeeper.web.requests import BadRequest, parsed
from roundkeeper.web.seats.sharing import Sharing, last_place
from roundkeeper.web.seats.sight import party_of


class SeatRequest(Struct, forbid_unknown_fields=True):
    creatures: Annotated[tuple[str, ...], msgspec.Meta(max_length=20)] = ()
    name: Annotated[str, msgspec.Meta(max_length=80)] = ""
    new_player: bool = False  # who builds a character, which the seat then holds


class SharingRequest(Struct, forbid_unknown_fields=True):
    on: bool
    address: str | None = None


class Seat(Struct):
    id: str
    name: str
    key: str
    creatures: Sequence[str]
    link: str
    qr: str | None


class PageSeat(Seat):
    path: str
    other_game: str  # the title of the game in which it was dealt, while another is played


class DealtSeat(PageSeat):
    ok: bool


class Shared(Done):
    sharing: str | None


class Seats(Shared):
    addresses: list[str]
    seats: list[Seat]


class PageSeats(Seats):
    has_builder: bool
    party: dict[str, str]  # the names, by id


class Tries(Done):
    tries: dict[str, RefusedTry]


class Waiting(Done):
    names: list[str]
    origin: str | None  # where they were last shared


def seat_routes(desk: Desk, sharing: Sharing) -> APIRouter:
    api = APIRouter(prefix="/api")
    attended: set[str] = set()  # the seats that the GM has dealt, or decided about, since the server started

    def attend_to_all() -> None:
        attended.update(seat.id for seat in desk.campaign.seating.all())

    def described(seat: seats.Seat, request: Request) -> PageSeat:
        link = (sharing.origin or str(request.base_url).rstrip("/")) + seat.path
        code = segno.make(link, error="m").svg_data_uri(light="#fff") if sharing.origin else None
        state = cast(Gathering[Any], desk.campaign.state)
        game = desk.campaign.system.name
        other_game, seat = PAGES[seat.game].title if seat.is_foreign_to(game) else "", seat.within(game)
        creatures = seat.holds(state) if seat.builds else seat.creatures
        return PageSeat(seat.id, seat.called(state), seat.key, creatures, link, code, seat.path, other_game)

    @api.get("/seats")
    async def list_seats(request: Request) -> Response:
        state = desk.campaign.state
        listed = PageSeats(
            ok=True,
            sharing=sharing.origin,
            addresses=home_addresses(),
            seats=[described(seat, request) for seat in desk.campaign.seating.all()],
            has_builder=has_builder(desk.campaign),
            party={who: state.name_of(who) for who in party_of(state)},
        )
        return sent(listed)

    @api.post("/seats")
    async def deal(request: Request) -> Response:
        asked = await parsed(request, SeatRequest)
        try:
            seat = deal_seat(desk.campaign, asked.creatures, asked.name, asked.new_player)
        except Refused as refusal:
            raise BadRequest(str(refusal)) from None
        attended.add(seat.id)
        desk.repaint()  # the other seats now know its creatures by their ids
        return sent(DealtSeat(**structs.asdict(described(seat, request)), ok=True))

    @api.delete("/seats/{seat_id}")
    async def revoke(seat_id: str) -> Response:
        if not desk.campaign.seating.revoke(seat_id):
            raise BadRequest("The campaign has no such seat.", 404)
        desk.tries.pop(seat_id, None)
        desk.repaint()
        return sent(Done(True))

    @api.get("/tries", include_in_schema=False)
    async def list_tries() -> Response:
        return sent(Tries(True, desk.tries))

    @api.delete("/tries/{seat_id}", include_in_schema=False)
    async def dismiss_try(seat_id: str) -> Response:
        desk.note_try(seat_id, None)
        return sent(Done(True))

    @api.get("/waiting-seats", include_in_schema=False)
    async def list_waiting() -> Response:
        waiting = [seat.name for seat in desk.campaign.seating.all() if seat.id not in attended and not sharing.origin]
        earlier = last_place()
        return sent(Waiting(True, waiting, earlier.origin if earlier else None))

    @api.delete("/waiting-seats", include_in_schema=False)
    async def dismiss_waiting() -> Response:
        attend_to_all()
        return sent(Done(True))

    @api.post("/sharing")
    async def share(request: Request) -> Response:
        asked = await parsed(request, SharingRequest)
        try:
            await (sharing.start(asked.address, last_place()) if asked.on else sharing.stop())
        except Refused as refusal:
            raise BadRequest(str(refusal)) from None
        attend_to_all()
        return sent(Shared(True, sharing.origin))

    return api
