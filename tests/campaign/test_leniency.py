"""Leniency lets through what has no legal reading, and never replaces one."""

import random
from pathlib import Path

import pytest

import roundkeeper
from roundkeeper.games.campaign import Campaign
from tests.campaign.random_commands import opening, random_command
from tests.campaign.test_random_play import MENAGERIE, default_answer
from tests.systems.pathfinder.combat.drill_yard import muster

OPENINGS = {
    "cypher": [
        "system cypher",
        "add ada might 12 speed 12 intellect 12 effort 2",
        "add bo might 14 speed 9 intellect 9 armor 1",
        "add wolf level 3",
        "add troll level 5 health 40",
    ],
    "roll-under": [
        "system roll-under",
        "add ada fighter level 9 str 14 hp 60 damage 1d8",
        "add bo mage level 9 int 14 hp 60 damage 1d4",
        "add cy cleric level 9 wis 14 hp 60 damage 1d6",
        "add ogre foe attack 12 hp 200 damage 1d6",
    ],
}


def play_out(campaign, line, lenient):
    replies = [campaign.run(line, attended=True, lenient=lenient)]
    while replies[-1].questions:
        replies.append(campaign.run(default_answer(replies[-1].questions[0]), attended=True, lenient=lenient))
    told = [(each.lines, each.result, [question.text for question in each.questions]) for each in replies]
    return replies[-1].logged, told, campaign.state


@pytest.mark.parametrize(
    ("system", "seed"), [*(("pathfinder", seed) for seed in range(4)), ("cypher", 0), ("roll-under", 0)]
)
def test_what_a_strict_table_accepts_goes_the_same_way_on_a_lenient_one_and_by_force(system, seed):
    chance, compared = random.Random(seed), 0
    with Campaign(seed=seed) as campaign:
        cast = chance.sample(MENAGERIE, 5)
        campaign.shelf.store(cast)
        for line in OPENINGS.get(system) or opening([each.name for each in cast], chance, on_map=seed > 0):
            assert campaign.run(line).ok
        for _ in range(250):
            line = random_command(campaign, chance)
            strict = play_out(campaign, line, lenient=False)
            if strict[0]:
                compared += 1
                for again, lenient in ((line, True), (f"force {line}", False)):
                    campaign.run("undo")
                    assert play_out(campaign, again, lenient) == strict, again
    assert compared > 15


def test_no_rule_can_tell_a_lenient_table_but_by_a_breach():
    rules = (Path(roundkeeper.__file__).parent / "systems").rglob("*.py")
    sources = {path.name: path.read_text(encoding="utf-8").replace(".overruled(", "") for path in rules}
    assert [name for name, text in sources.items() if ".overrule" in text or "except Breach" in text] == []


@pytest.fixture
def far_friend(game):
    game.add("priest", "shrine_priest", "side party at 0,0")
    return game.play("add mira ac 15 hp 20 at 9,0\ndamage mira 15").start()


def test_a_cure_on_a_far_friend_is_held_on_a_lenient_table(far_friend):
    reply = far_friend.campaign.run("priest cast cure light wounds mira", lenient=True)
    assert "holds the charge" in reply.lines[-1].text
    assert far_friend["mira"]["hp"] == 5
    assert far_friend.play("force priest touch mira")["mira"]["hp"] > 5


def test_a_cure_that_is_let_through_out_of_turn_is_held_too(far_friend):
    far_friend.play("next\nforce priest cast cure light wounds mira")
    assert far_friend["mira"]["hp"] == 5


def test_a_forced_full_attack_keeps_the_blow_that_does_not_reach(game):
    lasher = {
        "attacks": "Melee bite +6 (1d6), tail slap +6 (1d6)",
        "more": "Space 5 ft.; Reach 5 ft. (10 ft. with tail slap)",
    }
    muster(game, orc=("0,0", lasher), ann="2,0").play("force orc full-attack ann")
    assert game.result["attacks"] == 1


def test_a_full_attack_that_is_let_through_from_afar_makes_every_blow(game):
    muster(game, orc=("0,0", {"attacks": "Melee bite +6 (1d6), 2 claws +6 (1d4)"}), ann="5,0")
    assert game.play("force orc full-attack ann").result["attacks"] == 3
