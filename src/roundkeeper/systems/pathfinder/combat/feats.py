"""Feats that are an action of their own. (Core, Feats)"""

from msgspec import structs

from roundkeeper.engine.commands import Commands
from roundkeeper.systems.pathfinder.combat.actions import acting, require_feat
from roundkeeper.systems.pathfinder.combat.attacks import prepare, report_hit
from roundkeeper.systems.pathfinder.combat.outcomes import suffer
from roundkeeper.systems.pathfinder.combat.rolls import saving_throw
from roundkeeper.systems.pathfinder.combat.strike import martial_dc, out_of_range, strike
from roundkeeper.systems.pathfinder.combat.style import STYLE, Style, take_stances
from roundkeeper.systems.pathfinder.combat.to_hit import Blow
from roundkeeper.systems.pathfinder.combat.vitals import inflict, lay_on
from roundkeeper.systems.pathfinder.combat.wielding import choose_weapon
from roundkeeper.systems.pathfinder.content.steps import Modifier, Step
from roundkeeper.systems.pathfinder.creatures.burden import speed
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.creatures.effects import Cause, Effect
from roundkeeper.systems.pathfinder.fight import Table
from roundkeeper.systems.pathfinder.slots import One

command = Commands("Feats")


@command(f"<actor> whirlwind [<targets>...] {STYLE}")
def whirlwind(table: Table, actor: One, style: Style, targets: tuple[One, ...] = ()) -> None:
    """Whirlwind Attack: one blow at each foe in reach, or each one named, as a full attack."""
    fight = table.state
    require_feat(table, actor, "whirlwind attack")
    with acting(table, actor, "full-round"):
        take_stances(table, actor, style)
        weapon = choose_weapon(fight, actor, None, style.weapon)
        if weapon.ranged:
            table.breach("Whirlwind Attack takes a melee weapon.")
        for foe in targets or [foe for foe in fight.foes_of(actor) if not foe.is_down]:
            if actor.can_act and foe is not actor and not out_of_range(fight, actor, foe, weapon, style):
                strike(table, actor, foe, Blow(weapon, style))


@command(f"<actor> pinpoint <target> {STYLE}")
def pinpoint(table: Table, actor: One, target: One, style: Style) -> None:
    """Pinpoint Targeting: one shot that ignores armor, shield and natural armor, in a round without moving."""
    require_feat(table, actor, "pinpoint targeting")
    with acting(table, actor, "standard"):
        weapon = prepare(table, actor, target, style)
        if not weapon.ranged or actor.budget.moved:
            table.breach("Pinpoint Targeting takes a ranged attack, in a round without moving.")
        report_hit(table, strike(table, actor, target, Blow(weapon, structs.replace(style, touch=True))))


@command(f"<actor> deadly-stroke <target> {STYLE}")
def deadly_stroke(table: Table, actor: One, target: One, style: Style) -> None:
    """Deadly Stroke: double damage and 1 Constitution bleed, against a stunned or flat-footed foe."""
    require_feat(table, actor, "deadly stroke")
    if not (target.has("stunned") or target.has("flat-footed") or target.effects_of("shattered", actor.id)):
        table.breach(f"{target.name} is neither stunned nor flat-footed.")
    with acting(table, actor, "standard"):
        hit = strike(
            table, actor, target, Blow(prepare(table, actor, target, style), style, multiplier=("Deadly Stroke", 2))
        )
        report_hit(table, hit)
        if hit.dealt and not target.dead:
            bleed = Step(conditions=("bleed",), each_turn=(Step(on="always", ability="con", ability_damage=1),))
            suffer(table, Cause(name="Deadly Stroke", source=actor.id), (bleed,), target)


def _lands_and_tells(table: Table, actor: Creature, target: Creature, style: Style, feat: str) -> bool:
    """One unarmed strike; whether it hit and the target then failed its Fortitude save."""
    require_feat(table, actor, feat)
    style = structs.replace(style, weapon="unarmed strike")
    with acting(table, actor, "standard"):
        hit = strike(table, actor, target, Blow(prepare(table, actor, target, style), style))
    report_hit(table, hit)
    return (
        hit.landed
        and not target.dead
        and not saving_throw(table, target, "fort", martial_dc(actor), feat.title()).success
    )


@command(f"<actor> scorpion-style <target> {STYLE}")
def scorpion_style(table: Table, actor: One, target: One, style: Style) -> None:
    """Scorpion Style: an unarmed strike that cuts a foe's speed to 5 feet."""
    if _lands_and_tells(table, actor, target, style, "scorpion style"):
        slowed = Modifier(to="speed", value=min(0, 5 - (target.profile.speed or 0)), when=("land",))
        table.say("{} is slowed to 5 feet.", target)
        lay_on(
            table,
            target,
            Effect(
                name="Scorpion Style", modifiers=(slowed,), ends=table.state.after(max(1, actor.sheet.modifier("wis")))
            ),
        )


@command(f"<actor> gorgons-fist <target> {STYLE}")
def gorgons_fist(table: Table, actor: One, target: One, style: Style) -> None:
    """Gorgon's Fist: an unarmed strike that staggers a foe whose speed is reduced."""
    if speed(target.sheet).value >= (target.profile.speed or 0):
        table.breach(f"The speed of {target.name} is not reduced.")
    if _lands_and_tells(table, actor, target, style, "gorgon's fist"):
        inflict(table, target, "staggered", turn_of=actor.id, edge="next-end")
