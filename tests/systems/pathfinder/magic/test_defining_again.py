import pytest
from msgspec import structs


@pytest.mark.parametrize(
    "recipe",
    [
        "damage 2d6 cold condition staggered lasts 1 round save ref half cone 15",
        "damage 1d4 acid ongoing lasts 3 rounds ray range 30 against poison",
        "heal 1d8 temp 5 bonus +1 morale attack ability-damage str 1d4 touch action move",
    ],
)
def test_defining_an_effect_again_changes_only_what_is_said(game, recipe):
    before = game.play(f"define hex {recipe} dc 12").campaign.state.defined["hex"]
    assert game.play("define hex dc 15").campaign.state.defined["hex"] == structs.replace(before, dc=15)
    assert game.play("define hex heal 1d4 anew").campaign.state.defined["hex"].dc == 0
