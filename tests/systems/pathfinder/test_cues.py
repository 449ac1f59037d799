"""A paragraph comes up at its moment. The cues are given as the GM's corrections, so no reader is tested here."""

import pytest
from msgspec import structs

from roundkeeper import Campaign
from roundkeeper.systems.pathfinder.formats.statblock import read_blocks
from roundkeeper.systems.pathfinder.model.cues import Cue
from roundkeeper.systems.pathfinder.model.profile import SpecialAbility
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.play.coverage import abilities_of
from roundkeeper.web.pathfinder.cue_cards import cue_cards, standing
from tests.systems.pathfinder.sparring import block

FIRE = (Step(damage="1d6", kind=("fire",)),)
BURNS = {"save": "ref", "dc": 14, "does": FIRE}


class Fight:
    def __init__(self, count=1, **cue):
        (profile,) = read_blocks(block("claw +30 (1d4)")).profiles
        paragraph = SpecialAbility(name="Cinders", kind="Su", text="Something that the GM must judge.")
        self.profile = structs.replace(profile, name="Imp", specials=(paragraph,), cues=(Cue(name="cinders", **cue),))
        self.campaign = Campaign(seed=1)
        self.campaign.shelf.store([self.profile])
        imps = "".join(f"add campaign:imp as imp{n} side foes at {n},1\n" for n in range(1, count + 1))
        self.play(f"""
            add mira ac 10 hp 50 ref 0 attack 30 damage 1 side party at 1,0
            add far ac 10 hp 50 ref 0 side party at 20,20
            {imps}initiative mira 20
            initiative foes 10
            initiative far 1
            start alert""")

    def play(self, script):
        for line in script.strip().splitlines():
            reply = self.campaign.run(line)
            assert reply.ok, f"{line}: {reply.error}"
        return reply

    def hp(self, who):
        return self.campaign.view()["creatures"][who]["hp"]

    @property
    def cards(self):
        return list(cue_cards(self.campaign.state))


@pytest.mark.parametrize(
    ("when", "script"),
    [
        ("hit", "next\ndice d20 10\ndice d4 1\nimp1 attack mira\nheal mira 9"),
        ("was-hit", "dice d20 10\nmira attack imp1"),
        ("targeted", "opportunities imp1 never\nforce mira cast doom imp1 cl 1 dc 0"),
        ("turn", "next"),
        ("near", ""),
        ("downed", "damage imp1 500"),
        ("use", "next\nimp1 use cinders mira"),
    ],
)
def test_a_doubtful_reading_waits_for_the_gm_and_then_rolls(when, script):
    fight = Fight(when=(when,), feet=10, **BURNS)
    if script:
        assert fight.cards == []
        fight.play(script)
    (card,) = fight.cards
    assert (card.targets, card.figures, fight.hp("mira")) == (["Mira"], "1d6 fire · Reflex DC 14 negates", 50)
    fight.play(f"dice clear\ndice d20 13\ndice d6 5\ncue {card.number} play")
    assert (fight.hp("mira"), fight.hp("far"), fight.cards) == (45, 50, [])
    fight.play("undo")
    assert (fight.hp("mira"), fight.cards) == (50, [card])


def test_a_whole_reading_plays_by_itself_and_only_then_counts_as_played():
    fight = Fight(when=("downed",), feet=10, is_whole=True, **BURNS)
    fight.play("dice d20 2\ndice d6 4\ndamage imp1 500")
    assert (fight.hp("mira"), fight.hp("far"), fight.cards) == (46, 50, [])
    doubtful = Fight(when=("downed",), feet=10, **BURNS)
    statuses = [
        each.status for one in (fight, doubtful) for each in abilities_of(one.profile) if each.name == "cinders"
    ]
    assert statuses == ["automated", "reminder"]


def test_six_like_creatures_raise_one_cue_a_round():
    fight = Fight(6, when=("turn",), whom="self", does=(Step(heal="3"),))
    fight.play("damage foes 5\nnext")
    (card,) = fight.cards
    hurt = fight.hp("imp6")
    fight.play(f"cue {card.number} play" + "\nnext" * 5)
    assert (len(card.holders), fight.cards, fight.hp("imp6")) == (6, [], hurt + 3)
    fight.play("next\nnext\nnext")
    assert len(fight.cards) == 1


def test_a_presence_with_nothing_to_roll_comes_up_once_an_encounter():
    fight = Fight(2, when=("near",))
    fight.play(f"cue {fight.cards[0].number} skip" + "\nnext" * 9)
    assert fight.cards == []


def test_a_silenced_cue_is_a_standing_ability_until_it_is_cued_again():
    fight = Fight(2, when=("was-hit",))
    fight.play("dice d20 10\nmira attack imp1")
    fight.play(f"cue {fight.cards[0].number} silence\ndice d20 10\nforce mira attack imp2")
    (silent,) = standing(fight.campaign.state, fight.campaign.state.creatures["imp2"])
    assert fight.cards == []
    fight.play(f"{silent.wake}\ndice d20 10\nforce mira attack imp2")
    assert fight.cards[0].holders == [fight.campaign.state.name_of("imp2")]


def test_a_card_outlives_the_turn_and_goes_after_a_round():
    fight = Fight(when=("was-hit",))
    fight.play("dice d20 10\nmira attack imp1\nnext\nnext")
    assert fight.play("cues").result["cues"] == [
        {"number": 1, "ability": "cinders", "who": "imp1", "targets": ["mira"]}
    ]
    fight.play("next")
    assert fight.cards == []


def test_a_hit_with_another_attack_raises_nothing():
    fight = Fight(when=("hit",), attack="bite")
    fight.play("next\ndice d20 10\nimp1 attack mira")
    assert fight.cards == []


def test_the_gm_may_name_others_than_the_card_does():
    fight = Fight(when=("turn",), feet=10, **BURNS)
    fight.play("next\ndice d20 2\ndice d6 3\ncue 1 play on far")
    assert (fight.hp("mira"), fight.hp("far")) == (50, 47)
