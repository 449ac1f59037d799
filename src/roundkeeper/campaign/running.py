"""A campaign as the terminal and the screen use it: each line is one transaction, and each failure is a reply."""

import logging
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, Self

import msgspec
from msgspec import Struct

from roundkeeper.campaign import collection
from roundkeeper.campaign.chances import chance_of
from roundkeeper.campaign.game import Attempt, Game, Reply, unforced
from roundkeeper.campaign.journal import CampaignError, Entry, Journal
from roundkeeper.campaign.keeper import Keeper
from roundkeeper.campaign.markdown_log import log_as_markdown
from roundkeeper.campaign.plugging import AnyShelf, Games
from roundkeeper.campaign.seats import Seating
from roundkeeper.dice import DiceError
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import Overruled, Said, State
from roundkeeper.engine.language import Language, split
from roundkeeper.engine.listing import Listing
from roundkeeper.engine.questions import Question
from roundkeeper.engine.system import System
from roundkeeper.engine.wording import Line, lines_of, percent

logger = logging.getLogger(__name__)


class LogEntry(Struct):
    depth: int
    command: str
    lines: list[Line]


class RunningCampaign(Generic[AnyShelf]):
    def __init__(self, games: Games[AnyShelf], path: str | Path | None, seed: int | None = None) -> None:
        self._games = games
        self._journal = Journal(None if path is None else Path(path))
        self._game = Game(self._journal, games)
        self._seed = seed
        self.history, self.seating = self._game.history, Seating(self._journal)
        self.shelf: AnyShelf = self._game.shelf
        if seed is not None:
            self._game.correction_seed = str(seed)
        try:
            self._catch_up()
        except CampaignError:
            self._journal.abandon()
            raise
        self._keeper = Keeper(self._journal, self.revision)

    def close(self) -> None:
        """It is backed up first, if it has changed."""
        try:
            self._keeper.leave()
        finally:
            self._journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    @property
    def name(self) -> str:
        return self._journal.path.stem if self._journal.path else "Campaign"

    @property
    def path(self) -> Path | None:
        return self._journal.path

    @property
    def system(self) -> System[Any]:
        return self._game.system

    @property
    def language(self) -> Language:
        return self._game.language

    @property
    def state(self) -> State:
        return self._game.state

    @property
    def head(self) -> int:
        """How many commands stand, not counting those undone."""
        return self._game.head

    @property
    def revision(self) -> int:
        """Differs after every change, an undo or a question too."""
        return self._game.revision

    @property
    def waiting(self) -> Attempt | None:
        return self._game.waiting

    @property
    def questions(self) -> list[Question]:
        return list(self.waiting.questions) if self.waiting else []

    def run(
        self,
        command: str,
        *,
        attended: bool = False,
        lenient: bool = False,
        folder: Path | None = None,
        request_id: str | None = None,
    ) -> Reply:
        """Run one line. It is on the disk before this returns.

        `attended`: people can be asked. `lenient`: a breach of the rules goes through with a warning.
        `folder`: where paths start; without it no file is read. A repeated `request_id` acts once.
        """
        try:
            with self._journal.transaction():
                self._game.catch_up()
                if request_id and (earlier := self._journal.reply_to(request_id)):
                    return msgspec.json.decode(earlier, type=Reply)
                seed = secrets.token_hex(16) if self._seed is None else f"{self._seed} {self.head}"
                reply = self._dispatch(Attempt(command, seed, attended, lenient, str(folder) if folder else None))
                if request_id:
                    self._journal.keep_reply(request_id, msgspec.json.encode(reply))
            self._keeper.look_in(self.revision)
            return reply
        except Refused as refusal:
            return Reply.refusing(refusal)
        except DiceError as error:
            return Reply(False, str(error))
        except CampaignError as error:
            self._read_again()
            return Reply(False, str(error))
        except Exception as error:  # a fault in a rule must not end the evening
            self._read_again()
            return Reply(False, _failure(command, error))
        except KeyboardInterrupt:
            self._read_again()
            raise

    def view(self) -> dict[str, Any]:
        """The state as scripts read it."""
        try:
            return self.system.view(self.state)
        except Exception as error:
            raise CampaignError(_unshown(error)) from error

    def listing(self) -> Listing:
        try:
            return self.system.listing(self.state)
        except Exception as error:
            return Listing("The table", ("Fault",), [[_unshown(error)]])

    def refresh(self) -> None:
        """Take up what another process has written since. A backup that is due is made."""
        self._catch_up()
        self._keeper.look_in(self.revision)

    def _catch_up(self) -> None:
        with self._journal.transaction(writes=False):
            self._game.catch_up()

    def last_entries(self, most: int) -> list[Entry]:
        with self._journal.transaction(writes=False):
            return list(self._journal.entries(self.head - most + 1, self.head))

    def log(self, most: int) -> list[LogEntry]:
        entries = (entry for entry in self.last_entries(most) if entry.system == self.system.name)
        return [LogEntry(entry.depth, entry.command, self._lines_of(entry)) for entry in entries]

    def _lines_of(self, entry: Entry) -> list[Line]:
        try:
            return lines_of(self.system.read_events(entry.events), self.state)
        except Exception as error:  # one bad entry must not hide the others
            fault = Said("Command {} cannot be told ({}).", (entry.depth, repr(error)), "warning")
            return lines_of([fault], self.state)

    def log_as_markdown(self) -> str:
        return log_as_markdown(self._journal, self._games, self.name)

    def house_rules_file(self) -> str:
        return self.system.house.written(self.state, self.system.name)

    def switch_to(self, path: Path) -> None:
        """Go on with another file. If that cannot be opened, this one stays open."""
        other = RunningCampaign(self._games, path)
        self._keeper.leave()
        self._journal.take_over(other._journal)
        self._keeper = Keeper(self._journal, other.revision)
        other._keeper.let_go()
        self._read_again()

    def rename(self, name: str) -> None:
        if (path := self._journal.path) is None:
            raise CampaignError("This campaign has no file.")
        self.close()
        try:
            path = collection.rename(path, name)
        finally:
            self.switch_to(path)

    def command_at(self, depth: int) -> str | None:
        return self._game.command_at(depth)

    def so_far(self) -> tuple[State, list[Line]]:
        """The state and the lines of the waiting command, up to its questions."""
        if self.waiting:
            try:
                table, _ = self._game.try_out(self.waiting)
                return table.state, lines_of(table.events, table.state)
            except Exception:  # a file that it reads may be gone; an answer will say so
                logger.debug("The waiting command could not be shown", exc_info=True)
        return self.state, []

    def chance_of(self, question_id: str) -> str:
        """That the d20 of an open question succeeds, as "55%". Empty if it is held against nothing."""
        question = next((each for each in self.questions if each.id == question_id), None)
        chance = chance_of(self._game, question) if question else None
        return "" if chance is None else percent(chance)

    def obstacle(self, command: str) -> str | None:
        """Why the rules would refuse a command now, found by trying it on a fork."""
        try:
            usage, _ = self.language.parse(unforced(split(command)), self.state, self.shelf)
            if usage not in self._games.steering.usages:
                self._game.try_out(Attempt(command, "", True, False, None))
        except (Refused, DiceError) as refusal:
            return str(refusal)
        except Exception as error:
            return _failure(command, error)
        return None

    def breaches(self, command: str) -> list[str]:
        """What forcing a command now would overrule. If even that would not do, it is refused.

        It is tried up to its first question, and then to its end on the usual answers.
        """
        try:
            usage, _ = self.language.parse(unforced(split(command)), self.state, self.shelf)
            if usage in self._games.steering.usages:
                return []
            table, questions = self._game.try_out(Attempt(command, "", True, True, None))
            events = table.events
            if questions:
                with suppress(Refused):  # other answers may do
                    events += self._game.try_out(Attempt(command, "", False, True, None))[0].events
        except Refused:
            raise
        except DiceError as error:
            raise Refused(str(error)) from None
        except Exception as error:
            raise Refused(_failure(command, error)) from None
        return list(dict.fromkeys(each.message for each in events if isinstance(each, Overruled)))

    def completions(self, line: str) -> list[str]:
        return self.language.completions(line, self.state, self.shelf)

    def _dispatch(self, attempt: Attempt) -> Reply:
        game, words = self._game, split(attempt.command)
        if not words:
            return Reply()
        try:
            usage, given = self.language.parse(unforced(words), self.state, self.shelf)
        except Refused:
            if not self.questions:
                raise
            return game.answer(self.questions[0].id, " ".join(words))
        if usage in self._games.steering.usages:
            game.folder = None if attempt.folder is None else Path(attempt.folder)
            reply: Reply = usage.run(game, given)
            return reply
        if usage.reads_only:
            table, _ = game.try_out(attempt)
            return Reply(result=table.result, lines=lines_of(table.events, table.state))
        game.refuse_while_waiting()
        return game.carry_out(attempt)

    def _read_again(self) -> None:
        self._game.distrust_memory()
        try:
            self._catch_up()
        except CampaignError:
            logger.debug("The campaign could not be read again", exc_info=True)


def _unshown(error: Exception) -> str:
    logger.debug("The state could not be shown", exc_info=error)
    return f"Roundkeeper failed to show the table ({error!r}). To get past it: undo"


def _failure(command: str, error: Exception) -> str:
    logger.debug("%r failed", command, exc_info=error)
    return f"Roundkeeper failed on this command ({error!r}). Nothing was changed."
