"""The forecast over HTTP. One runs at a time, and a new one takes its place."""

import asyncio
import secrets
from typing import Annotated

import msgspec
from fastapi import APIRouter, Request
from fastapi.responses import Response
from msgspec import Struct, structs

from roundkeeper.engine.errors import Refused
from roundkeeper.forecast.job import Job, Progress
from roundkeeper.forecast.sweeps import Offered, matchups_at, sweeps_offered
from roundkeeper.forecast.workers import MOST_FIGHTS
from roundkeeper.web.desk import Desk
from roundkeeper.web.replies import Done, sent
from roundkeeper.web.requests import BadRequest, parsed


class ForecastRequest(Struct, forbid_unknown_fields=True):
    fights: Annotated[int, msgspec.Meta(ge=1, le=MOST_FIGHTS)] = 300
    seed: int | None = None
    suppose: Annotated[list[str], msgspec.Meta(max_length=50)] = []
    sweep: str = ""


class Forecast(Progress, kw_only=True):
    ok: bool
    scenes: dict[str, str]


class Sweeps(Done):
    sweeps: list[Offered]


class Line(Struct):
    text: str
    tone: str


class FightLog(Done):
    lines: list[Line]


def forecast_routes(desk: Desk) -> APIRouter:
    api, campaign = APIRouter(prefix="/api/forecast"), desk.campaign
    job: Job | None = None

    def answer(status: int = 200) -> Response:
        bots = campaign.system.bots
        progress = structs.asdict(job.progress() if job else Progress())
        return sent(Forecast(ok=True, scenes=bots.scenes(campaign.state) if bots else {}, **progress), status)

    @api.post("")
    async def begin(request: Request) -> Response:
        nonlocal job
        asked = await parsed(request, ForecastRequest)
        desk.catch_up()
        seed = secrets.randbelow(1_000_000) if asked.seed is None else asked.seed
        try:
            matchups = matchups_at(campaign, seed, asked.suppose, asked.sweep)
        except Refused as refusal:
            raise BadRequest(str(refusal)) from None
        if job:
            job.cancel()
        job = Job(matchups, asked.fights)
        return answer(202)

    @api.get("")
    async def progress() -> Response:
        return answer()

    @api.delete("")
    async def cancel() -> Response:
        if job:
            job.cancel()
        return answer()

    @api.get("/sweeps")
    async def sweeps(request: Request) -> Response:
        desk.catch_up()
        try:
            offered = sweeps_offered(campaign, request.query_params.getlist("suppose"))
        except Refused as refusal:
            raise BadRequest(str(refusal)) from None
        return sent(Sweeps(True, offered))

    @api.get("/fights/{number}")
    async def sample(number: str, value: str = "") -> Response:
        if job is None or value not in job.matchups or not (number.isdecimal() and len(number) < 10):
            raise BadRequest("There is no such fight. Begin a forecast, and give a fight's number.", 404)
        try:
            lines = await asyncio.to_thread(job.matchups[value].log, int(number))
        except Refused as refusal:
            raise BadRequest(str(refusal)) from None
        return sent(FightLog(True, [Line(line.text, line.tone) for line in lines]))

    return api
