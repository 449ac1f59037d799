import pytest

USES = {1: 0, 5: 0, 6: 1, 8: 1, 9: 2, 12: 2, 13: 3, 15: 3, 16: 4, 17: 4, 18: 5, 19: 5, 20: 6, 24: 6}


@pytest.fixture
def solo(table):
    """A cleric alone, with 6 uses, so that each `next` is her next turn."""
    return table.play("""
        skill Plain class cleric cost bonus
        skill Slow class cleric cost action cooldown 2
        skill Rare class cleric cost action once
        skill Safe class cleric cost action cooldown 1 once kept-on-failure
        skill Aura class cleric cost action sustain
        add a cleric wis 20
        start
    """)


def test_uses_follow_the_table(table):
    for score in USES:
        table.play(f"add m{score} mage int {score} str 20")
    assert {score: table[f"m{score}"]["uses_left"] for score in USES} == USES


def test_uses_are_fixed_by_the_score_at_the_start(solo):
    solo.play("set a wis 9")
    assert solo["a"]["uses_left"] == 6
    assert solo.play("end")["a"]["uses_left"] == 2


def test_no_skill_is_used_without_a_use(table):
    table.play("add a cleric wis 8\nstart\ndice d20 19\na use Blessing")
    assert table.refusal("a use Lay on Hands") == "A has no skill use left in this encounter."


def test_skills_are_learned_by_class_and_level(solo):
    assert solo.refusal("a use Brace") == "Brace is a fighter's skill, and A is a cleric."
    assert solo.refusal("a use Purify") == "Purify is learned at level 2."
    assert solo.play("set a level 2").transcript[-1] == "A learns Purify, Rebuke."


def test_only_a_reaction_is_taken_out_of_turn_and_it_returns_with_the_turn(party):
    assert "It is Bram's turn" in party.refusal("odo use Blessing")
    party.play("odo use Ward\nnext\nnext\nnext")
    assert party.refusal("odo use Ward on bram") == "Odo's Reaction is spent."
    assert party.play("next")["odo"]["actions"]["reaction"]


def test_a_cooldown_counts_uses_of_other_skills_even_failed_ones_and_not_turns(solo):
    solo.play("dice d20 20 20 20\na use Slow\na use Plain\nnext\nnext\nnext")
    assert solo.refusal("a use Slow") == "Slow is cooling down: spend 1 use on other skills."
    solo.play("a use Plain\na use Slow")


def test_a_failure_spends_a_once_only_skill(solo):
    solo.play("dice d20 20\na use Rare\nnext")
    assert solo.refusal("a use Rare") == "Rare works once an encounter."


def test_a_use_kept_on_failure_starts_no_limit_and_shortens_no_cooldown(solo):
    solo.play("dice d20 5 20\na use Slow\nnext\na use Safe")
    assert (solo["a"]["uses_left"], solo["a"]["cooldowns"], solo["a"]["actions"]["action"]) == (5, {"Slow": 2}, False)
    solo.play("next\na use Safe")


def test_sustaining_costs_the_bonus_of_each_later_turn(solo):
    solo.play("dice d20 5\na use Aura")
    assert solo.refusal("a sustain Aura") == "Aura is already paid for this turn."
    solo.play("next\na sustain Aura\nnext\na use Plain")
    assert solo.refusal("a sustain Aura") == "A's Bonus is spent."
    assert solo["a"]["sustaining"] == ["Aura"]
    solo.play("next")
    assert (solo["a"]["sustaining"], solo["a"]["effects"]) == ([], [])


def test_the_refresh_lifts_limits_and_ends_effects_but_heals_nothing(solo):
    solo.play("dice d20 5 5 5\na use Rare\nnext\na use Aura\nnext\na sustain Aura\na use Slow\ndamage a 3\nend")
    assert [solo["a"][key] for key in ("uses_left", "cooldowns", "sustaining", "effects", "hp")] == [6, {}, [], [], 7]
    solo.play("start\na use Rare")


def test_a_skill_may_say_that_its_effect_and_cooldown_outlast_the_encounter(solo):
    solo.play("set a level 7\ndice d20 5\na use Vigil Mark\nend\nstart")
    assert (solo["a"]["effects"], solo["a"]["cooldowns"]) == (["Vigil Mark"], {"Vigil Mark": 3})
    assert solo.play("refresh a")["a"]["cooldowns"] == {}


def test_the_gm_may_overrule_a_limit(solo):
    solo.play("a use Rare\nforce a use Rare")
    assert "The GM overrules: Rare works once an encounter." in solo.transcript
