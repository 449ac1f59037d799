"""Reading characters and traits from TOML. A character's file holds choices, and the rest is worked out."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from roundkeeper import dice
from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.engine.toml_files import converted, parse_toml, without_version
from roundkeeper.systems.cypher.advancement import HIGHEST_EFFORT, HIGHEST_TIER, Advance, advanced, objection
from roundkeeper.systems.cypher.kit import TRAIT_KINDS, Kit, Trait, TraitKind
from roundkeeper.systems.cypher.pools import STATS, Points, Pools
from roundkeeper.systems.cypher.scene import Character, Scene

FILE_VERSION = 1
SYSTEM = "cypher"
_EXAMPLES = Path(__file__).parent / "data" / "traits.toml"
_PROSE = ("name", "summary")
K = TypeVar("K", bound=Kit)


class Build(Kit, frozen=True, kw_only=True):
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    pools: Pools
    edge: Pools = Pools()
    effort: Annotated[int, Meta(ge=1, le=HIGHEST_EFFORT)] = 1
    tier: Annotated[int, Meta(ge=1, le=HIGHEST_TIER)] = 1
    descriptor: str = ""
    distinction: str = ""
    race: str = ""
    role: str = ""
    advances: tuple[Advance, ...] = ()
    xp: Points = 0
    brownie_points: Points = 0


@cache
def example_traits() -> dict[str, Trait]:
    return read_traits(_EXAMPLES.read_text(encoding="utf-8"), _EXAMPLES.name)


def known_traits(scene: Scene) -> dict[str, Trait]:
    return example_traits() | scene.traits


def read_traits(text: str, place: str) -> dict[str, Trait]:
    document = _document(text, place)
    traits = _take_traits(document, place)
    if document or not traits:
        raise Refused(f"{place}: a file of traits holds one or more [traits.NAME] tables, and nothing else.")
    return traits


def read_character(text: str, place: str, known: dict[str, Trait]) -> Character:
    """Its id is empty. The file may define traits of its own, beside those known."""
    document = _document(text, place)
    known = known | _take_traits(document, place)
    build = _kit_from(document, Build, place)
    for stat in STATS:
        if build.pools[stat] < 1 or build.edge[stat] < 0:
            raise Refused(f"{place}: pools.{stat} must be at least 1, and edge.{stat} at least 0.")
    chosen = {getattr(build, kind): kind for kind in TRAIT_KINDS if getattr(build, kind)}
    character = Character(
        id="",
        name=build.name,
        kit=sum((_trait(known, name, kind, place) for name, kind in chosen.items()), Kit()) + build,
        traits=chosen,
        pools=build.pools,
        max_pools=build.pools,
        edge=build.edge,
        effort=build.effort,
        tier=build.tier,
        xp=build.xp,
        brownie_points=build.brownie_points,
    )
    for number, advance in enumerate(build.advances, 1):
        if reason := objection(character, advance):
            raise Refused(f"{place}, advance {number}: {reason}")
        character = advanced(character, advance)
    return character


def _trait(known: dict[str, Trait], name: str, kind: TraitKind, place: str) -> Trait:
    fitting = [other for other, trait in known.items() if trait.kind == kind]
    if name not in fitting:
        hint = did_you_mean(name, fitting) or f' Define it under [traits."{name}"].'
        raise Refused(f'{place}: no {kind} is called "{name}".{hint}')
    return known[name]


def _document(text: str, place: str) -> dict[str, Any]:
    try:
        document = without_version(_lowered(parse_toml(text, place)), place, FILE_VERSION)
    except RecursionError:
        raise Refused(f"{place}: its tables are nested too deeply.") from None
    if document.pop("system", None) != SYSTEM:
        raise Refused(f'{place} is not a Cypher file: it needs the line system = "{SYSTEM}".')
    return document


def _lowered(value: Any) -> Any:
    """Letter case is ignored, as in commands, except in what is only shown."""
    if isinstance(value, dict):
        return {
            key.lower(): inner if key in _PROSE and isinstance(inner, str) else _lowered(inner)
            for key, inner in value.items()
        }
    if isinstance(value, list):
        return list(map(_lowered, value))
    return value.lower() if isinstance(value, str) else value


def _take_traits(document: dict[str, Any], place: str) -> dict[str, Trait]:
    entries = converted(document.pop("traits", {}), dict[str, Any], f"{place}, traits")
    return {name: _kit_from(entry, Trait, f'{place}, trait "{name}"') for name, entry in entries.items()}


def _kit_from(entry: Any, kind: type[K], place: str) -> K:
    # msgspec does not name the key of a faulty entry, so each is first read alone.
    for section in ("skills", "assets", "abilities", "weapons", "armor_against"):
        if isinstance(entry, dict) and isinstance(entry.get(section), dict):
            for name, value in entry[section].items():
                _check_dice(converted({section: {name: value}}, Kit, f'{place}, "{name}"'), f'{place}, "{name}"')
    return converted(entry, kind, place)


def _check_dice(kit: Kit, place: str) -> None:
    try:
        for ability in kit.abilities.values():
            dice.parse(ability.heals or "0")
    except dice.DiceError as error:
        raise Refused(f"{place}: {error}") from None
