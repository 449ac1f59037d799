"""The odds that a foe's row shows while an attack, a maneuver or a spell waits for its target."""

from msgspec import Struct

from roundkeeper.dice import DiceError
from roundkeeper.engine.language import split
from roundkeeper.engine.totals import Total
from roundkeeper.engine.wording import percent, points, word_part
from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.pathfinder.analysis.odds import telling
from roundkeeper.systems.pathfinder.analysis.odds.blows import Volley
from roundkeeper.systems.pathfinder.analysis.odds.magic import MagicProspect, magic_prospect
from roundkeeper.systems.pathfinder.analysis.odds.prospects import Throw, choices, prospect
from roundkeeper.systems.pathfinder.analysis.odds.rehearsal import MAGIC_VERBS, VERBS
from roundkeeper.systems.pathfinder.state.fight import Fight


class Estimate(Struct):
    text: str
    parts: list[str] = []


class RowOdds(Struct):
    chance: Estimate
    damage: Estimate | None = None
    objection: str = ""


def _parts(heading: str, total: Total | None) -> list[str]:
    return [f"{heading} {total.value}", *map(word_part, total.parts)] if total else []


def _throw_parts(throw: Throw) -> list[str]:
    return [*_parts("Bonus", throw.bonus), *_parts(throw.measure, throw.needed)]


def _chance_parts(volley: Volley, throws: list[Throw]) -> list[str]:
    blows = [
        f"Hit {percent(blow.hit)}: {telling.word_blow(blow, throw)}"
        for blow, throw in telling.blows_with_throws(volley, throws)
    ]
    any_hit = [f"At least one hit {percent(volley.hit)}"] if len(blows) > 1 else []
    return [*any_hit, *blows, f"Critical {percent(volley.critical)}"]


def _damage_parts(volley: Volley) -> list[str]:
    usual = {blow.planned.blow.weapon.name: blow.usual_damage for blow in volley.blows}
    return [
        f"Expected damage {points(volley.damage)}",
        f"Chance to {telling.drop_verb(volley)} it {percent(volley.drop)}",
        *(line for name, total in usual.items() for line in _parts(f"A middling hit with {name}:", total)),
    ]


def _magic_odds(fight: Fight, found: MagicProspect) -> RowOdds:
    first = found.targets[0]
    summary = [f"Full effect {percent(first.chance)}", *telling.word_hurdles(fight, first), *telling.caveats(found)]
    harm = [f"Expected damage {points(first.damage)}", f"Chance to drop it {percent(first.drop)}"]
    damage = Estimate(points(first.damage, 1), harm) if first.damage else None
    return RowOdds(Estimate(percent(first.chance), summary), damage, " ".join(found.objections))


def row_odds(campaign: Campaign, command: str) -> RowOdds | None:
    """One foe to a request, so that a command never waits for more than one."""
    fight, words = campaign.state, split(command)
    if not isinstance(fight, Fight) or set(words[1:2]).isdisjoint(VERBS + MAGIC_VERBS):
        return None
    try:
        if words[1] in MAGIC_VERBS:
            return _magic_odds(fight, magic_prospect(fight, campaign.shelf, words))
        found = prospect(fight, campaign.shelf, words)
        advice = list(map(telling.word_choice, choices(fight, campaign.shelf, words, found)))
    except DiceError:
        return None
    volley = found.volley
    summary = _chance_parts(volley, found.throws) if volley else [f"Success {percent(found.success)}"]
    first_roll = _throw_parts(found.throws[0]) if found.throws else []
    return RowOdds(
        Estimate(percent(found.success), [*summary, *first_roll, *telling.caveats(found)]),
        Estimate(points(volley.damage, 1), [*_damage_parts(volley), *advice]) if volley else None,
        " ".join(found.objections),
    )
