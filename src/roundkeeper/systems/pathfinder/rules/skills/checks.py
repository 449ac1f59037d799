"""Skill checks, ability checks and saves that the GM calls for. (Core, Using Skills)"""

import re
from typing import Annotated

from msgspec import Struct

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import Phrase, phrase
from roundkeeper.engine.slots import Context, Slot, Word, plain
from roundkeeper.engine.table import Rolled
from roundkeeper.engine.totals import Total
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.content.skills import SkillFacts, family_of, skill_title, skills
from roundkeeper.systems.pathfinder.content.terrains import terrains
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Modifier
from roundkeeper.systems.pathfinder.rules.actions import acting
from roundkeeper.systems.pathfinder.rules.asking import filled
from roundkeeper.systems.pathfinder.rules.effects.rolls import (
    Check,
    against_tags,
    check,
    judge,
    own_check,
    report,
    saving_throw,
    use_up,
    with_cause,
)
from roundkeeper.systems.pathfinder.rules.effects.targeting import natures
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on
from roundkeeper.systems.pathfinder.rules.slots import One, SaveName, Several, listed
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import WALL, Table
from roundkeeper.systems.pathfinder.stats.blanks import is_said_untrained
from roundkeeper.systems.pathfinder.stats.checks import ability_check_bonus, printed_skill, skill_bonus
from roundkeeper.systems.pathfinder.stats.sheet import ABILITY_NAMES
from roundkeeper.systems.pathfinder.stats.stacking import NO_TAGS, Tags
from roundkeeper.systems.pathfinder.stats.training import name_behind

command = Commands("Checks")
_USABLE_IN_RAGE = ("acrobatics", "fly", "intimidate", "ride")
_ABILITIES = {word: ability for ability, name in ABILITY_NAMES.items() for word in (ability, name.lower())}
# By a word in the name of the task, or of a modifier.
_TASK_TAGS = {"jump": "jump", "ground": "against:track", "swimming": "against:environment"} | {
    word: f"against:{word}" for word in ("trap", "stonework", "precious", "weapon", "standing")
}
_OPEN_FAMILIES = ("craft", "perform", "profession")


def _skill_names(context: Context) -> list[str]:
    fields = [f"{name} ({field})" for name, facts in skills().items() for field in facts.fields]
    return [*(name.replace(" ", "-") for name in skills()), *fields, *ABILITIES]


def _read_skill(text: str, context: Context) -> str | None:
    """ "knowledge arcana", "Knowledge (arcana)" and "knowledge-arcana" are one skill."""
    words = " ".join(re.findall(r"[\w']+", plain(text)))
    if words in skills() or words in _ABILITIES:
        return _ABILITIES.get(words, words)
    family, _, field = words.partition(" ")
    is_known = family in skills() and field in skills()[family].fields
    is_open = (
        family in _OPEN_FAMILIES and field and ("(" in text or " " not in text) and text.count("(") == text.count(")")
    )
    return f"{family} ({field})" if is_known or is_open else None


def _facts(context: Context) -> SkillFacts:
    return skills().get(family_of(context.given["skill"])) or SkillFacts(ability="str")


SkillName = Annotated[str, Slot("a skill or an ability", _read_skill, _skill_names, 4)]


class Difficulty(Struct, frozen=True, kw_only=True):
    dc: int | None = None
    task: Annotated[str, listed("one of that skill's tasks", lambda context: _facts(context).tasks, 1)] = ""
    modifiers: tuple[
        Annotated[str, listed("one of that skill's modifiers", lambda context: _facts(context).modifiers, 1)], ...
    ] = ()
    bonus: int = 0
    take_10: bool = False
    take_20: bool = False


_DIFFICULTY = "[dc <dc>] [for <task>] [with <modifiers>...] [bonus <bonus>] [take-10] [take-20]"


def bonus_for(creature: Creature, skill: str, tags: Tags = NO_TAGS) -> Total:
    ability = _ABILITIES.get(skill)
    return ability_check_bonus(creature.sheet, ability, tags) if ability else skill_bonus(creature.sheet, skill, tags)


def _dc(table: Table, creature: Creature, skill: str, difficulty: Difficulty) -> Total | None:
    facts = skills().get(family_of(skill))
    if difficulty.dc is None and not difficulty.task:
        if difficulty.modifiers:
            raise Refused("Modifiers change a DC, so give a DC or a task.")
        return None
    if facts is None or not difficulty.task:
        dc = Total.flat("DC", difficulty.dc or 0)
    else:
        task = difficulty.task.removeprefix("standing-") if creature.has("running-start") else difficulty.task
        dc = Total.flat(task, facts.tasks[task])
    for name in difficulty.modifiers:
        dc = dc.plus(name, facts.modifiers[name] if facts and not creature.has(f"spared:{name}") else 0)
    for kind in table.state.terrain_at(creature.at) if creature.at and difficulty.task else ():
        dc = dc.plus(kind, 0 if kind == WALL else terrains()[kind].skills.get(skill, 0))
    return dc


def is_untrained(creature: Creature, skill: str, dc: Total | None) -> bool:
    facts = skills().get(family_of(skill))
    if facts is None or not facts.trained_only:
        return False
    is_easy = dc is not None and 0 < facts.untrained_up_to >= dc.value
    is_open = creature.has(f"untrained:{family_of(skill)}") or creature.has("untrained:any")
    is_unlisted = not creature.profile.on_paper and printed_skill(creature.sheet, skill) is None
    return not (is_easy or is_open) and (is_unlisted or is_said_untrained(creature.profile, skill))


def _title(skill: str) -> str:
    return ABILITY_NAMES[_ABILITIES[skill]] if skill in _ABILITIES else skill_title(skill)


def _keeps_calm_at(creature: Creature, skill: str) -> bool:
    """Whether it may take 10 under stress."""
    mastered = " ".join(each.partition(":")[2] for each in creature.sheet.features if each.startswith("takes-10:"))
    if creature.has("masters-skills") and not mastered:
        return skill not in ABILITIES
    is_trained = printed_skill(creature.sheet, skill) is not None or family_of(skill) != "knowledge"
    return creature.sheet.sum("more:taking 10") > 0 or (
        is_trained and skill not in ABILITIES and family_of(skill) in mastered
    )


def require_calm(table: Table, creature: Creature, skill: str, taken: int) -> None:
    if table.state.running and not (taken == 10 and _keeps_calm_at(creature, skill)):
        table.breach(f"Nobody takes {taken} in the middle of an encounter.", "take 10")


def take(table: Table, creature: Creature, what: Phrase, bonus: Total, dc: Total | None, taken: int) -> Check:
    rolled = Rolled(Total.flat(f"taking {taken}", taken) + filled(table, creature, bonus), taken)
    use_up(table, creature, bonus)
    success = dc is None or rolled.value >= dc.value
    taking = Phrase(f"{what.template}, taking {taken}", what.details, what.told and f"{what.told}, taking {taken}")
    return judge(table, creature, taking, rolled, dc, success, "take 10")


def _attempt(
    table: Table, creature: Creature, skill: str, difficulty: Difficulty, total: int | None = None, why: str = ""
) -> Check:
    dc = _dc(table, creature, skill, difficulty)
    facts = skills().get(family_of(skill))
    why = why or difficulty.task
    what = with_cause(_title(skill), why)
    words = "-".join((difficulty.task, *difficulty.modifiers)).split("-")
    tags = frozenset(tag for word, tag in _TASK_TAGS.items() if word in words)
    bonus = bonus_for(creature, skill, tags).plus("the GM's ruling", difficulty.bonus)
    if difficulty.take_20 and facts and facts.retry_harms:
        table.breach(f"Taking 20 means failing many times, and {_title(skill)} allows no free failure.", "take 20")
    if difficulty.take_10 or difficulty.take_20:
        taken = 20 if difficulty.take_20 else 10
        require_calm(table, creature, skill, taken)
        outcome = take(table, creature, what, bonus, dc, taken)
    else:
        outcome = own_check(table, creature, what, bonus, dc, total, family_of(skill) if facts else "")
    if dc and facts and facts.fails_badly and outcome.margin <= -facts.fails_badly[0]:
        table.remind("{} fails by {}. {}", creature, -outcome.margin, facts.fails_badly[1], topic=family_of(skill))
    if facts and facts.rounds and creature.has("disables-quickly"):
        _say_how_long(table, creature, facts, difficulty.task)
    return outcome


def _say_how_long(table: Table, creature: Creature, facts: SkillFacts, task: str) -> None:
    """Half the usual time, and a round at least. A lock takes as long as ever."""
    name = name_behind(creature.sheet, "disables-quickly")
    if usual := next((rounds for start, rounds in facts.rounds.items() if task.startswith(start)), ""):
        rounds = max(1, table.roll(creature, phrase("{}, for how long", name), usual).value // 2)
        table.say("With {}, that takes {} {}.", name, creature, counted(rounds, "round"), topic=name, heard=ITS_PARTY)
    elif not task:
        times = ", ".join(f"{start} {rounds}" for start, rounds in facts.rounds.items())
        table.remind("With {}, a trap takes {} half its rounds: {}.", name, creature, times, topic=name)


def require_able(table: Table, creature: Creature, skill: str, difficulty: Difficulty) -> None:
    """A sleeper may still hear, and a body may still endure."""
    if creature.dead or (creature.is_down and skill not in ("perception", "con")):
        state = "dead" if creature.dead else "unconscious"
        table.breach(f"{creature.name} is {state} and cannot try {_title(skill)}.", state)
    facts = skills().get(family_of(skill))
    if facts and facts.ability in ("cha", "dex", "int") and skill not in _USABLE_IN_RAGE and creature.has("raging"):
        table.breach(f"{creature.name} is raging and cannot try {_title(skill)}.", "rage")
    if is_untrained(creature, skill, _dc(table, creature, skill, difficulty)):
        table.breach(
            f"{_title(skill)} cannot be used untrained, and {creature.name} has no ranks in it.", "skill check"
        )


@command(f"<actor> check <skill> {_DIFFICULTY} [total <total>]")
def make_check(table: Table, actor: One, skill: SkillName, difficulty: Difficulty, total: int | None = None) -> None:
    """A skill or ability check. `for` picks a DC from the skill's table, and `with` adds its modifiers."""
    require_able(table, actor, skill, difficulty)
    outcome = _attempt(table, actor, skill, difficulty, total)
    report(table, outcome)
    table.result["margin"] = outcome.margin


@command(f"check <who> <skill> {_DIFFICULTY} [secret]")
def group_check(table: Table, who: Several, skill: SkillName, difficulty: Difficulty, secret: bool = False) -> None:
    """One check for each of a group or side. With `secret` the dice are generated, so that no player is asked."""
    able = [
        each for each in who if not each.is_down and not is_untrained(each, skill, _dc(table, each, skill, difficulty))
    ]
    if not able:
        raise Refused(f"None of them is awake and able to try {skill}.", "skill check")
    if secret:
        table.together(able, lambda each: filled(table, each, bonus_for(each, skill), secretly=True))
    with table.in_secret(secret):
        outcomes = table.each(
            able, lambda creature: _attempt(table, creature, skill, difficulty, why="secret" if secret else "")
        )
    passed = [each.name for each, outcome in zip(able, outcomes, strict=True) if outcome.success]
    if difficulty.dc is not None or difficulty.task:
        table.say("Succeeded: {}.", ", ".join(passed) or "nobody")
    checks = {
        each.id: {"total": outcome.total, "success": outcome.success}
        for each, outcome in zip(able, outcomes, strict=True)
    }
    table.result |= {"checks": checks, "success": bool(passed)}


def _roll_off(table: Table, roller: Creature, rival: Creature) -> int:
    with table.about(rival):
        return table.roll(roller, phrase("roll-off"), "1d20").value


@command("<actor> check <skill> against <who> [<resisting>]")
def opposed_check(table: Table, actor: One, skill: SkillName, who: Several, resisting: SkillName = "") -> None:
    """An opposed check, against one creature or many. A tie goes to the higher bonus. A hidden one's is secret."""
    require_able(table, actor, skill, Difficulty())
    facts = skills().get(family_of(skill))
    resisting = resisting or (facts.opposed_by if facts else "") or skill
    others = [each for each in who if each is not actor and not each.is_down]
    entrants = [(actor, skill), *((each, resisting) for each in others)]
    shared = set.intersection(*map(natures, others)) if others else set()
    bonuses = {
        each.id: bonus_for(each, its, against_tags(shared if each is actor else natures(actor)) | {"opposed"})
        for each, its in entrants
    }
    is_secret = actor.hidden  # to be asked for Perception would tell a player that somebody is there
    if is_secret:
        table.together(others, lambda each: filled(table, each, bonuses[each.id], secretly=True))
    with table.in_secret(is_secret):
        _contest(table, entrants, bonuses)


def _contest(table: Table, entrants: list[tuple[Creature, str]], bonuses: dict[str, Total]) -> None:
    actor, *others = (creature for creature, _ in entrants)
    own, *theirs = table.each(
        entrants,
        lambda entrant: check(table, entrant[0], phrase("{}", _title(entrant[1])), bonuses[entrant[0].id], None),
    )
    beaten = []
    for other, rolled in zip(others, theirs, strict=True):
        lead = (own.total - rolled.total) or (
            filled(table, actor, bonuses[actor.id]).value - filled(table, other, bonuses[other.id]).value
        )
        while not lead:
            lead = _roll_off(table, actor, other) - _roll_off(table, other, actor)
        table.say("{} beats {}.", *((actor, other) if lead > 0 else (other, actor)), topic="opposed check")
        if lead > 0:
            beaten.append(other.id)
    table.result |= {"total": own.total, "success": len(beaten) == len(others), "beaten": beaten}


@command("<actor> aid <ally> check <skill> [total <total>]")
def aid_check(table: Table, actor: One, ally: One, skill: SkillName, total: int | None = None) -> None:
    """Meet DC 10 with the same skill to give an ally +2 on its next such check."""
    require_able(table, actor, skill, Difficulty())
    with acting(table, actor, "standard"):
        outcome = _attempt(table, actor, skill, Difficulty(dc=10), total, f"to aid {ally.name}")
    report(table, outcome)
    if outcome.success:
        modifier = (
            Modifier(to="ability-checks", value=2, when=(skill,))
            if skill in _ABILITIES
            else Modifier(to=f"skill:{skill}", value=2)
        )
        lay_on(
            table,
            ally,
            Effect(
                name=f"aid from {actor.name}",
                kind="aid",
                modifiers=(modifier,),
                ends_on=("use",),
                ends=table.state.after(10),
            ),
        )


@command("<actor> save <save> [dc <dc>] [against <against>] [bonus <bonus>] [total <total>]")
def save(
    table: Table,
    actor: One,
    save: SaveName,
    dc: int | None = None,
    against: Word = "",
    bonus: int = 0,
    total: int | None = None,
) -> None:
    """A saving throw. `against fear` lets such bonuses count."""
    words = against.lower().split()
    report(
        table,
        saving_throw(table, actor, save, dc, ", ".join(words), words, Total(0).plus("the GM's ruling", bonus), total),
    )


@command("save <who> <save> dc <dc> [against <against>]")
def group_save(table: Table, who: Several, save: SaveName, dc: int, against: Word = "") -> None:
    """One saving throw for each of a group or side."""
    living, words = [each for each in who if not each.dead], against.lower().split()
    outcomes = table.each(living, lambda creature: saving_throw(table, creature, save, dc, ", ".join(words), words))
    table.result["checks"] = {
        each.id: {"total": outcome.total, "success": outcome.success}
        for each, outcome in zip(living, outcomes, strict=True)
    }
