"""All that can spoil a casting. (Core, Magic: Concentration; Components; Equipment: Arcane Spell Failure)"""

from typing import Literal

from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.combat.actions import actions_left, forbid, marked, provoke, spend
from roundkeeper.systems.pathfinder.combat.grapple import restraint_on
from roundkeeper.systems.pathfinder.combat.holds import held_by, holders_of
from roundkeeper.systems.pathfinder.combat.moments import Order, Wounded, listens
from roundkeeper.systems.pathfinder.combat.opportunity import why_no_opportunity
from roundkeeper.systems.pathfinder.combat.rolls import check
from roundkeeper.systems.pathfinder.combat.vitals import lift
from roundkeeper.systems.pathfinder.combat.wielding import free_hands
from roundkeeper.systems.pathfinder.content.spell_facts import SpellFacts
from roundkeeper.systems.pathfinder.creatures.burden import spell_failure, worn
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.creatures.defenses import maneuver_bonus
from roundkeeper.systems.pathfinder.fight import Table
from roundkeeper.systems.pathfinder.house import STRICT_HANDS
from roundkeeper.systems.pathfinder.magic.repertoire import Means, concentration_bonus, repertoire

Distraction = Literal["vigorous-motion", "violent-motion", "extreme-motion", "rain", "hail"]
_DISTRACTIONS = {"vigorous-motion": 10, "violent-motion": 15, "extreme-motion": 20, "rain": 5, "hail": 10}


def components_of(means: Means, facts: SpellFacts | None) -> set[str]:
    if not means.is_spell:
        return set()
    spared = {"V"} if "silent" in means.metamagic else set()
    spared |= {"S"} if "stilled" in means.metamagic else set()
    return set[str](facts.components if facts else ("V", "S")) - spared


def check_components(table: Table, caster: Creature, components: set[str]) -> None:
    forbid(table, caster, "no-spells", "cast")
    if "V" in components:
        forbid(table, caster, "no-speech", "speak the words of a spell")
    if components & {"S", "M"}:
        forbid(table, caster, "no-hands", "make a spell's gestures or handle its materials")
    if "S" in components and STRICT_HANDS.on(table.state) and not free_hands(caster):
        table.breach(f"{caster.name} has no hand free for the gestures.", "components")


def concentrates(table: Table, caster: Creature, means: Means, why: str, dc: Total, *tags: str) -> bool:
    bonus = concentration_bonus(caster, means, frozenset(tags))
    return check(table, caster, f"concentration ({why})", bonus, dc, topic="concentration").success


def _dc(base: int, means: Means, label: str = "", amount: int = 0) -> Total:
    return Total.flat("base", base).plus(label, amount).plus("spell level", means.level)


def withstands_foes(
    table: Table, caster: Creature, means: Means, hurt_before: int, *, defensively: bool, provokes: bool
) -> bool:
    """Cast on the defensive, or provoke; and then keep the spell through any damage taken since it began."""
    fight = table.state
    if provokes and defensively:
        threats = [foe for foe in fight.foes_of(caster) if not why_no_opportunity(fight, foe, caster)]
        dc = _dc(15, means, "spell level again", means.level).plus(
            "Disruptive", 4 * any(foe.has("disruptive") for foe in threats)
        )
        if not concentrates(table, caster, means, "casting defensively", dc, "defensive"):
            if breakers := [foe for foe in threats if foe.has("spellbreaker")]:
                provoke(table, caster, "fails to cast defensively", breakers)
            return False
    elif provokes and not provoke(table, caster, f"casts {means.spell}", likely=False):
        return False
    damage = caster.hurt - hurt_before
    return damage <= 0 or (
        caster.can_act and concentrates(table, caster, means, "hurt while casting", _dc(10, means, "damage", damage))
    )


def withstands_hindrances(table: Table, caster: Creature, means: Means, distraction: Distraction | None) -> bool:
    fight = table.state
    checks: list[tuple[str, Total, tuple[str, ...]]] = []
    if caster.has("grappled") or caster.has("pinned"):
        grips = [
            maneuver_bonus(each.sheet, frozenset({"maneuver:grapple"}))
            for each in holders_of(fight, caster) + held_by(fight, caster)
        ]
        restraint = restraint_on(caster)
        grip = max(
            (each.value for each in grips if each),
            default=restraint.cause.caster_level if restraint and restraint.cause else 0,
        )
        checks.append(("grappled", _dc(10, means, "the grappler's CMB", grip), ("grappled",)))
    if caster.has("entangled"):
        checks.append(("entangled", _dc(15, means), ()))
    if ongoing := sum(int(each.split()[1]) for each in caster.budget.marks if each.startswith("suffered ")):
        checks.append(("continuous damage", _dc(10, means, "half the damage", ongoing // 2), ()))
    if caster.mount and (mount := fight.creatures[caster.mount]).budget.moved and mount.budget.standard:
        distraction = distraction or ("violent-motion" if marked(mount, "ran") else "vigorous-motion")
    if distraction:
        checks.append((distraction.replace("-", " "), _dc(_DISTRACTIONS[distraction], means), ()))
    return all(concentrates(table, caster, means, why, dc, *tags) for why, dc, tags in checks)


def _arcane_failure(table: Table, caster: Creature, means: Means) -> int:
    """A bard casts freely in light armor and with a shield. Arcane Armor Training costs the swift action."""
    if means.caster_class == "bard" and all(armor.category in ("light", "shield") for _, armor in worn(caster.sheet)):
        return 0
    chance = spell_failure(caster.sheet)
    eased = 20 if caster.has("arcane armor mastery") else 10 * caster.has("arcane armor training")
    if chance and eased and (not table.state.running or "swift" in actions_left(table.state, caster)):
        spend(table, caster, "swift")
        chance -= eased
    return chance


def comes_out_right(table: Table, caster: Creature, means: Means, components: set[str]) -> bool:
    chances = {
        "arcane spell failure": _arcane_failure(table, caster, means) if means.is_arcane and "S" in components else 0,
        "deafness": 20 * ("V" in components and caster.has("deafened")),
    }
    for why, chance in chances.items():
        if chance > 0:
            rolled = table.roll(caster, why, "1d100")
            table.say("A {}% chance of failure for {}: {}.", chance, why, rolled.total, topic="arcane spell failure")
            if rolled.value <= chance:
                return False
    return True


@listens(Wounded, Order.CONSEQUENCE)
def keep_the_spell(table: Table, moment: Wounded) -> None:
    """Damage threatens a spell that is still being cast, or concentrated on."""
    caster = moment.actor
    for effect in caster.effects_of("casting") + caster.effects_of("concentrating"):
        if cause := effect.cause:
            unlisted = Means(spell=cause.name, kind="known", level=cause.level, caster_level=cause.caster_level)
            means = next((each for each in repertoire(caster) if each.spell == cause.name), unlisted)
            if not concentrates(table, caster, means, "hurt while casting", _dc(10, means, "damage", moment.amount)):
                table.say("{} loses {}.", caster, cause.name, tone="bad", topic="concentration")
                lift(table, caster, [effect])
