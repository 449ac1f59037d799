"""Rewrite the list in docs/commands.md from the commands' declarations. The text above the list is kept."""

from pathlib import Path

from roundkeeper.campaign.campaign import Campaign
from roundkeeper.engine.commands import Usage

PAGE = Path(__file__).resolve().parent.parent / "docs" / "commands.md"
MARK = "<!-- scripts/write_commands.py writes the rest of this page. -->\n"


def listing() -> str:
    with Campaign() as campaign:
        usages = campaign.language.usages
    groups: dict[str, dict[str, list[Usage]]] = {}
    for usage in usages:
        groups.setdefault(usage.group, {}).setdefault(usage.summary, []).append(usage)
    lines = []
    for group, commands in groups.items():
        lines += ["", f"## {group}", ""]
        for summary, spellings in commands.items():
            lines += ["- " + " or ".join(f"`{usage.spelled}`" for usage in spellings) + "\\", f"  {summary}"]
    return "\n".join([*lines, ""])


def page() -> str:
    return PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + listing()


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
