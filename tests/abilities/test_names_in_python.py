"""A rule asks for a capability or a number, never for a name.

Counted is each string in the source that is, whatever its case, the name or the key of a feat, a racial trait, a class,
a class feature, a weapon's or armor's quality or a magic item, with spaces or with hyphens, or another name that its
record gives. A name that is one piece of a pattern or a tag ("a|b", "marked:name") counts too. Left out are:

- `systems/pathfinder/abilities/`, whose functions are the named abilities' own;
- the other games, which share words with Pathfinder but no abilities;
- creature types and the universal monster rules (grab, rend), which are themselves procedures of the rules;
- mundane gear, which is what the rules of equipment are about;
- the words of OTHER_MEANINGS and IN_ONE_FILE, which an ability shares with something that the rules must speak of.

To list what is counted: python -m tests.abilities.test_names_in_python
"""

import ast
import re
from pathlib import Path

import pytest

import roundkeeper
from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.content.catalog import bundled
from roundkeeper.systems.pathfinder.model.abilities import kind_in, name_in

MOST = 38  # lower it as names go
SOURCE = Path(roundkeeper.__file__).parent
LEFT_OUT = ("pathfinder/abilities/", "cypher", "roll_under")
OTHER_MEANINGS = {
    "a statistic": ("speed", "spell resistance", "damage reduction", "spell-penetration"),
    "a type of bonus, or a kind of attack": ("dodge", "natural"),
    "a line of a stat block": ("aura",),
    "a sense": ("darkvision", "low-light vision", "blindsense", "scent"),
    "a universal monster rule": ("trample", "breath weapon", "change shape", "distraction"),
    "an action or a chapter of the rules": ("run", "hover", "stand up", "track", "mounted combat"),
    "an entry of the tables of weapons and armor": ("unarmed strike", "tower shield"),
    "a kind of damage, as cold iron is": ("ghost touch", "holy", "unholy"),
    "a kind of record, which a rogue talent is named for": ("feat",),
    "a tag of a blow that wounded, or found a vital spot": ("wounding", "sneak-attack"),
}
IN_ONE_FILE = {
    ("counters.py", "bane"): "the spell",
    ("spells.py", "protection"): "a word in the names of spells",
    ("catalog.py", "school power"): "a chapter of the digest",
    ("earlier_effects.py", "rage power"): "a kind of effect that 0.1.0 stored",
    ("phrases.py", "monk"): "a feature of a weapon",
}


def names():
    catalog = bundled()
    keys = [key for key in abilities() if kind_in(key) not in ("type", "monster", "effect")]
    givers = (*catalog.races.values(), *catalog.classes.values())
    found = {*keys, *map(name_in, keys), *catalog.feats, *catalog.classes, *catalog.qualities}
    found |= {name for key in keys for name in abilities()[key].also}
    found |= {name for name, item in catalog.items.items() if item.magic}
    found |= {boon.name.lower() for giver in givers for boon in giver.boons}
    return found | {name.replace(" ", "-") for name in found}


def strings_in(source):
    for path in sorted(source.rglob("*.py")):
        place = path.relative_to(source).as_posix()
        if not any(part in place for part in LEFT_OUT):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                text = node.value if isinstance(node, ast.Constant) else None
                if isinstance(text, str) and (path.name, text) not in IN_ONE_FILE:
                    yield f"{place}:{node.lineno}", text.lower()


def names_in(source):
    """Those that are a whole string, and those that are a piece of one."""
    known = names() - {word for words in OTHER_MEANINGS.values() for word in words}
    whole, inside = [], []
    for place, text in strings_in(source):
        if text in known:
            whole.append(f"{place} {text}")
        elif not re.search(r"\w[.?]( |$)", text):  # a sentence only tells of it
            pieces = {piece.strip() for piece in re.split(r"[|:()!,=]|\\b", text)}
            inside += [f"{place} {name}" for name in sorted(pieces & known)]
    return whole, inside


def test_few_names_are_left_in_python():
    whole, inside = names_in(SOURCE)
    assert len(whole + inside) <= MOST, "\n".join(whole + inside)


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        *((name, (1, 0)) for name in ("Power Attack", "feat:cleave", "smite-evil", "paladin", "stonecunning")),
        *((name, (1, 0)) for name in ("vorpal", "boots of speed", "fire bolt", "rage power")),
        ("(cleave|lunge)", (0, 2)),
        ("marked:smite evil", (0, 1)),
        ("prone", (0, 0)),
    ],
)
def test_a_planted_name_is_counted(tmp_path, text, counts):
    (tmp_path / "rule.py").write_text(f"def rule(actor):\n    return actor.has({text!r})\n", encoding="utf-8")
    assert tuple(map(len, names_in(tmp_path))) == counts


if __name__ == "__main__":
    print("\n\n".join("\n".join(found) for found in names_in(SOURCE)))
