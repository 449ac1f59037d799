import pytest


@pytest.fixture
def party(game):
    game.add("guard", "guard", "side party").add("priest", "shrine_priest", "side party")
    return game.add("ogre", "ogre", "side foes")


def test_an_untrained_physical_skill_takes_the_armor_check_penalty(party):
    party.play("dice d20 10\nguard check climb dc 8")  # Strength +2, chain shirt -2, heavy shield -2
    assert (party.result["total"], party.result["success"]) == (8, True)


def test_a_task_and_its_modifiers_give_the_dc(party):
    party.play("dice d20 8\nogre check climb for tree with slippery")
    assert party.result["margin"] == 19 - 20


def test_failing_a_climb_by_five_is_a_fall(party):
    party.play("dice d20 4\nogre check climb dc 20")
    assert party.transcript[-1] == "Mill Ogre fails by 5. The climber falls."


@pytest.mark.parametrize("skill", ["knowledge arcana", "sleight of hand"])
def test_without_training_some_skills_reach_dc_ten_only(party, skill):
    party.play(f"guard check {skill} dc 10")
    assert "untrained" in party.refusal(f"guard check {skill} dc 11")


def test_taking_twenty_needs_calm_and_a_harmless_failure(party):
    assert party.play("guard check perception dc 22 take-20").result["total"] == 22
    assert "failure" in party.refusal("guard check climb dc 22 take-20")
    assert "encounter" in party.start().refusal("guard check perception dc 22 take-20")


def test_aid_adds_two_to_one_check(party):
    party.play("dice d20 7\npriest aid guard check perception\nguard check perception take-10")
    assert party.result["total"] == 14
    assert party.play("guard check perception take-10").result["total"] == 12


def test_a_tied_opposed_check_goes_to_the_higher_bonus(party):
    party.play("dice d20 10 7\npriest check stealth against ogre")
    assert party.result["success"] is False


def test_a_group_rolls_in_one_command(party):
    party.play("dice d20 12 12\ncheck party perception dc 15 secret")
    assert party.transcript[-1] == "Succeeded: Shrine Priest."


def test_the_unconscious_try_no_skill(party):
    assert "unconscious" in party.play("damage guard 21").refusal("guard check bluff dc 10")


def test_a_group_saves_in_one_command(party):
    party.play("dice d20 10 10\nsave party will dc 15")
    assert [each["success"] for each in party.result["checks"].values()] == [False, True]


def test_deadly_wounds_are_treated_once_a_day(party):
    party.play("damage guard 10\ndice d20 14\npriest treat guard wounds")  # 5 over: 3 Hit Dice and Wisdom +3
    assert party["guard"]["hp"] == 16
    assert "today" in party.refusal("priest treat guard wounds")
