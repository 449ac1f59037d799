"""Judging what a seat says."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from roundkeeper.engine.commands import Usage
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import Given, quoted, split
from roundkeeper.games.campaign import Campaign
from roundkeeper.web.seats.questions import SeatQuestion
from roundkeeper.web.seats.refusals import GM_ASKED, PublicLibrary
from roundkeeper.web.seats.sight import Sight


class ForTheGM(Refused):
    """A line that goes to the GM. A seat is told the same whether or not it makes sense at the true table."""

    def __init__(self, command: str, reason: str = "") -> None:
        super().__init__(f"Your seat cannot do that by itself. {GM_ASKED}")
        self.command = command
        self.can_allow = not reason
        self.reason = reason


def command_for(campaign: Campaign, sight: Sight, turn: str, questions: list[SeatQuestion], said: str) -> str:
    """The line to run for what a seat said. No refusal from here depends on anything that the seat cannot see."""
    words = split(said)
    first = words[0].lower() if words else ""
    if not sight.own:
        raise Refused("This seat only watches.")
    if first == "answer" and len(words) > 2:
        return _answer(questions, words[1].lower(), " ".join(words[2:]))
    if campaign.waiting:
        raise Refused("The table waits for an answer. Try again in a moment.")
    if first == "next" and len(words) == 1:
        if turn not in sight.own:
            raise Refused("It is not your turn.")
        return "next"
    return deed_for(campaign, sight, words)


def _answer(questions: list[SeatQuestion], question_ids: str, value: str) -> str:
    by_id = {each.shown.id: each for each in questions}
    if not all(each in by_id for each in question_ids.split(",")):
        raise Refused("That question is not open to you. It may be answered already.")
    first, *others = (by_id[each] for each in question_ids.split(","))
    if others and any(each.shown.options for each in (first, *others)):
        raise Refused("Choices are answered one at a time.")
    choice = first.shown.read(value).choice
    true_ids = ",".join(each.true_id for each in (first, *others))
    return f"answer {true_ids} {quoted(first.true_options[choice] if choice else value)}"


def deed_for(campaign: Campaign, sight: Sight, words: list[str]) -> str:
    if len(words) < 2 or words[0].lower() not in sight.own:
        raise Refused(f"Begin with your own character, then say what it does: {quoted(sight.own[0])} attack …")
    actor, _, *rest = words
    said = " ".join(map(quoted, words))
    try:
        line, usage, given = _with_true_ids(campaign, sight, words)
    except Refused as refusal:
        raise ForTheGM(said, str(refusal)) from None
    if usage.position != 1 or usage.reads_only or list(_creatures_in(given.get("actor"))) != [actor.lower()]:
        raise ForTheGM(said, "A seat acts only with its own characters.")
    named = Counter(sight.ids[word.lower()] for word in rest if word.lower() in sight.ids)
    # Counted, or a true id that is guessed would pass beside its own handle.
    unnamed = Counter(_creatures_in(tuple(given.values()))) - named
    if not all(who in sight.party and who in sight.seen for who in unnamed):
        raise ForTheGM(said, "It names a creature that the players do not know by that name.")
    if not sight.rules.allows(usage, given):
        raise ForTheGM(line)
    try:
        campaign.language.parse(words, sight.known, PublicLibrary())
    except Refused:  # it names something that the players do not know of
        raise ForTheGM(line) from None
    return line


def _with_true_ids(campaign: Campaign, sight: Sight, words: list[str]) -> tuple[str, Usage, Given]:
    """A handle that is read as mere text, such as a new skill's name, stays as it was said: it may be shown again."""

    def read(ids: dict[str, str]) -> tuple[str, Usage, Given]:
        line = " ".join(map(quoted, (*words[:2], *(ids.get(word.lower(), word) for word in words[2:]))))
        return line, *campaign.language.parse(split(line), campaign.state, campaign.shelf)

    _, _, given = read(sight.ids)
    creatures = set(_creatures_in(tuple(given.values())))
    return read({handle: who for handle, who in sight.ids.items() if who in creatures})


def _creatures_in(value: object) -> Iterator[str]:
    if isinstance(value, tuple):
        for each in value:
            yield from _creatures_in(each)
    elif isinstance(value, Struct) and isinstance(who := getattr(value, "id", None), str):
        yield who
