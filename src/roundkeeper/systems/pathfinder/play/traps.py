"""The GM lays traps, defines a table's own, and rules on them."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Annotated, Literal

from msgspec import Struct, structs

from roundkeeper.engine.audience import everybody
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.limits import check_name_length
from roundkeeper.engine.slots import Context, Dice, Slot, Word, number_from, one_of, plain
from roundkeeper.engine.table import Library
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.content.afflictions import afflictions
from roundkeeper.systems.pathfinder.content.homebrew import brew_in, traps_in
from roundkeeper.systems.pathfinder.content.spells import spells_with
from roundkeeper.systems.pathfinder.content.traps import RATINGS, completed, sample_traps
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.model.spell_facts import Area
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.model.traps import Reset, TrapAttack, TrapFacts, Trigger
from roundkeeper.systems.pathfinder.rules.arrival.bringing_in import id_from
from roundkeeper.systems.pathfinder.rules.slots import At, ConditionName, DamageWord, SaveName, listed
from roundkeeper.systems.pathfinder.rules.world.traps.standing import (
    HANDLE,
    TOPIC,
    TrapId,
    change,
    make_known,
    overcome,
    xp_of,
)
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.state.trap_events import TrapDefined, TrapSet
from roundkeeper.systems.pathfinder.state.traps import Trap
from roundkeeper.systems.pathfinder.stats.defenses import SAVE_NAMES

command = Commands("Traps")
MOST_TRAPS = 100


def kinds_of_trap(fight: Fight, library: Library) -> dict[str, TrapFacts]:
    """A table's own takes the place of its namesake."""
    return sample_traps() | traps_in(library.homebrew())[0] | fight.own_traps


def _read_kind(text: str, context: Context) -> str | None:
    kinds = {plain(name): name for name in kinds_of_trap(context.state, context.library)}
    return kinds.get(plain(text)) or kinds.get(f"{plain(text)} trap")


TrapKind = Annotated[
    str,
    Slot(
        "a kind of trap",
        _read_kind,
        lambda context: kinds_of_trap(context.state, context.library),
        8,
        why_not=lambda text: (
            f'"{text}" is no kind of trap. If homebrew has it, the list of traps says why it is left out.'
        ),
    ),
]
Figure = Annotated[int, number_from(0, 999)]


def _completed(table: Table, name: str, facts: TrapFacts) -> TrapFacts:
    try:
        return completed(facts, table.state.own_magic.joined(brew_in(table.library.homebrew())[0].magic))
    except ValueError as error:
        raise Refused(f"The {name} cannot be played: {str(error).removesuffix('.')}.", TOPIC) from None


def figures_of(facts: TrapFacts) -> str:
    parts = [f"{facts.pit}-foot pit" if facts.pit else ""]
    parts.append(
        " ".join((*facts.metamagic, facts.spell, f"at caster level {facts.caster_level}")) if facts.spell else ""
    )
    if attack := facts.attack:
        way = ("ranged" if attack.ranged else "melee") + " touch" * attack.touch
        times = "" if attack.count == 1 else f"{attack.count} × "
        parts.append(f"{times}{attack.bonus:+d} {way}" + (f" for {attack.damage}" if attack.damage else ""))
    for step in () if facts.spell else (*facts.does, *facts.blasts):
        parts += [" ".join((str(step.damage), *step.kind, "damage")) if step.damage else "", *step.conditions]
    parts += [facts.poison, f"{SAVE_NAMES[facts.save]} DC {facts.dc}" if facts.save else ""]
    if area := facts.area:
        parts.append(f"{area.feet}-foot {'square' if area.shape == 'cube' else area.shape}")
    parts.append(f"after {counted(facts.delay, 'round')}" if facts.delay else "")
    parts.append("" if facts.rounds == 1 else f"for {facts.rounds} rounds")
    return ", ".join(filter(None, parts))


def heading_of(trap: Trap) -> str:
    facts = trap.facts
    reset = "no reset" if facts.reset == "none" else f"{facts.reset} reset"
    kind = f"{'magic' if facts.magic else 'mechanical'}, {facts.trigger} trigger, {reset}"
    dcs = f"Perception DC {facts.perception}, Disable Device DC {facts.disable}"
    return f"CR {facts.cr}, {xp_of(trap):,} XP; {dcs}; {kind}"


def state_of(trap: Trap) -> str:
    return f"going, {counted(trap.going.left, 'round')} left" if trap.going else trap.readiness


def _describe(table: Table, which: str) -> None:
    trap = table.state.traps[which]
    place = f" at {trap.at[0]},{trap.at[1]}" if trap.at else ""
    standing = f"{state_of(trap)}, {'known' if trap.handle else 'secret'}"
    details = (trap.name.capitalize(), which, place, standing, heading_of(trap), figures_of(trap.facts))
    table.say("{} ({}){}: {}. {}. Effect: {}.", *details, topic=TOPIC)
    table.result[which] = {"name": trap.name, "state": trap.readiness, "known": bool(trap.handle), "xp": xp_of(trap)}


@command("trap <kind> [as <called>] [at <at>]")
def lay(table: Table, kind: TrapKind, called: Word = "", at: At | None = None) -> None:
    """Lay a trap: one of the book's samples, or your own. It is a secret until it is found or sprung."""
    traps, which = table.state.traps, called.lower()
    if len(traps) >= MOST_TRAPS:
        raise Refused(f"A table holds {MOST_TRAPS} traps at most.")
    if which in traps:
        raise Refused(f"A trap called {which} is here already.")
    if which and (not re.fullmatch(r"[^\W\d][\w-]{0,39}", which) or which.startswith(HANDLE)):
        raise Refused(
            f'"{which}" cannot be an id. An id starts with a letter, and has at most 40 letters, digits or hyphens.'
        )
    stem = id_from(kind.removesuffix(" trap"))
    which = which or next(free for n in count(1) if (free := f"{stem}{n if n > 1 else ''}") not in traps)
    facts = _completed(table, kind, kinds_of_trap(table.state, table.library)[kind])
    table.emit(TrapSet(which, Trap(name=kind, facts=facts, at=at)))
    _describe(table, which)


@command("traps", reads_only=True)
def list_traps(table: Table) -> None:
    """List the traps at the table."""
    for which in table.state.traps:
        _describe(table, which)
    if not table.state.traps:
        table.say("No trap is laid.", hint='To lay one: trap "pit trap"')
    for fault in traps_in(table.library.homebrew())[1]:
        table.say("Left out: {}", fault, tone="warning")


@command("place-trap <trap> [<at>]")
def place(table: Table, trap: TrapId, at: At | None = None) -> None:
    """Put a trap on a square, which is the top left of a larger one. Without a square, take it off the map."""
    placed = change(table, trap, at=at, passed_by=())
    table.say("The {} is {}.", placed.name, f"at {at[0]},{at[1]}" if at else "off the map")


@command("reveal-trap <trap>")
def reveal(table: Table, trap: TrapId) -> None:
    """Let the players know of a trap, though not what it does."""
    table.say("The players know of the {}.", make_known(table, trap).name, heard=everybody("A trap is found."))


@command("hide-trap <trap>")
def hide(table: Table, trap: TrapId) -> None:
    """Make a trap a secret again."""
    table.say("The {} is a secret again.", change(table, trap, handle="", is_understood=False, passed_by=()).name)


@command("reset-trap <trap>")
def reset(table: Table, trap: TrapId) -> None:
    """Arm a trap again. It earns no XP a second time."""
    placed = table.state.traps[trap]
    if placed.facts.reset == "none" and placed.readiness == "sprung":
        table.breach(f"The {placed.name} has no reset, and would have to be built anew.", TOPIC)
    change(table, trap, readiness="armed", going=None, work={})
    table.say("The {} is {}armed again.", placed.name, "repaired and " * (placed.facts.reset == "repair"))


@command("overcome-trap <trap>")
def put_out_of_action(table: Table, trap: TrapId) -> None:
    """Rule that a trap is jammed, dispelled or bypassed: it stops, and its XP is due."""
    table.say("The {} is out of action.", change(table, trap, readiness="disabled", going=None, work={}).name)
    overcome(table, trap)


@command("remove-trap <trap>")
def remove(table: Table, trap: TrapId) -> None:
    """Take a trap away. XP that is due for it stays due."""
    table.say("The {} is removed.", table.state.traps[trap].name)
    table.emit(TrapSet(trap, None))


class Design(Struct, frozen=True, kw_only=True):
    cr: Annotated[str, one_of(RATINGS, "a CR")] = "1"
    perception: Figure | None = None
    disable: Figure | None = None
    magic: bool = False
    trigger: Trigger = "location"
    reset: Reset = "none"
    attack: Annotated[int, number_from(-99, 99)] | None = None
    ranged: bool = False
    touch: bool = False
    multiplier: Annotated[int, number_from(2, 6)] = 2
    damage: Dice = ""
    words: tuple[DamageWord, ...] = ()
    save: SaveName | None = None
    dc: Figure = 0
    half: bool = False
    condition: ConditionName = ""
    lasts: Dice = ""
    pit: Figure = 0
    poison: Annotated[str, listed("a poison", lambda context: afflictions())] = ""
    spell: Annotated[str, listed("a spell", lambda context: spells_with(context.state.own_magic))] = ""
    level: Figure = 0
    shape: Literal["square", "burst", "line", "cone"] = "square"
    feet: Figure = 0
    delay: Figure = 0
    rounds: Dice = "1"


def _facts_of(design: Design) -> TrapFacts:
    """With an attack, the damage is the attack's."""
    attack, does = None, []
    if design.attack is not None:
        attack = TrapAttack(
            bonus=design.attack,
            ranged=design.ranged,
            touch=design.touch,
            damage=design.damage,
            kind=design.words or ("piercing",),
            multiplier=design.multiplier,
        )
    elif design.damage:
        does.append(Step(damage=design.damage, kind=design.words))
    if design.condition:
        does.append(Step(conditions=(design.condition,), lasts=design.lasts and f"{design.lasts} rounds"))
    return TrapFacts(
        **{name: getattr(design, name) for name in ("cr", "magic", "trigger", "reset", "save", "dc", "pit", "poison")},
        spell=design.spell,
        caster_level=design.level,
        delay=design.delay,
        rounds=1 if design.rounds == "1" else design.rounds,
        on_save="half" if design.half else "negates",
        attack=attack,
        does=tuple(does),
        area=Area(shape="cube" if design.shape == "square" else design.shape, feet=str(design.feet))
        if design.feet
        else None,
    )


@command(
    "define-trap <name> [cr <cr>] [perception <perception>] [disable <disable>] [magic] [trigger <trigger>]"
    " [reset <reset>] [attack <attack>] [ranged] [touch] [multiplier <multiplier>] [damage <damage>] [of <words>...]"
    " [save <save>] [dc <dc>] [half] [condition <condition>] [lasts <lasts>] [pit <pit>] [poison <poison>]"
    " [spell <spell>] [cl <level>] [area <shape>] [feet <feet>] [delay <delay>] [rounds <rounds>]"
)
def define(table: Table, name: Word, design: Design) -> None:
    """Make a kind of trap of your own, to lay with `trap`. It replaces one of the same name."""
    check_name_length(name)
    name = " ".join(name.lower().split())
    try:
        facts = _facts_of(design)
    except ValueError as error:
        raise Refused(f"The {name} cannot be played: {error}.", TOPIC) from None
    whole = _completed(table, name, facts)
    usual = 25 + whole.level if whole.magic else 20
    dcs = {
        skill: usual if dc is None else dc
        for skill, dc in (("perception", design.perception), ("disable", design.disable))
    }
    table.emit(TrapDefined(name, structs.replace(facts, **dcs)))
    table.say("{} is defined: {}.", name.capitalize(), figures_of(whole), hint=f'To lay one: trap "{name}"')


@command("forget-trap <kind>")
def forget(
    table: Table, kind: Annotated[str, listed("a trap that you defined", lambda context: context.state.own_traps, 8)]
) -> None:
    """Delete a kind of trap that you defined. Those that are laid stay."""
    table.emit(TrapDefined(kind, None))
    table.say("{} is forgotten.", kind.capitalize())


def trap_offers(fight: Fight, actor: Creature) -> Iterator[Offer]:
    """Searching is always offered, since a button that came and went would tell of a trap."""
    if actor.side != PARTY:
        return
    for trap in fight.traps.values():
        if trap.handle and (trap.readiness == "armed" or trap.going):
            place = f"at {trap.at[0]},{trap.at[1]}" if trap.at else ""
            yield Offer("Now", f"Disable the {trap.name}", f"disable {trap.handle}", detail=place)
    yield Offer("Other", "Search for traps", "search", action="move")
