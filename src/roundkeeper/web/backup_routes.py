"""Listing and restoring backups over HTTP. Only a file that is listed can be named."""

import msgspec
from fastapi import APIRouter, Request
from fastapi.responses import Response

from roundkeeper.games import restoring
from roundkeeper.web.campaign_routes import refusing, switch_desk
from roundkeeper.web.desk import Desk
from roundkeeper.web.replies import Done, sent
from roundkeeper.web.requests import parsed


class Chosen(msgspec.Struct):
    file: str
    number: int


class Backups(Done):
    files: list[restoring.BackedUp]


class BackupPreview(restoring.Preview):
    ok: bool


class Restored(Done):
    restored: str  # the file, as the list gives it
    open: str  # the campaign that is open now


def backup_routes(desk: Desk) -> APIRouter:
    api = APIRouter(prefix="/api/backups")

    @api.get("")
    async def list_backups() -> Response:
        return sent(Backups(True, [each.described() for each in restoring.originals(desk.campaign.path)]))

    @api.get("/preview")
    async def preview(file: str, number: int) -> Response:
        with refusing():
            of = restoring.original(file, desk.campaign.path)
            told = restoring.preview(of, of.backup(number))
        return sent(BackupPreview(told.does, told.loses, True))

    @api.post("/restore")
    async def restore(request: Request) -> Response:
        chosen = await parsed(request, Chosen)
        with refusing():
            of = restoring.original(chosen.file, desk.campaign.path)
            restored = restoring.restore(of, of.backup(chosen.number))
            if of.kind == "campaign":
                switch_desk(desk, restored)
        return sent(Restored(True, restoring.Original(restored, of.kind).label, desk.title))

    return api
