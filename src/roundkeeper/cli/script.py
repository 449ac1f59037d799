"""Running table commands from a file or from standard input. Nobody is asked anything."""

import codecs
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from roundkeeper.campaign.campaign import Campaign
from roundkeeper.campaign.replies import reply_json
from roundkeeper.cli.console import complain, print_json, print_lines, print_questions, print_state
from roundkeeper.formats.text import LARGEST_FILE, UnreadableFile, read_text


def read_script(path: Path | None) -> Iterable[str]:
    return _standard_input() if path is None or str(path) == "-" else read_text(path).split("\n")


def _standard_input() -> Iterator[str]:
    """Line by line, so that another program can wait for each reply."""
    if sys.stdin is None:
        return
    while line := sys.stdin.buffer.readline(LARGEST_FILE + 1):
        if is_wide := line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            line += sys.stdin.buffer.read(LARGEST_FILE)
        if len(line) > LARGEST_FILE:
            raise UnreadableFile(f"Standard input: too much at once; the limit is {LARGEST_FILE // 1_000_000} MB")
        text = line.decode("utf-16", errors="replace") if is_wide else _decoded(line)
        yield from re.split("\r\n?|\n", text.removesuffix("\n").removesuffix("\r"))


def _decoded(line: bytes) -> str:
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def commands_in(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each with the number of its line."""
    return ((number, line) for number, line in enumerate(lines, 1) if line.strip()[:1] not in ("", "#"))


def run_script(campaign: Campaign, lines: Iterable[str], folder: Path, keep_going: bool, as_json: bool) -> bool:
    """Return whether every command was accepted."""
    accepted = True
    for number, line in commands_in(lines):
        reply = campaign.run(line, folder=folder.absolute())
        if as_json:
            print_json(reply_json(campaign, reply, number))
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
