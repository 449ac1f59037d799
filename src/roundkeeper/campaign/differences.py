"""How two states of a table differ, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, Protocol, runtime_checkable

from msgspec import Struct, structs

from roundkeeper.engine.clock import word_span
from roundkeeper.engine.events import State
from roundkeeper.engine.system import System

MOST_ITEMS = 8  # in one line
MOST_DETAILS = 6  # lines about one part of a creature or of the table
# Counters and markers, which mean nothing at the table.
BOOKKEEPING = {
    *("dice", "departed", "identities", "handovers", "serial", "turns", "now", "lapsed"),
    *("id", "began", "last_number"),
}
# What a view gives under another name.
_IN_VIEW_AS = {"wounds": "hp", "health": "conditions", "class_": "class"}
_LABELS = {
    "creatures": "",
    "ledger": "",
    "things": "object",
    "defined": "effect",
    "budget": "this turn",
    "xp": "XP",
    "profile": "sheet",
}
_ABSENT: Any = object()
Path = tuple[str, ...]  # of keys and fields


@runtime_checkable
class Worded(Protocol):
    """A part of a game's state whose fields would tell a GM little."""

    def in_words(self) -> str: ...


@runtime_checkable
class Deriving(Protocol):
    """One whose figures follow from its fields."""

    def derived(self) -> dict[str, Any]: ...


def differences(system: System[Any], was: State, now: State) -> list[str]:
    """First what scripts see, which has the derived numbers; then all else that the states hold."""
    words = _Wording(was, now)
    views = system.view(was), system.view(now)
    lines = list(words.unlike(views[0], views[1], ()))
    said = {path[:depth] for path, _ in lines for depth in range(1, len(path) + 1)}
    more = [(path, text) for path, text in words.unlike(was, now, ()) if not _is_said(path, said)]
    detailed = {path[:depth] for path, _ in more for depth in range(1, len(path))}
    lines = [line for line in lines if line[0] not in detailed] + more
    lines.sort(key=lambda line: (line[0][0] != "creatures", line[0][:2]))
    return list(_shortened(lines, words))


def _is_said(path: Path, said: set[Path]) -> bool:
    return path in said or (*path[:-1], _IN_VIEW_AS.get(path[-1])) in said


def _shortened(lines: list[tuple[Path, str]], words: "_Wording") -> Iterator[str]:
    """A new sheet differs in dozens of places."""
    counts, seen = Counter(path[:3] for path, _ in lines), Counter[Path]()
    for path, text in lines:
        seen[part := path[:3]] += 1
        if seen[part] < MOST_DETAILS or counts[part] == MOST_DETAILS:
            yield f"{words.label(path)}: {text}"
        elif seen[part] == MOST_DETAILS:
            yield f"{words.label(part)}: {counts[part] - MOST_DETAILS + 1} more differences"


def _name(value: Any) -> str:
    name = value.get("name") if isinstance(value, dict) else getattr(value, "name", "")
    return name if isinstance(name, str) else ""


def _by_name(items: Iterable[Any]) -> dict[str, Any]:
    counts, named = Counter[str](), {}
    for item in items:
        counts[name := _name(item)] += 1
        named[name if counts[name] == 1 else f"{name} ({counts[name]})"] = item
    return named


def _fields(value: Struct) -> dict[str, Any]:
    fields = {name: each for name, each in structs.asdict(value).items() if name not in BOOKKEEPING}
    return fields | value.derived() if isinstance(value, Deriving) else fields


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | set | frozenset) and not _is_square(value)


def _is_square(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2 and all(isinstance(each, int) for each in value)


def _short(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Worded):
        return value.in_words()
    if _is_square(value):
        return f"{value[0]},{value[1]}"
    if _is_list(value):
        items = list(map(_short, sorted(value) if isinstance(value, set | frozenset) else value))
        more = f" and {len(items) - MOST_ITEMS} more" if len(items) > MOST_ITEMS else ""
        return ", ".join(items[:MOST_ITEMS]) + more or "none"
    if isinstance(value, Struct | dict):
        fields = _fields(value) if isinstance(value, Struct) else value
        parts = [f"{str(name).replace('_', ' ')} {_short(each)}" for name, each in fields.items() if each]
        return _name(value) or (f"({', '.join(parts)})" if parts else "none")
    return "none" if value in (None, "", _ABSENT) else str(value)


class _Wording:
    def __init__(self, was: State, now: State) -> None:
        self._names = {
            who: state.name_of(who) for state in (was, now) for who in (*getattr(state, "departed", ()), *state.sides())
        }

    def label(self, path: Path) -> str:
        return " ".join(filter(None, (self._names.get(key) or _LABELS.get(key, key.replace("_", " ")) for key in path)))

    def unlike(self, was: Any, now: Any, path: Path) -> Iterator[tuple[Path, str]]:
        if was == now:
            return
        if path[-1:] == ("last_roll",):  # all its workings are kept for a reroll, and the log has shown them
            yield path, "another one"
            return
        if isinstance(was, Struct) and type(was) is type(now):
            was, now = _fields(was), _fields(now)
        elif _is_list(was) and _is_list(now) and all(map(_name, (*was, *now))):
            was, now = _by_name(was), _by_name(now)
        if isinstance(was, dict) and isinstance(now, dict):
            for key in was | now:
                yield from self.unlike(was.get(key, _ABSENT), now.get(key, _ABSENT), (*path, str(key)))
        else:
            yield path, _change(was, now, path)


def _change(was: Any, now: Any, path: Path) -> str:
    if _ABSENT in (was, now) and _name(there := now if was is _ABSENT else was):
        named = "" if _name(there) == path[-1] or path[0] in ("creatures", "away") else f"{_name(there)}, "
        return named + ("now there" if was is _ABSENT else "no longer there")
    if path[-1] == "ends" and isinstance(was, tuple) and isinstance(now, tuple):
        rounds = now[0] - was[0]
        return f"{word_span(abs(rounds))} {'later' if rounds > 0 else 'sooner'}" if rounds else "on another count"
    if _is_list(was) and _is_list(now) and max(len(was), len(now)) > MOST_ITEMS // 2:
        gone, new = [each for each in was if each not in now], [each for each in now if each not in was]
        if gone or new:
            return "; ".join(f"{word} {_short(items)}" for word, items in (("without", gone), ("with", new)) if items)
    return f"{_short(was)} → {_short(now)}"
