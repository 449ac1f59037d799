"""The class features that take an action of their own, and trampling, each with its worth."""

from collections.abc import Iterator
from functools import partial

from roundkeeper.engine.bots import BotTable
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.abilities import paladin, performance, wild_shape
from roundkeeper.systems.pathfinder.abilities.spellings import first_held, uses_of
from roundkeeper.systems.pathfinder.analysis.bots.aims import CAUGHT_WITHOUT_A_MAP, FOES_WEIGHED
from roundkeeper.systems.pathfinder.analysis.bots.fitness import fitness, fitness_under
from roundkeeper.systems.pathfinder.analysis.bots.routes import go_to, pace_of
from roundkeeper.systems.pathfinder.analysis.bots.spell_worth import LONGEST_FIGHT, Option, Scales, is_in_need, mean_of
from roundkeeper.systems.pathfinder.analysis.bots.summons import as_newcomer
from roundkeeper.systems.pathfinder.analysis.bots.trying import Bench, attempt
from roundkeeper.systems.pathfinder.content.shapes import forms
from roundkeeper.systems.pathfinder.content.tactics import tactics
from roundkeeper.systems.pathfinder.model.abilities import name_in
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN
from roundkeeper.systems.pathfinder.rules.costs import uses_left
from roundkeeper.systems.pathfinder.rules.effects.marks import marks_on
from roundkeeper.systems.pathfinder.rules.effects.targeting import natures
from roundkeeper.systems.pathfinder.rules.movement import rushes
from roundkeeper.systems.pathfinder.rules.movement.travel import plan
from roundkeeper.systems.pathfinder.rules.outcomes.deeds import deeds_on
from roundkeeper.systems.pathfinder.rules.space.space import box_of, within
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.holdings import Figures
from roundkeeper.systems.pathfinder.stats.per_profile import kept_with
from roundkeeper.systems.pathfinder.stats.stacking import NO_TAGS

SMITING_RANGE = 60


def _smite(scales: Scales) -> Iterator[Option]:
    """One at a time, on the foe that it is about to fight, and never on a far stronger foe's underling."""
    actor, foe = scales.actor, scales.foes[0]
    smite = paladin.smite_of(actor)
    if smite is None or smite.ability.use is None or uses_of(actor, smite) == 0:
        return
    figures, kinds = Figures(actor.sheet, smite), smite.ability.use.marks[0].only
    wicked = {each.id: each.hp for each in scales.foes if natures(each).issuperset(kinds)}
    if any(marks_on(actor, each, smite.name) for each in scales.foes):
        return
    if foe.id in wicked and 2 * foe.hp >= max(wicked.values()) and within(scales.fight, actor, foe, SMITING_RANGE):
        yield Option(
            figures["harm"] + figures["bonus"], partial(attempt, scales.table, paladin.declare_smite, actor, foe), True
        )


def _lay_hands_on(table: Bench, actor: Creature, friend: Creature) -> bool:
    return go_to(table, actor, friend) and attempt(table, paladin.lay_on_hands, actor, PLAIN, friend)


def _hands(scales: Scales) -> Iterator[Option]:
    actor, hands = scales.actor, first_held(scales.actor, name_in(tactics().healing_touch))
    if hands is None or uses_of(actor, hands) == 0:
        return
    points = mean_of(Figures(actor.sheet, hands).worded("{(count)d6}"))
    for friend in scales.friends:
        if friend.is_living and (is_in_need(friend) or (friend is actor and actor.wounds >= actor.hp)):
            yield Option(
                scales.healing(friend, points), partial(_lay_hands_on, scales.table, actor, friend), friend is actor
            )


def _courage(scales: Scales) -> Iterator[Option]:
    actor, holding = scales.actor, scales.actor.sheet.holding(tactics().rallying_song)
    if not (holding and (use := holding.ability.use) and (aura := holding.ability.aura)):
        return
    if not (rounds := uses_left(actor, holding, use.cost)) or performance.performance_of(actor):
        return
    figures = Figures(actor.sheet, holding)
    gift = figures.modifiers(aura.modifiers)
    worth = sum(
        scales.change(each, fitness_under(each, scales.threat, (), gift, ()), rounds)
        for each in scales.fighters
        if not each.has("immune:mind-affecting")
    )
    is_quick = figures.action(use.cost) != "standard"
    yield Option(worth, partial(attempt, scales.table, performance.perform, actor, holding.name), is_quick)


def _in_each_form(profile: Profile) -> Iterator[tuple[str, Creature]]:
    """The rule itself says what each form would make of it."""
    for name, form in forms().items():
        druid = as_newcomer(profile)
        table = BotTable(Fight(creatures={druid.id: druid}), "")
        if (form.speed or 0) >= 30 and attempt(table, wild_shape.wild_shape, druid, name):
            yield name, druid


def _best_form(profile: Profile) -> tuple[str, Creature] | None:
    return max(_in_each_form(profile), key=lambda each: fitness(each[1], NO_TAGS).damage, default=None)


def _shape(scales: Scales) -> Iterator[Option]:
    actor = scales.actor
    if uses_of(actor, first_held(actor, wild_shape.TOPIC)) == 0 or actor.sheet.form:
        return
    if best := kept_with(actor.profile, "bot form", lambda: _best_form(actor.profile)):
        name, beast = best
        after = fitness(beast, scales.threat)
        worth = scales.change(actor, after, LONGEST_FIGHT)
        yield Option(worth, partial(attempt, scales.table, wild_shape.wild_shape, actor, name))


def _lanes(scales: Scales) -> Iterator[tuple[Square, list[Creature]]]:
    """Straight through a foe to somewhere beyond it, each with those underfoot."""
    fight, actor = scales.fight, scales.actor
    here, feet = box_of(fight, actor), 2 * pace_of(fight, actor)
    for foe in scales.foes[:FOES_WEIGHED]:
        if not (here and foe.at and within(fight, actor, foe, feet)):
            continue
        across, down = (
            far - min(max(far, near), near + here.side - 1) for far, near in zip(foe.at, here, strict=False)
        )
        gap = max(abs(across), abs(down), 1)
        for beyond in range(gap + here.side, gap + here.side + 3):
            end = (here.x + round(across * beyond / gap), here.y + round(down * beyond / gap))
            try:
                strides = plan(fight, actor, (end,))
            except Refused:
                break
            if strides and strides[-1].feet <= feet and not strides[-1].through:
                yield end, list({each.id: each for stride in strides for each in stride.through}.values())


def _trample(scales: Scales) -> Iterator[Option]:
    table, actor = scales.table, scales.actor
    for power, cause in list(deeds_on(actor, "trample"))[:1]:
        worth = partial(scales.worth, cause, power.does)
        if actor.at:
            for end, underfoot in _lanes(scales):
                victims = filter(actor.opposes, underfoot)
                yield Option(sum(map(worth, victims)), partial(attempt, table, rushes.trample, actor, (end,)))
        else:
            smaller = tuple(foe for foe in scales.foes if foe.sheet.size < actor.sheet.size)[:CAUGHT_WITHOUT_A_MAP]
            yield Option(sum(map(worth, smaller)), partial(attempt, table, rushes.trample, actor, (), smaller))


def has_talents(actor: Creature) -> bool:
    own = first_held(actor, *paladin.SMITES, name_in(tactics().healing_touch), wild_shape.TOPIC)
    return bool(own or "trample" in actor.sheet.triggers or actor.sheet.holding(performance.PERFORMANCE))


def talent_options(scales: Scales) -> list[Option]:
    return [*_smite(scales), *_hands(scales), *_courage(scales), *_shape(scales), *_trample(scales)]
