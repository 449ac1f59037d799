"""Rewrite each game's list of commands in docs/ from their declarations. The text above a list is kept."""

from pathlib import Path

from roundkeeper.engine.commands import Usage
from roundkeeper.games.registry import SYSTEMS, USUAL_SYSTEM, language_of

DOCS = Path(__file__).resolve().parent.parent / "docs"
PAGES = {game: DOCS / ("commands.md" if game == USUAL_SYSTEM.name else f"commands-{game}.md") for game in SYSTEMS}
MARK = "<!-- scripts/write_commands.py writes the rest of this page. -->\n"


def own_usages(game: str) -> list[Usage]:
    """The commands that every game has are listed once, on the usual game's page."""
    usages = language_of(SYSTEMS[game]).usages
    return [
        each for each in usages if game == USUAL_SYSTEM.name or each.rule.__module__.startswith("roundkeeper.systems.")
    ]


def listing(game: str) -> str:
    usages = own_usages(game)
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
    text = PAGES[game].read_text(encoding="utf-8") if PAGES[game].exists() else f"# Commands: {game}\n\n"
    return text.partition(MARK)[0] + MARK + listing(game)


if __name__ == "__main__":
    for name, file in PAGES.items():
        file.write_text(page(name), encoding="utf-8", newline="\n")
