"""The commands that steer a campaign rather than play in it. They run no rule."""

from roundkeeper.campaign import correcting
from roundkeeper.campaign.chances import chance_of
from roundkeeper.campaign.corrections import bring_back, take_back
from roundkeeper.campaign.game import Game, Reply
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import Said
from roundkeeper.engine.slots import Word, Words
from roundkeeper.engine.wording import lines_of, percent

control = Commands("Campaign")
control.usages += correcting.command.usages


def telling(game: Game, *sentences: str) -> Reply:
    return Reply(lines=lines_of((Said("{}", (sentence,)) for sentence in sentences), game.state))


def _let_files_follow(game: Game, depth: int, is_undone: bool) -> None:
    if entry := game.entry_at(depth):
        game.games.kept(entry.command, (), entry.tape).follow(is_undone)


@control("undo")
def undo(game: Game) -> Reply:
    """Take back the last command with all that it set off, or drop the one that waits."""
    if game.waiting:
        return cancel(game)
    command = game.command_at(game.head)
    if command is None:
        raise Refused("There is nothing to undo.")
    if take_back(game):
        return telling(game, "Undone: the correction")
    game.move_to(game.head - 1)
    _let_files_follow(game, game.head + 1, is_undone=True)
    return telling(game, f"Undone: {command}")


@control("redo")
def redo(game: Game) -> Reply:
    """Bring back the last command undone, exactly as it went."""
    game.refuse_while_waiting()
    command = game.command_at(game.head + 1)
    if command is None:
        raise Refused("There is nothing to redo.")
    if bring_back(game):
        return telling(game, "Redone: the correction")
    game.move_to(game.head + 1)
    _let_files_follow(game, game.head, is_undone=False)
    return telling(game, f"Redone: {command}")


@control("answer <question> <value>")
def answer(game: Game, question: Word, value: Words) -> Reply:
    """Answer an open question, several (`q4-1,q4-3`) or `all` of them. A bare value answers the first."""
    return game.answer(question, value)


@control("odds")
def odds_of_questions(game: Game) -> Reply:
    """While real dice are asked for: the chance that each d20 succeeds."""
    if not game.waiting:
        raise Refused("No roll is asked for now. For the odds of a command: help odds")
    chances = [(each, chance) for each in game.waiting.questions if (chance := chance_of(game, each)) is not None]
    sentences = [f"{each.text}: {percent(chance)} to succeed." for each, chance in chances]
    reply = telling(game, *sentences or ["No d20 that is asked for has a known number to beat."])
    reply.result = {"chances": {each.id: str(chance) for each, chance in chances}}
    return reply


@control("cancel")
def cancel(game: Game) -> Reply:
    """Drop the command that waits for an answer."""
    command = game.still_waiting().command
    game.move_to(game.head)
    return telling(game, f"Cancelled: {command}")


@control("force <command>")
def force(game: Game, command: Words) -> Reply:
    """Overrule a refusal by the rules. The log says so."""
    raise Refused("Say force only once.")  # the first is taken off before the line is read


@control("show")
def show(game: Game) -> Reply:
    """Print the state."""
    return Reply(result={"show": True})


@control("help [<word>]")
def explain_commands(game: Game, word: Word = "") -> Reply:
    """List the commands, or spell out one command or group."""
    usages = game.language.help(word)
    if word:
        return telling(game, *(line for usage in usages for line in (usage.spelled, f"    {usage.summary}")))
    groups: dict[str, dict[str, None]] = {}
    for usage in usages:
        groups.setdefault(usage.group, {})[usage.verb] = None
    listing = [f"{group}: {', '.join(verbs)}" for group, verbs in groups.items()]
    return telling(game, *listing, "For one command: help attack. For a whole group: help campaign")
