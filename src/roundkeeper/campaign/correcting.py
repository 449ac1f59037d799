"""The commands that propose a correction, show what it would change, and accept it."""

from typing import Annotated, Any

import msgspec
from msgspec import structs

from roundkeeper.campaign.corrections import MARK, Retelling, first_correctable
from roundkeeper.campaign.game import Change, Game, Reply
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import Said, Tone
from roundkeeper.engine.language import quoted
from roundkeeper.engine.questions import Answer
from roundkeeper.engine.slots import Word, Words, number_from
from roundkeeper.engine.wording import lines_of

MOST_LISTED = 30
Number = Annotated[int, number_from(1)]
command = Commands("Corrections")


def _reply(game: Game, sentences: list[tuple[str, Tone]], **result: Any) -> Reply:
    lines = lines_of((Said("{}", (text,), tone) for text, tone in sentences), game.state)
    return Reply(lines=lines, result=msgspec.to_builtins(result))


def _change_at(game: Game, number: int) -> Change:
    game.refuse_while_waiting()
    first = first_correctable(game)
    if not first <= number <= game.head:
        reach = f"commands {first} to {game.head}" if first <= game.head else "no command yet"
        raise Refused(f"A correction stays within this encounter, which has {reach}. To list them: correct")
    if game.command_at(number) == MARK:
        raise Refused(f"Command {number} only marks an earlier correction.")
    return game.proposed.get(number, Change())


def _retold(game: Game, number: int, change: Change) -> Retelling:
    changes = game.proposed | {number: change}
    return Retelling(game, changes, min(changes))


def _faces(answer: Answer) -> str:
    if answer.total is not None:
        return f"total {answer.total}"
    return " ".join(map(str, answer.faces)) or str(answer.sum)


def _rolls(retelling: Retelling, number: int) -> list[dict[str, str]]:
    run = retelling.run_of.get(number)
    return [{"text": r.text, "dice": r.dice, "shown": _faces(run.tape[r.key])} for r in run.rolls] if run else []


def _propose(game: Game, number: int, change: Change) -> Reply:
    retelling = _retold(game, number, change)
    game.proposed = game.proposed | {number: change}
    sentences: list[tuple[str, Tone]] = []
    for each in retelling.differences:
        sentences.append((f"{each.number}. {each.command}", "heading"))
        sentences += [(f"Was: {text}", "bad") for text in each.was if text not in each.now]
        sentences += [(f"Now: {text}", "good") for text in each.now if text not in each.was]
        sentences += [(each.remark, "plain")] if each.remark else []
    outcome = retelling.outcome()
    sentences.append(("In the end", "heading"))
    sentences += [(text, "plain") for text in outcome or ["The table is as it was."]]
    sentences.append(("Nothing has changed yet. Say: correct accept, or: correct cancel", "plain"))
    return _reply(game, sentences, differences=retelling.differences, outcome=outcome, rolls=_rolls(retelling, number))


@command("correct")
def list_correctable(game: Game) -> Reply:
    """List this encounter's latest commands, with their numbers."""
    entries = game.entries(first_correctable(game))
    sentences = [f"{each.depth}. {each.command}" for each in entries[-MOST_LISTED:]] or ["There is nothing to correct."]
    return _reply(game, [(text, "plain") for text in sentences], commands={str(e.depth): e.command for e in entries})


@command("correct <number>")
def list_rolls(game: Game, number: Number) -> Reply:
    """List an earlier command's rolls."""
    rolls = _rolls(_retold(game, number, _change_at(game, number)), number)
    sentences = [f"Roll {at}. {each['text']}: {each['shown']}" for at, each in enumerate(rolls, 1)]
    return _reply(game, [(text, "plain") for text in sentences or ["It rolled nothing."]], rolls=rolls)


@command("correct <number> before <words>...")
def insert(game: Game, number: Number, words: tuple[Word, ...]) -> Reply:
    """Propose a forgotten command, to go before an earlier one."""
    change = _change_at(game, number)
    return _propose(game, number, structs.replace(change, before=(*change.before, " ".join(map(quoted, words)))))


@command("correct <number> to <words>...")
def reword(game: Game, number: Number, words: tuple[Word, ...]) -> Reply:
    """Propose another command in an earlier one's place."""
    reworded = structs.replace(_change_at(game, number), command=" ".join(map(quoted, words)), dropped=False)
    return _propose(game, number, reworded)


@command("correct <number> drop")
def drop(game: Game, number: Number) -> Reply:
    """Propose that an earlier command never happened."""
    return _propose(game, number, structs.replace(_change_at(game, number), command="", dropped=True))


@command("correct <number> roll <which> <faces>")
def change_roll(game: Game, number: Number, which: Number, faces: Words) -> Reply:
    """Propose other faces, or `total N`, for one of an earlier command's rolls."""
    change = _change_at(game, number)
    run = _retold(game, number, change).run_of.get(number)
    if run is None or which > len(run.rolls):
        raise Refused(f"Command {number} has no roll {which}. To list its rolls: correct {number}")
    roll = run.rolls[which - 1]
    return _propose(game, number, structs.replace(change, answers=change.answers | {roll.key: roll.read(faces)}))


@command("correct accept")
def accept(game: Game) -> Reply:
    """Make the proposed correction. One `undo` takes it back."""
    if not game.proposed:
        raise Refused("No correction is proposed. A proposal lapses when anything else happens at the table.")
    events = Retelling(game, game.proposed, min(game.proposed)).accept()
    return Reply(lines=lines_of(events, game.state), logged=True)


@command("correct cancel")
def cancel(game: Game) -> Reply:
    """Forget the proposed correction."""
    game.proposed = {}
    return _reply(game, [("Nothing is corrected.", "plain")])
