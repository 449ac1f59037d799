"""A full attack says why it stops short, and a blow that saps an ability allows its printed save."""

import pytest

from tests.systems.pathfinder.sparring import block, duel, swing

STRANDS = """
SPECIAL ABILITIES
Strands (Ex) Whoever a strand hits must make a DC 15 Fortitude save or take 1d6 points of Strength damage."""


@pytest.mark.parametrize(
    ("ranged", "gear", "made", "told"),
    [
        ("dagger +8/+3 (1d4+3/19-20)", "dagger", 1, ["A makes no more attacks with dagger: none is left at hand."]),
        ("dagger +8/+3 (1d4+3/19-20)", "daggers (2)", 2, []),
        (
            "longbow +8/+3/-2/-7 (1d8/x3)",
            "longbow with 2 arrows",
            2,
            ["A makes no more attacks with longbow: nothing is left to shoot."],
        ),
    ],
)
def test_a_full_attack_that_runs_out_of_missiles_says_so(game, ranged, gear, made, told):
    swing(duel(game, block("", ranged=ranged, gear=gear)), "a full-attack b")

    assert game.result["attacks"] == made
    assert [line for line in game.transcript if "no more attacks" in line] == told


@pytest.mark.parametrize(("paragraph", "save", "harmed"), [(STRANDS, 19, False), (STRANDS, 2, True), ("", 19, True)])
def test_a_blow_that_damages_an_ability_allows_the_save_of_its_paragraph(game, paragraph, save, harmed):
    duel(game, block("strand +9 touch (1d6 Strength)") + paragraph)

    game.play(f"dice d20 10 {save}\ndice d6 3\na attack b")

    assert ("B takes 3 Strength damage." in game.transcript) == harmed
