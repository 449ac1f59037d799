"""The check of a combat maneuver, and the results that attacks can bring about too. (Core, Combat: Combat Maneuvers)"""

from collections.abc import Callable

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.table import Rolled
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.combat.actions import provoke
from roundkeeper.systems.pathfinder.combat.circumstances import circumstances
from roundkeeper.systems.pathfinder.combat.positions import put
from roundkeeper.systems.pathfinder.combat.rolls import Check, d20, meets
from roundkeeper.systems.pathfinder.combat.style import PLAIN, Style
from roundkeeper.systems.pathfinder.combat.to_hit import betray_intent, engage, gets_through
from roundkeeper.systems.pathfinder.combat.vitals import knock_prone
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.creatures.defenses import maneuver_bonus, maneuver_defense
from roundkeeper.systems.pathfinder.creatures.stacking import NO_TAGS, Bonus, Tags
from roundkeeper.systems.pathfinder.creatures.weapons import Weapon
from roundkeeper.systems.pathfinder.events import Checked
from roundkeeper.systems.pathfinder.fight import Fight, Table
from roundkeeper.systems.pathfinder.grid.geometry import Square, away_from
from roundkeeper.systems.pathfinder.grid.paths import Walker
from roundkeeper.systems.pathfinder.grid.space import box_of

_BODY = Weapon(name="maneuver")
_SIZE_LIMITED = ("trip", "bull rush", "overrun")


def obstacle_to(actor: Creature, target: Creature, maneuver: str) -> str:
    """Why this maneuver cannot affect this target, if it cannot."""
    if actor.profile.cmb is None or (actor.has("incorporeal") and maneuver in ("trip", "grapple")):
        return f"{actor.name} cannot {maneuver} anybody."
    if target.profile.cmd is None or target.has(f"immune:{maneuver}") or (maneuver == "trip" and target.height):
        return f"No {maneuver} can affect {target.name}."
    if maneuver in _SIZE_LIMITED and target.sheet.size > actor.sheet.size + 1:
        return f"{target.name} is more than one size larger than {actor.name}, so no {maneuver} can affect it."
    return ""


def odds_of(
    fight: Fight,
    actor: Creature,
    target: Creature,
    maneuver: str,
    style: Style,
    extra: tuple[Bonus, ...] = (),
    tags: Tags = NO_TAGS,
) -> tuple[Total, Total]:
    """The bonus on the check and the CMD that it must meet."""
    around = circumstances(fight, actor, target, _BODY, style)
    tags |= {f"maneuver:{maneuver}"}
    situation = () if "escaping" in tags else (*around.attack, Bonus("stunned target", 4 * target.has("stunned")))
    bonus = maneuver_bonus(actor.sheet, tags | around.attack_tags, (*situation, *extra))
    needed = maneuver_defense(target.sheet, (tags | around.defense_tags) - {"touch"})
    if bonus is None or needed is None:
        raise Refused(obstacle_to(actor, target, maneuver), "combat maneuvers")
    return bonus, needed


def maneuver_check(
    table: Table,
    actor: Creature,
    target: Creature,
    maneuver: str,
    style: Style = PLAIN,
    extra: tuple[Bonus, ...] = (),
    tags: Tags = NO_TAGS,
) -> Check:
    """Against a helpless target it succeeds as if the die showed 20."""
    bonus, needed = odds_of(table.state, actor, target, maneuver, style, extra, tags)
    veil = circumstances(table.state, actor, target, _BODY, style).concealment
    doing = (
        "tries to escape from"
        if "escaping" in tags
        else "tries to keep hold of"
        if "maintaining" in tags
        else f"tries to {maneuver}"
    )
    if target.has("helpless"):
        rolled = Rolled(Total.flat("a helpless target, as a 20", 20) + bonus, 20)
    else:
        rolled = d20(table, actor, f"{maneuver} check against {target.name}", bonus, style.total)
    success = meets(rolled, needed.value)
    verdict = "a success" if success else "a failure"
    table.emit(Checked(actor.id, doing, rolled.total, rolled.natural, target.id, "", "CMD", needed, verdict, maneuver))
    margin = rolled.value - needed.value
    if success and tags.isdisjoint(("escaping", "maintaining")) and not gets_through(table, actor, target, veil, True):
        success, margin = False, -1
    engage(table, actor, target)
    betray_intent(table, actor, target)
    return Check(success, rolled.value, max(margin, 0) if success else min(margin, -1))


def allies_of(fight: Fight, actor: Creature) -> list[Creature]:
    return [each for each in fight.order if not each.opposes(actor) and each is not actor]


def topple(table: Table, actor: Creature, target: Creature, feat: str) -> None:
    """With the Greater feat, the fall provokes."""
    was_standing = not target.has("prone")
    knock_prone(table, target)
    if was_standing and actor.has(feat):
        provoke(table, target, "is knocked down")


def shove(
    table: Table,
    actor: Creature,
    target: Creature,
    feet: int,
    *,
    pull: bool = False,
    before_each: Callable[[], bool] | None = None,
) -> int:
    """Move a creature straight back, or closer, until something is in the way. Return the feet that it went."""
    fight = table.state
    here, there = box_of(fight, actor), box_of(fight, target)
    if not (here and there):
        table.say("{} is {} {} feet.", target, "pulled" if pull else "pushed back", feet)
        return feet
    dx, dy = away_from(here, there)
    direction: Square = (-dx, -dy) if pull else (dx, dy)
    walker = Walker(fight, target, there, flying=True)
    last = walker.start._replace(diagonals=0)
    while True:
        stride = walker.stride(last, last.box.moved_to((last.box.x + direction[0], last.box.y + direction[1])))
        if stride.feet > feet or stride.obstacle or stride.through or (before_each and not before_each()):
            break
        put(table, target, stride.box)
        last = stride
    table.say("{} is {} {} feet.", target, "pulled" if pull else "pushed back", last.feet)
    if stride.through and stride.feet <= feet and not pull:
        table.remind("{} is in the way. Pushing both takes another check, at -4.", stride.through[0], topic="bull rush")
    return last.feet
