"""The HTTP API for bringing creatures in, finding them again, and taking them out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import msgspec
from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response
from msgspec import structs

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.folders import homebrew_files
from roundkeeper.games.cards import Source, matching
from roundkeeper.games.intake import Offered, Policy
from roundkeeper.games.stored_creatures import Ambiguous, NotStored
from roundkeeper.systems.pathfinder.builder.audit.audit import audit
from roundkeeper.systems.pathfinder.content.conditions import conditions
from roundkeeper.systems.pathfinder.formats.character_file import catalog_with
from roundkeeper.systems.pathfinder.formats.creature_json import creature_json
from roundkeeper.systems.pathfinder.formats.creature_toml import write_creature
from roundkeeper.systems.pathfinder.formats.importing import FileReading, read_any
from roundkeeper.systems.pathfinder.formats.statblock_writer import write_statblock
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.play.coverage import abilities_of
from roundkeeper.systems.pathfinder.play.cue_forms import MOMENTS, CueForm, as_read, corrected, readings_of
from roundkeeper.systems.pathfinder.play.precast_listing import cast_before
from roundkeeper.systems.pathfinder.rules.slots import DAMAGE_WORDS
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.web.desk import Desk
from roundkeeper.web.pathfinder.creature_replies import (
    Audit,
    Audited,
    CueWords,
    Found,
    Imported,
    Opponent,
    Removal,
    Review,
    StoredReview,
    TextReview,
)
from roundkeeper.web.replies import sent
from roundkeeper.web.requests import BadRequest, body_of, parsed

MOST_FOUND = 60


class Text(msgspec.Struct):
    text: str

    def read(self) -> FileReading:
        return read_any(self.text.encode(errors="replace"), "The text")


class Pasted(Text):
    """`in_place_of` gives, by a creature's place in the text from 0, the id of the one that it replaces."""

    store: bool = True
    library: bool = False
    policy: Policy = "keep"
    in_place_of: dict[int, str] = {}
    index: Annotated[int, msgspec.Meta(ge=0)] = 0  # which creature of the text to review


class CueCorrection(msgspec.Struct):
    """A review's `form` with its changes; or the name of a cue whose correction is to be forgotten."""

    reading: CueForm | None = None
    forget: str = ""


class Restoring(msgspec.Struct):
    version: int | None = None


@contextmanager
def _refusing(status: int = 422) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise BadRequest(str(refusal), {Ambiguous: 409, NotStored: 404}.get(type(refusal), status)) from None


def _profiles_in(asked: Text) -> list[Profile]:
    reading = asked.read()
    if not reading.profiles:
        raise BadRequest(" ".join(reading.failures) or "The text holds no Pathfinder creature.")
    return reading.profiles


def _audited(profiles: list[Profile]) -> list[Audit]:
    catalog = catalog_with(homebrew_files())
    audits = (audit(profile, catalog) for profile in profiles)
    return [Audit(each.printed.name, each.differences, each.notes) for each in audits]


def _reviewed(profile: Profile) -> Review:
    return Review(
        ok=True,
        creature=creature_json(profile),
        text=profile.text,
        statblock=write_statblock(profile),
        toml=write_creature(profile),
        abilities=abilities_of(profile),
        precast=cast_before(profile),
        cues=readings_of(profile),
        cue_words=CueWords(MOMENTS, DAMAGE_WORDS, list(conditions())),
        audit=_audited([profile])[0],
    )


def creature_routes(desk: Desk) -> APIRouter:
    api, shelf = APIRouter(prefix="/api"), desk.campaign.shelf

    def imported(reading: FileReading, asked: Pasted, origin: str = "") -> Response:
        home: Source = "library" if asked.library else "campaign"
        if strays := [each for each in asked.in_place_of.values() if not each.startswith(f"{home}:")]:
            raise BadRequest(f'"{strays[0]}" is no id of the {home}, where these creatures go.')
        keys = {at: each.removeprefix(f"{home}:") for at, each in asked.in_place_of.items()}
        offers = [Offered(profile, origin, keys.get(at, "")) for at, profile in enumerate(reading.profiles)]
        with _refusing():
            taken = shelf.stored.take(offers, home, asked.policy, writes=asked.store) if offers else []
        reply = Imported(
            ok=bool(offers or reading.opponents),
            creatures=list(map(creature_json, reading.profiles)),
            stored=[each.as_card() for each in taken],
            opponents=[Opponent(**each._asdict(), command=each.command) for each in reading.opponents],
            failures=reading.failures,
        )
        return sent(reply, 200 if reply.ok else 422)

    def reviewed(reference: str) -> Response:
        with _refusing(404):
            found = shelf.stored.history(reference)
            review = StoredReview(**structs.asdict(_reviewed(shelf.creature(reference))))
        if found:  # a template's creature is stored nowhere
            review.card, review.version, review.versions = found.card, found.version, found.listed()
        return sent(review)

    @api.post("/import")
    async def import_text(request: Request) -> Response:
        asked = await parsed(request, Pasted)
        return imported(await run_in_threadpool(asked.read), asked)

    @api.post("/import/file")
    async def import_file(
        request: Request, name: str = "", store: bool = True, library: bool = False, policy: Policy = "keep"
    ) -> Response:
        reading = await run_in_threadpool(read_any, await body_of(request), name[:200] or "The file")
        return imported(reading, Pasted("", store, library, policy), name[:200])

    @api.post("/audit")
    async def audit_text(request: Request) -> Response:
        reading = (await parsed(request, Pasted)).read()
        reply = Audited(bool(reading.profiles), _audited(reading.profiles), reading.failures)
        return sent(reply, 200 if reply.ok else 422)

    @api.post("/review")
    async def review_text(request: Request) -> Response:
        asked = await parsed(request, Pasted)
        profiles = _profiles_in(asked)
        if asked.index >= len(profiles):
            raise BadRequest(f"`index` counts from 0, and the text holds {len(profiles)}.")
        return sent(TextReview(**structs.asdict(_reviewed(profiles[asked.index])), count=len(profiles)))

    @api.get("/creatures")
    async def search(text: str = "", removed: bool = False) -> Response:
        found = matching(shelf.stored.cards(removed), text)
        return sent(Found(len(found), found[:MOST_FOUND]))

    @api.post("/creatures/{name:path}/restore")
    async def restore(name: str, request: Request) -> Response:
        asked = await parsed(request, Restoring)
        with _refusing():
            return reviewed(shelf.stored.restore(name, asked.version).id)

    def with_cues_changed(name: str, change: Callable[[Profile], Profile]) -> Response:
        """Those at the table that were added from it follow."""
        with _refusing():
            before = shelf.creature(name)
            card = shelf.stored.correct(name, change(before))
        fight = desk.campaign.state
        for each in list(fight.creatures.values()) if isinstance(fight, Fight) else ():
            if (each.profile.name, each.profile.specials, each.profile.hp) == (before.name, before.specials, before.hp):
                desk.run(f"update {quoted(each.id)} from {quoted(card.id)}")
        return reviewed(card.id)

    @api.post("/creatures/{name:path}/cues")
    async def correct_cue(name: str, request: Request) -> Response:
        asked = await parsed(request, CueCorrection)
        if (form := asked.reading) is None:
            return with_cues_changed(name, lambda profile: as_read(profile, asked.forget))
        return with_cues_changed(name, lambda profile: corrected(profile, form))

    @api.get("/creatures/{name:path}")
    async def review(name: str) -> Response:
        return reviewed(name)

    @api.put("/creatures/{name:path}")
    async def correct(name: str, request: Request) -> Response:
        profile, *others = _profiles_in(await parsed(request, Text))
        if others:
            raise BadRequest(f"The text holds {len(others) + 1} creatures, and a correction is of one.")
        with _refusing():
            kept = shelf.creature(name).cues if profile.text else ()  # a stat block cannot say them, as TOML does
            return reviewed(shelf.stored.correct(name, structs.replace(profile, cues=profile.cues or kept)).id)

    @api.delete("/creatures/{name:path}")
    async def remove(name: str) -> Response:
        with _refusing():
            return sent(Removal(True, shelf.stored.remove(name)))

    return api
