"""What a creature may do now, as commands with a blank for the target. The rules themselves say if one is legal."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from roundkeeper.engine.language import quoted
from roundkeeper.systems.pathfinder.abilities.casting_powers import bonded_spells
from roundkeeper.systems.pathfinder.content.equipment import weapons
from roundkeeper.systems.pathfinder.model.offer import Needs, Offer
from roundkeeper.systems.pathfinder.model.spell_facts import Area
from roundkeeper.systems.pathfinder.play.ammunition_offers import ammunition_offers
from roundkeeper.systems.pathfinder.play.gear_coverage import spell_status
from roundkeeper.systems.pathfinder.play.item_offers import rod_offers, wearing_offers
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
from roundkeeper.systems.pathfinder.rules.magic.caster_bonuses import energy_it_converts_to
from roundkeeper.systems.pathfinder.rules.magic.effects import area_of, automation_of, facts_of
from roundkeeper.systems.pathfinder.rules.magic.items import charges_left, kind_of, spell_in
from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means, repertoire, tradable_spells, uses_left
from roundkeeper.systems.pathfinder.rules.opportunity import why_no_opportunity
from roundkeeper.systems.pathfinder.rules.space.sight import sees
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
    **dict.fromkeys(("strikes-on-the-move", "attacks-in-flight", "shoots-on-the-move"), ("spring-attack", "form")),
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
        chapters = (_attacks, _features, _powers, _spells, _items, _moves, _maneuvers)
        return [offer for chapter in chapters for offer in chapter(fight, actor)]

    own = actor.remember(("offers", fight.own_magic, *fight.defined.values()), its_own)
    return [*_urgent(fight, actor), *_grappling(fight, actor), *own, *_others(fight, actor)]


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
        yield Offer(
            "Now",
            "Next blow",
            "follow-up {}",
            "target",
            f"{actor.arsenal.weapons[swings[0].weapon].name}, {len(swings)} left",
        )
    for charge in actor.effects_of("charge"):
        yield Offer("Now", f"Touch with {charge.name}", "touch {}", "target")
    if actor.effects_of("swallowed"):
        yield Offer("Now", "Cut a way out", "cut-out")
        yield Offer("Now", "Cut with a full attack", "cut-out full")
    if actor.effects_of("concentrating"):
        yield Offer("Now", "Concentrate", "concentrate")
    if any("fire" in step.kind for effect in actor.effects for step in effect.each_turn):
        yield Offer("Now", "Put out flames", "extinguish")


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
            or routine[0].has("extra-attack")
            or sum(weapon.count * len(weapon.iteratives) for weapon in routine) > 1
        ):
            names = ", ".join(
                f"{weapon.count} {weapon.name}s" if weapon.count > 1 else _called(weapon, singles.values())
                for weapon in routine
            )
            yield Offer("Attack", "Full attack", f"full-attack {{}} {_with(actor, routine[0])}", "target", names)
    if actor.profile.on_paper:
        yield Offer("Attack", "Full attack", "spend full-round to a full attack", detail="(rolled by hand)")
    yield Offer("Attack", "Charge", "charge {}", "target", "+2, −2 AC")
    for capability, (command, needs) in _FEAT_ACTIONS.items():
        if actor.has(capability):
            yield Offer("Attack", name_behind(sheet, capability), command, needs)


def _features(fight: Fight, actor: Creature) -> Iterator[Offer]:
    yield from use_offers(actor)


def _aiming(area: Area | None, most: str, touch: bool = False) -> Needs:
    if area:
        return "" if area.on_caster and not touch else "area"
    return "" if not most else "target" if most == "1" else "targets"


def _spell_needs(fight: Fight, spell: str) -> Needs:
    facts, automation = facts_of(spell, fight), automation_of(fight, spell)
    if automation and automation.summons:
        return "form"
    if automation and automation.teleports:
        return "area"
    most = (automation and (automation.darts or automation.rays or automation.targets)) or facts.targets
    return _aiming(area_of(fight, spell), str(most or ("" if facts.school else "any")), facts.range == "touch")


def _aimed(command: str, needs: Needs) -> str:
    return f"{command} {{}}" if needs in ("target", "targets", "area") else command


def _powers(fight: Fight, actor: Creature) -> Iterator[Offer]:
    yield from defined_offers(actor, fight.defined.values())
    if "trample" in actor.sheet.triggers:
        yield Offer("Powers", "Trample", "trample {}", "square" if actor.at else "targets")


def _spells(fight: Fight, actor: Creature) -> Iterator[Offer]:
    listed: dict[tuple[str, str], tuple[Means, Offer]] = {}
    for means in repertoire(actor):
        left, needs = uses_left(actor, means), _spell_needs(fight, means.spell)
        group = "Spell-like" if means.kind == "spell-like" else f"Level {means.slot}"
        label = " ".join((*means.metamagic, means.spell))
        manual = spell_status(means.spell, fight.own_magic) == "reminder" and means.spell not in fight.defined
        detail = ", ".join(filter(None, ("" if left is None else f"×{left}", "by hand" if manual else "")))
        command = _aimed(" ".join(("cast", quoted(means.spell), *means.metamagic)), needs)
        if (group, label) not in listed or listed[group, label][1].spent:
            listed[group, label] = means, Offer(f"Spells: {group}", label, command, needs, detail, left == 0)
    yield from (offer for _, offer in listed.values())
    yield from rod_offers(actor, listed.values())
    for means, offer in listed.values():
        energy = energy_it_converts_to(actor, facts_of(means.spell, fight)) if means.is_spell else ""
        if energy and not actor.has(f"always-converts:{means.spell}"):
            yield structs.replace(
                offer, label=f"{offer.label} ({energy})", command=f"{offer.command} choosing {energy}"
            )
    for spell, words in bonded_spells(actor):
        needs = _spell_needs(fight, spell)
        yield Offer("Spells: Bonded", spell, _aimed(words, needs), needs)
    for spell in tradable_spells(actor):
        needs = _spell_needs(fight, spell)
        yield Offer("Spells: Traded", spell, _aimed(f"cast {quoted(spell)}", needs), needs)
    if actor.profile.on_paper:
        yield Offer("Powers", "Cast a spell", "cast", "form")


def _items(fight: Fight, actor: Creature) -> Iterator[Offer]:
    if actor.has("melded"):
        return
    for item, label in zip(actor.gear, labels_of(actor.gear), strict=True):
        kind, name = "" if item.place == "destroyed" else kind_of(item), quoted(label)
        if kind == "potion":
            yield Offer("Items", label, f"drink {name}", detail=f"×{item.count}", spent=item.lost)
        elif kind == "staff":
            yield Offer("Items", label, f"activate {name}", "form", f"{charges_left(item)} charges")
            if item.spent:
                yield Offer("Items", f"Recharge {label}", f"recharge {name}", detail="once a day")
        elif kind:
            needs, verb = _spell_needs(fight, spell_in(item)), "read" if kind == "scroll" else "activate"
            left = f"×{item.count}" if kind == "scroll" else f"{charges_left(item)} charges"
            yield Offer("Items", label, _aimed(f"{verb} {name}", needs), needs, left, item.lost)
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
    for verb in ("draw", "sheathe", "drop", "retrieve") if actor.gear else ():
        yield Offer("Items", f"{verb.capitalize()}…", verb, "form")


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
        yield Offer("Move", "Fly…", "move", "form")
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
            "form" if in_full else "target",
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
        yield Offer("Other", "Ready…", "ready", "form")
    if fight.running and any(weapon.has("brace") for weapon in actor.arsenal.weapons[:1]):
        yield Offer("Other", "Brace", "brace")
    everyone = fight.creatures.values()
    if any(each.has("dying") or each.has("bleed") for each in everyone):
        yield Offer("Other", "First aid", "stabilize {}", "target")
    if any(each.has("helpless") and each.opposes(actor) for each in everyone):
        yield Offer("Other", "Coup de grace", "coup-de-grace {}", "target")
    if any(not sees(fight, actor, foe) for foe in fight.foes_of(actor)):
        yield Offer("Other", "Grope", "grope {}", "square" if actor.at else "target", "for the unseen")
    for ailment in ("wounds", "poison", "disease"):
        patients = (each.wounds if ailment == "wounds" else each.effects_of(ailment) for each in everyone)
        if any(patients) and not (ailment == "wounds" and fight.running):
            yield Offer("Other", f"Treat {ailment}", f"treat {{}} {ailment}", "target")
    if actor.sheet.rating("sr"):
        yield Offer("Other", "Lower resistance", "lower-resistance", detail=f"SR {actor.sheet.rating('sr')}")
    yield Offer("Other", "Feint", "feint {}", "target")
    yield Offer("Other", "Demoralize", "demoralize {}", "target")
    for label, verb in {"Aid…": "aid", "Check…": "check", "Save…": "save", "Another action…": "do"}.items():
        yield Offer("Other", label, verb, "form")
