"""Campaigns on disk hold these tags and fields. A pinned line may be added or lengthened, never changed."""

from pathlib import Path

import pytest
from msgspec import structs

from roundkeeper.campaign.history import SYSTEMS, USUAL_SYSTEM

HERE = Path(__file__).parent


def pinned(name):
    file = HERE / ("event_tags.txt" if name == USUAL_SYSTEM.name else f"event_tags_{name}.txt")
    return {tag: set(fields) for tag, *fields in map(str.split, file.read_text(encoding="utf-8").splitlines())}


def declared(name):
    return {
        kind.__struct_config__.tag: structs.fields(kind)
        for kind in SYSTEMS[name].event_kinds
        if kind.__struct_config__.tag != kind.__name__  # a base class has no tag of its own
    }


@pytest.mark.parametrize("name", SYSTEMS)
def test_every_event_has_a_pinned_tag(name):
    assert sorted(declared(name)) == sorted(pinned(name))


@pytest.mark.parametrize("name", SYSTEMS)
def test_no_stored_field_is_renamed_and_a_new_one_has_a_default(name):
    kinds = declared(name)
    for tag, fields in pinned(name).items():
        assert {each.name for each in kinds[tag] if each.required} <= fields <= {each.name for each in kinds[tag]}, tag
