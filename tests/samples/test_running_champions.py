"""Roundkeeper 0.1.0 wrote this export in the middle of a fight. It is the paladin's turn, and the foe is a wight."""

from pathlib import Path

import pytest

from roundkeeper import Campaign
from roundkeeper.games.archive import import_campaign
from tests.samples.test_version_1 import picked, run

EXPORT = Path(__file__).parent / "running" / "champions-export.json"


@pytest.fixture
def fight(tmp_path):
    import_campaign(EXPORT.read_bytes(), "the export", tmp_path / "old.roundkeeper")
    with Campaign(tmp_path / "old.roundkeeper") as campaign:
        yield campaign


def test_a_smite_plays_on_and_can_be_ended(fight):
    # 1d8+3, and the level twice on the first hit, past DR 5/—.
    assert run(fight, "dice d20 10\ndice d8 4\npaladin attack wight").result["damage"] == 19
    assert not fight.run("paladin smite wight").ok
    assert (
        run(fight, 'paladin stop "smite evil"\ndice d20 10\ndice d8 4\npaladin follow-up wight').result["damage"] == 2
    )


def test_a_smite_that_has_not_hit_ends_whole_and_its_use_stays_spent(fight):
    run(fight, 'paladin stop "smite evil"')
    assert picked(fight, "paladin", "effects") == [[]]
    run(fight, 'end\npaladin smite wight\npaladin stop "smite evil"')
    assert "no use" in fight.run("paladin smite wight").error


@pytest.mark.parametrize("ending", ["end-wild-shape", 'stop "wild shape"'])
def test_a_wild_shape_plays_on_and_can_be_ended(fight, ending):
    run(fight, "next\ndruid attack wight with bite\nend")
    assert picked(fight, "druid", "speed") == [50]
    run(fight, f"druid {ending}")
    assert picked(fight, "druid", "speed") == [30]
    run(fight, "druid wild-shape wolf")
    assert "no use" in fight.run("druid wild-shape dog").error


def test_spent_ki_and_the_chosen_condition_hold(fight):
    run(fight, "end\nmonk ki dodge\ndice d20 15 2\nmonk attack druid stunning-fist")
    assert "sickened" in picked(fight, "druid", "conditions")[0]
    assert "no use" in fight.run("monk ki speed").error


def test_a_quarry_and_a_terrain_hold_until_they_are_ended(fight):
    assert run(fight, "end\ndice d20 19 1\nranger attack wight").result["critical"]
    run(fight, "ranger stop quarry\nranger favored-terrain none")
    assert picked(fight, "ranger", "effects") == [[]]
