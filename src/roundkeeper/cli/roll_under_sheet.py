"""A roll-under character's sheet in the terminal."""

import msgspec

from roundkeeper.cli.console import console, print_json, print_table, safe
from roundkeeper.systems.roll_under.sheet import sheet_of_file


def print_roll_under_sheet(text: str, place: str, as_json: bool) -> None:
    sheet = sheet_of_file(text, place)
    if as_json:
        print_json(msgspec.to_builtins(sheet))
        return
    console().print(safe(sheet.name), style="bold")
    console().print(sheet.subtitle)
    print_table([*sheet.figures, "Uses"], [[*sheet.figures.values(), sheet.uses]])
    rows = [
        (each.name, each.cost, ", ".join(each.tags), f"{each.effect or each.notes} {each.criticals}")
        for each in sheet.skills
    ]
    print_table(("Skill", "Cost", "Tags", "Effect"), rows)
    if sheet.later:
        console().print(safe(f"Still to learn: {', '.join(sheet.later)}."), soft_wrap=False)
