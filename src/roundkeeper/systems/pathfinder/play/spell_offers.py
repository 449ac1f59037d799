"""A button for each spell that a creature can cast, and for the spells in its potions, scrolls, wands and staves."""

from collections.abc import Iterator
from typing import cast

from msgspec import structs

from roundkeeper.engine.language import quoted
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.abilities.casting_powers import bonded_spells
from roundkeeper.systems.pathfinder.content.spells import METAMAGIC, staves
from roundkeeper.systems.pathfinder.model.offer import Needs, Offer
from roundkeeper.systems.pathfinder.model.steps import Action
from roundkeeper.systems.pathfinder.play.gear_coverage import spell_status
from roundkeeper.systems.pathfinder.play.item_offers import rod_offers
from roundkeeper.systems.pathfinder.rules.magic.caster_bonuses import energy_it_converts_to
from roundkeeper.systems.pathfinder.rules.magic.effects import area_of, automation_of, facts_of
from roundkeeper.systems.pathfinder.rules.magic.items import charges_left, kind_of, spell_in
from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means, repertoire, tradable_spells, uses_left
from roundkeeper.systems.pathfinder.rules.world.wand_healing import curing_wands
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.defenses import SAVE_NAMES
from roundkeeper.systems.pathfinder.stats.gear import labels_of

_RANGES = ("personal", "touch", "close", "medium", "long")


def _needs(fight: Fight, spell: str) -> Needs:
    facts, automation = facts_of(spell, fight), automation_of(fight, spell)
    if automation and automation.summons:
        return "steps"
    if automation and automation.teleports:
        return "area"
    if area := area_of(fight, spell):
        return "area" if not area.on_caster else "target" if facts.range == "touch" else ""
    most = (automation and (automation.darts or automation.rays or automation.targets)) or facts.targets
    return "" if facts.school and not most else "target" if str(most) == "1" else "targets"


def about_spell(fight: Fight, spell: str) -> str:
    facts = facts_of(spell, fight)
    header = (
        facts.school,
        f"{facts.time} action" if facts.time.isalpha() or facts.time == "full-round" else facts.time,
        f"{facts.range} range" if facts.range in _RANGES else "",
        f"{SAVE_NAMES[facts.save]} {facts.on_save or ''}".strip() if facts.save and not facts.harmless else "",
    )
    return f"{facts.summary} ({', '.join(filter(None, header))})" if facts.school else ""


def _action(fight: Fight, spell: str, metamagic: tuple[str, ...] = ()) -> Action:
    time = "swift" if "quickened" in metamagic else facts_of(spell, fight).time
    return cast(Action, time if time in ("standard", "move", "swift", "immediate") else "full-round")


def _offer(fight: Fight, group: str, label: str, spell: str, command: str, detail: str = "") -> Offer:
    needs = _needs(fight, spell)
    aimed = f"{command} {{}}" if needs in ("target", "targets", "area") else command
    return Offer(group, label, aimed, needs, detail, action=_action(fight, spell), about=about_spell(fight, spell))


def _is_heightened(fight: Fight, means: Means) -> bool:
    """As its block prints it, or as it was prepared at the table."""
    if means.kind != "prepared":
        return False
    own = facts_of(means.spell, fight).levels.get(means.caster_class, means.level)
    was_raised = means.key.startswith(f"spells {means.caster_class} ") and not means.domain and means.level > own
    return was_raised or "heightened" in means.metamagic


def _casting(fight: Fight, actor: Creature, means: Means) -> Offer:
    left = uses_left(actor, means)
    group = "Spells: Spell-like" if means.kind == "spell-like" else f"Spells: Level {means.slot}"
    manual = spell_status(means.spell, fight.own_magic) == "reminder" and means.spell not in fight.defined
    detail = ", ".join(filter(None, ("" if left is None else f"×{left}", "by hand" if manual else "")))
    words, raised = [word for word in means.metamagic if word != "heightened"], _is_heightened(fight, means)
    command = " ".join(("cast", quoted(means.spell), *words, *[f"heightened {means.level}"] * raised))
    offer = _offer(
        fight, group, " ".join((*["heightened"] * raised, *words, means.spell)), means.spell, command, detail
    )
    feats = tuple(word for word in METAMAGIC if means.is_spontaneous and actor.has(f"metamagic:{word}"))
    action = (
        None if "quickened" in feats and offer.action != "standard" else _action(fight, means.spell, means.metamagic)
    )
    return structs.replace(offer, spent=left == 0, action=action, switches=feats)


def spell_offers(fight: Fight, actor: Creature) -> Iterator[Offer]:
    listed: dict[tuple[str, str], tuple[Means, Offer]] = {}
    for means in repertoire(actor):
        offer = _casting(fight, actor, means)
        if (key := (offer.group, offer.label)) not in listed or listed[key][1].spent:
            listed[key] = means, offer
    yield from (offer for _, offer in listed.values())
    yield from rod_offers(actor, listed.values())
    for means, offer in listed.values():
        energy = energy_it_converts_to(actor, facts_of(means.spell, fight)) if means.is_spell else ""
        if energy and not actor.has(f"always-converts:{means.spell}"):
            yield structs.replace(
                offer, label=f"{offer.label} ({energy})", command=f"{offer.command} choosing {energy}"
            )
    for spell, words in bonded_spells(actor):
        yield _offer(fight, "Bonded", spell, spell, words)
    for spell in tradable_spells(actor):
        yield _offer(fight, "Traded", spell, spell, f"cast {quoted(spell)}")
    if actor.profile.on_paper:
        yield Offer("Powers", "Cast a spell", "cast", "steps", action="standard")


def stored_spell_offers(fight: Fight, actor: Creature) -> Iterator[Offer]:
    labelled = [(item, label) for item, label in zip(actor.gear, labels_of(actor.gear), strict=True) if kind_of(item)]
    for item, label in labelled:
        kind, name, spell = "" if item.place == "destroyed" else kind_of(item), quoted(label), spell_in(item)
        left = f"×{item.count}" if kind in ("potion", "scroll") else kind and counted(charges_left(item), "charge")
        if kind == "potion":
            yield Offer("Items", label, f"drink {name}", "", left, item.lost, "standard", about_spell(fight, spell))
        elif kind == "staff":
            about = f"It holds {', '.join(staves()[item.name].spells)}." if item.name in staves() else ""
            yield Offer("Items", label, f"activate {name}", "steps", left, item.lost, "standard", about)
            if item.spent:
                yield Offer("Items", f"Recharge {label}", f"recharge {name}", detail="once a day")
        elif kind:
            offer = _offer(fight, "Items", label, spell, f"{'read' if kind == 'scroll' else 'activate'} {name}", left)
            is_empty = item.lost or (kind == "wand" and charges_left(item) <= 0)
            yield structs.replace(
                offer, spent=is_empty, action=offer.action if offer.action == "full-round" else "standard"
            )
    if any(kind_of(item) == "potion" and not item.lost for item, _ in labelled):
        yield Offer("Items", "Give a potion…", "feed", "steps", action="full-round")


def ending_offers(fight: Fight, actor: Creature) -> Iterator[Offer]:
    """What depends on the rest of the table."""
    causes = [effect.cause for each in fight.creatures.values() for effect in each.effects]
    causes += [zone.cause for zone in fight.zones]
    for spell in dict.fromkeys(
        each.name for each in causes if each and (each.source, each.kind) == (actor.id, "spell")
    ):
        if facts_of(spell, fight).dismissible:
            yield Offer("Spells: At work", f"Dismiss {spell}", f"dismiss {quoted(spell)}", action="standard")
    for name in () if fight.running else curing_wands(actor)[:1]:
        yield Offer("Items", "Heal everybody", f"activate {quoted(name)} until healed", detail=name)
