"""Making, switching, renaming, exporting and importing campaigns over HTTP. They go by name, never by path."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO
from urllib.parse import quote

import msgspec
from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response, StreamingResponse

from roundkeeper.campaign import collection
from roundkeeper.campaign.journal import CampaignError, Unusable
from roundkeeper.engine.errors import Refused
from roundkeeper.files.text import decode_text
from roundkeeper.folders import data_folder
from roundkeeper.games import restoring
from roundkeeper.games.archive import import_campaign
from roundkeeper.web.desk import Desk
from roundkeeper.web.replies import Done, Refusal, sent
from roundkeeper.web.requests import BadRequest, body_of, parsed

_PIECE = 1_000_000  # bytes


class Named(msgspec.Struct):
    name: str


class Campaigns(Done):
    open: str
    campaigns: list[str]


class HouseRulesChanged(Done):
    changed: dict[str, str]


class ImportedCampaign(Campaigns):
    notes: list[str]  # what became of the character and homebrew files that came with it


@contextmanager
def refusing() -> Iterator[None]:
    try:
        yield
    except CampaignError as error:
        raise BadRequest(str(error)) from None
    except OSError as error:
        raise BadRequest(f"The data folder cannot be written: {error.strerror}.") from None


def switch_desk(desk: Desk, path: Path) -> None:
    desk.campaign.switch_to(path)
    collection.make_usual(path)
    desk.tries.clear()  # or the GM could allow one in the wrong campaign
    desk.title = desk.campaign.name
    desk.repaint()


def _spool() -> IO[bytes]:
    """In the data folder, since the system's own temporary one may lie in memory."""
    data_folder().mkdir(parents=True, exist_ok=True)
    return tempfile.TemporaryFile(dir=data_folder())


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, _PIECE), b"")


def campaign_routes(desk: Desk) -> APIRouter:
    api, campaign = APIRouter(prefix="/api/campaigns"), desk.campaign

    def listed() -> Response:
        return sent(Campaigns(True, desk.title, collection.campaign_names()))

    def switch_to(path: Path) -> Response:
        switch_desk(desk, path)
        return listed()

    def saved_as(suffix: str) -> dict[str, str]:
        return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(campaign.name)}{suffix}"}

    def download(text: bytes, suffix: str, media_type: str) -> Response:
        return Response(text, media_type=media_type, headers=saved_as(suffix))

    @api.get("")
    async def list_campaigns() -> Response:
        return listed()

    @api.post("")
    async def create(request: Request) -> Response:
        with refusing():
            return switch_to(collection.create((await parsed(request, Named)).name))

    @api.post("/open")
    async def open_campaign(request: Request) -> Response:
        with refusing():
            path = collection.existing((await parsed(request, Named)).name)
            try:
                return switch_to(path)
            except Unusable as error:
                rescue = f"Its newest good backup is {error.backup.stem}." if error.backup else "It has no good backup."
                message = f"{path.stem} {error.verdict}. It was left as it is. {rescue}"
                return sent(Refusal(False, message, can_restore=bool(error.backup)), 422)

    @api.post("/restore")
    async def restore(request: Request) -> Response:
        with refusing():
            path = collection.restorable((await parsed(request, Named)).name)
            return switch_to(restoring.restore(restoring.Original(path, "campaign"), restoring.newest_good(path)))

    @api.post("/rename")
    async def rename(request: Request) -> Response:
        with refusing():
            campaign.rename((await parsed(request, Named)).name)
        desk.title = campaign.name
        desk.repaint()
        return listed()

    @api.post("/import")
    async def import_file(request: Request, name: str = "", file_name: str = "") -> Response:
        with refusing():
            with _spool() as file:
                async for piece in request.stream():  # all of it, or the sender would not hear a refusal
                    file.write(piece)
                file.seek(0)
                path, notes = collection.place_for_import(name, file_name)
                notes += await run_in_threadpool(import_campaign, file, "The file", path)
            switch_desk(desk, path)
        return sent(ImportedCampaign(True, desk.title, collection.campaign_names(), notes))

    @api.get("/export")
    async def export() -> Response:
        """It is finished before it is sent, so that a failure is a refusal and not half a file."""
        with refusing(), ExitStack() as on_failure:
            headers, file = saved_as(".json"), on_failure.enter_context(_spool())
            await run_in_threadpool(campaign.export_to, file)
            on_failure.pop_all()
        # Naming an encoding keeps the server from compressing it, which would stall the table for seconds.
        headers |= {"Content-Length": str(file.tell()), "Content-Encoding": "identity"}
        return StreamingResponse(_pieces(file), media_type="application/json", headers=headers)

    @api.get("/log")
    async def log() -> Response:
        return download(campaign.log_as_markdown().encode(), ".md", "text/markdown")

    @api.get("/house-rules")
    async def house_rules() -> Response:
        desk.catch_up()
        return download(campaign.house_rules_file().encode(), "-house-rules.toml", "application/toml")

    @api.post("/house-rules")
    async def set_house_rules(request: Request) -> Response:
        text = await body_of(request)
        desk.catch_up()
        house = campaign.system.house
        try:
            settings = house.read(decode_text(text, "The file"), "The file", campaign.system.name)
        except Refused as error:
            raise BadRequest(str(error)) from None
        standing = {rule.name: rule.value(campaign.state) for rule in house.rules}
        changed = {name: value for name, value in settings.items() if value != standing[name]}
        if changed and not (reply := desk.run("house " + " and ".join(map(" ".join, changed.items())))).ok:
            raise BadRequest(reply.error or "")
        return sent(HouseRulesChanged(True, changed))

    return api
