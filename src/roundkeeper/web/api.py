"""The HTTP API."""

import hashlib
from collections.abc import Sequence
from typing import Annotated

import msgspec
from fastapi import APIRouter, Request
from fastapi.responses import Response

from roundkeeper import dice
from roundkeeper.campaign.replies import command_reply, shown_question
from roundkeeper.engine.offers import Begun
from roundkeeper.files.text import UnreadableFile, decode_text
from roundkeeper.version import __version__
from roundkeeper.web.desk import Desk
from roundkeeper.web.games import PAGES
from roundkeeper.web.replies import Done, sent
from roundkeeper.web.requests import BadRequest, body_of, parsed

# Only these are served back, so that a stored "picture" can never be a page or a script.
_PICTURE_TYPES = {b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg", b"GIF8": "image/gif", b"RIFF": "image/webp"}


class CommandRequest(msgspec.Struct):
    command: str
    request_id: Annotated[str, msgspec.Meta(max_length=200)] | int | None = None


class RollRequest(msgspec.Struct):
    expression: str


class Health(Done):
    version: str


class Usage(msgspec.Struct):
    usage: str
    group: str
    summary: str


class Rolled(Done):
    total: int
    faces: Sequence[int]


class Picture(Done):
    picture: str


class Decoded(Done):
    text: str


def _picture_type(picture: bytes) -> str | None:
    return next((kind for mark, kind in _PICTURE_TYPES.items() if picture.startswith(mark)), None)


def api_routes(desk: Desk) -> APIRouter:
    api, campaign = APIRouter(prefix="/api"), desk.campaign

    @api.get("/health")
    async def health() -> Response:
        return sent(Health(True, __version__))

    @api.get("/state")
    async def state() -> Response:
        desk.catch_up()
        return sent(campaign.view() | {"questions": list(map(shown_question, campaign.questions))})

    @api.post("/commands")
    async def run_command(request: Request) -> Response:
        asked = await parsed(request, CommandRequest)
        reply = desk.run(asked.command, request_id=None if asked.request_id is None else str(asked.request_id))
        return sent(command_reply(campaign, reply), 202 if reply.questions else 200 if reply.ok else 422)

    @api.post("/steps")
    async def next_step(request: Request) -> Response:
        begun = await parsed(request, Begun)
        desk.catch_up()
        return sent(PAGES[campaign.system.name].progress(campaign, begun))

    @api.get("/commands")
    async def list_commands() -> Response:
        usages = campaign.language.usages
        return sent([Usage(each.spelled, each.group, each.summary) for each in usages])

    @api.post("/roll")
    async def roll(request: Request) -> Response:
        asked = await parsed(request, RollRequest)
        try:
            rolled = dice.roll(asked.expression)
        except dice.DiceError as error:
            raise BadRequest(str(error)) from None
        return sent(Rolled(True, rolled.total, rolled.faces))

    @api.get("/rules/{term:path}")
    async def rule(term: str) -> Response:
        if (entry := campaign.system.rulebook.look_up(term[:200])) is None:
            raise BadRequest(f'The digest has no entry near "{term[:200]}".', 404)
        return sent(entry)

    @api.post("/text", include_in_schema=False)
    async def text_of(request: Request, name: str = "The file") -> Response:
        """For a page that was handed a file: a browser would take any file for UTF-8."""
        try:
            return sent(Decoded(True, decode_text(await body_of(request), name)))
        except UnreadableFile as error:
            raise BadRequest(str(error)) from None

    @api.post("/pictures")
    async def store_picture(request: Request) -> Response:
        picture = await body_of(request)
        if _picture_type(picture) is None:
            raise BadRequest("A map's picture is a PNG, JPEG, GIF or WebP file.")
        name = hashlib.sha256(picture).hexdigest()[:16]
        campaign.shelf.store_picture(name, picture)
        return sent(Picture(True, name))

    @api.get("/pictures/{name}")
    async def picture(name: str) -> Response:
        if (stored := campaign.shelf.picture(name)) is None:
            raise BadRequest("The campaign holds no such picture.", 404)
        return Response(
            stored, media_type=_picture_type(stored), headers={"Cache-Control": "private, max-age=31536000"}
        )

    return api
