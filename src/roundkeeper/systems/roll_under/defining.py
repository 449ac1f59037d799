"""The table's own skills: defining, changing, renaming and deleting them."""

from contextlib import suppress
from typing import Annotated

from msgspec import structs

from roundkeeper.engine.commands import Commands, amended
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import Language, quoted, split
from roundkeeper.engine.slots import Context, Slot, Word, plain
from roundkeeper.systems.roll_under.effects import stop_sustaining
from roundkeeper.systems.roll_under.encounter import Table
from roundkeeper.systems.roll_under.events import SkillDefined, SkillDeleted, SkillForgotten, SkillRenamed
from roundkeeper.systems.roll_under.files import read_file, shipped_skills
from roundkeeper.systems.roll_under.skills import ClassName, Cost, Outcome, Skill, check_skill
from roundkeeper.systems.roll_under.slots import AnySkill, SkillOrDeleted

command = Commands("Set-up")

_TAGS = (
    "[level <level>] [target <target>] [duration <duration>] [cooldown <cooldown>] [trigger <trigger>] "
    "[needs <needs>] [notes <notes>] [once] [sustain] [kept-on-failure] [no-refresh] [opposed] [spell]"
)
_OUTCOME = (
    "[damage <damage>] [heal <heal>] [condition <condition>] [roll <roll>] [armor <armor>] "
    "[damage-bonus <damage_bonus>] [blunt <blunt>] [next-hit <next_hit>] [next-spell <next_spell>] "
    "[next-spell-roll <next_spell_roll>] [strike] [shove] [cleanse] [spares-allies] [counter]"
)
_LAST = "[no-stack <no_stack>...] [setback <setback>] [rider <outcome>] [anew]"

_bare_outcome = Commands("")


@_bare_outcome(f"outcome {_OUTCOME}")
def _outcome(context: Context, outcome: Outcome) -> Outcome:
    return outcome


_OUTCOMES = Language(_bare_outcome)


def _read_outcome(text: str, context: Context) -> object:
    with suppress(Refused):
        usage, given = _OUTCOMES.parse(["outcome", *split(text)], context.state, context.library)
        return usage.run(context, given) if given else None
    return None


Rider = Annotated[Outcome, Slot('an outcome in quotation marks, such as "damage 1d6 shove"', _read_outcome)]


class SkillChanges(Skill, frozen=True, kw_only=True):
    """Only the fields that were said are read."""

    name: str = ""
    class_: ClassName = "fighter"
    cost: Cost = "action"


@command(f"skill <name> class <class_> cost <cost> {_TAGS} {_OUTCOME} {_LAST}")
def define_skill(
    table: Table, skill: Skill, does: Outcome, said: frozenset[str], sustain: bool = False, outcome: Rider | None = None
) -> None:
    """Define a skill of the table's own; without an outcome, the GM applies it. One of that name keeps what is not
    said, unless `anew`.
    """
    if sustain and skill.duration not in ("instant", "sustain"):
        raise Refused(f"{skill.name} has one duration: sustain or {skill.duration}.", "Durations")
    earlier = table.state.skill(skill.name)
    merged = structs.replace(amended(earlier, skill, said), does=amended(earlier and earlier.does, does, said))
    if skill.cost != "reaction":  # a trigger that it had goes with the cost
        merged = structs.replace(merged, trigger=skill.trigger)
    duration = "sustain" if sustain else merged.duration
    define(table, structs.replace(merged, duration=duration, rider=outcome or merged.rider))


@command(f"skill <known> [class <class_>] [cost <cost>] {_TAGS} {_OUTCOME} {_LAST} [called <new_name>]")
def change_skill(
    table: Table,
    known: AnySkill,
    changes: SkillChanges,
    does: Outcome,
    said: frozenset[str],
    sustain: bool = False,
    outcome: Rider | None = None,
    new_name: Word = "",
) -> None:
    """Change or rename a skill. It keeps what is not said; with `anew`, only its class and cost."""
    if said == {"known"}:
        raise Refused(f"Say what changes, such as: skill {quoted(known.name)} cooldown 1")
    if new_name not in ("", known.name):
        _rename(table, known, new_name)
    bare = Skill(name=new_name or known.name, class_=known.class_, cost=known.cost)
    entered = structs.replace(bare, **{name: getattr(changes, name) for name in said & {*Skill.__struct_fields__}})
    define_skill(table, entered, does, said, sustain, outcome)


def _rename(table: Table, skill: Skill, name: str) -> None:
    if plain(name) != skill.key and (other := table.state.skill(name)):
        raise Refused(f"There is a skill called {other.name} already.")
    table.emit(SkillRenamed(skill.name, name))
    table.emit(SkillDeleted(skill.key))
    table.emit(SkillDefined(structs.replace(skill, name=name)))
    table.say("{} is now called {}.", skill.name, name)
    for other in table.state.skills.values():
        no_stack = tuple(name if plain(each) == skill.key else each for each in other.no_stack)
        if no_stack != other.no_stack:
            table.emit(SkillDefined(structs.replace(other, no_stack=no_stack)))


@command(f"rider <skill> {_OUTCOME} [anew]")
def define_rider(table: Table, skill: AnySkill, rider: Outcome, said: frozenset[str]) -> None:
    """Say what a skill does besides on a roll of 1. What is not said stays, unless `anew`."""
    define(table, structs.replace(skill, rider=amended(skill.rider, rider, said)))


@command("skills from <file>")
def read_skills(table: Table, file: Word) -> None:
    """Define the skills that a TOML file holds."""
    skills = read_file(table.library.text(file), file).skills
    if not skills:
        raise Refused(f"{file} holds no [[skill]].")
    for skill in skills:
        define(table, skill)


def define(table: Table, skill: Skill) -> None:
    check_skill(skill)
    if (earlier := table.state.skill(skill.name)) and earlier.name != skill.name:
        _stop_all_sustaining(table, earlier)
    table.emit(SkillDefined(skill))
    verb = "is changed" if earlier else "is defined"
    table.say("{} {}: a {}'s {}, from level {}.", skill.name, verb, skill.class_, skill.cost.title(), skill.level)


@command("delete-skill <skill>")
def delete_skill(table: Table, skill: AnySkill) -> None:
    """Take a skill out of the game, a shipped one too. Nobody sustains it any longer."""
    _stop_all_sustaining(table, skill)
    table.emit(SkillDeleted(skill.key))
    table.say("{} is deleted.", skill.name)


@command("forget <skill>")
def forget(table: Table, skill: SkillOrDeleted) -> None:
    """Drop one of the table's own skills. A shipped one that was changed or deleted returns as it was shipped."""
    if skill.key not in {*table.state.own_skills, *table.state.deleted_skills}:
        raise Refused(f"{skill.name} ships with Roundkeeper. To take it out: delete-skill {quoted(skill.name)}")
    _stop_all_sustaining(table, skill)
    table.emit(SkillForgotten(skill.key))
    is_shipped = skill.key in shipped_skills()
    table.say("{} is back as it was shipped." if is_shipped else "The table's own {} is dropped.", skill.name)


def _stop_all_sustaining(table: Table, skill: Skill) -> None:
    for creature in table.state.order:
        if any(each.name == skill.name for each in creature.sustaining):
            stop_sustaining(table, creature, skill.name)
