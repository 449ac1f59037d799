"""Choosing between a creature's weapons and whatever else it can do."""

from roundkeeper.systems.pathfinder.abilities.channeling import channel_of
from roundkeeper.systems.pathfinder.analysis.bots.class_actions import has_talents, talent_options
from roundkeeper.systems.pathfinder.analysis.bots.magic import magic_options
from roundkeeper.systems.pathfinder.analysis.bots.monster_powers import monster_powers
from roundkeeper.systems.pathfinder.analysis.bots.routes import Ground, pace_of, walk
from roundkeeper.systems.pathfinder.analysis.bots.spell_worth import Option, Scales, is_in_need
from roundkeeper.systems.pathfinder.analysis.bots.stock import castable, is_item_used
from roundkeeper.systems.pathfinder.analysis.bots.trying import Bench, is_out
from roundkeeper.systems.pathfinder.analysis.bots.uses import weighed_uses
from roundkeeper.systems.pathfinder.rules.actions import actions_left
from roundkeeper.systems.pathfinder.rules.magic.items import kind_of
from roundkeeper.systems.pathfinder.rules.magic.repertoire import repertoire
from roundkeeper.systems.pathfinder.rules.movement.travel import WALKING
from roundkeeper.systems.pathfinder.rules.space.space import box_of, within
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.stats.per_profile import kept_with

CASTING_DISTANCE = 25  # the shortest close range
LEAST_WORTH = 0.5  # of anything that is worth a use


def has_choices(table: Bench, actor: Creature) -> bool:
    """Most creatures have only weapons, and are spared all the weighing."""

    def is_gifted() -> bool:
        return bool(repertoire(actor) or channel_of(actor) or has_talents(actor) or monster_powers(actor))

    if kept_with(actor.profile, "bot gifts", is_gifted) or weighed_uses(table.state, actor):
        return True
    fight, sheet = table.state, actor.sheet
    found = sheet.remember(
        "bot items", lambda: [item for item in actor.gear if item.name.startswith(("potion", "wand"))]
    )
    return any(
        is_item_used(fight, actor, item) and (kind_of(item) == "wand" or any(map(is_in_need, fight.creatures.values())))
        for item in found
    )


def _options(table: Bench, actor: Creature, foes: list[Creature]) -> list[Option]:
    foes = [foe for foe in foes if not is_out(foe)]
    if not (foes and actor.can_act):
        return []
    scales = Scales(table, actor, foes)
    options = [option for option in (*magic_options(scales), *talent_options(scales)) if option.worth >= LEAST_WORTH]
    return sorted(options, key=lambda option: -option.worth)


def _come_into_range(table: Bench, actor: Creature, foe: Creature) -> bool:
    fight = table.state
    here, there = box_of(fight, actor), box_of(fight, foe)
    if not (here and there) or within(fight, actor, foe, CASTING_DISTANCE) or not castable(fight, actor):
        return False
    ground = Ground(table, actor, here)
    route = ground.route(there, CASTING_DISTANCE // 5 - 1, lambda box: True, [], pace_of(fight, actor))
    return "full-round" in actions_left(fight, actor) and walk(table, ground, route, WALKING, 1)


def do_better_than(table: Bench, actor: Creature, foes: list[Creature], to_beat: float, *, is_frail: bool) -> None:
    """Take the best quick option, and then the best other one, if that is worth more than `to_beat`.

    `is_frail`: it would rather come into a spell's range than close in.
    """

    def take_the_best(options: list[Option]) -> bool:
        is_free = "standard" in actions_left(table.state, actor)
        return is_free and any(each.take() for each in options if not each.is_quick and each.worth > to_beat)

    options = _options(table, actor, foes)
    if any(option.take() for option in options if option.is_quick):
        options = _options(table, actor, foes)
    if not take_the_best(options) and is_frail and actor.can_act and _come_into_range(table, actor, foes[0]):
        take_the_best(_options(table, actor, foes))
