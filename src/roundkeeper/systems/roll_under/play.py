"""What a creature does: skills, ordinary attacks and spells, and opposed checks."""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.engine.audience import EVERYBODY, ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.roll_under import effects, harm, obstacles, using
from roundkeeper.systems.roll_under.checks import Difficulty, is_lurking, report, resist, roll_check, stat_for
from roundkeeper.systems.roll_under.creature import Creature, Sustained
from roundkeeper.systems.roll_under.encounter import Encounter, Table
from roundkeeper.systems.roll_under.events import SustainingSet
from roundkeeper.systems.roll_under.obstacles import Obstacle, insist
from roundkeeper.systems.roll_under.skills import Outcome, Skill
from roundkeeper.systems.roll_under.slots import AnySkill, One

command = Commands("Play")


@command("<actor> use <skill> [on <targets>...] [<difficulty>]")
def use(
    table: Table, actor: One, skill: AnySkill, targets: tuple[One, ...] = (), difficulty: Difficulty | None = None
) -> None:
    """Use a skill: pay its Action, Bonus or Reaction and a use, and roll at or under the core stat."""
    table.result |= using.use_skill(table, actor, skill, targets, difficulty)


def _sustained(actor: Creature, skill: Skill) -> Sustained:
    for sustained in actor.sustaining:
        if sustained.name.lower() == skill.name.lower():
            return sustained
    raise Refused(f"{actor.name} is not sustaining {skill.name}.", "Sustain")


@command("<actor> sustain <skill>")
def sustain(table: Table, actor: One, skill: AnySkill) -> None:
    """Keep a skill going for a Bonus, with no roll and no use. Its damage or healing comes again."""
    kept = _sustained(actor, skill)
    insist(table, obstacles.to_sustaining(table.state, actor, kept.name))
    obstacles.pay(table, actor, "bonus")
    paid = tuple(structs.replace(each, paid=True) if each is kept else each for each in actor.sustaining)
    table.emit(SustainingSet(actor.id, paid))
    table.say("{} sustains {}.", actor, skill.name, topic="Sustain", heard=ITS_PARTY)
    targets = [each for each in table.state.order if each.id in kept.targets and not each.out]
    using.hurt_and_heal(table, actor, skill.name, [Outcome(damage=skill.does.damage, heal=skill.does.heal)], targets)


@command("<actor> release <skill>")
def release(table: Table, actor: One, skill: AnySkill) -> None:
    """Stop sustaining a skill, for free."""
    effects.stop_sustaining(table, actor, _sustained(actor, skill).name)


def _declare(table: Table, actor: Creature, target: Creature, verb: str) -> None:
    if target is actor:
        raise Refused(f"{actor.name} needs a target other than itself.")
    insist(table, obstacles.if_out(target))
    obstacles.pay(table, actor, "action")
    table.say("{} {} {}.", actor, verb, target, heard=EVERYBODY)


@command("<actor> attack <target> [ranged] [<difficulty>]")
def attack(table: Table, actor: One, target: One, ranged: bool = False, difficulty: Difficulty | None = None) -> None:
    """An ordinary attack, for the Action and no use. Unless it is ranged, the two are then engaged."""
    insist(table, obstacles.to_paying(table.state, actor, "action"))
    _declare(table, actor, target, "shoots at" if ranged else "attacks")
    if not ranged:
        insist(table, obstacles.to_closing(table.state, actor, target))
        effects.engage(table, actor, target)
    check = roll_check(table, actor, phrase("attack"), stat_for(actor, difficulty), opposed=False)
    table.result |= report(check)
    if check.success:
        damage = harm.weapon_damage(table, actor) + actor.damage_bonus
        using.land_hit(table, actor, target, harm.less(damage, target.armor))
    else:
        using.offer_reactions(table, "miss", target, actor)


def to_ordinary_spell(state: Encounter, actor: Creature) -> Iterator[Obstacle]:
    if actor.class_ == "fighter":
        yield Obstacle(f"{actor.name} is a fighter and casts no spells.", "Attacks and spells")
    yield from obstacles.to_paying(state, actor, "action")
    yield from obstacles.to_casting(actor)


@command("<actor> cast <target> [<difficulty>]")
def cast(table: Table, actor: One, target: One, difficulty: Difficulty | None = None) -> None:
    """An ordinary spell, for the Action and no use. It deals the caster's damage from afar, and can be countered."""
    insist(table, to_ordinary_spell(table.state, actor))
    _declare(table, actor, target, "casts a spell at")
    countered = using.is_countered(table, actor, target)
    stat = stat_for(actor, difficulty, spell=True)
    shaping = using.take_shaping(table, actor)
    if countered:
        table.result |= {"target": stat.value, "success": False, "critical": False}
        return
    check = roll_check(table, actor, phrase("spell"), stat, opposed=False)
    table.result |= report(check)
    if check.success:
        using.hurt_and_heal(table, actor, "damage", [Outcome(damage=actor.scores.damage)], [target], shaping)


@command("<actor> oppose <other> [<difficulty>]")
def oppose(table: Table, actor: One, other: One, difficulty: Difficulty | None = None) -> None:
    """A bare opposed check, which spends nothing. The difficulty is that of the first creature, who rolls first."""
    if other is actor:
        raise Refused(f"{actor.name} cannot oppose itself.", "Opposed checks")
    insist(table, (*obstacles.if_out(actor), *obstacles.if_out(other)))
    table.say("{} opposes {}.", actor, other, heard=EVERYBODY)
    with table.unheard(is_lurking(other)):
        why = phrase("oppose {}", other, told="oppose")
        check = roll_check(table, actor, why, stat_for(actor, difficulty), opposed=True)
    (winner,) = resist(table, actor, check, [other])
    table.result |= report(check) | {"success": winner is actor, "winner": winner and winner.id}


@command("<actor> check [<difficulty>]")
def standard_check(table: Table, actor: One, difficulty: Difficulty | None = None) -> None:
    """A bare check against the core stat, which spends nothing."""
    table.result |= report(roll_check(table, actor, phrase("check"), stat_for(actor, difficulty), opposed=False))
