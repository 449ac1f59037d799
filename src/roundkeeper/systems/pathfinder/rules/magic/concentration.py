"""All that can spoil a casting. (Core, Magic: Concentration; Components; Equipment: Arcane Spell Failure)"""

from typing import Literal

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.spells import spells_with
from roundkeeper.systems.pathfinder.model.house import STRICT_HANDS
from roundkeeper.systems.pathfinder.model.spell_facts import SpellFacts
from roundkeeper.systems.pathfinder.rules.actions import actions_left, forbid, marked, provoke, spend
from roundkeeper.systems.pathfinder.rules.asking import filled
from roundkeeper.systems.pathfinder.rules.attack.holds import held_by, holders_of
from roundkeeper.systems.pathfinder.rules.effects.rolls import check, with_cause
from roundkeeper.systems.pathfinder.rules.effects.vitals import lift
from roundkeeper.systems.pathfinder.rules.gear.wielding import free_hands
from roundkeeper.systems.pathfinder.rules.grappling.grapple import restraint_on
from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means, caster_level, concentration_bonus, repertoire
from roundkeeper.systems.pathfinder.rules.moments import Order, Wounded, listens
from roundkeeper.systems.pathfinder.rules.opportunity import why_no_opportunity
from roundkeeper.systems.pathfinder.rules.turns.upkeep import expire
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.blanks import mark
from roundkeeper.systems.pathfinder.stats.burden import spell_failure, worn
from roundkeeper.systems.pathfinder.stats.defenses import maneuver_bonus
from roundkeeper.systems.pathfinder.stats.gear import Item, is_in_use
from roundkeeper.systems.pathfinder.stats.magic_items import is_on
from roundkeeper.systems.pathfinder.stats.training import name_behind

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
    if caster.sheet.form and not caster.has("casts-in-any-form"):
        speaks = "elemental" in caster.sheet.form.subtypes or caster.sheet.form.type == "dragon"
        if components & ({"M"} if speaks else {"V", "S", "M"}) - ({"M"} if caster.has("needs-no-materials") else set()):
            name = name_behind(caster.sheet, "casts-in-any-form")
            table.breach(f"{caster.name} needs {name} to cast that in this form.", name.lower())
    if "V" in components:
        forbid(table, caster, "no-speech", "speak the words of a spell")
    if components & {"S", "M"}:
        forbid(table, caster, "no-hands", "make a spell's gestures or handle its materials")
    if "S" in components and STRICT_HANDS.on(table.state) and not free_hands(caster):
        table.breach(f"{caster.name} has no hand free for the gestures.", "components")


def concentrates(table: Table, caster: Creature, means: Means, why: str, dc: Total, *tags: str) -> bool:
    bonus = concentration_bonus(caster, means, frozenset(tags))
    if (profile := caster.profile).on_paper:
        bonus = bonus.plus("casting ability", profile.casting_score // 2 - 5) + Total.of(mark(profile, "casting_score"))
    return check(table, caster, with_cause("concentration", why), bonus, dc, topic="concentration").success


def _dc(base: int, means: Means, label: str = "", amount: int = 0) -> Total:
    return Total.flat("base", base).plus(label, amount).plus("spell level", means.level)


def withstands_foes(
    table: Table, caster: Creature, means: Means, hurt_before: int, *, defensively: bool, provokes: bool
) -> bool:
    """Cast on the defensive, or provoke; and then keep the spell through any damage taken since it began."""
    fight = table.state
    if provokes and defensively:
        threats = [foe for foe in fight.foes_of(caster) if not why_no_opportunity(fight, foe, caster)]
        dc = _dc(15, means, "spell level again", means.level)
        if worst := max((foe.sheet for foe in threats), key=lambda each: each.sum("hinders-casting"), default=None):
            dc = dc.plus(name_behind(worst, "hinders-casting"), worst.sum("hinders-casting"))
        if not concentrates(table, caster, means, "casting defensively", dc, "defensive"):
            if breakers := [foe for foe in threats if foe.has("punishes-failed-casting")]:
                provoke(table, caster, "fails to cast defensively", breakers)
            return False
    elif provokes and not provoke(table, caster, "lowers its guard to cast", likely=False):
        return False
    damage = caster.hurt - hurt_before
    return damage <= 0 or (
        caster.can_act and concentrates(table, caster, means, "hurt while casting", _dc(10, means, "damage", damage))
    )


def _grip_of_spell(caster: Creature) -> int:
    """A spell's CMB is 10 less than the DC to escape it."""
    restraint = restraint_on(caster)
    return restraint.cause.dc - 10 if restraint and restraint.cause else 0


def _is_out_of_use(caster: Creature, item: Item) -> bool:
    """Lost, taken off or put away. A weapon that is where its block has it is taken to be in hand."""
    if item.kind == "other":
        return item.lost or (item.place == "stowed" and not is_on(item))
    is_as_printed = any((each.name, each.place) == (item.name, item.place) for each in caster.sheet.as_printed.gear)
    return item.lost or not (is_in_use(item) or is_as_printed)


def lost_focus(caster: Creature) -> str:
    """The bonded object that it is without. One that its gear does not list is taken to be there."""
    for holding in caster.sheet.active.values() if caster.has("casts-through-an-object") else ():
        if holding.choice and "casts-through-an-object" in holding.ability.grants:
            items = [
                item
                for item in caster.gear
                if holding.choice in (item.kind, item.base) or f" {holding.choice} " in f" {item.name} "
            ]
            if items and all(_is_out_of_use(caster, item) for item in items):
                return items[0].name
    return ""


def withstands_hindrances(table: Table, caster: Creature, means: Means, distraction: Distraction | None) -> bool:
    fight = table.state
    checks: list[tuple[str, Total, tuple[str, ...]]] = []
    if caster.has("grappled") or caster.has("pinned"):
        grips = [
            filled(table, each, bonus)
            for each in holders_of(fight, caster) + held_by(fight, caster)
            if (bonus := maneuver_bonus(each.sheet, frozenset({"maneuver:grapple"})))
        ]
        grip = max((each.value for each in grips), default=_grip_of_spell(caster))
        checks.append(("grappled", _dc(10, means, "the grappler's CMB", grip), ("grappled",)))
    if means.is_spell and means.is_arcane and (focus := lost_focus(caster)):
        checks.append((f"without its {focus}", _dc(20, means), ()))
    if caster.has("whirled"):
        checks.append(("whirled about", _dc(15, means), ()))
    if caster.has("entangled"):
        checks.append(("entangled", _dc(15, means), ()))
    if caster.has("casting-disturbed") and "V" in components_of(means, spells_with(fight.own_magic).get(means.spell)):
        checks.append(("a disturbing tone", _dc(15, means), ()))
    if ongoing := sum(int(each.split()[1]) for each in caster.budget.marks if each.startswith("suffered ")):
        checks.append(("continuous damage", _dc(10, means, "half the damage", ongoing // 2), ()))
    if caster.mount and (mount := fight.creatures[caster.mount]).budget.moved and mount.budget.standard:
        distraction = distraction or ("violent-motion" if marked(mount, "ran") else "vigorous-motion")
    if fight.underwater and not (caster.has("water breathing") or caster.has("no breath")):
        checks.append(("under water", _dc(15, means), ()))
    if distraction:
        checks.append((distraction.replace("-", " "), _dc(_DISTRACTIONS[distraction], means), ()))
    return all(concentrates(table, caster, means, why, dc, *tags) for why, dc, tags in checks)


def _arcane_failure(table: Table, caster: Creature, means: Means) -> int:
    """A bard casts freely in light armor and with a shield. Arcane Armor Training costs the swift action."""
    if means.caster_class == "bard" and all(armor.category in ("light", "shield") for _, armor in worn(caster.sheet)):
        return 0
    chance = spell_failure(caster.sheet)
    eased = caster.sheet.rating("eases-spell-failure")
    if chance and eased and (not table.state.running or "swift" in actions_left(table.state, caster)):
        spend(table, caster, "swift")
        chance -= eased
    return chance


def comes_out_right(table: Table, caster: Creature, means: Means, components: set[str]) -> bool:
    chances = {
        "arcane spell failure": _arcane_failure(table, caster, means) if means.is_arcane and "S" in components else 0,
        "deafness": 20 if "V" in components and caster.has("deafened") else 0,
    }
    for why, chance in chances.items():
        if chance > 0:
            rolled = table.roll(caster, phrase("{}", why), "1d100")
            table.say("A {}% chance of failure for {}: {}.", chance, why, rolled.total, topic="arcane spell failure")
            if rolled.value <= chance:
                return False
    return _burns_under_water(table, caster, means)


def _burns_under_water(table: Table, caster: Creature, means: Means) -> bool:
    facts = spells_with(table.state.own_magic).get(means.spell)
    if caster.has("at-home-in-water") or not (table.state.underwater and facts and "fire" in facts.descriptors):
        return True
    bonus = Total.flat("caster level", caster_level(caster, means))
    dc = _dc(20, means)
    return check(table, caster, phrase("caster level (fire under water)"), bonus, dc, topic="underwater combat").success


@listens(Wounded, Order.CONSEQUENCE)
def keep_the_spell(table: Table, moment: Wounded) -> None:
    """Damage threatens a spell that is still being cast, or concentrated on."""
    caster = moment.actor
    for effect in caster.effects_of("casting") + caster.effects_of("concentrating"):
        if cause := effect.cause:
            unlisted = Means(spell=cause.name, kind="known", level=cause.level, caster_level=cause.caster_level)
            means = next((each for each in repertoire(caster) if each.spell == cause.name), unlisted)
            if not concentrates(table, caster, means, "hurt while casting", _dc(10, means, "damage", moment.amount)):
                table.say("{} loses {}.", caster, cause.name, tone="bad", topic="concentration", heard=ITS_PARTY)
                lift(table, caster, [effect])
                expire(table)
