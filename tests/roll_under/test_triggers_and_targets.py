"""A Reaction needs its trigger, a skill its target, and a definition keeps its fields."""

import pytest

from roundkeeper.web.roll_under.panel import panel

MISSED = "next\ndice d20 19\nogre attack bram"


def button(party, who, name):
    state = party.campaign.state
    return next(each for each in panel(state, state.creatures[who], is_gm=True).skills if each.label == name)


def test_riposte_needs_a_miss_unless_it_is_forced(party):
    party.play("dice d20 19\nbram attack ogre")
    assert "answers an enemy's miss" in party.refusal("bram use Riposte on ogre")
    assert "miss" in button(party, "bram", "Riposte").obstacle
    party.play("force bram use Riposte on ogre")


def test_riposte_can_be_typed_after_a_miss_and_goes_to_the_one_who_missed(party):
    party.play(f"engage bram hexer\n{MISSED}")
    assert button(party, "bram", "Riposte").obstacle == ""
    party.refusal("bram use Riposte on hexer")
    party.play("dice d20 5\ndice d8 4\nbram use Riposte")
    assert party["ogre"]["hp"] == 36


def test_the_chance_to_react_passes_with_the_turn(party):
    assert "miss" in party.play(f"{MISSED}\nnext").refusal("bram use Riposte on ogre")


def test_a_reaction_to_a_fall_needs_one(party):
    assert "answers a fall" in party.play("damage bram 5").refusal('odo use "Not Yet" on bram')
    party.play('damage bram 25\ndice d20 5\ndice d8 3\nodo use "Not Yet" on bram')
    assert party["bram"]["hp"] == 3


def test_a_ward_is_laid_ahead_only_where_it_would_not_be_offered(party):
    party.attended = True
    assert "offered" in party.refusal("odo use Ward on bram")
    party.play("house offer-reactions off\nodo use Ward on bram")


@pytest.mark.parametrize("harm", ["condition shaken", "roll -2", "armor -1", "damage-bonus -2", "counter"])
def test_a_harmful_skill_without_a_target_never_lands_on_its_user(party, harm):
    party.play(f"skill Jeer class fighter cost bonus duration round {harm}")
    assert "Say whom" in party.refusal("bram use Jeer")
    party.play("remove hexer\ndice d20 5\nbram use Jeer")
    assert (party["bram"]["effects"], party["ogre"]["effects"]) == ([], ["Jeer"])


def test_a_helpful_skill_without_a_target_asks_for_one(party):
    party.play("skill Patch class fighter cost bonus heal 3\nskill Stare class fighter cost bonus\ndamage odo 5")
    assert button(party, "bram", "Patch").needs == button(party, "bram", "Stare").needs == "target"
    party.attended = True
    assert party.play("dice d20 5\nbram use Patch").reply.questions[0].options == ("bram", "isolde", "odo")
    assert party.play("odo")["odo"]["hp"] == 18


def test_entering_a_skill_again_changes_only_what_is_said(party):
    party.play("""
        skill Jeer class fighter cost bonus target enemy duration round condition shaken cooldown 2 once
        rider Jeer damage 1d4
        rider Jeer shove
        skill Jeer class fighter cost action cooldown 0 roll -1
    """)
    jeer = party.campaign.state.skill("jeer")
    assert (jeer.cost, jeer.cooldown, jeer.target, jeer.once) == ("action", 0, "enemy", True)
    assert (jeer.does.condition, jeer.does.roll, jeer.rider.damage, jeer.rider.shove) == ("shaken", -1, "1d4", True)
    jeer = party.play("skill Jeer class fighter cost bonus anew").campaign.state.skill("jeer")
    assert (jeer.target, jeer.once, jeer.does.condition, jeer.rider.damage) == (None, False, "", "")


def test_a_shipped_reaction_can_become_an_action(party):
    riposte = party.play("skill Riposte class fighter cost action").campaign.state.skill("riposte")
    assert (riposte.trigger, riposte.does.strike, riposte.level) == (None, True, 3)
