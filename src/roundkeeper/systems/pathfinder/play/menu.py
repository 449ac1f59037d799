"""What a creature may do now, as commands with a blank for the target. The rules themselves say if one is legal."""

from collections.abc import Iterable, Iterator

from roundkeeper.engine.events import PARTY
from roundkeeper.engine.language import quoted
from roundkeeper.systems.pathfinder.content.equipment import weapons
from roundkeeper.systems.pathfinder.model.offer import Needs, Offer
from roundkeeper.systems.pathfinder.model.walls import UNSEEN
from roundkeeper.systems.pathfinder.play.ammunition_offers import ammunition_offers
from roundkeeper.systems.pathfinder.play.doors import door_offers
from roundkeeper.systems.pathfinder.play.item_offers import handling_offers, wearing_offers
from roundkeeper.systems.pathfinder.play.spell_offers import ending_offers, spell_offers, stored_spell_offers
from roundkeeper.systems.pathfinder.play.traps import trap_offers
from roundkeeper.systems.pathfinder.play.use_offers import defined_offers, use_offers
from roundkeeper.systems.pathfinder.rules.actions import marked
from roundkeeper.systems.pathfinder.rules.attack.holds import LIMB_HOLD, held_by, holders_of
from roundkeeper.systems.pathfinder.rules.attack.maneuver_rolls import obstacle_to, odds_of
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN
from roundkeeper.systems.pathfinder.rules.attack.toggles import fits_command, toggles_of, word_for
from roundkeeper.systems.pathfinder.rules.grappling.grapple import (
    MAINTAINING,
    escape_odds,
    keeping_bonuses,
    restraint_on,
)
from roundkeeper.systems.pathfinder.rules.magic.breaching import is_against
from roundkeeper.systems.pathfinder.rules.movement.flyby import feet_to_fly_on
from roundkeeper.systems.pathfinder.rules.movement.wings import is_aloft
from roundkeeper.systems.pathfinder.rules.opportunity import why_no_opportunity
from roundkeeper.systems.pathfinder.rules.space.screens import is_the_partys, walls_on
from roundkeeper.systems.pathfinder.rules.space.sight import sees
from roundkeeper.systems.pathfinder.rules.space.space import box_of
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.blanks import shown
from roundkeeper.systems.pathfinder.stats.defenses import maneuver_bonus
from roundkeeper.systems.pathfinder.stats.gear import labels_of
from roundkeeper.systems.pathfinder.stats.innate import MANEUVERS
from roundkeeper.systems.pathfinder.stats.training import name_behind, toggles_with
from roundkeeper.systems.pathfinder.stats.weapons import Weapon, spelled

_DECLARED = ("flanking", "cover", "concealment", "into-melee")
_FEAT_ACTIONS: dict[str, tuple[str, Needs]] = {
    "strikes-all-around": ("whirlwind", ""),
    "demoralizes-all": ("dazzling-display", ""),
    "shoots-past-armor": ("pinpoint {}", "target"),
    "strikes-to-kill": ("deadly-stroke {}", "target"),
    "cripples-speed": ("scorpion-style {}", "target"),
    "staggers-the-slowed": ("gorgons-fist {}", "target"),
    **dict.fromkeys(("strikes-on-the-move", "shoots-on-the-move"), ("spring-attack", "steps")),
    "attacks-in-flight": ("flyby", "steps"),
}


def toggles(fight: Fight, actor: Creature, verb: str = "") -> list[str]:
    """The words that the GM may switch on for its next attack or spell, or for one command alone."""
    feats = [
        word_for(each.key) for each in reversed(toggles_of(actor)) if not verb or fits_command(actor, each.key, verb)
    ]
    return [*feats, "defensively", "nonlethal", *(() if actor.at else _DECLARED)]


def offers(fight: Fight, actor: Creature) -> list[Offer]:
    def its_own() -> list[Offer]:
        """Of the fight, these read only the GM's own effects."""
        chapters = (_attacks, _features, _powers, spell_offers, _items, _moves, _maneuvers)
        return [offer for chapter in chapters for offer in chapter(fight, actor)]

    own = actor.remember(("offers", fight.own_magic, *fight.defined.values()), its_own)
    return [
        *_urgent(fight, actor),
        *door_offers(fight, actor),
        *wall_offers(fight, actor),
        *_grappling(fight, actor),
        *own,
        *ending_offers(fight, actor),
        *_others(fight, actor),
        *trap_offers(fight, actor),
    ]


def out_of_turn(fight: Fight, creature: Creature) -> Iterator[Offer]:
    current = fight.creatures.get(fight.turn)
    if creature.delaying and current is not creature:
        yield Offer("", "Act now", "act")
    if creature.readied:
        yield Offer("", "Trigger", "trigger")
    if (
        current
        and marked(current, "provoked")
        and creature.opposes(current)
        and not why_no_opportunity(fight, creature, current)
    ):
        yield Offer("", "Opportunity", f"opportunity {quoted(current.id)}")


def _urgent(fight: Fight, actor: Creature) -> Iterator[Offer]:
    if actor.has("prone"):
        yield Offer("Now", "Stand up", "stand", detail="provokes")
    for item, label in zip(actor.gear, labels_of(actor.gear), strict=True):
        if item.place == "dropped" or (item.thrown and not item.count):
            yield Offer("Now", f"Pick up {label}", f"pick-up {quoted(label)}", detail="provokes")
        elif item.kind == "weapon" and weapons()[item.base].loading and item.spent >= weapons()[item.base].shots:
            yield Offer("Now", f"Load {label}", f"load {quoted(label)}", detail="provokes")
    if swings := actor.budget.swings:
        left = "if it has one" if actor.profile.on_paper else f"{len(swings)} left"
        yield Offer(
            "Now", "Next blow", "follow-up {}", "target", f"{actor.arsenal.weapons[swings[0].weapon].name}, {left}"
        )
    if feet := feet_to_fly_on(fight, actor):
        yield Offer("Now", "Fly on", "fly-on {}", "square", f"{feet} ft left")
    for charge in actor.effects_of("charge"):
        yield Offer("Now", f"Touch with {charge.name}", "touch {}", "target")
    if actor.effects_of("swallowed"):
        yield Offer("Now", "Cut a way out", "cut-out")
        yield Offer("Now", "Cut with a full attack", "cut-out full")
    if actor.effects_of("concentrating"):
        yield Offer("Now", "Concentrate", "concentrate")
    for kept in [each for each in actor.effects if each.kind in ("concentrating", "casting", "charge")][:1]:
        yield Offer("Now", f"Give up {kept.name}", "cease")
    if any("fire" in step.kind for effect in actor.effects for step in effect.each_turn):
        yield Offer("Now", "Put out flames", "extinguish")


def wall_offers(fight: Fight, actor: Creature) -> Iterator[Offer]:
    """For a spell's wall that it stands against. A button must not tell the party of one that is invisible."""
    box = box_of(fight, actor) if fight.zones else None
    near = [
        wall.facts
        for zone, wall in walls_on(fight)
        if box and is_against(wall, box)
        if actor.side != PARTY or wall.facts.look not in UNSEEN or is_the_partys(fight, zone)
    ]
    if any(facts.hp and not facts.quenched for facts in near):
        yield Offer("Now", "Smash the wall", "smash wall", action="standard")
    if any(facts.break_dc for facts in near):
        yield Offer("Now", "Break through the wall", "burst wall", action="standard")


def _needs_on_the_die(bonus: int, needed: int) -> str:
    return f"{bonus:+d} against {needed}: needs {min(20, max(2, needed - bonus))}"


def _grappling(fight: Fight, actor: Creature) -> Iterator[Offer]:
    for victim in held_by(fight, actor):
        if obstacle_to(actor, victim, "grapple"):
            continue
        bonus, needed = odds_of(
            fight, actor, victim, "grapple", PLAIN, keeping_bonuses(fight, actor, victim), MAINTAINING
        )
        odds, on, group = (
            _needs_on_the_die(bonus.value, needed.value),
            f"on {quoted(victim.id)}",
            f"Holds {victim.name}",
        )
        yield Offer(group, "Damage", f"maintain damage {on}", detail=odds)
        yield Offer(group, "Pin", f"maintain pin {on}", detail=odds)
        yield Offer(group, "Move", f"maintain move {'{} ' if actor.at else ''}{on}", "square" if actor.at else "", odds)
        tying = _needs_on_the_die(bonus.value - (0 if victim.has("pinned") else 10), needed.value)
        yield Offer(group, "Tie up", f"maintain tie-up {on}", detail=tying)
        if "swallow" in actor.sheet.triggers:
            yield Offer(group, "Swallow", f"maintain swallow {on}", detail=odds)
        if actor.arsenal.rakes:
            yield Offer(group, "Rake", f"rake {quoted(victim.id)}", detail="free")
        yield Offer(group, "Release", f"release {quoted(victim.id)}", detail="free")
    for holder in holders_of(fight, actor):
        if actor.profile.cmb is not None and holder.profile.cmd is not None:
            bonus, needed, _ = escape_odds(fight, actor, holder)
            odds, group = _needs_on_the_die(bonus.value, needed.value), f"Held by {holder.name}"
            yield Offer(group, "Escape", f"escape from {quoted(holder.id)}", detail=odds)
            yield Offer(group, "Reverse", f"escape reverse from {quoted(holder.id)}", detail=odds)
    if restraint := restraint_on(actor):
        yield Offer("Now", f"Get free of {restraint.name}", "escape")


def _called(weapon: Weapon, among: Iterable[Weapon]) -> str:
    also_melee = weapon.ranged and any(each.name == weapon.name and not each.ranged for each in among)
    return f"thrown {weapon.name}" if also_melee else weapon.name


def _with(actor: Creature, weapon: Weapon) -> str:
    return f"with {quoted(_called(weapon, actor.arsenal.weapons))}"


def _attacks(fight: Fight, actor: Creature) -> Iterator[Offer]:
    arsenal, sheet = actor.arsenal, actor.sheet
    routines = (*arsenal.melee, *arsenal.ranged) or tuple((weapon,) for weapon in arsenal.weapons[:1])
    singles: dict[tuple[str, bool], Weapon] = {}
    for weapon in (weapon for routine in routines for weapon in routine):
        singles.setdefault((weapon.name, weapon.ranged), weapon)
    for weapon in singles.values():
        figures = spelled(sheet, weapon).partition(weapon.name)[2].strip()
        label = _called(weapon, singles.values()).capitalize()
        yield Offer("Attack", label, f"attack {{}} {_with(actor, weapon)}", "target", figures)
    hastened = actor.has("extra-attack") or toggles_with(sheet, "full-attack")
    for routine in routines:
        if (
            hastened
            or actor.profile.on_paper
            or routine[0].has("extra-attack")
            or sum(weapon.count * len(weapon.iteratives) for weapon in routine) > 1
        ):
            names = ", ".join(
                f"{weapon.count} {weapon.name}s" if weapon.count > 1 else _called(weapon, singles.values())
                for weapon in routine
            )
            detail = "" if names == "attack" else names  # on paper, its weapon has no name
            yield Offer("Attack", "Full attack", f"full-attack {{}} {_with(actor, routine[0])}", "target", detail)
    yield Offer("Attack", "Charge", "charge {}", "target", "+2, −2 AC")
    for capability, (command, needs) in _FEAT_ACTIONS.items():
        if actor.has(capability):
            yield Offer("Attack", name_behind(sheet, capability), command, needs)


def _features(fight: Fight, actor: Creature) -> Iterator[Offer]:
    yield from use_offers(actor)


def _powers(fight: Fight, actor: Creature) -> Iterator[Offer]:
    yield from defined_offers(actor, fight.defined.values())
    if "trample" in actor.sheet.triggers:
        yield Offer("Powers", "Trample", "trample {}", "square" if actor.at else "targets")


def _items(fight: Fight, actor: Creature) -> Iterator[Offer]:
    if actor.has("melded"):
        return
    yield from stored_spell_offers(fight, actor)
    spares = [
        weapon
        for weapon in actor.arsenal.weapons
        if not weapon.printed and not weapon.on_paper and weapon.base != "improvised"
    ]
    for weapon in spares:
        label = f"throw {weapon.name}" if weapon.ranged and weapon.thrown else weapon.name
        yield Offer(
            "Items",
            label,
            f"attack {{}} {_with(actor, weapon)}",
            "target",
            spelled(actor.sheet, weapon).partition(weapon.name)[2].strip(),
        )
    yield from wearing_offers(actor)
    yield from ammunition_offers(actor)
    yield from handling_offers(actor)


def _moves(fight: Fight, actor: Creature) -> Iterator[Offer]:
    verbs = (
        {"Crawl": "crawl"}
        if actor.has("prone")
        else {"Move": "move", "5-foot step": "step", "Withdraw": "withdraw", "Run": "run"}
    )
    for label, verb in verbs.items():
        yield Offer("Move", label, f"{verb} {{}}" if actor.at else verb, "square" if actor.at else "")
    if not actor.has("prone"):
        yield Offer("Move", "Tumble", "move {} tumble" if actor.at else "move tumble", "square" if actor.at else "")
        yield Offer("Move", "Drop prone", "drop-prone")
    if actor.at and actor.sheet.rating("speed:fly"):
        yield Offer("Move", "Fly…", "move", "steps")
    if is_aloft(actor):
        yield Offer("Move", "Hover", "hover", detail="" if actor.has("hovers") else "Fly DC 15")
    if actor.at and actor.sheet.rating("speed:burrow"):
        yield Offer("Move", "Burrow", "move {} by burrow", "square")
    yield Offer("Move", "Dismount", "dismount") if actor.mount else Offer("Move", "Mount", "mount {}", "target")


def _maneuvers(fight: Fight, actor: Creature) -> Iterator[Offer]:
    for maneuver in MANEUVERS:
        if (bonus := maneuver_bonus(actor.sheet, frozenset({f"maneuver:{maneuver}"}))) is None:
            return
        safe = actor.has(f"safe:{maneuver}") or (maneuver == "grapple" and actor.has("grab"))
        in_full = maneuver == "sunder" or (maneuver == "overrun" and actor.at is not None)
        verb = maneuver.replace(" ", "-")
        detail = shown(bonus, "+d") + ("" if safe else ", provokes")
        yield Offer(
            "Maneuvers",
            maneuver.capitalize(),
            verb if in_full else f"{verb} {{}}",
            "steps" if in_full else "target",
            detail,
        )
    yield Offer("Maneuvers", "Charge to overrun", "charge {} to overrun", "target", "+2, −2 AC")
    if actor.has("grab") and actor.effects_of(LIMB_HOLD):
        yield Offer("Maneuvers", "Grab bodily", "grab bodily")
    elif actor.has("grab"):
        yield Offer("Maneuvers", "Grab with one limb", "grab one-limb", detail="−20, not grappled")


def _others(fight: Fight, actor: Creature) -> Iterator[Offer]:
    yield Offer("Other", "Total defense", "total-defense")
    if fight.running:
        yield Offer("Other", "Delay", "delay")
        yield Offer("Other", "Ready on approach", "ready attack when anyone approaches")
        yield Offer("Other", "Ready…", "ready", "steps")
    if fight.running and any(weapon.has("brace") for weapon in actor.arsenal.weapons[:1]):
        yield Offer("Other", "Brace", "brace")
    everyone = fight.creatures.values()
    if any(each.has("dying") or each.has("bleed") for each in everyone):
        yield Offer("Other", "First aid", "stabilize {}", "target")
    if any(each.has("helpless") and each.opposes(actor) for each in everyone):
        yield Offer("Other", "Coup de grace", "coup-de-grace {}", "target")
    if any(each.has("unconscious") or each.has("fascinated") for each in everyone if not each.opposes(actor)):
        yield Offer("Other", "Wake", "wake {}", "target")
    if any((each.has("helpless") or each.has("pinned")) and each.opposes(actor) for each in everyone):
        yield Offer("Other", "Tie up", "tie-up {}", "target")
    for owner in (each for each in everyone if each is not actor):
        for item in (each for each in owner.gear if each.place == "dropped"):
            yield Offer("Other", f"Take {item.name}", f"take {quoted(owner.id)} {quoted(item.name)}", detail=owner.name)
    if any(not sees(fight, actor, foe) for foe in fight.foes_of(actor)):
        yield Offer("Other", "Grope", "grope {}", "square" if actor.at else "target", "for the unseen")
    for ailment in ("wounds", "poison", "disease"):
        patients = (each.wounds if ailment == "wounds" else each.effects_of(ailment) for each in everyone)
        if any(patients) and not (ailment == "wounds" and fight.running):
            yield Offer("Other", f"Treat {ailment}", f"treat {{}} {ailment}", "target")
    if actor.sheet.rating("sr"):
        yield Offer("Other", "Lower resistance", "lower-resistance", detail=f"SR {actor.sheet.rating('sr')}")
    yield Offer("Other", "Avert eyes", "avert", detail="from a gaze")
    if actor.side == PARTY:
        yield Offer("Other", "What do I know about it?", "recall {}", "target")
    yield Offer("Other", "Feint", "feint {}", "target")
    yield Offer("Other", "Demoralize", "demoralize {}", "target")
    for label, verb in {"Aid…": "aid", "Check…": "check", "Save…": "save", "Another action…": "do"}.items():
        yield Offer("Other", label, verb, "steps")
