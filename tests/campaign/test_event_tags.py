"""Campaigns on disk hold these tags and fields. A line of event_tags.txt may be added or lengthened, never changed."""

from pathlib import Path

from msgspec import structs

from roundkeeper.engine.events import SHARED_EVENTS, kinds_of
from roundkeeper.systems.pathfinder.system import FightEvent

LINES = (Path(__file__).parent / "event_tags.txt").read_text(encoding="utf-8").splitlines()
PINNED = {tag: set(fields) for tag, *fields in map(str.split, LINES)}
KINDS = {
    kind.__struct_config__.tag: structs.fields(kind)
    for kind in (*SHARED_EVENTS, *kinds_of(FightEvent))
    if kind.__struct_config__.tag != kind.__name__  # a base class has no tag of its own
}


def test_every_event_has_a_pinned_tag():
    assert sorted(KINDS) == sorted(PINNED)


def test_no_stored_field_is_renamed_and_a_new_one_has_a_default():
    for tag, pinned in PINNED.items():
        assert pinned <= {field.name for field in KINDS[tag]}, tag
        assert {field.name for field in KINDS[tag] if field.required} <= pinned, tag
