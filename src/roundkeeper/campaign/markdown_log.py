"""A campaign's whole log as Markdown."""

import re
from typing import Any

from roundkeeper.campaign.history import History
from roundkeeper.campaign.journal import Journal
from roundkeeper.campaign.plugging import Games
from roundkeeper.engine.wording import Line, lines_of

_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~&!$@]|^[-+=]|(?<=\d)[.)](?= )|:(?=//)|(?<=www)\.")


def log_as_markdown(journal: Journal, games: Games[Any], title: str) -> str:
    """Each line is worded as it stood then, so a creature keeps the name that it had."""
    history, states, written = History(journal, games), dict[str, Any](), [f"# {_escaped(title)}\n"]
    with journal.transaction(writes=False):
        entries = list(journal.entries(1, journal.position().head))
    for entry in entries:  # outside the transaction, which would keep other processes from writing
        events = history.events_of(entry)
        state = states.setdefault(entry.system, games.systems[entry.system].state())
        history.replay(entry, state)
        written += map(_marked_up, lines_of(events, state))
    return re.sub("\n{3,}", "\n\n", "\n".join(written)).rstrip() + "\n"


def _marked_up(line: Line) -> str:
    return f"\n## {_escaped(line.text)}\n" if line.tone == "heading" else f"- {_escaped(line.text)}"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text).strip())
