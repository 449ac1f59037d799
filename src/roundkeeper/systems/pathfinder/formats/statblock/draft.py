"""What has been read of one block so far, and what has not."""

from dataclasses import dataclass, field
from typing import Any

from roundkeeper.systems.pathfinder.formats.statblock.cleaning import Line, plain_signs

_LONGEST_QUOTE = 200


@dataclass(slots=True)
class Field:
    """A label and its text, which may run over several lines."""

    key: str
    label: str
    lines: list[Line]

    @property
    def text(self) -> str:
        """With plain signs, and the line breaks kept: one may stand for a lost comma."""
        if len(self.lines) == 1:
            return plain_signs(self.lines[0].text).strip(" ,;:|")
        return plain_signs("\n".join(line.text for line in self.lines)).strip("\n ,;:|")

    @property
    def flat(self) -> str:
        return self.text.replace("\n", " ")

    @property
    def prose(self) -> str:
        return " ".join(line.text for line in self.lines).strip(" ;:")


@dataclass
class Draft:
    """`values` holds the arguments of a `Profile`."""

    values: dict[str, Any] = field(default_factory=dict)
    problems: list[tuple[int, str]] = field(default_factory=list)

    def add(self, name: str, *items: object) -> None:
        self.values[name] = (*self.values.get(name, ()), *items)

    def note(self, label: str, text: str) -> None:
        if text:
            self.add("notes", (label, text))

    def not_understood(self, source: Field, text: str) -> None:
        """Lists text as a problem, unless it is only punctuation."""
        text = text.strip("\n ,;:.|")
        if text.strip("-() "):
            lines = (line for line in source.lines if text[:20] in plain_signs(line.text))
            place = f" in {source.label}" if source.label else ""
            self.problem(next(lines, source.lines[0]).number, f"not understood{place}: {quoted(text)}")

    def problem(self, line: int, message: str) -> None:
        self.problems.append((line, message))


def quoted(text: str) -> str:
    text = text.replace("\n", " ")
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[:_LONGEST_QUOTE]}…"'
