"""The words that content may use, so that a typo fails as it loads."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cache

from roundkeeper.engine.errors import did_you_mean
from roundkeeper.systems.pathfinder.content.loading import DATA, load
from roundkeeper.systems.pathfinder.model.abilities import CHOICE
from roundkeeper.systems.pathfinder.model.formulas import SAMPLE_FIGURES, dice_of, split_span
from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES
from roundkeeper.systems.pathfinder.model.spell_facts import Facts
from roundkeeper.systems.pathfinder.model.steps import ENERGIES, Modifier, Step
from roundkeeper.systems.pathfinder.model.tags import CIRCUMSTANCES, COMPARISON, CREATURE_TAGS, NATURES, atoms_in

MANEUVER_NAMES = ("bull rush", "disarm", "grapple", "overrun", "sunder", "trip")
# Homebrew may grant an ability of these kinds by its name, in place of a capability.
GRANTED_BY_NAME = ("class", "race", "monster", "feat")
_HEADING = re.compile(r'^\[ability\."(\w+):([^"]+)"', re.MULTILINE)
_OPEN_GRANTS = (
    "sheltered:",
    "holds-freely:",
    "immune:",
    "vulnerable:",
    "open-to:",
    "absorbs:",
    "halves:",
    "healed-by:",
    "split-by:",
    "spell-like:",
    "converts-energy:",
    "always-converts:",
    "suppresses:",
    "strikes-as:",
    "keeps-hold:",
    "ignores-dr-of:",
    "spared:",
    "takes-10:",
    "untrained:",
)
_OPEN_TAGS = ("spell:", "spell-level<=", "target:", "toggled:", "under:", "weapon:", "group:", "marked:", "held:")
_OPPOSED = (
    *(*NATURES, *ENERGIES, "spell", "power", "poison", "disease", "curse", "trap", "area", "channel", "environment"),
    *("abjuration", "conjuration", "divination", "enchantment", "evocation", "illusion", "necromancy", "transmutation"),
    *("charm", "compulsion", "death", "fear", "force", "gaze", "language-dependent", "mind-affecting", "paralysis"),
    *("petrification", "polymorph", "sleep", "stun", "extraordinary"),
)


class Capability(Facts, frozen=True, kw_only=True):
    """What a rule asks a creature for. Abilities, conditions and effects grant it."""

    modifiers: tuple[Modifier, ...] = ()
    grants: tuple[str, ...] = ()
    by_choice: bool = False  # it counts only in a command, or with an answer, that its holder need never give


@cache
def capabilities() -> dict[str, Capability]:
    return load("capabilities", Capability)


@cache
def named_functions() -> dict[str, str]:
    """What each function that a step's `special` may name does."""
    return load("functions", str)


@cache
def _condition_names() -> set[str]:
    return set(load("conditions", dict))


def check_known(what: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f'"{name}" is no {what}.{did_you_mean(name, known)}')


def _ability_names() -> set[str]:
    """From the headings alone, since the abilities themselves may be loading."""
    texts = (path.read_text(encoding="utf-8") for path in (DATA / "abilities").glob("*.toml"))
    return {name for text in texts for kind, name in _HEADING.findall(text) if kind in GRANTED_BY_NAME}


def check_grants(grants: Iterable[str]) -> None:
    if unknown := [each for each in grants if not each.startswith(_OPEN_GRANTS) and each not in capabilities()]:
        check_known("capability", unknown, capabilities().keys() | _ability_names())


def check_tags(tags: Iterable[str], *, of_creature: bool, of_roll: bool) -> None:
    for atom in atoms_in(tags):
        if of_roll and atom.startswith("against:"):
            _check_opposed(atom.removeprefix("against:"))
        elif of_roll and atom.startswith("maneuver:"):
            check_known("maneuver", [atom.removeprefix("maneuver:")], MANEUVER_NAMES)
        elif of_creature and _is_of_a_creature(atom.removeprefix("self:")):
            continue
        elif not atom.startswith(_OPEN_TAGS):
            check_known("tag here", [atom], (*CIRCUMSTANCES * of_roll, *CREATURE_TAGS * of_creature))


def _check_opposed(word: str) -> None:
    """A table may invent a subtype or a descriptor, so only what is nearly a known word is taken for a typo."""
    if word not in (*_OPPOSED, CHOICE) and sum(_is_one_slip_from(word, known) for known in _OPPOSED):
        check_known("word to be against", [word], _OPPOSED)


def _is_one_slip_from(word: str, known: str) -> bool:
    from rapidfuzz.distance import OSA  # most content has no word that needs it

    return OSA.distance(word, known) == 1


def _is_of_a_creature(atom: str) -> bool:
    if compared := COMPARISON.fullmatch(atom):
        return bool(re.fullmatch(r"[-+]?\d*", compared[4])) or compared[4] in SIZE_NAMES
    if atom.startswith("has:"):
        if not (name := atom.removeprefix("has:")).startswith((*_OPEN_GRANTS, "type:")):
            check_known("condition or capability", [name], _condition_names() | capabilities().keys())
        return True
    if re.fullmatch(r"at-least:(level|str|dex|con|int|wis|cha):\d{1,9}|worn-down:(str|dex|con|int|wis|cha)", atom):
        return True
    return atom in (*CREATURE_TAGS, "wielded", "unlisted") or atom.startswith(
        ("under:", "keeping-up:", "levels:", "named:")
    )


def check_modifiers(modifiers: Iterable[Modifier], figures: Mapping[str, int]) -> None:
    for modifier in modifiers:
        dice_of(modifier.value, figures)
        check_tags(modifier.when, of_creature=False, of_roll=True)


def check_steps(
    steps: tuple[Step, ...], figures: Mapping[str, int] = SAMPLE_FIGURES, keys: Collection[str] | None = None
) -> None:
    """`keys` are the abilities that a step may give."""
    for step in steps:
        check_grants(step.grants)
        check_known("condition", step.conditions, _condition_names())
        check_known("named function", filter(None, [step.special]), named_functions())
        check_tags(step.only, of_creature=True, of_roll=False)
        check_modifiers(step.modifiers, figures)
        for formula in step.formulas().values():
            dice_of(formula, figures)
        if step.lasts not in ("", "permanent"):
            dice_of(split_span(step.lasts)[0], figures)
        if keys is not None:
            check_known("ability", (key for key in step.gives if CHOICE not in key), keys)
        later = step.affliction.does + step.affliction.later if step.affliction else ()
        check_steps(step.each_turn + step.afterwards + later, figures, keys)
