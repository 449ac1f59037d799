"""Making, switching, renaming, exporting and importing campaigns over HTTP. They go by name, never by path."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import msgspec
from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response

from roundkeeper.campaign import collection
from roundkeeper.campaign.archive import import_campaign
from roundkeeper.campaign.journal import CampaignError
from roundkeeper.web.desk import Desk
from roundkeeper.web.requests import BadRequest, body_of, parsed


class Named(msgspec.Struct):
    name: str


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except CampaignError as error:
        raise BadRequest(str(error)) from None


def campaign_routes(desk: Desk) -> APIRouter:
    api, campaign = APIRouter(prefix="/api/campaigns"), desk.campaign

    def listed() -> Response:
        return JSONResponse({"ok": True, "open": desk.title, "campaigns": collection.campaign_names()})

    def shown() -> Response:
        desk.title = campaign.name
        desk.repaint()
        return listed()

    def switch_to(path: Path) -> Response:
        campaign.switch_to(path)
        collection.make_usual(path)
        return shown()

    def download(text: bytes, suffix: str, media_type: str) -> Response:
        disposition = f"attachment; filename*=UTF-8''{quote(campaign.name)}{suffix}"
        return Response(text, media_type=media_type, headers={"Content-Disposition": disposition})

    @api.get("")
    async def list_campaigns() -> Response:
        return listed()

    @api.post("")
    async def create(request: Request) -> Response:
        with _refusing():
            return switch_to(collection.create((await parsed(request, Named)).name))

    @api.post("/open")
    async def open_campaign(request: Request) -> Response:
        with _refusing():
            return switch_to(collection.existing((await parsed(request, Named)).name))

    @api.post("/rename")
    async def rename(request: Request) -> Response:
        with _refusing():
            campaign.rename((await parsed(request, Named)).name)
        return shown()

    @api.post("/import")
    async def import_file(request: Request, name: str = "") -> Response:
        with _refusing():
            text, path = await body_of(request), collection.unused(name)
            import_campaign(text, "The file", path)
            return switch_to(path)

    @api.get("/export")
    async def export() -> Response:
        return download(campaign.exported(), ".json", "application/json")

    @api.get("/log")
    async def log() -> Response:
        return download(campaign.log_as_markdown().encode(), ".md", "text/markdown")

    return api
