"""The steps of the actions that take more than a target: maneuvers, readying, aiding, checks and handling gear."""

from collections.abc import Callable

from msgspec import structs

from roundkeeper.engine.language import quoted
from roundkeeper.engine.offers import Choice, Walk, filled, labelled
from roundkeeper.systems.pathfinder.content.actions import actions
from roundkeeper.systems.pathfinder.content.skills import skills
from roundkeeper.systems.pathfinder.play.explain import statistics
from roundkeeper.systems.pathfinder.play.item_offers import can_handle
from roundkeeper.systems.pathfinder.play.offer_steps.choosing import foes_first, friends_first
from roundkeeper.systems.pathfinder.play.offer_steps.routes import a_square
from roundkeeper.systems.pathfinder.rules.magic.items import kind_of
from roundkeeper.systems.pathfinder.rules.magic.repertoire import repertoire
from roundkeeper.systems.pathfinder.rules.movement.travel import speed_of
from roundkeeper.systems.pathfinder.rules.slots import KINDS_IN_USE
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.blanks import shown
from roundkeeper.systems.pathfinder.stats.defenses import SAVE_NAMES
from roundkeeper.systems.pathfinder.stats.gear import Item, is_in_use, labels_of
from roundkeeper.systems.pathfinder.stats.sheet import ABILITY_NAMES

_USUAL_DCS = (5, 10, 12, 15, 20, 25, 30)
_TRIGGERS = {"approaches": "Comes within reach", "attacks": "Attacks", "casts": "Casts a spell", "moves": "Moves"}
_ACTIONS = ("standard", "move", "full-round", "swift", "immediate", "free")


def _things(owner: Creature, fits: Callable[[Item], object]) -> list[Choice]:
    pairs = zip(owner.gear, labels_of(owner.gear), strict=True)
    return labelled(label for item, label in pairs if not item.lost and fits(item))


def _foe(walk: Walk[Fight], actor: Creature) -> Creature:
    return walk.state.creatures[walk.one("Who is the target?", foes_first(walk.state, actor)).strip('"')]


def _ally(walk: Walk[Fight], actor: Creature, prompt: str, tried_in: str = "") -> str:
    return walk.one(prompt, [each for each in friends_first(walk.state, actor) if each.creature != actor.id], tried_in)


def sunder(walk: Walk[Fight], actor: Creature) -> str:
    """A player does not know what a foe carries, so names its kind, and the GM has the last word."""
    target = _foe(walk, actor)
    command = f"{walk.command} {quoted(target.id)} {{}}"
    if not walk.is_gm and target.opposes(actor):
        kinds = [Choice(kind, f"Its {kind}") for kind in KINDS_IN_USE]
        return filled(command, walk.one("At what?", kinds))
    in_use = {each.value for each in _things(target, is_in_use)}
    things = [structs.replace(each, aside=each.value not in in_use) for each in _things(target, lambda item: True)]
    return filled(command, walk.one("At what?", things, command))


def overrun(walk: Walk[Fight], actor: Creature) -> str:
    command = f"{walk.command} {quoted(_foe(walk, actor).id)} to {{}}"
    return filled(command, a_square(walk, "Where does the move end?", command, speed_of(walk.state, actor) // 5))


def on_the_move(walk: Walk[Fight], actor: Creature) -> str:
    command, reach = f"{walk.command} {quoted(_foe(walk, actor).id)}", speed_of(walk.state, actor) // 5
    stages = (("via", "From which square is the attack made?", "From here"), ("then", "And on to where?", "Stay there"))
    for word, prompt, skip in stages if actor.at else ():
        if square := a_square(walk, prompt, f"{command} {word} {{}}", reach, skip=skip):
            command += f" {word} {square}"
    return command


def ready(walk: Walk[Fight], actor: Creature) -> str:
    weapons = labelled(routine[0].name for routine in (*actor.arsenal.melee, *actor.arsenal.ranged))
    deeds = [structs.replace(each, value=f"with {each.value}", label=f"Attack: {each.label}") for each in weapons]
    deeds = deeds or [Choice("attack", "An attack")]
    deeds += [Choice("counterspell", "A counterspell")] if repertoire(actor) else []
    deed = walk.one("What is readied?", [*deeds, Choice("other", "Something else")])
    if deed == "other":
        return f"{walk.command} when {walk.text('What sets it off?')}"
    watched = walk.one("Against whom?", foes_first(walk.state, actor), skip="Anyone")
    if deed == "counterspell":
        return f"{walk.command} counterspell {watched}".strip()
    trigger = walk.one("When it…", [Choice(word, label) for word, label in _TRIGGERS.items()])
    return f"{walk.command} attack {watched} when {watched or 'anyone'} {trigger} {deed.removeprefix('attack')}".strip()


def _skill(walk: Walk[Fight], actor: Creature) -> str:
    known, own = statistics(actor), [skill.name.lower() for skill in actor.profile.skills]
    usual = [name for name, facts in skills().items() if not facts.fields]
    names = dict.fromkeys((*own, *usual, *(name.lower() for name in ABILITY_NAMES.values())))
    totals = {name: known[name]() if name in known else None for name in names}
    choices = [
        Choice(quoted(name), name.capitalize(), shown(total, "+d") if total else "") for name, total in totals.items()
    ]
    return walk.one("Which check?", choices)


def aid(walk: Walk[Fight], actor: Creature) -> str:
    command = f"{walk.command} {_ally(walk, actor, 'Whom do you aid?')}"
    ways = {"attack": "Its next attack", "defense": "Its AC", "grapple": "In a grapple", "check": "A skill check"}
    way = walk.one("With what?", [Choice(word, label) for word, label in ways.items()])
    command += f" {way}"
    if way == "check":
        return f"{command} {_skill(walk, actor)}"
    if way == "grapple":
        return command
    return f"{command} {walk.one('Against whom?', foes_first(walk.state, actor), f'{command} {{}}')}"


def _against_a_dc(walk: Walk[Fight], command: str) -> str:
    dc = walk.number("Against which DC?", 0, 999, _USUAL_DCS, skip="Just roll") if walk.is_gm else None
    return command if dc is None else f"{command} dc {dc}"


def check(walk: Walk[Fight], actor: Creature) -> str:
    command = f"{walk.command} {_skill(walk, actor)}"
    if not walk.state.running:
        ways = [Choice("take-10", "Take 10"), Choice("take-20", "Take 20")]
        command = filled(command, walk.one("How?", ways, f"{command} {{}}", skip="Roll it"))
    return _against_a_dc(walk, command)


def save(walk: Walk[Fight], actor: Creature) -> str:
    saves = [Choice(word, name) for word, name in SAVE_NAMES.items()]
    return _against_a_dc(walk, f"{walk.command} {walk.one('Which save?', saves)}")


def another_action(walk: Walk[Fight], actor: Creature) -> str:
    listed = [
        Choice(quoted(name), name.replace("-", " ").capitalize(), action.type + ", provokes" * action.provokes)
        for name, action in actions().items()
        if not action.command
    ]
    if name := walk.one("Which action?", listed, f"{walk.command} {{}}", skip="Something else"):
        return f"{walk.command} {name}"
    command = f"{quoted(actor.id)} spend {{}}"
    action = walk.one("What does it take?", labelled(_ACTIONS), command)
    return f"{filled(command, action)} to {walk.text('What is done?')}"


def with_gear(walk: Walk[Fight], actor: Creature, verb: str) -> str:
    things = _things(actor, lambda item: can_handle(actor, verb, item))
    return filled(walk.command, walk.one("What?", things, f"{walk.command} {{}}"))


def feed(walk: Walk[Fight], actor: Creature) -> str:
    potion = walk.one("Which potion?", _things(actor, lambda item: kind_of(item) == "potion"))
    command = f"{walk.command} {{}} {potion}"
    return filled(command, _ally(walk, actor, "To whom?", command))
