"""Casting a spell, from choosing it to letting it go. (Core, Combat: Cast a Spell; Magic: Casting Spells)"""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Struct, structs

from roundkeeper.engine.audience import ITS_PARTY, Audience
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import Seated, phrase
from roundkeeper.engine.slots import Amount, Context, Slot, Word, number_from
from roundkeeper.systems.pathfinder.content.spell_lists import usual_lists
from roundkeeper.systems.pathfinder.content.spells import Automation, spell_named, spells_with, usual_level
from roundkeeper.systems.pathfinder.model.abilities import Cost
from roundkeeper.systems.pathfinder.model.effects import Aim, Cause, Effect
from roundkeeper.systems.pathfinder.model.formulas import word_rounds
from roundkeeper.systems.pathfinder.model.steps import Action
from roundkeeper.systems.pathfinder.rules.actions import acting, budget, marked, require_feat, spend_use
from roundkeeper.systems.pathfinder.rules.asking import need
from roundkeeper.systems.pathfinder.rules.attack.attacks import deliver
from roundkeeper.systems.pathfinder.rules.attack.style import CIRCUMSTANCES, PLAIN, Style
from roundkeeper.systems.pathfinder.rules.costs import pay
from roundkeeper.systems.pathfinder.rules.effects.rolls import rounds_of
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lay_on, lift, lift_on
from roundkeeper.systems.pathfinder.rules.magic.aiming import AIM, Aiming, check_targets, figure
from roundkeeper.systems.pathfinder.rules.magic.concentration import (
    Distraction,
    check_components,
    comes_out_right,
    components_of,
    withstands_foes,
    withstands_hindrances,
)
from roundkeeper.systems.pathfinder.rules.magic.constants import keep_up
from roundkeeper.systems.pathfinder.rules.magic.effects import automation_of, cause_of, facts_of, take_effect
from roundkeeper.systems.pathfinder.rules.magic.repertoire import (
    Means,
    caster_level,
    levels_added,
    repertoire,
    tradable_spells,
    trades_for,
    ways_to_cast,
)
from roundkeeper.systems.pathfinder.rules.magic.rods import RodName, through_rod
from roundkeeper.systems.pathfinder.rules.magic.summoned import check_summoned_caster
from roundkeeper.systems.pathfinder.rules.magic.targets import check_aim, check_touches, is_an_attack, reached_by
from roundkeeper.systems.pathfinder.rules.moments import Casting, Order, Rearranged, TurnBegan, announce, listens, occur
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.rules.turns.upkeep import expire
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.state.hearing import if_done_by_party
from roundkeeper.systems.pathfinder.stats.antimagic import SUPPRESSED
from roundkeeper.systems.pathfinder.stats.defenses import SAVE_NAMES

command = Commands("Magic")
Metamagic = Literal["empowered", "enlarged", "extended", "maximized", "quickened", "silent", "stilled", "widened"]
_ACTIONS: dict[str, Action] = {
    "standard": "standard",
    "move": "move",
    "swift": "swift",
    "immediate": "immediate",
    "full-round": "full-round",
}


def _own_spells(context: Context) -> list[str]:
    actor: Creature | None = context.given.get("actor")
    own = [*(means.spell for means in repertoire(actor)), *tradable_spells(actor)] if actor else []
    return list(dict.fromkeys(own or [*spells_with(context.state.own_magic), *context.state.defined]))


def _read_spell(text: str, context: Context) -> str | None:
    name = spell_named(text.lower().replace("’", "'"))
    return (
        name
        if name in spells_with(context.state.own_magic) or name in context.state.defined or name in _own_spells(context)
        else None
    )


SpellName = Annotated[str, Slot("a spell", _read_spell, _own_spells, 7)]


class Manner(Struct, frozen=True, kw_only=True):
    choice: Word = ""
    distraction: Distraction | None = None


MANNER = f"[choosing <choice>] [in <distraction>] {CIRCUMSTANCES} {AIM}"


def choice_for(table: Table, caster: Seated, spell: str, choice: str) -> str:
    choices = (automation_of(table.state, spell) or Automation()).choices
    if choice and choices and choice.lower() not in choices:
        raise Refused(f"The choices of {spell} are: {', '.join(choices)}.")
    return choice.lower() or (table.ask(caster, "choice", phrase("Which {}?", spell), choices) if choices else "")


def _time_of(table: Table, caster: Creature, means: Means) -> tuple[Action, int]:
    """The action to spend now, and the rounds until it takes effect. Spontaneous metamagic takes longer."""
    time = facts_of(means.spell, table.state).time
    rounds = 0 if time in _ACTIONS else rounds_of(table, caster, time, "casting")
    if "quickened" in means.metamagic and rounds <= 1:
        return "swift", 0
    slower = bool(means.metamagic) and means.is_spontaneous and not caster.has("quick-metamagic")
    if rounds:
        return "full-round", rounds + 1 if slower else rounds
    action = _ACTIONS[time]
    if means.is_item and action in ("swift", "immediate"):
        return "standard", 0
    return "full-round" if slower and action == "standard" else action, 0


def _eased(table: Table, caster: Creature, means: Means, aim: Aim, takes: Action | None) -> tuple[Means, Action | None]:
    """By what an ability has readied for its next spell. The action is settled first, so that it grows no longer."""
    easing = [each for each in caster.effects if any(grant.startswith("next-spell-") for grant in each.grants)]
    if not (easing and means.is_spell) or (usual := _time_of(table, caster, means))[1]:
        return means, takes
    takes = takes or usual[0]
    if caster.has("next-spell-unseen"):
        means = structs.replace(means, metamagic=tuple(dict.fromkeys((*means.metamagic, "silent", "stilled"))))
    if caster.has("next-spell-free"):
        takes = "free"
    elif caster.has("next-spell-swift") and not caster.budget.swift:
        reached = reached_by(table, caster, cause_of(table.state, caster, means, ""), aim)
        drawing = (effect for each in reached for effect in each.effects if "draws-a-swift-spell" in effect.grants)
        if any(effect.cause and effect.cause.source == caster.id for effect in drawing):
            takes = "swift"
        else:  # it is kept for a spell that does
            easing = [each for each in easing if "next-spell-swift" not in each.grants]
    for effect in easing:
        alter(table, caster, effect, grants=())
    return means, takes


def cast_by(
    table: Table,
    caster: Creature,
    means: Means,
    aiming: Aiming,
    manner: Manner,
    style: Style,
    takes: Action | None = None,
    carrier: Callable[[Cause], None] | None = None,
) -> None:
    """The caller has counted the use, and may say what action it `takes`. From here on, a spoiled spell is gone.

    A `carrier`, such as an arrow or a rune, is handed the finished spell, and aims it by itself.
    """
    fight = table.state
    means, takes = _eased(table, caster, means, aiming.aim(), takes)
    cause = cause_of(fight, caster, means, choice_for(table, caster, means.spell, manner.choice))
    aim = aiming.aim()
    if caster.has(SUPPRESSED):
        table.breach(f"No magic works where {caster.name} is.", "antimagic field")
    if caster.has("summoned"):
        check_summoned_caster(table, caster, means.spell)
    check_components(table, caster, components_of(means, spells_with(table.state.own_magic).get(means.spell)))
    if carrier is None:
        check_aim(table, caster, cause, aim, style)
    action, rounds = (takes, 0) if takes else _time_of(table, caster, means)
    if carrier and rounds and fight.running:
        table.breach(f"{means.spell.capitalize()} takes too long to be cast so in an encounter.", "casting time")
    with acting(table, caster, action, divisible=True):
        name = " ".join((*means.metamagic, means.spell))
        save = f", {SAVE_NAMES[cause.save]} DC {cause.dc}" if cause.save and not cause.harmless else ""
        table.say(
            "{} casts {} (caster level {}{}).",
            caster,
            name,
            cause.caster_level,
            save,
            topic=means.spell,
            heard=Audience("{0} casts {1}.", "{0} casts a spell."),
        )
        drop_other_spells(table, caster)
        if means.metamagic and (quick := caster.granting("quick-metamagic")):
            lift(table, caster, [quick])
        works = gets_through(table, caster, means, action, manner, style)
        table.result |= {"success": works, "dc": cause.dc, "caster_level": cause.caster_level}
        if not works:
            table.say("{} loses {}.", caster, means.spell, tone="bad", topic="concentration", heard=ITS_PARTY)
            return
        if rounds:
            unmoved = "" if fight.running else "; the clock has not been moved"
            table.say(
                "The casting takes {}{}.",
                word_rounds(rounds),
                unmoved,
                topic="casting time",
                heard=if_done_by_party(caster, "The casting takes {0}."),
            )
        if carrier:
            carrier(cause)
        elif rounds and fight.running:
            casting = Effect(name=f"casting {means.spell}", kind="casting", cause=cause, aim=aim, amount=rounds)
            lay_on(table, caster, casting)
        else:
            _let_go(table, caster, cause, aim, style)
        if means.kind in ("prepared", "known"):
            is_personal = facts_of(means.spell, fight).range == "personal"
            occur(table, "cast", caster, None, frozenset({"personal"} if is_personal else ()), n=means.level)
        if means.note:
            table.remind("Its block adds: {}.", means.note)


def drop_other_spells(table: Table, caster: Creature) -> None:
    """Casting lets a held charge go, and breaks off concentration."""
    for carrier in (each for each in table.state.creatures.values() if each is not caster):
        if lent := [each for each in carrier.effects_of("charge") if each.cause and each.cause.source == caster.id]:
            table.say("{}: {} ends.", carrier, lent[0].name)
            lift(table, carrier, lent)
    if dropped := caster.effects_of("charge") + caster.effects_of("concentrating"):
        for effect in dropped:
            table.say("{}: {} ends.", caster, effect.name)
        lift(table, caster, dropped)
        expire(table)


def gets_through(table: Table, caster: Creature, means: Means, action: Action, manner: Manner, style: Style) -> bool:
    """Past readied actions, attacks of opportunity, distractions and the chances of failure, in that order."""
    hurt_before = caster.hurt
    moment = Casting(caster, means.spell, means.level, caster_level(caster, means), means.is_spell)
    announce(table, moment)
    if moment.countered or not caster.can_act:
        return False
    if means.is_spell or means.kind == "spell-like":
        provokes = action not in ("swift", "immediate")
        if not withstands_foes(table, caster, means, hurt_before, defensively=style.defensively, provokes=provokes):
            return False
        if not withstands_hindrances(table, caster, means, manner.distraction):
            return False
    return comes_out_right(
        table, caster, means, components_of(means, spells_with(table.state.own_magic).get(means.spell))
    )


def _let_go(table: Table, caster: Creature, cause: Cause, aim: Aim, style: Style) -> None:
    facts, automation = facts_of(cause.name, table.state), automation_of(table.state, cause.name)
    if is_an_attack(table, caster, cause, aim):
        lift_on(table, caster, "attacking")
    take_effect(table, caster, cause, aim, structs.replace(style, defensively=False))
    announce(table, Rearranged(caster))
    if facts.save and not cause.save and automation is None:
        table.remind("Its save is {} DC {}, when the spell calls for one.", SAVE_NAMES[facts.save], cause.dc)


@listens(TurnBegan, Order.READIED)
def go_on_casting(table: Table, moment: TurnBegan) -> None:
    caster = moment.actor
    for effect in caster.effects_of("casting"):
        if effect.amount > 1:
            alter(table, caster, effect, amount=effect.amount - 1)
            budget(table, caster, standard=True, move=True)
            table.say(
                "{} goes on {}, for {} more.", caster, effect.name, word_rounds(effect.amount - 1), heard=ITS_PARTY
            )
        elif effect.cause and effect.aim:
            lift(table, caster, [effect])
            table.say("{} completes {}.", caster, effect.cause.name, heard=ITS_PARTY)
            with table.overruled():  # it was legal when it began, and the turn must pass
                _let_go(table, caster, effect.cause, effect.aim, PLAIN)


def _with_free_metamagic(
    table: Table, caster: Creature, spell: str, metamagic: tuple[str, ...], heightened: int
) -> Means | None:
    """The use that allowed it has paid for the first level that it adds."""
    mastery = caster.granting("free-metamagic") if metamagic else None
    holding = caster.sheet.holding(mastery.cause.key) if mastery and mastery.cause else None
    if not (mastery and holding):
        return None
    lift(table, caster, [mastery])
    means = _means_for(table, caster, spell, (), heightened)
    for word in metamagic:
        require_feat(table, caster, f"metamagic:{word}")
    if means.level + levels_added(metamagic) > max(each.slot for each in repertoire(caster) if each.is_spell):
        table.breach(f"That would raise {spell} above the highest level that {caster.name} casts.", holding.name)
    pay(table, caster, holding, Cost(points=levels_added(metamagic) - 1), [])
    return structs.replace(means, metamagic=(*means.metamagic, *metamagic))


def _means_for(table: Table, caster: Creature, spell: str, metamagic: tuple[str, ...], heightened: int) -> Means:
    """Choose how the spell is cast, and count the use."""
    if mastered := _with_free_metamagic(table, caster, spell, metamagic, heightened):
        return mastered
    ways = ways_to_cast(caster, spell, metamagic, heightened)
    if not ways and (trades := trades_for(caster, spell, metamagic, heightened)):
        names = list(dict.fromkeys(means.given_up for means in trades))
        given_up = table.ask(
            caster, "spell to give up", phrase("Which spell does {} give up for {}?", caster, spell), names
        )
        table.say("{} gives up {}.", caster, given_up, topic="spontaneous casting", heard=ITS_PARTY)
        ways = [means for means in trades if means.given_up == given_up]
    if not ways:
        return _unlisted_means(table, caster, spell, metamagic, heightened)
    means = ways[0]
    if means.is_spontaneous:
        for word in metamagic:
            require_feat(table, caster, f"metamagic:{word}")
        if heightened:
            require_feat(table, caster, "metamagic:heightened")
    if means.uses is not None:
        spend_use(table, caster, means.key, means.uses, spell)
    return means


def _unlisted_means(table: Table, caster: Creature, spell: str, metamagic: tuple[str, ...], heightened: int) -> Means:
    """A character on paper may cast anything. Any other needs the GM's word, and uses its own caster level."""
    listed = next((means for means in repertoire(caster) if means.spell == spell), None)
    what = " ".join((*metamagic, spell)) + f" heightened to level {heightened}" * bool(heightened)
    if not caster.profile.on_paper:
        lack = f"no {what} left today" if listed else f"not prepared {what} and does not know it"
        table.breach(f"{caster.name} has {lack}.", "spell slots")
    unschooled = Means(spell=spell, kind="known", caster_class=usual_lists().divine, caster_level=caster.profile.level)
    base = listed or next(iter(repertoire(caster)), unschooled)
    level = usual_level(spells_with(table.state.own_magic).get(spell), base.caster_class)
    raised = max(0, heightened - level)
    level, dc = level + raised, listed.dc + raised if listed and listed.dc else None
    return structs.replace(base, spell=spell, level=level, dc=dc, metamagic=metamagic, note="", constant=False)


def _is_saved_against(table: Table, caster: Creature, spell: str, aiming: Aiming) -> bool:
    cause = cause_of(table.state, caster, Means(spell=spell, kind="known", caster_level=1), "")
    return bool(cause.save) and (not cause.harmless or any(map(caster.opposes, aiming.creatures)))


def _check_casting_score(table: Table, caster: Creature, means: Means) -> None:
    """A block that prints too low a score is taken at its word; only a loss counts."""
    if means.is_spell and means.ability and not caster.profile.on_paper:
        needed = min(10 + means.level, caster.sheet.as_printed.score(means.ability) or 0)
        if (caster.sheet.score(means.ability) or 0) < needed:
            table.breach(f"A spell of level {means.level} needs a casting score of {10 + means.level}.", "casting")


@command(
    "<actor> cast <spell> [defensively] [<metamagic>...] [heightened <heightened>] [cl <level>] [dc <dc>] "
    f"[using <rod>] {MANNER}"
)
def cast(
    table: Table,
    actor: One,
    spell: SpellName,
    aiming: Aiming,
    manner: Manner,
    style: Style,
    metamagic: tuple[Metamagic, ...] = (),
    heightened: Annotated[int, number_from(1, 9)] = 0,
    level: Annotated[int, number_from(1, 40)] | None = None,
    dc: Amount | None = None,
    rod: RodName = "",
) -> None:
    """Cast a spell or use a spell-like ability, at targets or at a square. `cl` and `dc` serve a character on paper."""
    wants_dc = dc is None and actor.profile.on_paper and _is_saved_against(table, actor, spell, aiming)
    need(table, actor, *(["level"] if level is None else []), *(["casting_score"] if wants_dc else []))
    means = _means_for(table, actor, spell, tuple(dict.fromkeys(metamagic)), heightened)
    if means.kind == "prepared" and not means.is_arcane and actor.has("divine-spells-maximized"):
        means = structs.replace(means, metamagic=tuple(dict.fromkeys((*means.metamagic, "maximized"))))
    if rod:
        means = through_rod(table, actor, means, rod)
    if wants_dc:
        dc = 10 + means.level + actor.profile.casting_score // 2 - 5
    if means.constant and all(each is actor for each in aiming.creatures):
        with acting(table, actor, "swift"):
            table.say("{} renews its constant {}.", actor, spell, topic=spell)
            keep_up(table, actor, means)
        return
    if means.constant:
        table.breach(f"{actor.name} can use its constant {spell} only on itself.", "spell-like abilities")
    _check_casting_score(table, actor, means)
    means = structs.replace(means, caster_level=level or means.caster_level, dc=means.dc if dc is None else dc)
    cast_by(table, actor, means, aiming, manner, style)


@command(f"<actor> touch <targets>... {CIRCUMSTANCES}")
def touch_with_charge(table: Table, actor: One, targets: tuple[One, ...], style: Style) -> None:
    """Deliver a held touch spell: free on the turn of its casting, otherwise a standard action."""
    charges = actor.effects_of("charge")
    if not charges or charges[0].cause is None:
        raise Refused(f"{actor.name} holds no touch spell.", "touch spells")
    most = facts_of(charges[0].name, table.state).targets
    check_targets(table, actor, list(targets), None, min(6, figure(most, charges[0].cause)) if most else 1)
    check_touches(table, actor, targets)
    free = charges[0].began == table.state.turns and not marked(actor, "touched")
    deliver(table, actor, targets, charges[0], style, free=free)
