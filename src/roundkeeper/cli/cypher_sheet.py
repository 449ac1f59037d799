"""A Cypher character's sheet in the terminal."""

from roundkeeper.cli.console import console, print_json, print_table, safe
from roundkeeper.systems.cypher.files import example_traits, read_character
from roundkeeper.systems.cypher.pools import STATS
from roundkeeper.systems.cypher.sheet import armor_in_words, identity, sections
from roundkeeper.systems.cypher.view import creature_view


def print_cypher_sheet(text: str, place: str, as_json: bool) -> None:
    character = read_character(text, place, example_traits())
    if as_json:
        print_json(creature_view(character))
        return
    console().print(safe(character.name), style="bold")
    console().print(safe(identity(character)))
    rows = [(stat.title(), str(character.max_pools[stat]), str(character.edge[stat])) for stat in STATS]
    print_table(("Stat", "Pool", "Edge"), rows)
    console().print(safe(f"Effort {character.effort}; Armor {armor_in_words(character.kit)}"))
    console().print(f"Rest d6+{character.tier}; Brownie points {character.brownie_points}; XP {character.xp}")
    for heading, items in sections(character).items():
        console().print(f"\n{heading}", style="bold cyan")
        for item in items:
            console().print(safe(": ".join(filter(None, (item.name, item.detail)))))
