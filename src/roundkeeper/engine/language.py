"""Reading a line of the command language, saying what is wrong with one, and completing one."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from roundkeeper.engine.commands import Element, Option, Usage, Value
from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.engine.slots import MOST_WORDS, Context, Slot, composed, plain
from roundkeeper.engine.table import Library

LONGEST_LINE = 2000
LONGEST_USAGE_SHOWN = 110
MOST_VERBS_SHOWN = 3
Given = dict[str, Any]

_TOKEN = re.compile(r"""\s*(?:(\#.*)|["“]([^"”]*)(["”]?)|'([^']+)'(?!\S)|(\S+))""")
_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff]")


def split(line: str) -> list[str]:
    """The words of a line. Quotes hold a name together, and `#` starts a comment."""
    if len(line) > LONGEST_LINE:
        raise Refused(f"A command is at most {LONGEST_LINE:,} characters long.")
    line = composed(line.strip())
    if control := _CONTROL.search(line):
        raise Refused(f"Column {control.start() + 1} holds a control character. A command is one line of text.")
    words = []
    for comment, quoted, closing, single, bare in (token.groups() for token in _TOKEN.finditer(line)):
        if quoted is not None and not closing:
            raise Refused("A quotation mark is never closed.")
        if not comment:
            words.append(bare or single or quoted)
    if len(words) > MOST_WORDS:
        raise Refused(f"A command has at most {MOST_WORDS} words.")
    return words


@lru_cache(maxsize=4096)
def quoted(name: str) -> str:
    """A name as a command must spell it."""
    return name if re.fullmatch(r"""[^\s"“#'][^\s"]*""", name) else '"' + re.sub('["“”]', "", name) + '"'


class _Reader:
    """Backtracks through usages, and remembers what would have fitted at the furthest word reached."""

    def __init__(self, words: list[str], state: object, library: Library) -> None:
        self.words = words
        self.state = state
        self.library = library
        self.furthest = 0
        self.expected: list[tuple[Usage, str | Slot, Context]] = []
        self.reached: list[tuple[int, Slot, Context]] = []  # each value tried, for completing a long name
        self.spoken: list[tuple[str, str, object]] = []  # of the usage that fits, from its last value to its first

    def read(self, usage: Usage) -> Given | None:
        self.usage = usage
        self.dead_ends: set[tuple[int, int, int]] = set()
        return self._sequence(usage.required, usage.options, 0, {})

    def _sequence(self, rest: tuple[Element, ...], options: tuple[Option, ...], at: int, given: Given) -> Given | None:
        if not rest:
            return self._options(options, at, given)
        element = rest[0]
        if isinstance(element, Value):
            return self._value(element, rest[1:], options, at, given)
        if at < len(self.words) and self.words[at].lower() == element:
            return self._sequence(rest[1:], options, at + 1, given)
        self._expect(at, element, given)
        return None

    def _value(
        self, value: Value, rest: tuple[Element, ...], options: tuple[Option, ...], at: int, given: Given
    ) -> Given | None:
        place = (id(value), at, hash(tuple(map(id, options))))
        if place in self.dead_ends:
            return None
        context = Context(self.state, self.library, given)
        self.reached.append((at, value.slot, context))
        for end in range(at + 1, min(at + value.slot.most_words, len(self.words)) + 1):
            text = " ".join(self.words[at:end])
            read = value.slot.read(text, context)
            if read is None and not text.isascii():  # a file may have given the name with its accents apart
                read = value.slot.read(unicodedata.normalize("NFD", text), context)
            if read is None:
                continue
            more = {**given, value.name: (*given.get(value.name, ()), read) if value.many else read}
            found = self._sequence(rest, options, end, more)
            if found is None and value.many:
                found = self._value(value, rest, options, end, more)
            if found is not None:
                self.spoken.append((value.name, text, read))
                return found
        self.dead_ends.add(place)
        self._expect(at, value.slot, given)
        return None

    def _options(self, options: tuple[Option, ...], at: int, given: Given) -> Given | None:
        word = self.words[at].lower() if at < len(self.words) else None
        for option in options:
            if isinstance(first := option.elements[0], str) and first != word:
                self._expect(at, first, given)
                continue
            others = tuple(other for other in options if other is not option or option.repeats)
            found = self._sequence(option.elements, others, at, {**given, option.flag: True} if option.flag else given)
            if found is not None:
                return found
        if at == len(self.words):
            return given
        self._expect(at, "", given)
        return None

    def _expect(self, at: int, what: str | Slot, given: Given) -> None:
        if at > self.furthest:
            self.furthest, self.expected = at, []
        if at == self.furthest:
            self.expected.append((self.usage, what, Context(self.state, self.library, given)))

    def offers(self) -> set[str]:
        offered: set[str] = set()
        for _, what, context in self.expected:
            offered.update([what] if isinstance(what, str) else what.offers(context))
        return offered - {""}

    def complaint(self) -> str:
        usages = list(dict.fromkeys(usage for usage, _, _ in self.expected))
        rest = self.words[self.furthest :]
        near = self._near(rest)
        if self.furthest == 0:
            return _unknown_start(rest, usages, near)
        if len({usage.verb for usage in usages}) > MOST_VERBS_SHOWN:
            problem = f'"{rest[0]}" is not something that a creature can do.' if rest else "Say what it does."
            return f"{problem}{near or ' Try: help'}"
        return f"{self._misfit(rest)}{near} Usage: {_spelled(usages)}"

    def _near(self, rest: list[str]) -> str:
        """A misspelt name may be several words long."""
        offers = self.offers()
        for count in range(min(len(rest), 4), 0, -1):
            long_enough = [offer for offer in offers if len(plain(offer).split()) >= count]
            if near := did_you_mean(" ".join(rest[:count]), long_enough):
                return near
        return ""

    def _misfit(self, rest: list[str]) -> str:
        slots = [what for _, what, _ in self.expected if isinstance(what, Slot)]
        wanted = " or ".join(dict.fromkeys(slot.wanted for slot in slots))
        if not rest:
            return f"The command stops before {wanted or 'its end'}."
        for slot in slots:
            if reason := slot.why_not(rest[0]):
                return reason
        return f'"{rest[0]}" is not {wanted}.' if wanted else f'"{rest[0]}" does not fit here.'


def _unknown_start(words: list[str], usages: list[Usage], near: str) -> str:
    if not words:
        return "The line holds no command. Try: help"
    if deeds := [usage for usage in usages if usage.verb == words[0].lower()]:
        return f"Start with the id of the creature that does it. Usage: {_spelled(deeds)}"
    return f'"{words[0]}" is neither a command nor a creature here.{near or " Try: help"}'


def _spelled(usages: list[Usage]) -> str:
    spelled = " | ".join(usage.spelled for usage in usages)
    if len(spelled) <= LONGEST_USAGE_SHOWN:
        return spelled
    without_options = " | ".join(usage.spelled.partition(" [")[0] for usage in usages)
    return f"{without_options} (for its options: help {usages[0].verb})"


class Language:
    def __init__(self, usages: Iterable[Usage]) -> None:
        self.usages = list(usages)
        self._flags: dict[str, set[str]] = {}
        self._by_verb: dict[tuple[int, str], list[Usage]] = {}
        for usage in self.usages:
            self._by_verb.setdefault((usage.position, usage.verb), []).append(usage)

    def parse(self, words: list[str], state: object, library: Library) -> tuple[Usage, Given]:
        reader = _Reader(words, state, library)
        for at, word in enumerate(words[:2]):
            for usage in self._by_verb.get((at, word.lower()), ()):
                if (given := reader.read(usage)) is not None:
                    return usage, given
        raise Refused(self._read_all(words, state, library).complaint())

    def spoken(self, usage: Usage, words: list[str], state: object, library: Library) -> list[tuple[str, str, object]]:
        """Each value of a line that fits `usage`: its name, the words for it, and what they were read as."""
        reader = _Reader(words, state, library)
        reader.read(usage)
        return reader.spoken[::-1]

    def switches_of(self, verb: str, words: Iterable[str]) -> list[str]:
        """Those of these words that may be switched on after a creature's verb. With `<toggles>` it takes any."""
        is_open = any("<toggles>" in usage.text for usage in self._by_verb.get((1, verb), ())[:1])
        return [word for word in words if is_open or word in self._flags_of(verb)]

    def _flags_of(self, verb: str) -> set[str]:
        if verb not in self._flags:
            options = [option for usage in self._by_verb.get((1, verb), ())[:1] for option in usage.options]
            self._flags[verb] = {option.flag.replace("_", "-") for option in options if option.flag}
        return self._flags[verb]

    def completions(self, line: str, state: object, library: Library) -> list[str]:
        """Whole lines that carry `line` on by one word or name."""
        line = composed(line.lstrip())
        tokens = list(_TOKEN.finditer(line[:LONGEST_LINE]))[:MOST_WORDS]
        starts = [token.end() - len(token[0].lstrip()) for token in tokens]
        words = [token[5] or token[4] or token[2] or "" for token in tokens]
        if not tokens or (line[-1].isspace() and tokens[-1].end() < len(line)):
            starts, words = [*starts, len(line)], [*words, ""]
        skipped = 1 if words[0].lower() == "force" and len(words) > 1 else 0
        done = words[skipped:-1]
        reader = self._read_all(done, state, library)
        offers = [(len(done), offer) for offer in reader.offers()] if reader.furthest == len(done) else []
        for at, slot, context in reader.reached:
            if at < len(done) < at + slot.most_words:
                offers += [(at, offer) for offer in slot.offers(context)]
        return sorted(
            {
                line[: starts[skipped + at]] + quoted(offer)
                for at, offer in offers
                if composed(offer).lower().startswith(" ".join(words[skipped + at :]).lower())
            }
        )

    def help(self, word: str = "") -> list[Usage]:
        """All usages, or those of one verb or group."""
        word = word.lower()
        found = [usage for usage in self.usages if word in ("", usage.verb, usage.group.lower())]
        if not found:
            raise Refused(f'No command is called "{word}".{did_you_mean(word, (each.verb for each in self.usages))}')
        return found

    def _read_all(self, words: list[str], state: object, library: Library) -> _Reader:
        reader = _Reader(words, state, library)
        for usage in self.usages:
            reader.read(usage)
        return reader
