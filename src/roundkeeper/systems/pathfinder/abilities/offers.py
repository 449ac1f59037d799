"""The class features that a creature may use now, for the menu, each with its uses left."""

from collections.abc import Iterator

from roundkeeper.engine.language import quoted
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.abilities.monk import KI_POWERS, can_flurry, is_flurry
from roundkeeper.systems.pathfinder.abilities.paladin import healing_dice, smite_of
from roundkeeper.systems.pathfinder.abilities.performance import (
    PERFORMANCES,
    performance_of,
    performance_pool,
    performances_of,
    starting_action,
)
from roundkeeper.systems.pathfinder.abilities.rage import rage_of, rage_pool, rage_powers
from roundkeeper.systems.pathfinder.abilities.rage_powers import USED_POWERS, pool_of
from roundkeeper.systems.pathfinder.abilities.ranger import can_name_quarry, favored_terrains
from roundkeeper.systems.pathfinder.abilities.wild_shape import AT_WILL, druid_level, shape_of, shape_pool
from roundkeeper.systems.pathfinder.content.shapes import forms
from roundkeeper.systems.pathfinder.model.offer import Needs, Offer
from roundkeeper.systems.pathfinder.rules.attack.stunning_fist import (
    AFFRONTS,
    chosen_affront,
    martial_dc,
    stunning_pool,
)
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.stats.class_traits import Pool, ki_pool, lay_on_hands_pool, level_in

GROUP = "Class"


def feature_offers(actor: Creature) -> Iterator[Offer]:
    for chapter in (_barbarian, _paladin, _monk, _stunning_fist, _bard, _ranger, _druid):
        yield from chapter(actor)


def _counted(
    actor: Creature, pool: Pool | None, label: str, command: str, needs: Needs = "", detail: str = "", cost: int = 1
) -> Offer:
    left = None if pool is None or pool.most == AT_WILL else actor.left_of(pool) // cost
    detail = ", ".join(filter(None, ("" if left is None else f"×{left}", detail)))
    return Offer(GROUP, label, command, needs, detail, left == 0)


def _rounds_left(actor: Creature, pool: Pool) -> str:
    return f"{counted(actor.left_of(pool), 'round')} left"


def _barbarian(actor: Creature) -> Iterator[Offer]:
    if (pool := rage_pool(actor.profile)) is None:
        return
    if not rage_of(actor):
        yield _counted(actor, pool, "Rage", "rage")
        return
    yield Offer(GROUP, "End rage", "end-rage", detail=_rounds_left(actor, pool))
    for name in (each for each in USED_POWERS if each in rage_powers(actor.profile)):
        needs: Needs = "target" if name == "intimidating glare" else ""
        command = f"rage-power {quoted(name)}{' {}' if needs else ''}"
        yield _counted(actor, pool_of(name), name.capitalize(), command, needs, USED_POWERS[name].action)


def _paladin(actor: Creature) -> Iterator[Offer]:
    if smite := smite_of(actor):
        figures = f"{smite.attack:+d} to hit, {smite.damage:+d} damage"
        yield _counted(actor, smite.pool, smite.pool.name.capitalize(), "smite {}", "target", figures)
    if pool := lay_on_hands_pool(actor.profile):
        yield _counted(actor, pool, "Lay on hands", "lay-on-hands {}", "target", healing_dice(actor))
        yield _counted(actor, pool, "Lay on hands: self", "lay-on-hands", detail="swift")


def _monk(actor: Creature) -> Iterator[Offer]:
    pool = ki_pool(actor.profile)
    if can_flurry(actor):
        printed = [weapon for weapon in actor.arsenal.weapons if is_flurry(weapon)]
        yield Offer(GROUP, "Flurry", "flurry {}", "target")
        for weapon in printed[1:]:
            yield Offer(GROUP, f"Flurry: {weapon.base}", f"flurry {{}} with {quoted(weapon.name)}", "target")
        if pool:
            yield _counted(actor, pool, "Flurry with ki", "flurry {} ki", "target", "one more blow")
    for power, (level, points, action) in KI_POWERS.items() if pool else ():
        if level_in(actor.profile, "monk") >= level:
            yield _counted(actor, pool, f"Ki: {power.replace('-', ' ')}", f"ki {power}", detail=action, cost=points)


def _stunning_fist(actor: Creature) -> Iterator[Offer]:
    fists = next((weapon for weapon in actor.arsenal.weapons if weapon.has("unarmed")), None)
    if not (fists and actor.has("stunning fist")):
        return
    chosen = chosen_affront(actor)
    command, figures = f"attack {{}} with {quoted(fists.name)} stunning-fist", f"DC {martial_dc(actor)}, {chosen}"
    yield _counted(actor, stunning_pool(actor), "Stunning Fist", command, "target", figures)
    if level_in(actor.profile, "monk") >= AFFRONTS["fatigued"].monk_level:
        yield Offer(GROUP, "Its condition…", "stunning-fist", "form")


def _bard(actor: Creature) -> Iterator[Offer]:
    if (pool := performance_pool(actor.profile)) is None:
        return
    if performance_of(actor):
        yield Offer(GROUP, "End performance", "end-performance", detail=_rounds_left(actor, pool))
    for name in performances_of(actor.profile):
        facts, command = PERFORMANCES[name], f"perform {quoted(name)}"
        detail = "by hand" if facts.reminder else starting_action(actor.profile)
        if name == "inspire competence":
            yield _counted(actor, pool, "Inspire competence…", "perform", "form", detail)
        elif facts.aimed:
            yield _counted(actor, pool, name.capitalize(), f"{command} on {{}}", "targets", detail)
        else:
            yield _counted(actor, pool, name.capitalize(), command, detail=detail)


def _ranger(actor: Creature) -> Iterator[Offer]:
    present = [effect.name for effect in actor.effects_of("favored terrain")]
    for terrain, bonus in favored_terrains(actor).items():
        if f"favored terrain ({terrain})" in present:
            yield Offer(GROUP, f"Leave {terrain}", "favored-terrain none")
        else:
            yield Offer(GROUP, f"In {terrain}", f"favored-terrain {quoted(terrain)}", detail=f"{bonus:+d}")
    if can_name_quarry(actor):
        yield Offer(GROUP, "Quarry", "quarry {}", "target")


def _druid(actor: Creature) -> Iterator[Offer]:
    """The bundled animals have a button each; the form takes any other name."""
    if (pool := shape_pool(actor.profile)) is None:
        return
    if actor.sheet.form:
        yield Offer(GROUP, "Change back", "end-wild-shape")
    yield _counted(actor, pool, "Wild shape…", "wild-shape", "form")
    for name, form in forms().items():
        if form.type == "animal" and (shape := shape_of(form)) and shape.level <= druid_level(actor.profile):
            yield _counted(actor, pool, f"Shape: {name}", f"wild-shape {name}", detail=form.size)
