"""The `odds` command: a prospect in words, and as exact fractions for scripts."""

from fractions import Fraction
from typing import Annotated

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.language import quoted, split
from roundkeeper.engine.slots import Context, Slot, one_of
from roundkeeper.engine.wording import percent, points
from roundkeeper.systems.pathfinder.analysis.odds.blows import BlowOdds, Volley
from roundkeeper.systems.pathfinder.analysis.odds.magic import MagicProspect, TargetOdds, magic_prospect
from roundkeeper.systems.pathfinder.analysis.odds.prospects import (
    Choice,
    Prospect,
    Throw,
    choices,
    miss_chance,
    prospect,
)
from roundkeeper.systems.pathfinder.analysis.odds.rehearsal import LANGUAGE, MAGIC_VERBS, VERBS
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table

command = Commands("GM")
_MOST_WORDS = 40
_LONGEST_FRACTION = 11  # characters; a longer one tells a reader nothing


def _exactly(chance: Fraction) -> str:
    is_worth_saying = chance.denominator > 1 and len(str(chance)) <= _LONGEST_FRACTION
    return f"{percent(chance)} ({chance})" if is_worth_saying else percent(chance)


def word_throw(throw: Throw) -> str:
    return f"{throw.bonus.value:+d}" + (f" against {throw.measure} {throw.needed.value}" if throw.needed else "")


def word_blow(blow: BlowOdds, throw: Throw | None) -> str:
    roll = f"{blow.planned.blow.weapon.name} {word_throw(throw) if throw else 'without a roll'}"
    return ", ".join(filter(None, (roll, miss_chance(blow.planned))))


def blows_with_throws(volley: Volley, throws: list[Throw]) -> list[tuple[BlowOdds, Throw | None]]:
    left = iter(throws)
    return [(blow, None if blow.planned.blow.weapon.automatic else next(left, None)) for blow in volley.blows]


def drop_verb(volley: Volley) -> str:
    planned = volley.blows[0].planned
    return "kill" if planned.fight.creatures[planned.target].is_down else "drop"


def word_choice(choice: Choice) -> str:
    taken, declined = choice.taken, choice.declined
    text = f"{choice.name} {'pays' if choice.pays else 'does not pay'}: "
    text += f"{points(taken.damage)} damage with it, {points(declined.damage)} without"
    if taken.drop or declined.drop:
        text += f"; to {drop_verb(taken)}, {percent(taken.drop)} and {percent(declined.drop)}"
    return text + "."


def caveats(found: Prospect | MagicProspect) -> list[str]:
    left_out = [f"Left out: {'; '.join(found.left_out)}."] if found.left_out else []
    return [*(f"Only if the GM overrules: {objection}" for objection in found.objections), *left_out]


def _tell_volley(table: Table, volley: Volley, throws: list[Throw]) -> None:
    several = len(volley.blows) > 1
    table.say(
        "{} {}, critical {}, {} {} {}. Expected damage {}.",
        *("At least one hit" if several else "Hit", _exactly(volley.hit), _exactly(volley.critical)),
        *(drop_verb(volley), table.state.creatures[volley.blows[0].planned.target], _exactly(volley.drop)),
        points(volley.damage),
    )
    for blow, throw in blows_with_throws(volley, throws):
        own = f": hit {percent(blow.hit)}, damage {points(blow.damage)}" if several else ""
        table.say("   {}{}", word_blow(blow, throw), own)
    table.result |= _figures(volley) | {
        "blows": [
            {"weapon": blow.planned.blow.weapon.name, "hit": str(blow.hit), "critical": str(blow.critical)}
            | {"damage": str(blow.damage)}
            for blow in volley.blows
        ]
    }


def _figures(volley: Volley) -> dict[str, object]:
    return {
        "chance": str(volley.hit),
        "critical": str(volley.critical),
        "drop": str(volley.drop),
        "damage": str(volley.damage),
    }


def word_hurdles(fight: Fight, found: TargetOdds) -> list[str]:
    return [
        f"{fight.name_of(each.who)} {each.doing}: {word_throw(Throw(each.bonus, each.measure, each.needed))}, "
        f"{percent(chance)} to succeed"
        for each, chance in found.hurdles.items()
    ]


def _tell_magic(table: Table, found: MagicProspect) -> None:
    figures = {}
    for each in found.targets:
        verb = "kill" if each.target.is_down else "drop"
        harm = (
            f", {verb} {_exactly(each.drop)}. Expected damage {points(each.damage)}" if each.damage or each.drop else ""
        )
        table.say("Full effect on {} {}{}.", each.target, _exactly(each.chance), harm)
        for hurdle in word_hurdles(table.state, each):
            table.say("   {}", hurdle)
        figures[each.target.id] = {name: str(getattr(each, name)) for name in ("chance", "critical", "drop", "damage")}
    for sentence in caveats(found):
        table.say("{}", sentence)
    table.result |= next(iter(figures.values()))
    table.result |= {"targets": figures, "objections": found.objections, "left_out": found.left_out}


def _words(actor: Creature, deed: str, rest: tuple[str, ...]) -> list[str]:
    return [actor.id, deed, *rest]


def _read_word(text: str, context: Context) -> str | None:
    return text if len(context.given.get("rest", ())) < _MOST_WORDS else None


def _next_words(context: Context) -> list[str]:
    said = _words(context.given["actor"], context.given["deed"], context.given.get("rest", ()))
    lines = LANGUAGE.completions("".join(f"{quoted(word)} " for word in said), context.state, context.library)
    return [words[-1] for words in map(split, lines) if len(words) == len(said) + 1]


Deed = Annotated[str, one_of(VERBS + MAGIC_VERBS, "an attack, a maneuver, a spell, a save or a check")]
FurtherWord = Annotated[str, Slot("a word of that command", _read_word, _next_words)]


@command("odds <actor> <deed> [<rest>]...", reads_only=True)
def odds(table: Table, actor: One, deed: Deed, rest: tuple[FurtherWord, ...] = ()) -> None:
    """Before an attack, a maneuver, a spell, a save or a check: its exact odds, and whether another attack pays."""
    words = _words(actor, deed, rest)
    if deed in MAGIC_VERBS:
        _tell_magic(table, magic_prospect(table.state, table.library, words))
        return
    found = prospect(table.state, table.library, words)
    if found.volley:
        _tell_volley(table, found.volley, found.throws)
    else:
        table.say("Success {}: {}.", _exactly(found.success), word_throw(found.throws[0]))
    others = choices(table.state, table.library, words, found)
    for sentence in (*map(word_choice, others), *caveats(found)):
        table.say("{}", sentence)
    table.result |= {
        "chance": str(found.success),
        "choices": [
            {"name": each.name, "pays": each.pays, "with": _figures(each.taken), "without": _figures(each.declined)}
            for each in others
        ],
        "objections": found.objections,
        "left_out": found.left_out,
    }
