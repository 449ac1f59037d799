"""A monster calls others of its kind. (Bestiary: Summon)"""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.clock import ROUNDS_IN
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.model.calls import Call, calls_of
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.rules.magic.aiming import check_square
from roundkeeper.systems.pathfinder.rules.magic.summoning import call_up
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.using.uses import keeps_the_spell
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.challenge import rating_of
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.natures import natures_of

CALLING = "summon its kind"
TOPIC = "summon"
_PLURALS = (("s$", ""), ("es$", ""), ("i$", "us"), ("ies$", "y"), ("ves$", "f"))
_MOST_LOOKED_THROUGH = 600  # names; of a larger library, only those that say their kind are opened


def _words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"[a-z]+", name.lower().partition("(")[0]))


def _singulars(name: str) -> list[str]:
    return list(dict.fromkeys((name.lower(), *(re.sub(plural, single, name.lower()) for plural, single in _PLURALS))))


def _spellings(name: str) -> set[frozenset[str]]:
    return set(map(_words, _singulars(name)))


def _profile(table: Table, name: str) -> Profile | None:
    with suppress(Refused, LookupError):
        if isinstance(found := table.library.creature(name), Profile):
            return found
    return None


def creature_called(table: Table, actor: Creature, wanted: str) -> Profile | None:
    """From the library, or else from the table. Books file a vrock under "Demon, Vrock"."""
    if not wanted:
        return actor.profile
    spellings, names = _spellings(wanted), list(table.library.names())
    present = {each.profile.name: each.profile for each in table.state.creatures.values()}
    for is_whole in (True, False):
        for name in (*names, *present):
            if _words(name if is_whole else name.partition(",")[2]) in spellings:
                return _profile(table, name) or present.get(name)
    unlisted = () if names else _singulars(wanted)  # the bots' library lists no names
    return next(filter(None, (_profile(table, name) for name in unlisted)), None)


def _is_of(call: Call, profile: Profile) -> bool:
    return call.creature in natures_of(profile) and (rating_of(profile.cr or "") or 0) <= call.up_to_cr


def _of_its_kind(table: Table, call: Call) -> list[Profile]:
    """The strongest first."""
    names = list(table.library.names())
    likely = (name for name in names if len(names) <= _MOST_LOOKED_THROUGH or call.creature in name.lower())
    found = (each for name in likely if (each := _profile(table, name)) and _is_of(call, each))
    return sorted(found, key=lambda each: -(rating_of(each.cr or "") or 0))


def _worded(actor: Creature, call: Call) -> str:
    if call.up_to_cr:
        return f"any {call.count} {call.creature} up to CR {call.up_to_cr}"
    return f"{call.count} {call.creature or actor.profile.name.lower()}"


def _chosen(using: Using) -> tuple[Call, Profile | None]:
    table, actor, calls, choice = using.table, using.actor, calls_of(using.use), using.choice
    if open_call := next((each for each in calls if each.up_to_cr), None):
        if not choice and (names := [each.name for each in _of_its_kind(table, open_call)]):
            choice = table.ask(actor, "choice", phrase("Which {} does {} summon?", open_call.creature, actor), names)
        profile = creature_called(table, actor, choice) if choice else None
        if profile and not _is_of(open_call, profile):
            table.breach(f"{actor.name} summons only {_worded(actor, open_call)}.", TOPIC)
        return open_call, profile
    by_name = {each.creature or actor.profile.name.lower(): each for each in calls}
    if not choice:
        choice = table.ask(actor, "choice", phrase("What does {} summon?", actor), list(by_name)) if calls[1:] else ""
    fitting = [call for name, call in by_name.items() if not choice or _spellings(name) & _spellings(choice)]
    if not fitting:
        raise Refused(f"{actor.name} summons only: {', '.join(by_name)}.", TOPIC)
    return fitting[0], creature_called(table, actor, fitting[0].creature)


def _offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    for call in () if actor.has("summoned") else calls_of(holding.ability.use):
        choosing = f" choosing {quoted(call.creature)}" if call.creature and not call.up_to_cr else ""
        yield structs.replace(
            usual,
            label=f"{usual.label} {_worded(actor, call)}",
            command=usual.command + choosing,
            needs="",
            detail=", ".join(filter(None, (usual.detail, f"{call.chance}%"))),
        )


def _is_answered(table: Table, actor: Creature, call: Call) -> bool:
    if call.chance >= 100:
        return True
    rolled = table.roll(actor, phrase("its summons ({} or less)", call.chance), "1d100")
    verdict = "It is answered" if rolled.value <= call.chance else "Nothing comes"
    told = "A {}% chance for the summons of {}: {}. {}."
    table.say(told, call.chance, actor, rolled.total, verdict, topic=TOPIC, heard=ITS_PARTY)
    return rolled.value <= call.chance


@procedure(CALLING, _offers)
def summon_its_kind(using: Using) -> None:
    """A failure spends the use too."""
    table, actor, figures = using.table, using.actor, using.figures
    if actor.has("summoned"):
        table.breach(f"{actor.name} was summoned itself, and cannot summon.", TOPIC)
    if square := using.aiming.square:
        check_square(table, actor, None, square, figures["feet"] or None)
    call, profile = _chosen(using)
    cause = structs.replace(using.cause, kind="spell", level=max(1, figures["spell_level"]), choice="")
    with using.paid_for():
        if not keeps_the_spell(using, cause, figures.action(using.use.cost)):
            return
        table.result["success"] = _is_answered(table, actor, call)
        if table.result["success"] and profile:
            call_up(table, actor, cause, profile, str(call.count), square, ROUNDS_IN["hour"])
        elif table.result["success"]:
            missing = "{} summons {}, which your library lacks. Import it, and add it on that side for an hour."
            table.remind(missing, actor, using.choice if call.up_to_cr and using.choice else _worded(actor, call))
