"""Printing for people and for programs. Users' text is never read as markup or as terminal escapes."""

import json
import re
import sys
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import Console

    from roundkeeper.engine.wording import Line

_STYLES = {"heading": "bold cyan", "good": "green", "bad": "red", "warning": "bold yellow", "reminder": "yellow"}
_PREFIXES = {"warning": "! ", "reminder": "Reminder: ", "heading": "— "}


def safe(text: str) -> str:
    return re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", text)


@cache
def console() -> "Console":
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def complain(message: str) -> None:
    print(safe(message), file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def print_lines(lines: "Iterable[Line]") -> None:
    for line in lines:
        console().print(_PREFIXES.get(line.tone, "") + safe(line.text), style=_STYLES.get(line.tone))


def print_table(headings: Iterable[str], rows: Iterable[Iterable[object]], title: str | None = None) -> None:
    from rich import box
    from rich.table import Table

    table = Table(*headings, title=title and safe(title), title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False)
    for row in rows:
        table.add_row(*(safe(str(cell)) for cell in row))
    console().print(table, soft_wrap=False)


def print_state(state: dict[str, Any]) -> None:
    def row(who: str) -> list[object]:
        creature = state["creatures"][who]
        extras = [f"+{creature['temp_hp']} temp"] * bool(creature["temp_hp"]) + [
            f"{creature['nonlethal']} nonlethal"
        ] * bool(creature["nonlethal"])
        effects = [each["name"] + f" ({each['rounds']})" * bool(each["rounds"]) for each in creature["effects"]]
        named = {each["name"] for each in creature["effects"]}
        return [
            ">" if who == state["turn"] else "",
            "" if creature["initiative"] is None else creature["initiative"],
            who,
            creature["name"],
            ", ".join([f"{creature['hp']}/{creature['max_hp']}", *extras]),
            "{normal}/{touch}/{flat_footed}".format(**creature["ac"]),
            ",".join(map(str, creature["at"] or ())),
            ", ".join([*(name for name in creature["conditions"] if name not in named), *effects]),
        ]

    if not state["creatures"]:
        console().print("Nobody is at the table. Try: help add")
        return
    title = (f"Round {state['round']}" if state["round"] else "Surprise round") if state["turn"] else "No encounter"
    everyone = dict.fromkeys([*state["order"], *state["creatures"]])
    print_table(("", "Init", "Id", "Name", "HP", "AC", "At", "Conditions"), map(row, everyone), title)
