"""Casting a spell, from choosing it to letting it go. (Core, Combat: Cast a Spell; Magic: Casting Spells)"""

from typing import Annotated, Literal

from msgspec import Struct, structs

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import Amount, Context, Slot, Word, number_from
from roundkeeper.systems.pathfinder.combat.actions import acting, budget, marked, require_feat, spend_use
from roundkeeper.systems.pathfinder.combat.afflictions import rounds_of
from roundkeeper.systems.pathfinder.combat.attacks import check_attack_reach, deliver
from roundkeeper.systems.pathfinder.combat.moments import Casting, Order, TurnBegan, announce, listens
from roundkeeper.systems.pathfinder.combat.style import CIRCUMSTANCES, PLAIN, Style
from roundkeeper.systems.pathfinder.combat.vitals import alter, lay_on, lift, lift_on
from roundkeeper.systems.pathfinder.content.formulas import word_rounds
from roundkeeper.systems.pathfinder.content.spell_facts import SpellFacts
from roundkeeper.systems.pathfinder.content.spells import Automation, spell_named, spells
from roundkeeper.systems.pathfinder.content.steps import Action
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.creatures.defenses import SAVE_NAMES
from roundkeeper.systems.pathfinder.creatures.effects import Aim, Cause, Effect
from roundkeeper.systems.pathfinder.fight import Table
from roundkeeper.systems.pathfinder.grid.sight import sees
from roundkeeper.systems.pathfinder.magic.aiming import AIM, Aiming, check_square, check_targets, named_in
from roundkeeper.systems.pathfinder.magic.concentration import (
    Distraction,
    check_components,
    comes_out_right,
    components_of,
    withstands_foes,
    withstands_hindrances,
)
from roundkeeper.systems.pathfinder.magic.effects import area_of, automation_of, cause_of, facts_of, figure, take_effect
from roundkeeper.systems.pathfinder.magic.repertoire import (
    METAMAGIC,
    Means,
    repertoire,
    tradable_spells,
    trades_for,
    usual_level,
    ways_to_cast,
)
from roundkeeper.systems.pathfinder.magic.summoning import summoned_by
from roundkeeper.systems.pathfinder.setup import Reference
from roundkeeper.systems.pathfinder.slots import One

command = Commands("Magic")
Metamagic = Literal["empowered", "enlarged", "extended", "maximized", "quickened", "silent", "stilled", "widened"]
_ACTIONS: dict[str, Action] = {
    "standard": "standard",
    "swift": "swift",
    "immediate": "immediate",
    "full-round": "full-round",
}


def _own_spells(context: Context) -> list[str]:
    actor: Creature | None = context.given.get("actor")
    own = [*(means.spell for means in repertoire(actor)), *tradable_spells(actor)] if actor else []
    return list(dict.fromkeys(own or [*spells(), *context.state.defined]))


def _read_spell(text: str, context: Context) -> str | None:
    name = spell_named(text.lower().replace("’", "'"))
    return name if name in spells() or name in context.state.defined or name in _own_spells(context) else None


SpellName = Annotated[str, Slot("a spell", _read_spell, _own_spells, 7)]


class Manner(Struct, frozen=True, kw_only=True):
    choice: Word = ""
    summon: Reference = ""
    distraction: Distraction | None = None


MANNER = f"[choosing <choice>] [summon <summon>] [in <distraction>] {CIRCUMSTANCES} {AIM}"


def range_of(facts: SpellFacts, cause: Cause) -> int | None:
    level = cause.caster_level
    bands = {"close": 25 + 5 * (level // 2), "medium": 100 + 10 * level, "long": 400 + 40 * level}
    if facts.range in bands:
        return bands[facts.range] * (1 + ("enlarged" in cause.metamagic))
    return None if facts.range in ("personal", "touch", "unlimited", "special") else figure(facts.range, cause)


def _check_aim(table: Table, caster: Creature, cause: Cause, aim: Aim, style: Style) -> None:
    fight, facts = table.state, facts_of(cause.name)
    automation, area = automation_of(fight, cause.name) or Automation(), area_of(fight, cause.name)
    targets, feet = named_in(fight, aim), range_of(facts, cause)
    if automation.summons:
        summoned_by(table, cause.name, aim.summon)
    if aim.square:
        check_square(table, caster, area, aim.square, feet)
    if (
        facts.range == "personal"
        and not area
        and any(each is not caster for each in targets)
        and not automation.teleports
    ):
        table.breach(f"{cause.name.capitalize()} affects only its caster.", "range")
    if area:
        if not (area.on_caster or aim.square or targets or facts.lasts != "instant"):
            raise Refused("Say where it goes, as X,Y, or name those who are in the area.", "area")
        if not (area.on_caster or aim.square or targets) and caster.at and automation.zone:
            raise Refused("Say where it goes, as X,Y.", "area")
        return
    most = automation.darts or automation.rays or automation.targets or facts.targets
    needs_target = most and facts.range != "touch" and not cause.harmless and not automation.teleports
    if needs_target and not targets and (automation.does or cause.save):
        raise Refused(f"Name the target of {cause.name}.", "targets")
    check_targets(table, caster, targets, feet, figure(most, cause) if most else None, facts.spread)
    for target in targets:
        if facts.range == "touch" and target is not caster and (marked(caster, "step") or caster.budget.move):
            check_attack_reach(table, caster, target, style)
        elif (
            facts.range != "touch" and not automation.rays and target is not caster and not sees(fight, caster, target)
        ):
            table.breach(f"{caster.name} cannot see {target.name}, and so cannot aim a spell at it.", "targets")


def choice_for(table: Table, caster: Creature, spell: str, choice: str) -> str:
    choices = (automation_of(table.state, spell) or Automation()).choices
    if choice and choices and choice.lower() not in choices:
        raise Refused(f"The choices of {spell} are: {', '.join(choices)}.")
    return choice.lower() or (table.ask(caster, "choice", f"Which {spell}?", choices) if choices else "")


def _time_of(table: Table, caster: Creature, means: Means) -> tuple[Action, int]:
    """The action to spend now, and the rounds until it takes effect. Spontaneous metamagic takes longer."""
    time = facts_of(means.spell).time
    rounds = 0 if time in _ACTIONS else rounds_of(table, caster, time, "casting")
    if "quickened" in means.metamagic and rounds <= 1:
        return "swift", 0
    slower = bool(means.metamagic) and (means.kind == "known" or (means.kind == "prepared" and means.note in spells()))
    if rounds:
        return "full-round", rounds + slower
    action = _ACTIONS[time]
    if means.kind not in ("prepared", "known", "spell-like") and action in ("swift", "immediate"):
        return "standard", 0
    return "full-round" if slower and action == "standard" else action, 0


def cast_by(table: Table, caster: Creature, means: Means, aiming: Aiming, manner: Manner, style: Style) -> None:
    """The caller has counted the use. Whatever spoils the casting from here on, the spell is gone."""
    fight, facts = table.state, facts_of(means.spell)
    cause, aim = (
        cause_of(fight, caster, means, choice_for(table, caster, means.spell, manner.choice)),
        aiming.aim(manner.summon),
    )
    components = components_of(means, spells().get(means.spell))
    check_components(table, caster, components)
    _check_aim(table, caster, cause, aim, style)
    action, rounds = _time_of(table, caster, means)
    with acting(table, caster, action, divisible=True):
        save = f", {SAVE_NAMES[cause.save]} DC {cause.dc}" if cause.save and not cause.harmless else ""
        table.say(
            "{} casts {} (caster level {}{}).",
            caster,
            " ".join((*means.metamagic, means.spell)),
            cause.caster_level,
            save,
            topic=means.spell,
        )
        lift(table, caster, caster.effects_of("charge") + caster.effects_of("concentrating"))
        hurt_before, moment = caster.hurt, Casting(caster, means.spell, means.level, cause.caster_level, means.is_spell)
        announce(table, moment)
        needs_focus = means.is_spell or means.kind == "spell-like"
        provokes = needs_focus and action not in ("swift", "immediate")
        works = not moment.countered and caster.can_act
        if works and needs_focus:
            works = withstands_foes(table, caster, means, hurt_before, defensively=style.defensively, provokes=provokes)
            works = works and withstands_hindrances(table, caster, means, manner.distraction)
        works = works and comes_out_right(table, caster, means, components)
        table.result |= {"success": works, "dc": cause.dc, "caster_level": cause.caster_level}
        if not works:
            table.say("{} loses {}.", caster, means.spell, tone="bad", topic="concentration")
        elif rounds and fight.running:
            table.say("The casting takes {}.", word_rounds(rounds), topic="casting time")
            lay_on(
                table,
                caster,
                Effect(name=f"casting {means.spell}", kind="casting", cause=cause, aim=aim, amount=rounds),
            )
        else:
            if rounds:
                table.remind(
                    "The casting takes {}; the clock has not been moved.", word_rounds(rounds), topic="casting time"
                )
            _let_go(table, caster, cause, aim, style)
            if means.note and means.note not in spells():
                table.remind("Its block adds: {}.", means.note)
            if (
                facts.on_save in ("special", "disbelief")
                and facts.save
                and not cause.save
                and automation_of(fight, means.spell) is None
            ):
                table.remind("Its save is {} DC {}, when the spell calls for one.", SAVE_NAMES[facts.save], cause.dc)


def _let_go(table: Table, caster: Creature, cause: Cause, aim: Aim, style: Style) -> None:
    hostile = not cause.harmless and (aim.square is not None or any(map(caster.opposes, named_in(table.state, aim))))
    is_aimed_attack = (automation_of(table.state, cause.name) or Automation()).rays or facts_of(
        cause.name
    ).range == "touch"
    if hostile and not is_aimed_attack and (cause.save or cause.resistible):
        lift_on(table, caster, "attacking")
    take_effect(table, caster, cause, aim, structs.replace(style, defensively=False))


@listens(TurnBegan, Order.READIED)
def go_on_casting(table: Table, moment: TurnBegan) -> None:
    caster = moment.actor
    for effect in caster.effects_of("casting"):
        if effect.amount > 1:
            alter(table, caster, effect, amount=effect.amount - 1)
            budget(table, caster, standard=True, move=True)
            table.say("{} goes on {}, for {} more.", caster, effect.name, word_rounds(effect.amount - 1))
        elif effect.cause and effect.aim:
            lift(table, caster, [effect])
            table.say("{} completes {}.", caster, effect.cause.name)
            with table.overruled():  # it was legal when it began, and the turn must pass
                _let_go(table, caster, effect.cause, effect.aim, PLAIN)


def _means_for(table: Table, caster: Creature, spell: str, metamagic: tuple[str, ...], heightened: int) -> Means:
    ways = ways_to_cast(caster, spell, metamagic, heightened)
    if not ways and (trades := trades_for(caster, spell, metamagic)):
        names = list(dict.fromkeys(means.note for means in trades))
        given_up = table.ask(caster, "spell to give up", f"Which spell does {caster.name} give up for {spell}?", names)
        table.say("{} gives up {}.", caster, given_up, topic="spontaneous casting")
        ways = [means for means in trades if means.note == given_up]
    if ways:
        means = ways[0]
        for feat in [METAMAGIC[word][1] for word in metamagic] + ["heighten spell"] * bool(heightened):
            if means.kind == "known" or means.note in spells():
                require_feat(table, caster, feat)
        if means.uses is not None:
            spend_use(table, caster, means.key, means.uses, spell)
        return means
    listed = next((means for means in repertoire(caster) if means.spell == spell), None)
    if not caster.profile.on_paper:
        what = " ".join((*metamagic, spell))
        table.breach(
            f"{caster.name} has no {what} left today."
            if listed
            else f"{caster.name} has not prepared {what} and does not know it.",
            "spell slots",
        )
    base = listed or next(
        iter(repertoire(caster)),
        Means(spell=spell, kind="known", caster_class="cleric", caster_level=caster.profile.level),
    )
    return structs.replace(
        base,
        spell=spell,
        level=usual_level(spells().get(spell), base.caster_class),
        dc=listed and listed.dc,
        metamagic=metamagic,
        note="",
    )


@command(
    "<actor> cast <spell> [defensively] [<metamagic>...] [heightened <heightened>] [cl <level>] [dc <dc>] " + MANNER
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
) -> None:
    """Cast a spell or use a spell-like ability, at targets or at a square. `cl` and `dc` serve a character on paper."""
    means = _means_for(table, actor, spell, tuple(dict.fromkeys(metamagic)), heightened)
    if (
        means.is_spell
        and means.ability
        and not actor.profile.on_paper
        and (actor.sheet.score(means.ability) or 0)
        < min(10 + means.level, actor.sheet.as_printed.score(means.ability) or 0)
    ):
        table.breach(f"A spell of level {means.level} needs a casting score of {10 + means.level}.", "casting")
    means = structs.replace(means, caster_level=level or means.caster_level, dc=means.dc if dc is None else dc)
    cast_by(table, actor, means, aiming, manner, style)


@command(f"<actor> touch <targets>... {CIRCUMSTANCES}")
def touch_with_charge(table: Table, actor: One, targets: tuple[One, ...], style: Style) -> None:
    """Deliver a held touch spell: free on the turn of its casting, otherwise a standard action."""
    charges = actor.effects_of("charge")
    if not charges or charges[0].cause is None:
        raise Refused(f"{actor.name} holds no touch spell.", "touch spells")
    most = facts_of(charges[0].name).targets
    check_targets(table, actor, list(targets), None, min(6, figure(most, charges[0].cause)) if most else 1)
    free = charges[0].began == table.state.turns and not marked(actor, "touched")
    deliver(table, actor, targets, charges[0], style, free=free)
