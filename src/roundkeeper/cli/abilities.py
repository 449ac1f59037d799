"""`roundkeeper abilities`: what is automated in a set of stat blocks, and what is a reminder."""

from collections import Counter
from pathlib import Path

from roundkeeper.cli.console import console, print_json, print_table
from roundkeeper.cli.importing import read_files
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.play.coverage import Ability, abilities_of
from roundkeeper.systems.pathfinder.stats.cue_records import cue_of, paragraphs_of


def _share(abilities: list[Ability]) -> dict[str, float]:
    counts = Counter(ability.status for ability in abilities)
    handled = len(abilities) - counts["reminder"]
    return {
        "uses": len(abilities),
        "automated": handled,
        "partly": counts["partly"],
        "share": handled / max(1, len(abilities)),
    }


def _is_its_own_power(profile: Profile, ability: Ability) -> bool:
    """One that takes a paragraph to explain, and is neither a universal rule nor a sense."""
    is_sense = any(trait.section == "sense" and trait.name == ability.name for trait in profile.traits)
    is_explained = ability.kind == "ability" and ability.name in paragraphs_of(profile)
    return is_explained and not (ability.universal_rule or is_sense)


def _as_json(profile: Profile, ability: Ability) -> dict[str, object]:
    listed: dict[str, object] = {"name": ability.name, "kind": ability.kind, "status": ability.status}
    if ability.kind == "ability" and ability.name in paragraphs_of(profile):
        cue = cue_of(profile, ability.name)
        listed["cue"] = {"when": list(cue.when), "action": cue.action, "save": cue.save, "dc": cue.dc}
    return listed


def report_abilities(files: list[Path], as_json: bool) -> bool:
    profiles, whole = read_files(files)
    creatures = [(profile.name, abilities_of(profile)) for profile in profiles]
    every = [ability for _, abilities in creatures for ability in abilities]
    shares = {
        "universal monster rules": _share([ability for ability in every if ability.universal_rule]),
        "special abilities": _share([ability for ability in every if ability.kind == "ability"]),
        "monsters' own powers": _share(
            [
                each
                for profile, (_, abilities) in zip(profiles, creatures, strict=True)
                for each in abilities
                if _is_its_own_power(profile, each)
            ]
        ),
        "feats": _share([ability for ability in every if ability.kind == "feat"]),
        "qualities and items": _share([ability for ability in every if ability.kind in ("quality", "item")]),
        "spells": _share([ability for ability in every if ability.kind == "spell"]),
        "all": _share(every),
    }
    if as_json:
        listed = [
            {"name": name, "abilities": [_as_json(profile, each) for each in abilities]}
            for profile, (name, abilities) in zip(profiles, creatures, strict=True)
        ]
        print_json({"creatures": listed, "shares": shares})
    elif creatures:
        print_table(("Creature", "Automated (* in part)", "Reminders"), (_row(*creature) for creature in creatures))
        for what, share in shares.items():
            figures = f"{share['automated']} of {share['uses']} uses automated ({share['share']:.1%})"
            console().print(f"{what.capitalize()}: {figures}, {share['partly']} of those in part")
    return whole


def _row(name: str, abilities: list[Ability]) -> tuple[str, str, str]:
    automated = (
        each.name + ("*" if each.status == "partly" else "") for each in abilities if each.status != "reminder"
    )
    return name, ", ".join(automated), ", ".join(each.name for each in abilities if each.status == "reminder")
