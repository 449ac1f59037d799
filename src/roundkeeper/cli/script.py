"""Running table commands from a file or from standard input. Nobody is asked anything."""

import codecs
import sys
from collections.abc import Iterable, Iterator
from io import BufferedIOBase
from pathlib import Path
from typing import cast

from msgspec import to_builtins

from roundkeeper.campaign.replies import command_reply
from roundkeeper.cli.console import complain, print_json, print_lines, print_questions, print_state
from roundkeeper.files.text import LARGEST_FILE, UnreadableFile, decode_text, read_text
from roundkeeper.games.campaign import Campaign

_AT_ONCE = 1_000_000  # bytes


def read_script(path: Path | None) -> Iterable[str]:
    return _standard_input() if path is None or str(path) == "-" else read_text(path).split("\n")


def _standard_input() -> Iterator[str]:
    """The whole lines that have come so far, so that another program can wait for each reply."""
    if sys.stdin is None:
        return
    stream, waiting = cast(BufferedIOBase, sys.stdin.buffer), bytearray()
    while come := stream.read1(_AT_ONCE):
        waiting += come
        # UTF-16 cannot be cut at a byte, so it waits for its end.
        if b"\n" in come and not waiting.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            lines, _, waiting = waiting.rpartition(b"\n")
            yield from _lines_in(lines + b"\n")
        if len(waiting) > LARGEST_FILE:
            raise UnreadableFile(f"Standard input: too much at once; the limit is {LARGEST_FILE // 1_000_000} MB")
    if waiting:
        yield from _lines_in(waiting)


def _lines_in(data: bytearray) -> list[str]:
    return decode_text(bytes(data), "Standard input").removesuffix("\n").split("\n")


def commands_in(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each with the number of its line."""
    return ((number, line) for number, line in enumerate(lines, 1) if line.strip()[:1] not in ("", "#"))


def run_script(campaign: Campaign, lines: Iterable[str], folder: Path, keep_going: bool, as_json: bool) -> bool:
    """Return whether every command was accepted."""
    accepted = True
    for number, line in commands_in(lines):
        reply = campaign.run(line, folder=folder.absolute())
        if as_json:
            print_json(to_builtins(command_reply(campaign, reply, number)))
        else:
            print_lines(reply.lines)
            print_questions(reply.questions)
            if reply.result.get("show"):
                print_state(campaign.listing())
        if not reply.ok:
            complain(f"line {number}: {reply.error}")
            accepted = False
            if not keep_going:
                break
    return accepted
