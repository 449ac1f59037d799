"""Stored formats and the offered surface only grow. scripts/pin_promises.py adds what is new to the lists."""

import re
from typing import Annotated, Literal

import pytest
from msgspec import Meta, defstruct

from roundkeeper.games.registry import SYSTEMS
from scripts import pin_promises as pins


def test_all_that_was_stored_can_still_be_read():
    assert pins.STORED.exists()
    faults = pins.broken_formats()
    assert not faults, "\n".join([*faults, pins.STORED_ADVICE])


def test_nothing_that_was_offered_is_withdrawn():
    assert pins.OFFERED.exists()
    gone = pins.withdrawn()
    assert not gone, "\n".join([*gone, pins.OFFERED_ADVICE])


@pytest.mark.parametrize("game", SYSTEMS)
def test_no_event_is_stored_under_the_name_of_its_class(game):
    untagged = [kind for kind in SYSTEMS[game].event_kinds if kind.__struct_config__.tag == kind.__name__]
    assert [kind for kind in untagged if not kind.__subclasses__()] == [], "Give each a tag."


@pytest.mark.parametrize(
    ("line", "is_taken"),
    [
        ("cypher: condition _ _ _ rounds", True),  # one value reads both words
        ("pathfinder: _ attack _ nonlethal", True),
        ("cypher: condition _ _ _ fortnights", False),
        ("pathfinder: _ attack _ [gently]", False),
        ("pathfinder: house luck _", False),
    ],
)
def test_a_spelling_is_kept_if_a_wider_usage_takes_it(line, is_taken):
    assert pins.is_still_taken(line) is is_taken


def events(*, name="Blow", tag="hit", more=(), **changed):
    fields = {"amount": (int,), "kind": (Literal["fire", "cold"], "fire"), "words": (tuple[str, ...], ())} | changed
    blow = defstruct(name, [(key, *rest) for key, rest in fields.items() if rest], kw_only=True)
    kinds = defstruct("Hit", [("blows", dict[str, list[blow]])], tag=tag) | defstruct("Miss", [], tag="miss")
    return pins.schema_of({"event": kinds | more if more else kinds})


@pytest.mark.parametrize(
    ("change", "faults"),
    [
        ({"name": "Strike"}, []),
        ({"lethal": (bool, True)}, []),
        ({"more": defstruct("Fumble", [("who", str)], tag="fumble")}, []),
        ({"amount": (int | None, None), "kind": (str, "fire")}, []),
        ({"tag": "struck"}, ['event no longer takes the tag "hit"']),
        ({"lethal": (bool,)}, ["Blow.lethal needs a default"]),
        ({"amount": None, "points": (int, 0)}, ["Blow.amount is gone"]),
        ({"amount": (str,)}, ["Blow.amount no longer takes integer"]),
        ({"amount": (Annotated[int, Meta(le=9)],)}, ["Blow.amount has a tighter maximum"]),
        ({"words": (tuple[int, ...], ())}, ["Blow.words no longer takes string"]),
        ({"kind": (Literal["fire", "acid"], "fire")}, ['Blow.kind no longer takes "cold"']),
        ({"kind": (Literal["fire", "cold"], "cold")}, ['Blow.kind has another default than "fire"']),
    ],
)
def test_the_comparison_tells_an_addition_from_a_break(change, faults):
    assert pins.Comparison(events(), events(**change)).breaks() == faults


def test_the_manual_names_all_of_the_public_python_api():
    manual = (pins.PROMISES.parents[1] / "docs" / "api.md").read_text(encoding="utf-8").partition("## Python")[2]
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", manual))))
    members = [name for names in pins.PUBLIC_MEMBERS.values() for name in names]
    assert {*pins.roundkeeper.__all__, *pins.dice.__all__, *members} - named == set()
