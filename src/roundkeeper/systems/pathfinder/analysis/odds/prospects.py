"""The odds of a whole command, what they leave out, and how they change with another way to attack."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.loaded import weigh
from roundkeeper.engine.table import Library
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.analysis.odds.blows import Volley, volley
from roundkeeper.systems.pathfinder.analysis.odds.loaded import Loaded
from roundkeeper.systems.pathfinder.analysis.odds.rehearsal import Planned, Rehearsal, perform, uninterrupted
from roundkeeper.systems.pathfinder.analysis.odds.riding import not_counted
from roundkeeper.systems.pathfinder.model.abilities import title_of
from roundkeeper.systems.pathfinder.model.house import MASSIVE_DAMAGE
from roundkeeper.systems.pathfinder.model.steps import ABILITIES
from roundkeeper.systems.pathfinder.rules.attack.circumstances import circumstances
from roundkeeper.systems.pathfinder.rules.attack.toggles import is_on, toggle_of, trade_for_damage, word_for
from roundkeeper.systems.pathfinder.state.events import Checked
from roundkeeper.systems.pathfinder.state.fight import Fight


class Throw(NamedTuple):
    """The numbers of one d20 roll."""

    bonus: Total
    measure: str  # "AC"
    needed: Total | None


class Prospect(Struct, frozen=True):
    success: Fraction  # of an attack: at least one hit
    throws: list[Throw]
    volley: Volley | None  # only for attacks
    objections: list[str]  # why the rules would refuse the command now
    left_out: list[str]


class Choice(NamedTuple):
    name: str
    taken: Volley
    declined: Volley

    @property
    def pays(self) -> bool:
        return self.taken.damage > self.declined.damage


def prospect(fight: Fight, library: Library, words: Sequence[str]) -> Prospect:
    calm = uninterrupted(fight)
    rehearsal = Rehearsal(calm, library)
    actor = perform(rehearsal, words)
    checked = [event for event in rehearsal.events if isinstance(event, Checked)]
    left_out = ["attacks of opportunity and readied actions"] if words[1].lower() not in ("check", "save") else []
    if rehearsal.blows:
        blows = [each for each in rehearsal.blows if each.target == rehearsal.blows[0].target]
        throws = [_throw(each) for each in checked if each.topic == "attack roll" and each.target == blows[0].target]
        found = volley(blows, library)
        left_out += dict.fromkeys(thing for each in blows for thing in _left_out(each, len(blows) > 1))
        toggles = (toggle_of(calm.creatures[actor], key) for key in blows[0].blow.style.toggles)
        goes_on = blows != rehearsal.blows or any("carries-through" in each.grants for each in toggles)
        left_out += ["blows on other targets"] if goes_on else []
        return Prospect(found.hit, throws, found, rehearsal.objections, left_out)
    own = [each for each in checked if each.who == actor]
    if "success" not in rehearsal.result or not own:
        raise Refused(" ".join([*rehearsal.objections, "That makes no weapon attack or check, so it has no odds."]))

    def succeeds(table: Loaded) -> bool:
        perform(table, words)
        return bool(table.result.get("success"))

    success = weigh(partial(Loaded, calm, library), succeeds).get(True, Fraction(0))
    return Prospect(success, [_throw(own[0])], None, rehearsal.objections, left_out)


def _throw(checked: Checked) -> Throw:
    return Throw(Total.of(checked.roll.parts[1:]), checked.measure, checked.needed)


def miss_chance(planned: Planned) -> str:
    fight, blow = planned.fight, planned.blow
    attacker, target = fight.creatures[planned.attacker], fight.creatures[planned.target]
    veil = circumstances(fight, attacker, target, blow.weapon, blow.style).concealment
    return f"{veil.chance}% miss chance for {veil.why}" if veil.chance and not blow.weapon.automatic else ""


def _left_out(planned: Planned, several: bool) -> Iterator[str]:
    fight, weapon = planned.fight, planned.blow.weapon
    attacker, target = fight.creatures[planned.attacker], fight.creatures[planned.target]
    yield from not_counted(planned, several)
    wards = [effect for effect in target.effects if effect.amount and "mirror image" not in effect.grants]
    applies = {
        "ability damage": not weapon.words.isdisjoint(ABILITIES),
        "frightful presence": "presence" in attacker.sheet.triggers,
        "the splash": weapon.has("splash"),
        "the held spell": bool(attacker.effects_of("charge")),
        "rend": several and ("rend" in attacker.sheet.triggers or attacker.has("rends-with-two")),
        "death by massive damage": MASSIVE_DAMAGE.on(fight),
        "a ward that runs out between blows": several and any(ward.kind == "spell" for ward in wards),
    }
    yield from (thing for thing, holds in applies.items() if holds)


def choices(fight: Fight, library: Library, words: Sequence[str], asked: Prospect) -> list[Choice]:
    """The same attack with and without Power Attack or Deadly Aim, and as a single and a full attack."""
    if asked.volley is None:
        return []
    who, verb, target, *rest = words
    verb, options, first = verb.lower(), [word.lower() for word in rest], asked.volley.blows[0].planned
    actor = fight.creatures[first.attacker]
    others: list[tuple[str, bool, list[str]]] = []
    trade = trade_for_damage(actor, first.blow.weapon.tags)
    feat = title_of(trade.key) if trade else ""
    if trade and not is_on(actor, trade.key):
        flag = word_for(trade.key)
        toggled = [word for word in options if word != flag] if flag in options else [*options, flag]
        others.append((feat, flag in options, [who, verb, target, *toggled]))
    of_one_command = [word_for(key) for key in first.blow.style.toggles if toggle_of(actor, key).goes_with]
    shared = [word for word in options if word not in ("naturals", *of_one_command)]
    if verb in ("attack", "full-attack"):
        is_full = verb == "full-attack"
        others.append(("A full attack", is_full, [who, "attack" if is_full else "full-attack", target, *shared]))
    found = []
    for name, is_taken, other_words in others:
        with suppress(Refused):  # an option may belong to one of the two commands only
            other = prospect(fight, library, other_words)
            if other.volley and len(other.objections) <= len(asked.objections):
                taken, declined = (asked.volley, other.volley) if is_taken else (other.volley, asked.volley)
                if name == feat or len(taken.blows) > 1:
                    found.append(Choice(name, taken, declined))
    return found
