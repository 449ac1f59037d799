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
from roundkeeper.campaign.journal import CampaignError, Unusable
from roundkeeper.engine.errors import Refused
from roundkeeper.formats.text import decode_text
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
        desk.tries.clear()  # or the GM could allow one in the wrong campaign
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
            path = collection.existing((await parsed(request, Named)).name)
            try:
                return switch_to(path)
            except Unusable as error:
                rescue = f"Its newest good backup is {error.backup.stem}." if error.backup else "It has no good backup."
                message = f"{path.stem} {error.verdict}. It was left as it is. {rescue}"
                return JSONResponse({"ok": False, "error": message, "can_restore": bool(error.backup)}, 422)

    @api.post("/restore")
    async def restore(request: Request) -> Response:
        with _refusing():
            return switch_to(collection.restore(collection.existing((await parsed(request, Named)).name)))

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
        return JSONResponse({"ok": True, "changed": changed})

    return api
