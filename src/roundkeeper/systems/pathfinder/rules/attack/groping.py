"""Feeling about for a foe that cannot be seen. (Core, Glossary: Invisibility)"""

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY, Audience
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.rules.actions import acting, forbid
from roundkeeper.systems.pathfinder.rules.attack.attacks import check_attack_reach
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN, Style
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow, roll_to_hit
from roundkeeper.systems.pathfinder.rules.effects.positions import on_map
from roundkeeper.systems.pathfinder.rules.slots import At, One
from roundkeeper.systems.pathfinder.rules.space.sight import sees
from roundkeeper.systems.pathfinder.rules.space.space import box_of
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.arsenal import touch_attack

command = Commands("Special")
TOPIC = "invisibility"


def _unseen_in(table: Table, actor: Creature, squares: tuple[Square, ...]) -> list[Creature]:
    fight = table.state
    here = on_map(fight, actor)
    spaces = [Box(*square, 1, here.z) for square in squares]
    if len(spaces) > 2 or any(max(here.gaps(space)) > 1 for space in spaces):
        table.breach("Groping covers two adjacent squares at most.", TOPIC)
    return [
        other
        for other in fight.order
        if other is not actor and (box := box_of(fight, other)) and any(map(box.overlaps, spaces))
        if other.hidden or not sees(fight, actor, other)
    ]


@command("<actor> grope <squares>...", "<actor> grope <target> [total <total>]")
def grope(
    table: Table, actor: One, squares: tuple[At, ...] = (), target: One | None = None, total: int | None = None
) -> None:
    """A touch attack into two adjacent squares, at a 50% miss chance, to find where an unseen creature is."""
    if target is actor:
        raise Refused(f"{actor.name} knows where it is.", TOPIC)
    forbid(table, actor, "no-attacks", "attack")
    if target:
        check_attack_reach(table, actor, target, PLAIN)
    unseen = [target] if target else _unseen_in(table, actor, squares)
    hand = structs.replace(touch_attack(actor.sheet, "a groping hand", False), base="", harms=False)
    blow = Blow(hand, Style(total_concealment=True, total=total))
    with acting(table, actor, "standard"):
        found = [other for other in unseen if roll_to_hit(table, actor, other, blow).landed]
    for other in found:
        table.say(
            "{} finds {}, and knows where it is until it moves.",
            actor,
            other,
            tone="good",
            topic=TOPIC,
            heard=Audience("{0} touches somebody."),
        )
    if not found:
        table.say("{} gropes about and finds nobody.", actor, topic=TOPIC, heard=ITS_PARTY)
    table.result |= {"success": bool(found)}
