"""A spell takes effect."""

from collections import Counter

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY, Audience
from roundkeeper.systems.pathfinder.content.spells import Automation, automation_with, spells_with
from roundkeeper.systems.pathfinder.model.effects import Aim, Cause, Effect
from roundkeeper.systems.pathfinder.model.formulas import number_of, word_rounds
from roundkeeper.systems.pathfinder.model.spell_facts import Area, SpellFacts
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.rules.asking import need
from roundkeeper.systems.pathfinder.rules.attack.attacks import deliver
from roundkeeper.systems.pathfinder.rules.attack.overruling import gets_at
from roundkeeper.systems.pathfinder.rules.attack.strike import touch
from roundkeeper.systems.pathfinder.rules.attack.style import Style
from roundkeeper.systems.pathfinder.rules.effects.positions import on_map, put
from roundkeeper.systems.pathfinder.rules.effects.vitals import HOLDS, lay_on, lift
from roundkeeper.systems.pathfinder.rules.magic import odd_spells, remedies  # noqa: F401  (spell data names its functions)
from roundkeeper.systems.pathfinder.rules.magic.aiming import (
    figure,
    heights_of,
    named_in,
    range_of,
    shelter_from,
    squares_of,
    within_area,
)
from roundkeeper.systems.pathfinder.rules.magic.breaching import batter_walls, undo, undone_at
from roundkeeper.systems.pathfinder.rules.magic.caster_bonuses import with_bonuses
from roundkeeper.systems.pathfinder.rules.magic.dispelling import dispel_area, dispel_zones, dispels
from roundkeeper.systems.pathfinder.rules.magic.opposites import are_opposites, dispel_opposites, has_opposites
from roundkeeper.systems.pathfinder.rules.magic.permanence import PERMANENT, perhaps_for_good
from roundkeeper.systems.pathfinder.rules.magic.procedures import SPELL_PROCEDURES, TookEffect
from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means, caster_level, save_dc
from roundkeeper.systems.pathfinder.rules.magic.summoning import summon
from roundkeeper.systems.pathfinder.rules.magic.turning import after_turning
from roundkeeper.systems.pathfinder.rules.magic.walls import raise_wall, wall_of
from roundkeeper.systems.pathfinder.rules.moments import Moment, announce
from roundkeeper.systems.pathfinder.rules.outcomes.exclusion import globe_against
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import immunity_to, reacts_by_name, resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, suffer
from roundkeeper.systems.pathfinder.rules.outcomes.surroundings import work_zone
from roundkeeper.systems.pathfinder.rules.outcomes.wards import meets
from roundkeeper.systems.pathfinder.rules.outcomes.witnessing import show_empty_area
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import ZoneBegan
from roundkeeper.systems.pathfinder.state.fight import Fight, Table, Zone
from roundkeeper.systems.pathfinder.state.hearing import if_done_by_party
from roundkeeper.systems.pathfinder.stats.arsenal import touch_attack

_UNLISTED = SpellFacts(school="", levels={}, range="special", summary="It is in no table here; see its own text.")
_TIMELESS = ("instant", "permanent", "special", "concentration")


class Shooting(Moment):
    """A spell's rays, each with its target, before the first is rolled."""

    working: Working
    steps: tuple[Step, ...]
    targets: list[Creature]
    style: Style


def facts_of(spell: str, fight: Fight | None = None) -> SpellFacts:
    return spells_with(fight.own_magic if fight else None).get(spell, _UNLISTED)


def automation_of(fight: Fight, spell: str) -> Automation | None:
    """The GM's own effect of that name comes first."""
    if power := fight.defined.get(spell):
        rays = "1" if power.touch == "ranged" else ""
        return Automation(
            does=power.does,
            area=power.area,
            rays=rays,
            save=power.save or "none",
            on_save=power.on_save,
            against=power.against,
        )
    return automation_with(fight.own_magic, spell)


def area_of(fight: Fight, spell: str) -> Area | None:
    automation = automation_of(fight, spell)
    return (automation and automation.area) or facts_of(spell, fight).area


def cause_of(fight: Fight, caster: Creature, means: Means, choice: str = "") -> Cause:
    facts, automation = facts_of(means.spell, fight), automation_of(fight, means.spell) or Automation()
    save = automation.save or (None if facts.on_save in ("special", "disbelief") else facts.save)
    area = area_of(fight, means.spell)
    against = [facts.school, facts.subschool, *facts.descriptors, *automation.against]
    if area:
        against.append("area")
    elif facts.targets and "mind-affecting" not in against:
        against.append("targeted spells")
    if save == "fort" and not (facts.objects or facts.harmless):
        against.append("fortitude")
    level = caster_level(caster, means)
    steps = automation.does + (automation.zone.does if automation.zone else ())
    escape_dc = next((10 + number_of(step.cmb, {"cl": level}) for step in steps if step.cmb), None)
    cause = Cause(
        name=means.spell,
        source=caster.id,
        kind="spell",
        level=means.level,
        caster_level=level,
        ability=caster.sheet.modifier(means.ability) if means.ability else means.level // 2,
        save=None if save == "none" else save,
        dc=escape_dc or save_dc(caster, means),
        on_save=automation.on_save or facts.on_save or "negates",
        against=tuple(filter(None, against)),
        harmless=facts.harmless or automation.willing or facts.range == "personal",
        resistible=facts.resistance,
        lasts="" if facts.lasts in _TIMELESS else facts.lasts,
        sustained=facts.lasts == "concentration",
        choice=choice,
        metamagic=means.metamagic,
    )
    return with_bonuses(cause, caster, means, facts)


def left_to_the_gm(facts: SpellFacts) -> tuple[Step, ...]:
    """A timed, named effect that changes no number, with the spell's summary as its reminder."""
    reminder = f"not automated. {facts.summary}"
    if facts.lasts == "instant":
        return (Step(on="always", remind=reminder),)
    timed = Step(grants=("reminder",), remind=reminder)
    return (timed, Step(on="saved", remind=reminder)) if facts.on_save in ("half", "partial") else (timed,)


def take_effect(table: Table, caster: Creature, cause: Cause, aim: Aim, style: Style, *, at_once: bool = False) -> None:
    """`at_once`: it needs no touch or aim, as from a potion or by the GM's word."""
    cause = perhaps_for_good(table, caster, cause)
    fight, facts = table.state, facts_of(cause.name, table.state)
    automation = automation_of(fight, cause.name) or Automation(does=left_to_the_gm(facts))
    area, working = area_of(fight, cause.name), Working(table, cause)
    if aim.square and (not area or area.on_caster) and (undone := undone_at(fight, cause.name, aim.square)):
        undo(table, *undone[0], cause.name, aim.square)
        return
    if area and _goes_with_its_bearer(fight, cause.name, area, aim):
        area, working = None, Working(table, cause, unresisted=True)
        aim = structs.replace(aim, targets=aim.targets or (caster.id,))
    targets = within_area(fight, caster, area, cause, aim) if area else named_in(fight, aim)
    if dispels(automation) and len(targets) == 1 and (globe := globe_against(fight, cause, targets[0])):
        dispel_zones(table, cause, [globe])  # it cannot reach them, but it can bring the globe down
        return
    if _is_spent_on_opposites(table, caster, cause, automation, area, aim):
        return
    if (facts.lasts == "concentration" or facts.concentration) and cause.lasts != PERMANENT:
        _begin_concentrating(working, caster)
    if automation.hit_dice:
        targets = _weakest_first(working, automation, targets)
    if not (area or at_once or automation.rays or facts.range == "touch"):
        working, targets = after_turning(working, automation.does, caster, targets)
        if aim.targets and not targets and not automation.hit_dice:
            return
    if automation.summons:
        summon(table, caster, cause, aim, working.rounds(Step(), caster) or 1)
    elif automation.procedure:
        SPELL_PROCEDURES[automation.procedure](working, automation, targets)
    elif automation.again and automation.again.touch:
        table.say("{} has {} in hand.", caster, cause.name, heard=ITS_PARTY)
    elif automation.teleports:
        _teleport(table, caster, aim)
    elif area and (wall := wall_of(automation, cause.choice)):
        raise_wall(working, caster, wall, area, aim, range_of(facts, cause))
    elif dispels(automation) and not aim.targets and (aim.square or cause.choice):
        dispel_area(table, cause, automation, aim.square)
    elif area and not (facts.range == "touch" and aim.targets and targets and not automation.zone):
        fill_area(working, caster, automation, area, aim, targets)
    elif (automation.rays or automation.darts) and not at_once:
        _shoot(working, automation, targets, style)
    elif facts.range == "touch" and (facts.targets or targets) and not (area or at_once):
        _touch(working, caster, automation, targets, style)
    elif targets:
        resolve(working, automation.does, targets)
    else:
        resolve(Working(table, cause, unresisted=True), automation.does, [caster])
    if automation.to_caster:
        suffer(table, cause, automation.to_caster, caster)
    announce(table, TookEffect(caster, working, automation, aim, at_once))
    if automation.remind:
        table.remind("{}: {}", cause.name.capitalize(), automation.remind)


def _is_spent_on_opposites(
    table: Table, caster: Creature, cause: Cause, automation: Automation, area: Area | None, aim: Aim
) -> bool:
    """Unless its own steps see to that. One of a higher level than all that it ends takes effect as well."""
    if not has_opposites(cause) or any(step.removes for step in automation.does):
        return False
    squares = squares_of(table.state, caster, area, cause, aim) if area else set()
    bearers = named_in(table.state, aim) or ([] if aim.square else [caster])
    ended = dispel_opposites(table, cause, [each for each in bearers if not reacts_by_name(cause, each)], squares)
    return any(each.level >= cause.level or are_opposites(each.name, cause.name) for each in ended) and len(bearers) < 2


def _goes_with_its_bearer(fight: Fight, spell: str, area: Area, aim: Aim) -> bool:
    """A lasting area that is left to the GM and has no place, such as detect magic or a circle around a friend."""
    if aim.square or automation_of(fight, spell) or facts_of(spell, fight).lasts == "instant":
        return False
    if area.on_caster:
        return area.shape == "emanation" and len(aim.targets) <= 1
    return not aim.targets


def _begin_concentrating(working: Working, caster: Creature) -> None:
    """The amount is how many rounds the spell outlasts the concentration."""
    cause = working.cause
    rounds = working.rounds(Step(), caster) or 0
    ends = working.table.state.after(rounds) if rounds else None
    effect = Effect(name=f"concentrating on {cause.name}", kind="concentrating", cause=cause, amount=rounds, ends=ends)
    lay_on(working.table, caster, effect)


def paid_for(targets: list[Creature], pool: float) -> list[Creature]:
    """A pool of Hit Dice goes to those with the fewest, and what cannot pay for a creature is lost."""
    weakest_first = sorted(targets, key=lambda each: each.profile.level)
    return [each for each in weakest_first if (pool := pool - each.profile.level) >= 0]


def _weakest_first(working: Working, automation: Automation, targets: list[Creature]) -> list[Creature]:
    open_to_it = [
        each for each in targets if working.steps_for(automation.does, each) and not immunity_to(working.cause, each)
    ]
    if not open_to_it:
        return []
    working.table.together(open_to_it, lambda each: need(working.table, each, "level"))
    pool = working.amount(automation.hit_dice, open_to_it[0], "Hit Dice").value
    return paid_for(open_to_it, pool)


def fill_area(
    working: Working, caster: Creature, automation: Automation, area: Area, aim: Aim, targets: list[Creature]
) -> None:
    table, cause, fight = working.table, working.cause, working.table.state
    facts = facts_of(cause.name, table.state)
    is_automated = automation.zone is not None or automation_of(fight, cause.name) is not None
    if automation.zone or (not is_automated and facts.lasts != "instant"):
        rounds = working.rounds(Step(), caster)
        squares = squares_of(fight, caster, area, cause, aim)
        zone = Zone(
            id=fight.serial + 1,
            cause=cause,
            squares=tuple(sorted(squares)),
            caught=tuple(each.id for each in targets),
            terrain=automation.zone.terrain if automation.zone else (),
            does=automation.zone.does if automation.zone else (),
            ends=None if rounds is None else fight.after(rounds),
            span=heights_of(fight, caster, area, cause, aim),
            keeps_out=automation.zone.keeps_out if automation.zone else 0,
        )
        table.emit(ZoneBegan(zone))
        unending = "while its caster concentrates" if cause.sustained else "until it is ended"
        table.say(
            "The area of {} lasts {}.",
            cause.name,
            word_rounds(rounds) if rounds else unending,
            heard=if_done_by_party(caster),
        )
        if not automation.does:
            work_zone(table, zone, targets)
    if automation.does:
        show_empty_area(table, caster, targets)
    if not is_automated and not (cause.save and targets):
        inside = ", ".join(each.name for each in targets) or "nobody"
        table.remind("{} is not automated. {} In the area: {}.", cause.name.capitalize(), facts.summary, inside)
        for each in targets:
            meets(table, "targeted", cause, (), each)
    elif automation.does and not targets:
        table.say("It affects nobody.")
    elif automation.does:
        resolve(working, automation.does, targets, shelter_from(fight, caster, area, cause, aim))
    if fight.zones:
        batter_walls(working, caster, automation.does, squares_of(fight, caster, area, cause, aim))


def _shoot(working: Working, automation: Automation, targets: list[Creature], style: Style) -> None:
    """Rays and darts are shared evenly among the targets named; a name may be given twice."""
    shots = [
        targets[shot % len(targets)]
        for shot in range(figure(automation.rays or automation.darts, working.cause))
        if targets
    ]
    if automation.darts:
        for who, count in Counter(target.id for target in shots).items():
            resolve(
                structs.replace(working, count=count, rolled={}), automation.does, [working.table.state.creatures[who]]
            )
        return
    if source := working.source:
        announce(working.table, Shooting(source, working, automation.does, shots, style))
    for number, target in enumerate(shots):
        if (source := working.source) and source.can_act and not (number and target.dead):
            touch(working.table, working, automation.does, target, style, ranged=True, provokes=number == 0)
            style = structs.replace(style, total=None)


def _touch(working: Working, caster: Creature, automation: Automation, targets: list[Creature], style: Style) -> None:
    """The touch comes free with the casting. Whatever is not delivered is held."""
    table, cause = working.table, working.cause
    touches = figure(automation.touches, cause) if automation.touches else 0
    lay_on(table, caster, Effect(name=cause.name, kind="charge", cause=cause, delivers=automation.does, amount=touches))
    if cause.harmless and not targets:
        targets = [caster]
    hand = touch_attack(caster.sheet, cause.name, False)
    near = [each for each in targets if each is caster or gets_at(table, caster, each, hand, style)]
    if near:
        deliver(table, caster, near, caster.effects_of("charge")[-1], style, free=True)
    else:
        too_far = f"{targets[0].name} is out of reach. " if targets else ""
        table.say(
            "{}{} holds the charge of {}.",
            too_far,
            caster,
            cause.name,
            hint=f": {caster.id} touch TARGET",
            topic="touch spells",
            heard=Audience("{1} holds the charge of {2}."),
        )


def _teleport(table: Table, caster: Creature, aim: Aim) -> None:
    if aim.square and caster.at:
        put(table, caster, on_map(table.state, caster).moved_to(aim.square)._replace(z=0))
        table.say("{} appears at {},{}.", caster, *aim.square, heard=ITS_PARTY)
    else:
        table.say("{} vanishes, to appear where it meant to.", caster, heard=ITS_PARTY)
    lift(table, caster, [effect for effect in caster.effects if effect.kind in HOLDS])
    for companion in named_in(table.state, aim):
        if companion is not caster:
            table.remind("{} goes along.", companion, heard=ITS_PARTY, hint=f": place {companion.id} X,Y")
