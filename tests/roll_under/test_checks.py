from fractions import Fraction
from itertools import product

import pytest

from roundkeeper.engine.language import split
from roundkeeper.engine.table import Table
from roundkeeper.engine.wording import percent
from roundkeeper.web.roll_under.panel import panel


@pytest.mark.parametrize(("word", "target"), [("", 16), ("easy", 20), ("moderate", 18), ("hard", 14), ("extreme", 12)])
def test_a_difficulty_moves_the_stat_and_not_the_uses(party, word, target):
    party.play(f"bram use Weapon Charge {word}")
    assert (party.result["target"], party["bram"]["uses"]) == (target, 4)


def test_only_one_difficulty_applies(party):
    assert '"hard" does not fit' in party.refusal("bram check easy hard")


@pytest.mark.parametrize(
    ("stat", "face", "success", "critical"),
    [(14, 14, True, False), (14, 15, False, False), (25, 20, False, True), (1, 1, True, True)],
)
def test_at_or_under_succeeds_but_for_the_criticals(table, stat, face, success, critical):
    table.play(f"add a fighter str {stat + 4}\ndice d20 {face}\na check extreme")
    assert (table.result["success"], table.result["critical"]) == (success, critical)


@pytest.mark.parametrize(
    ("faces", "winner"),
    [("9 4", "a"), ("12 4", "b"), ("11 4", None), ("18 11", None), ("17 11", "a"), ("2 1", "b"), ("1 1", "a")],
)
def test_an_opposed_check_goes_to_a_one_then_to_success_then_to_the_margin(table, faces, winner):
    table.play(f"add a fighter str 17\nadd b mage int 10\ndice d20 {faces}\na oppose b")
    assert table.result["winner"] == winner


def test_a_twenty_brings_its_setback_even_if_both_fail(party):
    party.play("dice d20 19 20\nbram oppose ogre")
    assert "A setback for Ogre: the GM chooses one." in party.transcript
    assert party.result["winner"] is None


def test_a_tied_opposed_skill_does_nothing_and_spends_the_use_of_its_user_alone(party):
    party.play("dice d20 9 5\nbram use Combat Charge on ogre")
    assert (party.result["success"], party.result["winner"]) == (False, None)
    assert (party["ogre"]["hp"], party["bram"]["uses_left"], party["ogre"]["actions"]["reaction"]) == (40, 3, True)


def test_a_real_die_is_asked_for_and_must_be_a_face(party):
    party.attended = True
    party.play("dice real party\nbram check hard")
    assert party.reply.questions[0].text == "Bram: check, at or under 14"
    assert party.play("14").result["success"]
    party.play("bram check")
    assert "A d20 cannot show 23" in party.campaign.run("total 23").error


def counted_chance(campaign, command, dice):
    """The share of all the faces on which the real command succeeds."""
    wins, throws = 0, list(product(range(1, 21), repeat=dice))
    for faces in throws:
        table = Table(campaign.state.fork(), campaign.shelf, seed="", overrule=True)
        table.state.dice = {20: faces}
        usage, given = campaign.language.parse(split(command), table.state, table.library)
        usage.run(table, given)
        wins += table.result["success"]
    return Fraction(wins, len(throws))


@pytest.mark.parametrize(
    ("who", "difficulty"),
    [("bram", "easy"), ("bram", "hard"), ("isolde", ""), ("odo", "extreme"), ("ogre", "moderate"), ("hexer", "")],
)
def test_each_chance_shown_is_a_count_over_all_the_faces(party, who, difficulty):
    party.play("""
        dice d20 5 5 2 19
        force isolde use Steady Hand
        force odo use Blessing on bram
        isolde use Counter Window on hexer
        condition ogre shaken
        set odo wis 4
    """)
    state = party.campaign.state
    shown = panel(state, state.creatures[who], is_gm=True)
    for offer in shown.ordinary + shown.skills:
        chance = offer.chances[difficulty]
        helps = offer.line and "ally" in offer.line.tags
        usual = next(each.id for each in state.order if (each.side == shown.side) == bool(helps) and each.id != who)
        target, said = next(iter(chance.against.items()), (usual, chance.least))
        command = f"{offer.command.replace('{}', target)} {difficulty}"
        assert said == percent(counted_chance(party.campaign, command, 1 + offer.opposed)), command
