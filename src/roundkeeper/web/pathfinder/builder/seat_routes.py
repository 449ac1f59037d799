"""The builder's API under a seat's key. A character goes by its creature's id here, never by its file."""

import re
from collections.abc import Callable, Iterator
from typing import Annotated
from urllib.parse import quote

from msgspec import Meta, Struct

from roundkeeper import dice
from roundkeeper.campaign.seats import Seat
from roundkeeper.engine.errors import Refused
from roundkeeper.files.text import UnreadableFile
from roundkeeper.systems.pathfinder.formats.character_file import build_from, read_build
from roundkeeper.systems.pathfinder.play.rewards.experience import level_earned
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.web.pathfinder.builder import offers, view
from roundkeeper.web.pathfinder.builder.editing import Edit
from roundkeeper.web.pathfinder.builder.replies import Joined, Listed, PageCharacter, PageCharacters, PageListed
from roundkeeper.web.pathfinder.builder.seated import NEW, Seated, own_characters
from roundkeeper.web.replies import Done
from roundkeeper.web.requests import BadRequest
from roundkeeper.web.seats.visits import NOT_OPENED, Link, Route, Visit

SEAT_ROUTES: dict[str, Route] = {}
MOST_SPELLS = 1000  # of one class, which is more than the books have


class Beginning(Struct, forbid_unknown_fields=True):
    ready_made: str = ""  # a class; without it, a blank character


class Sending(Struct, forbid_unknown_fields=True):
    """Which creature it is, and at what level, is not the player's to say."""


class Looks(Struct, forbid_unknown_fields=True):
    expression: Annotated[str, Meta(pattern=r"^(\d{1,3}\+)?\d{1,2}d\d{1,2}$")]  # of an age or a height


def links(fight: Fight, seat: Seat) -> Iterator[Link]:
    own = own_characters(fight, seat)
    for who, creature in own.items():
        page, whose = f"builder#{quote(who, safe='')}", f": {creature.name}" if creature and len(own) > 1 else ""
        if creature is None:
            yield Link("Build a character", page, is_due=True)
        elif not fight.running:
            if level_earned(fight, creature) > creature.profile.level:
                yield Link(f"Level up{whose}", f"{page}/level", is_due=True)
            yield Link(f"Shop{whose}", f"{page}/gear")
            yield Link(f"Character sheet{whose}", page)


def _own(visit: Visit) -> tuple[Fight, dict[str, Creature | None]]:
    fight = visit.desk.campaign.state
    if not (isinstance(fight, Fight) and (own := own_characters(fight, visit.seat))):
        raise BadRequest(NOT_OPENED, 403)
    return fight, own


def _route(pattern: str) -> Callable[[Callable[[Visit, Seated], object]], None]:
    """For one of the seat's characters. Another's is refused in the same words as one that does not exist."""

    def add(answer: Callable[[Visit, Seated], object]) -> None:
        def route(visit: Visit) -> object:
            fight, own = _own(visit)
            if (name := _name(visit)) not in own:
                raise BadRequest(NOT_OPENED, 403)
            try:
                return answer(visit, Seated(visit.desk, fight, visit.seat, own[name]))
            except UnreadableFile:  # its words name the file
                raise BadRequest("This character's file cannot be read. Ask the GM.") from None
            except (Refused, dice.DiceError) as refusal:
                raise BadRequest(str(refusal)) from None

        SEAT_ROUTES[pattern] = route

    return add


def _name(visit: Visit) -> str:
    return visit.values.get("name", NEW)


def _shown(visit: Visit, seated: Seated) -> PageCharacter:
    level = visit.values.get("level", "")
    character, table, _ = seated.known(int(level) if re.fullmatch("[0-9]{1,2}", level) else None)
    name, terms = _name(visit), seated.terms()
    return view.shown(name, seated.revision, seated.shown_build, character, table=table, doubt=None, terms=terms)


def _listing(visit: Visit) -> PageCharacters:
    fight, own = _own(visit)

    def listed(name: str) -> Listed:
        try:
            return PageListed(name, **view.card(Seated(visit.desk, fight, visit.seat, own[name]).known().character))
        except Refused:
            return Listed(name, fight.name_of(name), error="Its file cannot be used here. Ask the GM.")

    return PageCharacters(
        list(map(listed, own)), folder="", classes=[], homebrew_faults=[], ready_made=offers.ready_made()
    )


SEAT_ROUTES["GET /api/characters"] = _listing


@_route("POST /api/characters")
def _begin(visit: Visit, seated: Seated) -> object:
    if class_name := visit.parsed(Beginning).ready_made:
        seated.save(read_build(offers.ready_made_text(class_name), class_name))
    return _shown(visit, seated)


@_route("GET /api/characters/{name}")
def _read(visit: Visit, seated: Seated) -> object:
    return _shown(visit, seated)


@_route("PUT /api/characters/{name}")
def _save(visit: Visit, seated: Seated) -> object:
    asked = visit.parsed(Edit)
    if asked.revision not in (None, seated.revision):
        raise BadRequest("This character has been changed elsewhere, so this edit was not saved.", 409)
    try:
        sent = build_from(asked.build, "The build")
    except UnreadableFile as error:
        raise BadRequest(str(error)) from None
    if any(len(each.known) + len(each.prepared) + len(each.extra) > MOST_SPELLS for each in sent.spells.values()):
        raise BadRequest(f"A class lists {MOST_SPELLS} spells at most.")
    seated.save(asked.finished(seated.check(sent), seated.build, seated.catalog))
    return _shown(visit, seated)


@_route("DELETE /api/characters/{name}/draft")
def _start_over(visit: Visit, seated: Seated) -> object:
    seated.start_over()
    return Done(True)


@_route("GET /api/characters/{name}/offers")
def _offers(visit: Visit, seated: Seated) -> object:
    return offers.offers(seated.character)


@_route("GET /api/characters/{name}/sheet")
def _sheet(visit: Visit, seated: Seated) -> object:
    return view.printable(seated.known().character)


@_route("POST /api/characters/{name}/roll")
def _roll(visit: Visit, seated: Seated) -> object:
    return {"ok": True, "total": dice.roll(visit.parsed(Looks).expression).total}


@_route("POST /api/characters/{name}/join")
def _send(visit: Visit, seated: Seated) -> object:
    visit.parsed(Sending)
    seated.send()
    return Joined(True, [])
