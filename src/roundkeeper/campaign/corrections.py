"""Correcting an earlier command: the later ones run again, and the journal branches once the GM accepts."""

from contextlib import suppress

import msgspec
from msgspec import Struct

from roundkeeper.campaign.differences import differences
from roundkeeper.campaign.game import Change, Game
from roundkeeper.campaign.journal import Entry
from roundkeeper.campaign.rerun import Rerunner, Run, repeat, tape_of, verb_of
from roundkeeper.campaign.written import Written
from roundkeeper.engine.errors import Breach, Refused
from roundkeeper.engine.events import DiceQueued, Event, RealDiceSet, Said, State
from roundkeeper.engine.wording import lines_of

FURTHEST_BACK = 500  # commands
MARK = "correct accept"  # the entry that closes a correction


class Replaced(Struct, omit_defaults=True):
    """The tape of a correction's closing entry: all that undo needs to put back. Once undone, all that redo needs."""

    first: int = 0
    replaced: list[Written] = []
    head: int = 0  # where redo leaves the head; 0 unless it is undone


class Difference(Struct):
    number: int
    command: str
    was: list[str]
    now: list[str]
    remark: str = ""


def first_correctable(game: Game) -> int:
    """The latest `start`, or else where this game's commands begin."""
    first = game.head + 1
    for entry in reversed(game.entries(game.head - FURTHEST_BACK + 1)):
        if entry.system != game.system.name or verb_of(entry.command) == "system":
            break
        first = entry.depth
        if verb_of(entry.command) == "start":
            break
    return first


class Retelling:
    """The commands from `first` on, as they go with some changes. Making one changes nothing."""

    def __init__(self, game: Game, changes: dict[int, Change], first: int) -> None:
        self._game, self._first = game, first
        self._entries = game.entries(first)
        self._rerunner = Rerunner(game, self._entries)
        self.runs: list[Run] = []
        self.run_of: dict[int, Run] = {}  # by the number that the command has now
        self.differences: list[Difference] = []
        self.state = game.history.state_of(game.system, first - 1)
        self._states = [self.state]  # as they were: before each entry, and after the last
        for entry in self._entries:
            self._states.append(repeat(self._states[-1], "", game.history.events_of(entry)).state)
        self._turns = list(map(self._turn_in, self._states))
        for entry in self._entries:
            self._retell(entry, changes.get(entry.depth, Change()))

    def outcome(self) -> list[str]:
        """How the table would differ from the present one."""
        return differences(self._game.system, self._game.state, self.state)

    def accept(self) -> list[Event]:
        game = self._game
        told = Said("The GM corrects the record, from command {} on.", (self._first,), "reminder")
        events: list[Event] = [told, *(DiceQueued(*each) for each in game.state.dice.items())]
        replaced = Replaced(self._first, list(map(Written.of, self._entries)))
        stored = [*((run.command, run.events, run.tape | run.fetched) for run in self.runs), (MARK, events, replaced)]
        self._rerunner.shelf.write_characters()
        game.rewrite(
            Entry(depth, game.system.name, command, msgspec.json.encode(happened), msgspec.json.encode(tape))
            for depth, (command, happened, tape) in enumerate(stored, self._first)
        )
        return events

    def _retell(self, entry: Entry, change: Change) -> None:
        game, number = self._game, entry.depth
        for count, command in enumerate(change.before):
            run = self._given(command, Change(), None, f"{number} before {count}")
            self._take(run, Difference(number, command, [], _told(run.events, run.state), "Inserted."))
        events = game.history.events_of(entry)
        was = _told(events, self._states[number - self._first + 1])
        try:
            run = self._own_run(entry, change, events)
        except Refused as refusal:
            if change.command:
                raise
            self.differences.append(Difference(number, entry.command, was, [], f"Dropped: {refusal}"))
            return
        now = _told(run.events, run.state)
        had = tape_of(entry) | change.answers if run.rolls else {}
        fresh = [roll.text for roll in run.rolls if roll.key not in had]
        remark = f"Newly rolled: {'; '.join(fresh)}." if fresh else ""
        is_same = now == was and run.command == entry.command
        self.run_of[number] = run
        self._take(run, None if is_same else Difference(number, run.command, was, now, remark))
        if verb_of(run.command) == "next":
            self._catch_up(number)

    def _own_run(self, entry: Entry, change: Change, events: list[Event]) -> Run:
        at, verb = entry.depth - self._first, verb_of(entry.command)
        if change.dropped:
            raise Refused("The GM takes it out.")
        if change.command:
            return self._given(change.command, change, entry, str(entry.depth))
        queues_faces = verb == "dice" and not any(isinstance(event, RealDiceSet) for event in events)
        if queues_faces or entry.command == MARK:  # the faces are on the tapes of the rolls that took them
            return repeat(self.state, entry.command, events)
        if verb == "next" and self._turns[at] != self._turn_in(self.state) in self._turns[at + 1 :]:
            raise Refused("The turn that it ended no longer comes.")
        return self._rerunner.again(self.state, entry, tape_of(entry) | change.answers, self._seed(str(entry.depth)))

    def _given(self, command: str, change: Change, entry: Entry | None, seed: str) -> Run:
        tape = (tape_of(entry) if entry else {}) | change.answers
        try:
            return self._rerunner.anew(self.state, command, tape, self._seed(seed))
        except Refused as refusal:
            hint = f" To overrule that, give it as: force {command}" if isinstance(refusal, Breach) else ""
            raise Refused(f"At that point: {refusal}{hint}", refusal.topic) from None

    def _catch_up(self, number: int) -> None:
        """Somebody who had fallen may now have a turn. It passes unused, so that later commands keep theirs."""
        later, state, passes = self._turns[number - self._first + 1 :], self.state, list[Run]()
        with suppress(Refused):
            while self._turn_in(state) not in later and len(passes) < len(state.sides()):
                passes.append(self._rerunner.anew(state, "next", {}, self._seed(f"{number} next {len(passes)}")))
                state = passes[-1].state
        if self._turn_in(state) == later[0]:
            for run in passes:
                remark = "Inserted: a turn that did not come before passes unused."
                self._take(run, Difference(number, run.command, [], _told(run.events, run.state), remark))

    def _take(self, run: Run, difference: Difference | None) -> None:
        self.runs.append(run)
        self.state = run.state
        if difference:
            self.differences.append(difference)

    def _turn_in(self, state: State) -> tuple[object, object]:
        view = self._game.system.view(state)
        return view.get("round"), view.get("turn")

    def _seed(self, place: str) -> str:
        """The same for every preview, so that looking twice rolls nothing twice."""
        return f"{self._game.correction_seed} {self._game.revision} {place}"


def take_back(game: Game) -> bool:
    """If the last entry closes a correction, put back what that replaced."""
    closed = _replaced_by(game.entry_at(game.head))
    if not (closed.replaced and 0 < closed.first <= game.head):
        return False
    undone = Replaced(closed.first, list(map(Written.of, game.entries(closed.first, undone=True))), game.head)
    entries = _entries_of(closed)
    head = entries[-1].depth
    game.rewrite([*entries, Entry(head + 1, game.system.name, MARK, b"[]", msgspec.json.encode(undone))], head)
    return True


def bring_back(game: Game) -> bool:
    """If the next entry holds an undone correction, make that again."""
    undone = _replaced_by(game.entry_at(game.head + 1))
    if not 0 < undone.first <= min(game.head, undone.head) <= undone.head < undone.first + len(undone.replaced):
        return False
    game.rewrite(_entries_of(undone), undone.head)
    return True


def _replaced_by(entry: Entry | None) -> Replaced:
    try:
        return msgspec.json.decode(entry.tape, type=Replaced) if entry and entry.command == MARK else Replaced()
    except msgspec.DecodeError:
        raise Refused("What this correction replaced cannot be read.") from None


def _entries_of(kept: Replaced) -> list[Entry]:
    return [written.at(depth) for depth, written in enumerate(kept.replaced, kept.first)]


def _told(events: list[Event], state: State) -> list[str]:
    return [line.text for line in lines_of(events, state)]
