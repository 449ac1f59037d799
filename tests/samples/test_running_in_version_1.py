"""A rage and two performances that were running when 0.1.0 exported this campaign play on.

Brakka, a barbarian with 10 rounds, rages, and has used guarded stance and powerful blow. Lio, with 6 rounds, inspires
courage. Vey inspires heroics in Lio, and it is Vey's turn.
"""

from pathlib import Path

import pytest

from roundkeeper import Campaign
from roundkeeper.games.archive import import_campaign
from tests.samples.test_version_1 import picked, run

EXPORT = Path(__file__).parent / "rage-and-song-export.json"


@pytest.fixture
def campaign(tmp_path):
    import_campaign(EXPORT.read_bytes(), "the export", tmp_path / "old.roundkeeper")
    with Campaign(tmp_path / "old.roundkeeper") as opened:
        yield opened


def test_every_figure_is_as_it_was(campaign):
    assert picked(campaign, "brakka", "hp", "cmb", "speed") == [66, 13, 35]
    assert (picked(campaign, "lio", "cmb"), picked(campaign, "lio", "ac")[0]["normal"]) == ([11], 16)


def test_they_go_on_costing_rounds_and_what_was_spent_stays_spent(campaign):
    run(campaign, "next\nnext")
    assert "no use of powerful blow" in campaign.run("brakka rage-power powerful blow").error
    run(campaign, "next")
    creatures = campaign.state.creatures
    assert (creatures["brakka"].used["rage"], creatures["lio"].used) == (2, {"bardic performance": 2})


def test_the_rage_can_be_ended_and_takes_its_powers_with_it(campaign):
    said = [line.text for line in run(campaign, "next\nnext\nbrakka attack post\nbrakka stop rage").lines]
    assert any("fatigued" in line and "4 rounds" in line for line in said)
    assert picked(campaign, "brakka", "hp", "speed") == [50, 30]
    assert [each["name"] for each in picked(campaign, "brakka", "effects")[0]] == ["inspire courage", "the end of rage"]


def test_the_performances_can_be_ended(campaign):
    run(campaign, "vey end-performance\ncondition lio stunned\nclear lio stunned")
    assert picked(campaign, "lio", "effects") == picked(campaign, "vey", "effects") == [[]]
    assert picked(campaign, "brakka", "cmb") == [11]
