"""One forecast for each of several values: of a named sweep, or of braces in a supposed command."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import Struct

from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.engine.events import PARTY, State
from roundkeeper.engine.house import HouseRule
from roundkeeper.engine.language import quoted, split
from roundkeeper.engine.muster import kind_of
from roundkeeper.engine.table import Table
from roundkeeper.forecast.fights import Matchup, bots_of, obey, supposed
from roundkeeper.games.campaign import Campaign

MOST_VALUES = 12
NO_TEMPLATE = "none"
_USUAL_COUNTS = 6
_BRACES = re.compile(r"\{([^{}]*)\}")


class _Sweep(NamedTuple):
    varied: str  # in words
    usual: list[str]
    apply: Callable[[Table[Any], str], None]


class Offered(Struct):
    varied: str
    sweep: str
    values: list[str]


def _values(text: str) -> list[str]:
    if span := re.fullmatch(r"\s*(-?[0-9]{1,4})\.\.(-?[0-9]{1,4})\s*", text):
        values = [str(number) for number in range(int(span[1]), int(span[2]) + 1)]
    else:
        values = list(dict.fromkeys(value.strip() for value in text.split(",") if value.strip()))
    if not 1 <= len(values) <= MOST_VALUES:
        raise Refused(f'A sweep takes 1 to {MOST_VALUES} values, as 1..5 or on,off; not "{text}".')
    return values


def _standing(campaign: Campaign, state: State) -> list[str]:
    return [who for who, fate in bots_of(campaign.system).fates(state).items() if not fate.down]


def _like(campaign: Campaign, state: State, who: str) -> list[str]:
    """Those standing on its side who bear its name."""
    standing, sides = _standing(campaign, state), state.sides()
    model = who if who in standing else f"{who}1"
    if model not in standing:
        raise Refused(f'Nobody called "{who}" is standing.{did_you_mean(who, standing)}')
    return [each for each in standing if (sides[each], kind_of(state, each)) == (sides[model], kind_of(state, model))]


def _count(campaign: Campaign, state: State, who: str) -> _Sweep:
    troop = _like(campaign, state, who)

    def apply(table: Table[Any], value: str) -> None:
        if not re.fullmatch("[0-9]{1,3}", value):
            raise Refused("A count is a whole number from 0 to 999.")
        if (more := int(value) - len(troop)) > 0:
            campaign.system.muster.reinforce(table, troop[-1], more)
        for spare in troop[int(value) :]:
            obey(campaign, table, f"remove {quoted(spare)}")

    step = max(1, len(troop) // 3)
    counts = range((len(troop) - 1) % step + 1, _USUAL_COUNTS * step + 1, step)
    return _Sweep(f"Number of {kind_of(state, troop[0])}", list(map(str, counts)), apply)


def _template(campaign: Campaign, state: State, who: str) -> _Sweep:
    templates = campaign.system.muster.templates
    if not templates:
        raise Refused(f"The game {campaign.system.name} has no templates.")
    side = [each for each in _standing(campaign, state) if state.sides()[each] == who]
    troop = side or _like(campaign, state, who)

    def apply(table: Table[Any], value: str) -> None:
        if value not in (NO_TEMPLATE, *templates):
            raise Refused(f"The templates are {', '.join((NO_TEMPLATE, *templates))}.")
        for each in troop if value in templates else ():
            templates[value](table, each)

    fitting = [NO_TEMPLATE]
    for name in templates:
        with suppress(Refused):  # an ooze makes no skeleton
            apply(Table(state.fork(), campaign.shelf, seed=""), name)
            fitting.append(name)
    return _Sweep(f"Template on {f'all {who}' if side else kind_of(state, troop[0])}", fitting, apply)


def _settings(rule: HouseRule) -> list[str]:
    book = rule.values[0]
    if book.isdecimal() and rule.numeric:
        return [str(number) for number in range(max(0, int(book) - 1), int(book) + 3)]
    return [*rule.values, *(("5", "10", "20") if rule.numeric else ())]


def _house(campaign: Campaign, state: State, name: str) -> _Sweep:
    house = campaign.system.house
    if name not in house.names():
        raise Refused(f'No house rule is called "{name}". There are: {", ".join(house.names())}.')
    rule = next(iter(house.presets.get(name) or (each for each in house.rules if each.name == name)))

    def apply(table: Table[Any], value: str) -> None:
        obey(campaign, table, f"house {name} {quoted(value)}")

    return _Sweep(f"House rule {name}", _settings(rule), apply)


_KINDS = {"count": _count, "template": _template, "house": _house}


def _subjects(campaign: Campaign, state: State) -> Iterator[tuple[str, str]]:
    sides = state.sides()
    foes = [who for who in _standing(campaign, state) if sides[who] != PARTY]
    troops = list({(sides[who], kind_of(state, who)): who for who in foes}.values())
    yield from (("count", who) for who in troops)
    if campaign.system.muster.templates:
        mixed = [
            side
            for side in dict.fromkeys(map(sides.__getitem__, foes))
            if sum(sides[who] == side for who in troops) > 1
        ]
        yield from (("template", each) for each in (*mixed, *troops))
    idle = {rule.name for rule in campaign.system.house.rules if not rule.changes_fights}
    yield from (("house", name) for name in campaign.system.house.names() if name not in idle)


def sweeps_offered(campaign: Campaign, supposing: Sequence[str]) -> list[Offered]:
    state = supposed(campaign, 0, supposing)
    sweeps = {
        f"{kind} {quoted(what)}": _KINDS[kind](campaign, state, what) for kind, what in _subjects(campaign, state)
    }
    return [Offered(sweep.varied, words, sweep.usual) for words, sweep in sweeps.items() if len(sweep.usual) > 1]


def _named_sweep(campaign: Campaign, seed: int, supposing: Sequence[str], text: str) -> dict[str, Matchup]:
    words = split(text.lower())
    if len(words) < 2 or words[0] not in _KINDS:
        raise Refused(f'A sweep is count ID, template ID or house NAME, and then any values; not "{text}".')
    state = supposed(campaign, seed, supposing)
    sweep, matchups = _KINDS[words[0]](campaign, state, words[1]), {}
    for value in _values(",".join(words[2:])) if words[2:] else sweep.usual:
        table = Table(state.fork(), campaign.shelf, seed=f"{seed} sweeping")
        try:
            sweep.apply(table, value)
            matchups[value] = Matchup(campaign.system, table.state, seed, sweep.varied)
        except Refused as refusal:
            raise Refused(f"{sweep.varied}, {value}: {refusal}") from None
    return matchups


def matchups_at(campaign: Campaign, seed: int, supposing: Sequence[str], sweep: str = "") -> dict[str, Matchup]:
    """One for each value of the sweep. Without a sweep there is one, whose value is empty."""
    braced = {found[0]: command for command in supposing for found in _BRACES.finditer(command)}
    if len(asked := [*braced, *filter(None, [sweep])]) > 1:
        raise Refused(f"A forecast sweeps one thing at a time, not {' and '.join(asked)}.")
    if sweep:
        return _named_sweep(campaign, seed, supposing, sweep)
    if not braced:
        return {"": Matchup.at(campaign, seed, supposing)}
    ((braces, varied),) = braced.items()
    return {
        value: Matchup.at(campaign, seed, [command.replace(braces, value) for command in supposing], varied.strip())
        for value in _values(braces[1:-1])
    }
