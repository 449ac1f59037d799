"""Rewrite each game's list of commands in docs/ from their declarations. The text above a list is kept."""

from pathlib import Path

from roundkeeper.campaign.control import language_of
from roundkeeper.campaign.history import SYSTEMS, USUAL_SYSTEM
from roundkeeper.engine.commands import Usage

DOCS = Path(__file__).resolve().parent.parent / "docs"
PAGES = {game: DOCS / ("commands.md" if game == USUAL_SYSTEM.name else f"commands-{game}.md") for game in SYSTEMS}
MARK = "<!-- scripts/write_commands.py writes the rest of this page. -->\n"


def listing(game: str) -> str:
    usages = language_of(SYSTEMS[game]).usages
    groups: dict[str, dict[str, list[Usage]]] = {}
    for usage in usages:
        groups.setdefault(usage.group, {}).setdefault(usage.summary, []).append(usage)
    lines = []
    for group, commands in groups.items():
        lines += ["", f"## {group}", ""]
        for summary, spellings in commands.items():
            lines += ["- " + " or ".join(f"`{usage.spelled}`" for usage in spellings) + "\\", f"  {summary}"]
    return "\n".join([*lines, ""])


def page(game: str) -> str:
    return PAGES[game].read_text(encoding="utf-8").partition(MARK)[0] + MARK + listing(game)


if __name__ == "__main__":
    for name, file in PAGES.items():
        file.write_text(page(name), encoding="utf-8", newline="\n")
