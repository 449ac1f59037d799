"""The HTTP API for characters."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, Response

from roundkeeper.engine.errors import Refused
from roundkeeper.files.text import UnreadableFile
from roundkeeper.games.roster import ChangedElsewhere, Filed, NoSuchCharacter, Roster
from roundkeeper.systems.pathfinder.builder.characters.build import Build
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.random_npc import NoSuchNpc, random_build
from roundkeeper.systems.pathfinder.formats.character_file import build_from, read_build
from roundkeeper.systems.pathfinder.formats.sheet_pdf import sheet_pdf
from roundkeeper.web.desk import Desk
from roundkeeper.web.pathfinder.builder import offers, view
from roundkeeper.web.pathfinder.builder.campaign_view import as_known
from roundkeeper.web.pathfinder.builder.editing import Edit
from roundkeeper.web.pathfinder.builder.joining import Joining, bring_to_table
from roundkeeper.web.pathfinder.builder.replies import Joined, Listed, PageCharacters, PageListed, Removed
from roundkeeper.web.replies import sent
from roundkeeper.web.requests import BadRequest, parsed


class Creation(msgspec.Struct, forbid_unknown_fields=True):
    """One of these, or none for a blank character."""

    build: dict[str, Any] | None = None
    text: str = ""  # a character's file
    ready_made: str = ""  # a class
    random: tuple[str, Annotated[int, msgspec.Meta(ge=1, le=20)]] | None = None  # a class and a level


async def _refusals() -> AsyncIterator[None]:
    try:
        yield
    except NoSuchCharacter as error:
        raise BadRequest(str(error), 404) from None
    except ChangedElsewhere as error:
        raise BadRequest(str(error), 409) from None
    except (Refused, NoSuchNpc) as error:
        raise BadRequest(str(error)) from None
    except OSError as error:
        raise BadRequest(f"The characters' folder cannot be used: {error}.", 503) from None


def _made(asked: Creation, roster: Roster) -> Build:
    if asked.random:
        return random_build(*asked.random, catalog=roster.catalog_for(Build()))
    if asked.ready_made:
        return read_build(offers.ready_made_text(asked.ready_made), asked.ready_made)
    return read_build(asked.text, "The file") if asked.text else build_from(asked.build or {}, "The build")


def character_routes(desk: Desk, roster: Roster) -> APIRouter:
    api = APIRouter(prefix="/api/characters", dependencies=[Depends(_refusals)])

    def derived(filed: Filed, level: int | None = None) -> Character:
        return roster.character(filed, level)

    def as_played(name: str) -> Character:
        return as_known(desk, name, derived(roster.read(name))).character

    def shown(filed: Filed, level: int | None = None) -> Response:
        character, table, doubt = as_known(desk, filed.id, derived(filed, level), level)
        return sent(view.shown(filed.id, filed.revision, filed.build, character, table=table, doubt=doubt))

    def listed(name: str) -> Listed:
        try:
            return PageListed(name, **view.card(as_played(name)))
        except UnreadableFile as error:
            return Listed(name, name, error=str(error))
        except Exception as error:  # one character must not hide the others
            return Listed(name, name, error=f"Roundkeeper failed on {name}.toml ({error!r}).")

    @api.get("")
    async def list_characters() -> Response:
        catalog = roster.catalog_for(Build())
        characters = list(map(listed, roster.ids()))
        folder, classes = str(roster.folder), list(catalog.classes)
        return sent(PageCharacters(characters, folder, classes, list(catalog.faults), offers.ready_made()))

    @api.post("")
    async def create(request: Request) -> Response:
        asked = await parsed(request, Creation)
        return shown(roster.create(_made(asked, roster), asked.text))

    @api.get("/{name}")
    async def read(name: str, level: int | None = None) -> Response:
        return shown(roster.read(name), level)

    @api.put("/{name}")
    async def save(name: str, request: Request, level: int | None = None) -> Response:
        asked = await parsed(request, Edit)
        build = build_from(asked.build, "The build")
        earlier = build
        with suppress(UnreadableFile):  # saving says so
            earlier = roster.read(name).build
        build = asked.finished(build, earlier, roster.catalog_for(build))
        return shown(roster.save(name, build, asked.revision), level)

    @api.delete("/{name}")
    async def remove(name: str) -> Response:
        return sent(Removed(True, str(roster.remove(name))))

    @api.get("/{name}/offers", include_in_schema=False)
    async def what_is_offered(name: str) -> Response:
        return sent(offers.offers(derived(roster.read(name))))

    @api.get("/{name}/file")
    async def file(name: str) -> Response:
        return FileResponse(roster.file(name), media_type="text/plain", filename=f"{name}.toml")

    @api.get("/{name}/sheet", include_in_schema=False)
    async def sheet(name: str) -> Response:
        return sent(view.printable(as_played(name)))

    @api.get("/{name}/sheet.pdf")
    async def pdf(name: str) -> Response:
        return Response(await run_in_threadpool(sheet_pdf, as_played(name)), media_type="application/pdf")

    @api.post("/{name}/join")
    async def join(name: str, request: Request) -> Response:
        asked = await parsed(request, Joining) if request.headers.get("content-length", "0") != "0" else Joining()
        return sent(Joined(True, bring_to_table(desk, roster.read(name).id, asked)))

    return api
