"""The commands that every game has."""

import re
from typing import Annotated

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import DiceQueued, HouseRuleSet, RealDiceSet, State
from roundkeeper.engine.house import HouseRules
from roundkeeper.engine.limits import MOST_QUEUED_FACES
from roundkeeper.engine.slots import Amount, Context, Dice, Slot, Word, Words
from roundkeeper.engine.table import Table


def _read_die(text: str, context: Context) -> int | None:
    size = re.fullmatch("1?d(%|[1-9][0-9]{0,3})", text.lower())
    return int(size[1].replace("%", "100")) if size else None


def _rollers(context: Context) -> set[str]:
    sides: dict[str, str] = context.state.sides()
    return {"all", "party", *sides, *sides.values()}


def _read_roller(text: str, context: Context) -> str | None:
    return text.lower() if text.lower() in _rollers(context) else None


DieSize = Annotated[int, Slot("a die, such as d20", _read_die, lambda context: ("d20", "d4", "d6", "d8", "d100"))]
Roller = Annotated[str, Slot("a creature, a side or all", _read_roller, _rollers)]


class _GameMaster:
    id = "GM"


GM = _GameMaster()
command = Commands("Dice")


@command("dice <die> <faces>...")
def queue_dice(table: Table[State], die: DieSize, faces: tuple[Amount, ...]) -> None:
    """Real dice: the next dice of that size show these faces."""
    for face in faces:
        if not 1 <= face <= die:
            raise Refused(f"A d{die} cannot show {face}.")
    if len(table.state.dice.get(die, ())) + len(faces) > MOST_QUEUED_FACES:
        raise Refused(f"{MOST_QUEUED_FACES:,} faces of one die can wait at most. To forget them: dice clear")
    table.emit(DiceQueued(die, table.state.dice.get(die, ()) + faces))
    table.say("Next on the d{}: {}.", die, ", ".join(map(str, table.state.dice[die])))


@command("dice clear")
def clear_dice(table: Table[State]) -> None:
    """Forget the real faces that still wait."""
    for sides in table.state.dice:
        table.emit(DiceQueued(sides, ()))
    table.say("No real dice wait.")


@command("dice real <who>...", "dice generated")
def choose_dice(table: Table[State], who: tuple[Roller, ...] = ()) -> None:
    """Say who rolls real dice (all, a side or a creature) and is asked for each roll; or that nobody does."""
    table.emit(RealDiceSet(who))


@command("roll <dice>")
def roll(table: Table[State], dice: Dice) -> None:
    """Roll any dice into the log."""
    rolled = table.roll(GM, "roll", dice)
    table.say("{} gives {}.", dice, rolled.total)
    table.result["total"] = rolled.value


@command("note <text>")
def note(table: Table[State], text: Words) -> None:
    """Write a line in the log."""
    table.say("Note: {}", text)


def house_commands(house: HouseRules, game: str) -> Commands:
    command = Commands("House rules")
    name_slot = Slot("a house rule", lambda text, context: text, lambda context: house.names())

    @command("house from <file>")
    def read_house_rules(table: Table[State], file: Word) -> None:
        """Set the house rules that a TOML file holds."""
        for setting in house.read(table.library.text(file), file, game).items():
            table.emit(HouseRuleSet(*setting))

    @command("house <name> <value> [and <other> <setting>]...")
    def set_house_rules(
        table: Table[State],
        name: Annotated[str, name_slot],
        value: Word,
        other: tuple[Annotated[str, name_slot], ...] = (),
        setting: tuple[Word, ...] = (),
    ) -> None:
        """Set a house rule, or several."""
        for given in zip((name, *other), (value, *setting), strict=True):
            for checked in house.settings(*given).items():
                table.emit(HouseRuleSet(*checked))

    @command("house", reads_only=True)
    def list_house_rules(table: Table[State]) -> None:
        """List the house rules and their values."""
        for rule in house.rules:
            table.say("{} is {} ({}). {}", rule.name, rule.value(table.state), ", ".join(rule.values), rule.summary)
        table.result["house"] = {rule.name: rule.value(table.state) for rule in house.rules}

    return command
