"""Drawing, dropping, picking up, loading, and the other small actions. (Core, Table: Actions in Combat)"""

from typing import Annotated

from roundkeeper.engine.audience import EVERYBODY, ITS_PARTY, Audience
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import Context, Words
from roundkeeper.engine.totals import NOTHING, Total
from roundkeeper.systems.pathfinder.content.actions import actions
from roundkeeper.systems.pathfinder.content.equipment import weapons
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.model.house import STRICT_HANDS
from roundkeeper.systems.pathfinder.model.steps import Action
from roundkeeper.systems.pathfinder.rules.actions import acting, forbid, mark, marked, provoke, spend, unmark
from roundkeeper.systems.pathfinder.rules.effects.rolls import saving_throw
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift, settle
from roundkeeper.systems.pathfinder.rules.gear.wielding import (
    LOOSED,
    ROUNDS_LOOSE,
    change_item,
    drop_item,
    free_hands,
    index_of,
    load,
    take_item,
)
from roundkeeper.systems.pathfinder.rules.moments import Drew, Moment, announce
from roundkeeper.systems.pathfinder.rules.slots import One, OwnItem, TargetItem, listed
from roundkeeper.systems.pathfinder.rules.space.space import box_of, feet_between
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.gear import Item, indexes_of
from roundkeeper.systems.pathfinder.stats.holdings import Holding

command = Commands("Hands")


def _spend_drawing(table: Table, actor: Creature, item: Item) -> None:
    """Free with Quick Draw; or, from base attack +1, as part of a move. Two-Weapon Fighting draws a pair."""
    forbid(table, actor, "no-hands", "use its hands")
    forbid(table, actor, "melded", "use its gear")
    facts = weapons()[item.base] if item.kind == "weapon" else None
    is_quick = facts and actor.has("draws-freely") and "alchemical" not in facts.features
    if is_quick or item.base == "shuriken":
        spend(table, actor, "free")
        return
    pairs = facts is not None and facts.hands == 1 and actor.has("draws-two")
    if pairs and marked(actor, "drew one of two"):
        spend(table, actor, "free")
        unmark(table, actor, "drew one of two")
        return
    trained = actor.profile.bab >= 1 or actor.profile.on_paper
    with_a_move = trained and actor.budget.moved > 0 and not marked(actor, "drew on the move")
    spend(table, actor, "free" if with_a_move else "move")
    if with_a_move:
        mark(table, actor, "drew on the move")
    if pairs:
        mark(table, actor, "drew one of two")


def take_in_hand(table: Table, actor: Creature, index: int) -> None:
    item = actor.gear[index]
    needed = weapons()[item.base].hands if item.kind == "weapon" else 1
    if STRICT_HANDS.on(table.state) and free_hands(actor) < needed:
        table.breach(f"{actor.name} has no hand free for {item.name}. First drop or sheathe something.", "hands")
    for other, each in enumerate(actor.gear):
        if each.place == "held" and free_hands(actor) < needed:
            change_item(table, actor, other, place="at hand")
    change_item(table, actor, index, place="worn" if item.kind == "shield" else "held", at=None)
    settle(table, actor)


def _take_back(table: Table, actor: Creature, item: Item) -> None:
    """A dancing weapon or an animated shield, which must then rest."""
    forbid(table, actor, "no-hands", "use its hands")
    spend(table, actor, "free")
    lift(table, actor, [each for each in actor.effects_of(LOOSED) if each.limb == item.name])
    rest = Effect(name=f"{item.name} recharging", kind="recharge", limb=item.name, ends=table.state.after(ROUNDS_LOOSE))
    lay_on(table, actor, rest)


@command("<actor> draw <item>")
def draw(table: Table, actor: One, item: OwnItem) -> None:
    """Draw a weapon or a wand, or ready a shield: a move action, or part of a move already made."""
    index = index_of(actor, item)
    thing = actor.gear[index]
    if thing.lost or thing.place in ("held", "worn"):
        raise Refused(f"{item} is {'not there to draw' if thing.lost else 'already in use'}.")
    if thing.kind not in ("weapon", "shield") and not thing.name.startswith(("wand", "rod")):
        raise Refused(f"{item} is packed away.", hint=f"Try: {actor.id} retrieve {item}")
    if thing.place == "loosed":
        _take_back(table, actor, thing)
    else:
        _spend_drawing(table, actor, thing)
    take_in_hand(table, actor, index)
    table.say("{} {} {}.", actor, "readies" if thing.kind == "shield" else "draws", item, heard=ITS_PARTY)
    if thing.kind == "weapon":
        announce(table, Drew(actor))


@command("<actor> retrieve <item>")
def retrieve(table: Table, actor: One, item: OwnItem) -> None:
    """Get out something stored: a move action that provokes."""
    index = index_of(actor, item)
    if actor.gear[index].lost or actor.gear[index].place in ("held", "worn"):
        raise Refused(f"{item} is not in the pack.")
    forbid(table, actor, "no-hands", "use its hands")
    forbid(table, actor, "melded", "use its gear")
    spend(table, actor, "move")
    if actor.has("retrieves-safely") or provoke(table, actor, f"gets out {item}", likely=False):
        take_in_hand(table, actor, index)
        table.say("{} gets out {}.", actor, item, heard=ITS_PARTY)


@command("<actor> sheathe <item>")
def sheathe(table: Table, actor: One, item: OwnItem) -> None:
    """Put something away: a move action that provokes."""
    index = index_of(actor, item)
    if actor.gear[index].place not in ("held", "at hand"):
        raise Refused(f"{actor.name} does not hold {item}.")
    spend(table, actor, "move")
    if provoke(table, actor, f"puts away {item}") and not actor.gear[index].lost:
        change_item(table, actor, index, place="sheathed" if actor.gear[index].kind == "weapon" else "stowed")
        table.say("{} puts away {}.", actor, item, heard=ITS_PARTY)


@command("<actor> drop <item>")
def drop(table: Table, actor: One, item: OwnItem) -> None:
    """Let something fall: a free action, but a move action for a shield that is strapped on."""
    index = index_of(actor, item)
    thing = actor.gear[index]
    if thing.lost or not (thing.place in ("held", "at hand") or (thing.kind == "shield" and thing.place == "worn")):
        raise Refused(f"{actor.name} does not hold {item}.")
    if thing.place == "worn":
        _spend_drawing(table, actor, thing)
    else:
        spend(table, actor, "free")
    drop_item(table, actor, index)
    settle(table, actor)


def _stoop_for(table: Table, actor: Creature, owner: Creature, name: str) -> int | None:
    lying = [
        index
        for index, item in enumerate(owner.gear)
        if (not name or index in indexes_of(owner.gear, name)) and (item.place == "dropped" or item.thrown)
    ]
    if not lying:
        raise Refused(f"{name or 'Nothing'} of {owner.name}'s {'does not lie' if name else 'lies'} on the ground.")
    item, here = owner.gear[lying[0]], box_of(table.state, actor)
    if here and item.at and feet_between(table.state, here, Box(*item.at)) > max(5, actor.sheet.reach):
        table.breach(f"{item.name} lies at {item.at[0]},{item.at[1]}, out of reach.", "hands")
    forbid(table, actor, "no-hands", "pick anything up")
    forbid(table, actor, "melded", "take anything in hand")
    spend(table, actor, "move")
    return lying[0] if provoke(table, actor, f"stoops for {item.name}") else None


@command("<actor> pick-up [<item>]")
def pick_up(table: Table, actor: One, item: OwnItem = "") -> None:
    """Pick up what it dropped or threw: a move action that provokes."""
    if (index := _stoop_for(table, actor, actor, item)) is not None:
        thing = actor.gear[index]
        if thing.place != "dropped":
            change_item(table, actor, index, count=(thing.count or 0) + 1, thrown=thing.thrown - 1)
        if thing.kind == "shield":  # it must still be strapped on
            change_item(table, actor, index, place="at hand", at=None)
        else:
            take_in_hand(table, actor, index)
        table.say("{} picks up {}.", actor, thing.name, heard=Audience("", "{0} picks something up."))


@command("<actor> take <target> <item>")
def take(table: Table, actor: One, target: One, item: TargetItem) -> None:
    """Pick up what another has dropped: a move action that provokes."""
    if actor is target or all(target.gear[at].place != "dropped" for at in indexes_of(target.gear, item)):
        raise Refused(f"{item} is not something that another has dropped.")
    if (index := _stoop_for(table, actor, target, item)) is not None:
        take_item(table, actor, target, index)


@command("<actor> load [<item>]")
def load_weapon(table: Table, actor: One, item: OwnItem = "") -> None:
    """Load a crossbow or a sling. It provokes, and the weapon decides the action."""
    empty = [
        index
        for index, each in enumerate(actor.gear)
        if each.kind == "weapon" and each.spent and (not item or index in indexes_of(actor.gear, item))
    ]
    empty = [index for index in empty if weapons()[actor.gear[index].base].loading]
    if not empty:
        raise Refused(f"{actor.name} has nothing that needs loading.")
    load(table, actor, empty[0])


class CallingOn(Moment):
    """An action of the table is that of an ability, which is now to be used."""

    holding: Holding


def _action_names(context: Context) -> list[str]:
    return [name for name, action in actions().items() if not action.command]


@command("<actor> do <name>")
def do(table: Table, actor: One, name: Annotated[str, listed("an action of the table", _action_names)]) -> None:
    """Any other action of the book's table. Its cost and provoking are handled; its result is the GM's."""
    action = actions()[name]
    if holding := actor.sheet.holding(action.uses):
        announce(table, CallingOn(actor, holding))
    else:
        _perform(table, actor, action.type, action.provokes, name.replace("-", " "))


@command("<actor> spend <action> [provokes] [to <words>]")
def spend_action(table: Table, actor: One, action: Action, provokes: bool = False, words: Words = "something") -> None:
    """Spend an action on anything else."""
    _perform(table, actor, action, provokes, words)


def _perform(table: Table, actor: Creature, action: Action, provokes: bool, what: str) -> None:
    if what == "speak":
        table.say("{} speaks.", actor)
        return
    with acting(table, actor, action, divisible=True):
        if not provokes or provoke(table, actor, f"is busy ({what})"):
            template = "{} spends its {} action: {}. What comes of it is the GM's call."
            table.remind(template, actor, action, what, topic="actions")


@command("<actor> start-full-round [<words>]")
def start_full_round(table: Table, actor: One, words: Words = "a full-round action") -> None:
    """Begin a full-round action with a standard action. Next turn that action's own command costs only a standard."""
    with acting(table, actor, "standard"):
        table.say("{} starts {}.", actor, words, topic="full-round action")
        lay_on(table, actor, Effect(name=f"has started {words}", kind="begun", turn_of=actor.id, edge="next-end"))


@command("<actor> extinguish [rolling]")
def extinguish(table: Table, actor: One, rolling: bool = False) -> None:
    """Put out flames with a new Reflex save, as the whole turn. `rolling` on the ground gives +4."""
    flames = [
        effect
        for effect in actor.effects
        if any("fire" in step.kind for step in effect.each_turn) and effect.kind != "swallowed"
    ]
    if not flames:
        raise Refused(f"{actor.name} is not on fire.")
    with acting(table, actor, "full-round", divisible=True):
        dc = max(effect.cause.dc if effect.cause and effect.cause.dc else 15 for effect in flames)
        extra = Total.flat("rolling", 4) if rolling else NOTHING
        if saving_throw(table, actor, "ref", dc, "to put out the flames", extra=extra).success:
            table.say("The flames on {} go out.", actor, tone="good", heard=EVERYBODY)
            lift(table, actor, flames)


@command("<actor> avert")
def avert(table: Table, actor: One) -> None:
    """Look away until its next turn has begun: half of all gazes miss it, and those who gaze have concealment."""
    if actor.has("never-averts"):
        table.breach(f"{actor.name} sees all around, and cannot look away.", "gaze")
    lay_on(table, actor, Effect(name="averting its eyes", grants=("averting",), turn_of=actor.id, edge="next-end"))
    table.say("{} averts its eyes.", actor, topic="gaze", heard=ITS_PARTY)
