"""What the builder offers to choose from."""

from functools import cache
from typing import Any

from roundkeeper import dice
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.builder.characters.boon_words import in_words
from roundkeeper.systems.pathfinder.builder.characters.character import ALIGNMENTS, Character
from roundkeeper.systems.pathfinder.builder.characters.scores import COSTS, DICE, LEAST_IN_POOL, expression
from roundkeeper.systems.pathfinder.builder.characters.shop import Ware, ware_named, wares
from roundkeeper.systems.pathfinder.content.loading import DATA
from roundkeeper.systems.pathfinder.formats.character_file import read_build

_MOST_IN_POOL = 13  # of 28 dice, with 3 for each of the others
_BUNDLES = {"arrow": 20, "bolt": 10, "bullet": 10, "dart": 10, "shuriken": 5}  # (Core, Equipment: Weapons)
_DEAR = 6  # gp, what masterwork adds to one


@cache
def _ready_made_texts() -> dict[str, str]:
    return {file.stem: file.read_text(encoding="utf-8") for file in sorted((DATA / "ready_made").glob("*.toml"))}


def ready_made() -> list[dict[str, str]]:
    builds = {name: read_build(text, name) for name, text in _ready_made_texts().items()}
    return [{"class": name, "name": build.name, "race": build.race} for name, build in builds.items()]


def ready_made_text(class_name: str) -> str:
    texts = _ready_made_texts()
    if class_name not in texts:
        raise Refused(f"There are ready-made characters for: {', '.join(texts)}.")
    return texts[class_name]


def _odds(method: str, count: int) -> dict[str, Any]:
    odds = dice.odds(expression(method, count))
    return {
        "dice": count,
        "mean": round(float(odds.mean), 2),
        "at_least": {score: float(odds.at_least(score)) for score in (8, 10, 12, 14, 16, 18)},
    }


def bundle_of(ware: Ware) -> int:
    """How many are bought at a time. Ammunition that is masterwork or magic is bought singly."""
    return _BUNDLES.get(ware.name.split()[-1], 1) if ware.category == "ammunition" and ware.cost < _DEAR else 1


def offers(character: Character) -> dict[str, Any]:
    catalog, size = character.progress.catalog, character.progress.race.size
    shop = filter(None, (ware_named(catalog, name, size) for name in sorted(wares(catalog))))
    return {
        "costs": COSTS,
        "odds": {method: [_odds(method, count)] for method, count in DICE.items()}
        | {"pool": [_odds("pool", count) for count in range(LEAST_IN_POOL, _MOST_IN_POOL + 1)]},
        "alignments": ALIGNMENTS,
        "races": {
            name: {
                "summary": race.summary,
                "traits": [in_words(boon, boon.level) for boon in race.boons],
                **{key: getattr(race, key) for key in ("size", "speed", "languages", "bonus_languages")},
                **{key: getattr(race, key) for key in ("favored_classes", "adult", "starting_age", "stature")},
            }
            for name, race in catalog.races.items()
        },
        "classes": {
            name: {key: getattr(facts, key) for key in ("summary", "kind", "die", "ranks", "gold", "training")}
            for name, facts in catalog.classes.items()
        },
        "shop": [
            {key: getattr(ware, key) for key in ("name", "category", "cost", "weight", "magic", "summary")}
            | {"bundle": bundle_of(ware)}
            for ware in shop
        ],
        "qualities": sorted(catalog.qualities),
    }
