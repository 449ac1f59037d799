"""Short plays of spells, written as those of abilities are. Each creature has AC 15, 100 hp and +5 on every save."""

from pathlib import Path

import pytest

from roundkeeper.systems.pathfinder.play.gear_coverage import spell_status
from tests.abilities.test_plays import faults_in, plays_in

PLAYS = list(plays_in(Path(__file__).with_name("spell_plays.rk")))


@pytest.mark.parametrize(("spell", "lines"), PLAYS, ids=[spell for spell, _ in PLAYS])
def test_it_plays_by_the_book(spell, lines):
    assert list(faults_in(lines)) == []
    assert spell_status(spell) != "reminder"
