"""The GM's routes for dealing seats, revoking them and sharing them."""

from typing import Annotated, Any, cast

import msgspec
import segno
from fastapi import APIRouter, Request

from roundkeeper.campaign.seats import Seat
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.gathering import Gathering
from roundkeeper.games.dealing import deal_seat, has_builder
from roundkeeper.web.addresses import home_addresses
from roundkeeper.web.desk import Desk
from roundkeeper.web.requests import BadRequest, parsed
from roundkeeper.web.seats.sharing import Sharing, last_place
from roundkeeper.web.seats.sight import party_of


class SeatRequest(msgspec.Struct, forbid_unknown_fields=True):
    creatures: Annotated[tuple[str, ...], msgspec.Meta(max_length=20)] = ()
    name: Annotated[str, msgspec.Meta(max_length=80)] = ""
    new_player: bool = False  # who builds a character, which the seat then holds


class SharingRequest(msgspec.Struct, forbid_unknown_fields=True):
    on: bool
    address: str | None = None


def seat_routes(desk: Desk, sharing: Sharing) -> APIRouter:
    api = APIRouter(prefix="/api")
    attended: set[str] = set()  # the seats that the GM has dealt, or decided about, since the server started

    def attend_to_all() -> None:
        attended.update(seat.id for seat in desk.campaign.seating.all())

    def described(seat: Seat, request: Request) -> dict[str, Any]:
        link = (sharing.origin or str(request.base_url).rstrip("/")) + seat.path
        code = segno.make(link, error="m").svg_data_uri(light="#fff") if sharing.origin else None
        state = cast(Gathering[Any], desk.campaign.state)
        creatures = seat.holds(state) if seat.builds else seat.creatures
        own = {"id": seat.id, "name": seat.called(state), "key": seat.key, "creatures": creatures}
        return own | {"path": seat.path, "link": link, "qr": code}

    @api.get("/seats")
    async def list_seats(request: Request) -> dict[str, Any]:
        state = desk.campaign.state
        return {
            "ok": True,
            "sharing": sharing.origin,
            "addresses": home_addresses(),
            "has_builder": has_builder(desk.campaign),
            "party": {who: state.name_of(who) for who in party_of(state)},
            "seats": [described(seat, request) for seat in desk.campaign.seating.all()],
        }

    @api.post("/seats")
    async def deal(request: Request) -> dict[str, Any]:
        asked = await parsed(request, SeatRequest)
        try:
            seat = deal_seat(desk.campaign, asked.creatures, asked.name, asked.new_player)
        except Refused as refusal:
            raise BadRequest(str(refusal)) from None
        attended.add(seat.id)
        desk.repaint()  # the other seats now know its creatures by their ids
        return {"ok": True} | described(seat, request)

    @api.delete("/seats/{seat_id}")
    async def revoke(seat_id: str) -> dict[str, Any]:
        if not desk.campaign.seating.revoke(seat_id):
            raise BadRequest("The campaign has no such seat.", 404)
        desk.tries.pop(seat_id, None)
        desk.repaint()
        return {"ok": True}

    @api.get("/tries", include_in_schema=False)
    async def list_tries() -> dict[str, Any]:
        return {"ok": True, "tries": msgspec.to_builtins(desk.tries)}

    @api.delete("/tries/{seat_id}", include_in_schema=False)
    async def dismiss_try(seat_id: str) -> dict[str, Any]:
        desk.note_try(seat_id, None)
        return {"ok": True}

    @api.get("/waiting-seats", include_in_schema=False)
    async def list_waiting() -> dict[str, Any]:
        waiting = [seat.name for seat in desk.campaign.seating.all() if seat.id not in attended and not sharing.origin]
        earlier = last_place()
        return {"ok": True, "names": waiting, "origin": earlier and earlier.origin}

    @api.delete("/waiting-seats", include_in_schema=False)
    async def dismiss_waiting() -> dict[str, Any]:
        attend_to_all()
        return {"ok": True}

    @api.post("/sharing")
    async def share(request: Request) -> dict[str, Any]:
        asked = await parsed(request, SharingRequest)
        try:
            await (sharing.start(asked.address, last_place()) if asked.on else sharing.stop())
        except Refused as refusal:
            raise BadRequest(str(refusal)) from None
        attend_to_all()
        return {"ok": True, "sharing": sharing.origin}

    return api
