"""The HTTP API for bringing creatures in, finding them again, and taking them out."""

from typing import Any

import msgspec
from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse, Response

from roundkeeper.campaign.cards import matching
from roundkeeper.engine.errors import Refused
from roundkeeper.folders import homebrew_files
from roundkeeper.formats.character_file import catalog_with
from roundkeeper.formats.creature_json import creature_json
from roundkeeper.formats.creature_toml import write_creature
from roundkeeper.formats.importing import FileReading, read_any
from roundkeeper.formats.statblock_writer import write_statblock
from roundkeeper.systems.pathfinder.audit.audit import audit
from roundkeeper.systems.pathfinder.coverage import abilities_of
from roundkeeper.systems.pathfinder.creatures.profile import Profile
from roundkeeper.web.desk import Desk
from roundkeeper.web.requests import BadRequest, body_of, parsed

MOST_FOUND = 60


class Pasted(msgspec.Struct):
    text: str
    store: bool = True
    library: bool = False

    def read(self) -> FileReading:
        return read_any(self.text.encode(errors="replace"), "The text")


def _audited(profiles: list[Profile]) -> list[dict[str, Any]]:
    catalog = catalog_with(homebrew_files())
    return [
        {"name": each.printed.name, "differences": msgspec.to_builtins(each.differences), "notes": each.notes}
        for each in (audit(profile, catalog) for profile in profiles)
    ]


def _reviewed(profile: Profile) -> dict[str, Any]:
    return {
        "creature": creature_json(profile),
        "text": profile.text,
        "statblock": write_statblock(profile),
        "toml": write_creature(profile),
        "abilities": [ability._asdict() for ability in abilities_of(profile)],
        "audit": _audited([profile])[0],
    }


def creature_routes(desk: Desk) -> APIRouter:
    api, shelf = APIRouter(prefix="/api"), desk.campaign.shelf

    def imported(reading: FileReading, store: bool, library: bool) -> Response:
        if store and reading.profiles:
            shelf.store(reading.profiles, shared=library)
        creatures = list(map(creature_json, reading.profiles))
        opponents = [each._asdict() | {"command": each.command} for each in reading.opponents]
        ok = bool(creatures or opponents)
        body = {"ok": ok, "creatures": creatures, "opponents": opponents, "failures": reading.failures}
        return JSONResponse(body, 200 if ok else 422)

    @api.post("/import")
    async def import_text(request: Request) -> Response:
        asked = await parsed(request, Pasted)
        return imported(await run_in_threadpool(asked.read), asked.store, asked.library)

    @api.post("/import/file")
    async def import_file(
        request: Request, name: str = "The file", store: bool = True, library: bool = False
    ) -> Response:
        return imported(await run_in_threadpool(read_any, await body_of(request), name[:200]), store, library)

    @api.post("/audit")
    async def audit_text(request: Request) -> Response:
        reading = (await parsed(request, Pasted)).read()
        body = {"ok": bool(reading.profiles), "audits": _audited(reading.profiles), "failures": reading.failures}
        return JSONResponse(body, 200 if reading.profiles else 422)

    @api.post("/review")
    async def review_text(request: Request) -> Response:
        reading = (await parsed(request, Pasted)).read()
        if not reading.profiles:
            raise BadRequest(" ".join(reading.failures) or "The text holds no Pathfinder creature.")
        return JSONResponse({"ok": True, **_reviewed(reading.profiles[0])})

    @api.get("/creatures")
    async def search(text: str = "") -> Response:
        found = matching(shelf.cards(), text)
        return JSONResponse({"count": len(found), "creatures": [card._asdict() for card in found[:MOST_FOUND]]})

    @api.get("/creatures/{name:path}")
    async def review(name: str) -> Response:
        try:
            return JSONResponse({"ok": True, **_reviewed(shelf.creature(name))})
        except Refused as refusal:
            raise BadRequest(str(refusal), 404) from None

    @api.delete("/creatures/{name:path}")
    async def remove(name: str) -> Response:
        if not shelf.remove(name):
            raise BadRequest(f'Neither the campaign nor the library holds "{name}".', 404)
        return JSONResponse({"ok": True})

    return api
