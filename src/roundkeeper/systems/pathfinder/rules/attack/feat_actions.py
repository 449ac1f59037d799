"""Feats that are an action of their own. (Core, Feats)"""

from msgspec import structs

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.steps import Modifier, Step
from roundkeeper.systems.pathfinder.rules.actions import acting, mark, marked, require_feat
from roundkeeper.systems.pathfinder.rules.attack.attacks import prepare, report_hit
from roundkeeper.systems.pathfinder.rules.attack.circumstances import is_shattered_for
from roundkeeper.systems.pathfinder.rules.attack.strike import check_attack, out_of_range, strike
from roundkeeper.systems.pathfinder.rules.attack.style import STYLE, Style, next_blow, take_stances
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow
from roundkeeper.systems.pathfinder.rules.effects.rolls import saving_throw
from roundkeeper.systems.pathfinder.rules.effects.vitals import inflict, lay_on
from roundkeeper.systems.pathfinder.rules.gear.wielding import choose_weapon
from roundkeeper.systems.pathfinder.rules.outcomes.steps import suffer
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.rules.space.space import at_hand
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.burden import speed
from roundkeeper.systems.pathfinder.stats.table_attacks import has_for

command = Commands("Feats")


@command(f"<actor> whirlwind [<targets>...] {STYLE}")
def whirlwind(table: Table, actor: One, style: Style, targets: tuple[One, ...] = ()) -> None:
    """Whirlwind Attack: one blow at each foe in reach, or each one named, as a full attack."""
    fight = table.state
    name = require_feat(table, actor, "strikes-all-around")
    with acting(table, actor, "full-round"):
        take_stances(table, actor, style)
        weapon = choose_weapon(fight, actor, None, style.weapon)
        if weapon.ranged:
            table.breach(f"{name} takes a melee weapon.")
        in_reach = [foe for foe in fight.foes_of(actor) if not out_of_range(fight, actor, foe, weapon, style)]
        foes = {foe.id: foe for foe in targets or in_reach if targets or not foe.is_down}
        if not foes:
            raise Refused(f"No foe is within reach of {actor.name}.", "reach")
        for foe in foes.values():
            check_attack(table, actor, foe, weapon, style)
        hits = []
        for foe in foes.values():
            if actor.can_act and at_hand(fight, actor, weapon):
                hits.append(strike(table, actor, foe, Blow(weapon, style)))
                style = next_blow(actor, style)
        landed = sum(hit.landed for hit in hits)
        dealt = sum(hit.dealt for hit in hits)
        table.result |= {"attacks": len(hits), "hits": landed, "damage": dealt, "success": landed > 0}


@command(f"<actor> pinpoint <target> {STYLE}")
def pinpoint(table: Table, actor: One, target: One, style: Style) -> None:
    """Pinpoint Targeting: one shot that ignores armor, shield and natural armor, in a round without moving."""
    name = require_feat(table, actor, "shoots-past-armor")
    with acting(table, actor, "standard"):
        weapon = prepare(table, actor, target, style)
        if not weapon.ranged or actor.budget.moved or marked(actor, "step"):
            table.breach(f"{name} takes a ranged attack, in a round without moving.")
        mark(table, actor, "took aim")
        report_hit(table, strike(table, actor, target, Blow(weapon, structs.replace(style, touch=True))))


@command(f"<actor> deadly-stroke <target> {STYLE}")
def deadly_stroke(table: Table, actor: One, target: One, style: Style) -> None:
    """Deadly Stroke: double damage and 1 Constitution bleed, against a stunned or flat-footed foe."""
    name = require_feat(table, actor, "strikes-to-kill")
    off_guard = any(map(target.has, ("stunned", "flat-footed", "helpless")))
    if not (off_guard or is_shattered_for(target, actor)):
        table.breach(f"{target.name} is neither stunned nor flat-footed.")
    with acting(table, actor, "standard"):
        weapon = prepare(table, actor, target, style)
        if not (has_for(actor.sheet, "greater-focus", weapon.kind) or actor.profile.on_paper):
            table.breach(f"{name} takes Greater Weapon Focus with {weapon.name}.", name.lower())
        hit = strike(table, actor, target, Blow(weapon, style, multiplier=(name, 2)))
        report_hit(table, hit)
        if hit.dealt and not target.dead:
            bleed = Step(conditions=("bleed",), each_turn=(Step(on="always", ability="con", ability_damage=1),))
            suffer(table, Cause(name=name, source=actor.id), (bleed,), target)


def _lands_and_tells(table: Table, actor: Creature, target: Creature, style: Style, name: str) -> bool:
    """One unarmed strike; whether it hit and the target then failed its Fortitude save."""
    style = style if actor.profile.on_paper else structs.replace(style, weapon="unarmed strike")
    with acting(table, actor, "standard"):
        hit = strike(table, actor, target, Blow(prepare(table, actor, target, style), style))
    report_hit(table, hit)
    if not hit.landed or target.dead:
        return False
    dc = 10 + actor.profile.level // 2 + actor.sheet.modifier("wis")
    return not saving_throw(table, target, "fort", dc, name).success


@command(f"<actor> scorpion-style <target> {STYLE}")
def scorpion_style(table: Table, actor: One, target: One, style: Style) -> None:
    """Scorpion Style: an unarmed strike that cuts a foe's speed to 5 feet."""
    name = require_feat(table, actor, "cripples-speed")
    if _lands_and_tells(table, actor, target, style, name):
        if (rounds := actor.sheet.modifier("wis")) < 1:
            table.say("{} has no Wisdom bonus, so {} is not slowed.", actor, target, topic=name)
            return
        slowed = Modifier(
            to="speed", value=min(0, 5 - ((target.sheet.form or target.profile).speed or 0)), when=("land",)
        )
        table.say("{} is slowed to 5 feet.", target)
        lay_on(table, target, Effect(name=name, modifiers=(slowed,), ends=table.state.after(rounds)))


@command(f"<actor> gorgons-fist <target> {STYLE}")
def gorgons_fist(table: Table, actor: One, target: One, style: Style) -> None:
    """Gorgon's Fist: an unarmed strike that staggers a foe whose speed is reduced."""
    if speed(target.sheet).value >= ((target.sheet.form or target.profile).speed or 0):
        table.breach(f"The speed of {target.name} is not reduced.")
    name = require_feat(table, actor, "staggers-the-slowed")
    if _lands_and_tells(table, actor, target, style, name) and not target.has("staggered"):
        inflict(table, target, "staggered", turn_of=actor.id, edge="next-end")
