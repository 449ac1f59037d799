"""Printing an entry of the rules digest."""

from roundkeeper.cli.console import complain, console, print_table
from roundkeeper.games.registry import SYSTEMS, USUAL_SYSTEM

_SUGGESTIONS = 5


def print_rule(term: str, game: str | None = None) -> bool:
    """False if no entry is near, after a complaint on standard error."""
    rulebook = (SYSTEMS[game] if game else USUAL_SYSTEM).rulebook
    entry = rulebook.look_up(term)
    if entry is None:
        near = rulebook.search(term, _SUGGESTIONS)
        advice = f"Nearest: {', '.join(near)}." if near else 'Try a rule, a feat or a spell, such as "grapple".'
        complain(f'The rules digest has no entry for "{term}". {advice}')
        return False
    console().print(entry.title, style="bold cyan")
    console().print(entry.text, soft_wrap=False)
    if entry.commands:
        console().print("\nCommands", style="bold")
    for command in entry.commands:
        console().print(f"  {command}")
    if entry.tables or entry.see:
        console().print()
    for table in entry.tables:
        print_table(table.headings, table.rows, table.title)
    if entry.see:
        console().print(f"See also: {', '.join(entry.see)}", soft_wrap=False)
    return True
