import json

from roundkeeper.systems.pathfinder.formats.creature_json import creature_json
from tests.formats.statblock_samples import ABBESS, HOUND, one


def test_a_missing_space_and_reach_are_five_feet():
    creature = creature_json(one(HOUND))
    assert (creature["space"], creature["reach"]) == (5, 5)


def test_an_attack_states_its_usual_figures_too():
    claw = creature_json(one(HOUND))["melee"][0][1]
    expected = {"name": "claw", "count": 2, "bonuses": [6], "damage": "1d4+3", "threat": 20, "multiplier": 2}
    assert {key: claw[key] for key in expected} == expected


def test_a_creature_is_plain_json():
    creature = creature_json(one(ABBESS))
    assert json.loads(json.dumps(creature)) == creature
    assert creature["dr"] == [{"amount": 2, "bypass": "—"}]
