"""`roundkeeper audit`: which numbers of some stat blocks do not add up."""

from pathlib import Path

from msgspec import to_builtins

from roundkeeper.cli.console import complain, console, print_json, safe
from roundkeeper.cli.importing import read_files
from roundkeeper.folders import homebrew_files
from roundkeeper.systems.pathfinder.builder.audit.audit import Audit, audit
from roundkeeper.systems.pathfinder.formats.character_file import catalog_with
from roundkeeper.systems.pathfinder.formats.creature_json import creature_json


def audit_files(files: list[Path], as_json: bool) -> bool:
    """Whether every file could be read. A number that does not add up is a finding, not a failure."""
    profiles, whole = read_files(files)
    catalog = catalog_with(homebrew_files())
    for fault in catalog.faults:
        complain(fault)
    audits = [audit(profile, catalog) for profile in profiles]
    if as_json:
        print_json([_as_json(each) for each in audits])
    elif audits:
        for each in audits:
            _print_findings(each)
        flawed = sum(bool(each.differences) for each in audits)
        console().print(f"Stat blocks read: {len(audits)}. With numbers that do not add up: {flawed}.")
    return whole


def _as_json(found: Audit) -> dict[str, object]:
    return {
        "name": found.printed.name,
        "printed": creature_json(found.printed),
        "computed": creature_json(found.computed),
        "differences": to_builtins(found.differences),
        "notes": found.notes,
    }


def _print_findings(found: Audit) -> None:
    remarks = (*found.notes, *found.printed.problems)
    if not (found.differences or remarks):
        return
    console().print(safe(found.printed.name), style="bold")
    for each in found.differences:
        console().print(safe(f"  {each.label} is printed as {each.printed} but comes to {each.computed}: {each.parts}"))
    for remark in remarks:
        console().print(safe(f"  {remark}"), style="yellow")
    console().print()
