"""Damaged files give creatures or a refusal, never a traceback. ROUNDKEEPER_MUTATIONS sets how many of each."""

import json
import os
import random
import re

import msgspec
import pytest

from roundkeeper.files.containers import open_archive
from roundkeeper.systems.pathfinder.formats.creature_json import creature_json
from roundkeeper.systems.pathfinder.formats.importing import read_any
from roundkeeper.systems.pathfinder.model.profile import Profile
from tests.formats.tool_samples import CYPHER, PATHFINDER, zipped

MUTATIONS = int(os.environ.get("ROUNDKEEPER_MUTATIONS", "60"))
FILES = PATHFINDER | {"cypher": CYPHER.encode()}
ODD = ["", "-", "0", "-1", "9" * 30, "1e999", "null", "[]", "{}", "(", ")", "²", "٣", "1/0", "d", ";", "x" * 300, "\n"]
VALUE = re.compile(rb'(?<==")[^"]*|(?<=>)[^<>\n]+|(?<=: )\w+|(?<=[,\t])[^,\t<>"\n]+')


def mutated(data, chance):
    """Half keep the file's structure and spoil a value, so that the damage gets past the parser."""
    for _ in range(chance.randint(1, 3)):
        values = list(VALUE.finditer(data))
        if values and chance.random() < 0.5:
            start, end = chance.choice(values).span()
            new = chance.choice(ODD).encode()
        else:
            start = chance.randrange(len(data) + 1)
            end = start + chance.choice([0, 1, 1, 8, 80])
            new = chance.choice([b"", chance.randbytes(1), data[start:end] * 3, chance.choice(ODD).encode()])
        data = data[:start] + new + data[end:]
    return data


def with_a_member_mutated(data, chance):
    with open_archive(data) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = chance.choice(list(members))
    return zipped(members | {name: mutated(members[name], chance)})


@pytest.mark.parametrize("kind", FILES)
def test_a_damaged_file_gives_creatures_or_a_cause(kind):
    chance = random.Random(kind)
    for number in range(MUTATIONS):
        damage = with_a_member_mutated if FILES[kind].startswith(b"PK") and number % 2 else mutated
        reading = read_any(damage(FILES[kind], chance), "file")
        assert reading.profiles or reading.opponents or reading.failures
        assert all(failure.startswith("file: ") for failure in reading.failures)
        for profile in reading.profiles:
            json.dumps(creature_json(profile), allow_nan=False)
            assert msgspec.json.decode(msgspec.json.encode(profile), type=Profile) == profile
