"""The bots of the Cypher and roll-under games."""

import pytest

from roundkeeper.forecast.fights import Matchup
from roundkeeper.games.campaign import Campaign

HERO = "system cypher\nadd a might 14 speed 12 intellect 12\nweapon a axe might damage 4\n"
TROLL = "\nadd troll foe attack 13 hp 60 damage 1d8"


def logs(script, fights=3):
    campaign = Campaign(seed=1)
    for line in script.splitlines():
        reply = campaign.run(line)
        assert reply.ok, reply.error
    matchup = Matchup.at(campaign, 1)
    campaign.close()
    text = " ".join(line.text for number in range(fights) for line in matchup.log(number))
    return text, matchup.bots.ignored(matchup.state)


@pytest.mark.parametrize(("level", "pays"), [(6, True), (1, False)])
def test_effort_is_spent_only_on_a_foe_that_is_worth_it(level, pays):
    assert ("spends" in logs(f"{HERO}add beast level {level}")[0]) == pays


def test_an_impaired_character_takes_its_first_rest_once():
    assert logs(f"{HERO}add beast level 4\ndamage a 14", 1)[0].count("rests for one action") == 1


def test_abilities_heal_and_give_tasks_and_the_rest_are_listed():
    abilities = "ability a knit cost 1 intellect heals 1d6\nability a quicken cost 1 speed extra-tasks 1\n"
    friend = "ability a foresee cost 1 intellect assets 1\nadd b might 5 speed 9 intellect 9\ndamage b 5\n"

    log, ignored = logs(f"{HERO}{abilities}{friend}add beast level 4")

    assert "uses knit" in log
    assert "uses quicken" in log
    assert list(ignored.values()) == [["foresee"]]


def test_a_fighter_uses_its_bonus_and_its_reaction():
    log, ignored = logs(f"system roll-under\nadd a fighter level 1 str 16 hp 30 damage 1d8{TROLL}")

    assert "uses Weapon Charge" in log
    assert "uses Brace" in log
    assert not ignored


def test_a_mage_catches_a_crowd_and_sustains_the_spell():
    rats = "".join(f"\nadd rat{number} foe attack 8 hp 12 damage 1d4" for number in range(3))

    log, _ = logs(f"system roll-under\nadd a mage level 1 int 16 hp 30{rats}")

    assert "sustains Grasping Frost" in log
