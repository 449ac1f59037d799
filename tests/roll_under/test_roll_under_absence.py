"""A character that leaves the table is kept, and comes back as it was."""


def test_a_character_comes_back_with_its_level_and_wounds(party):
    party.play("set odo level 10\ndamage odo 7\ncondition odo shaken\nclear-table")
    assert {each["id"] for each in party.state["away"]} == {"bram", "isolde", "odo"}
    odo = party.play("rejoin Odo")["odo"]
    assert (odo["level"], odo["hp"], odo["conditions"], odo["initiative"]) == (10, 13, [], None)


def test_spent_uses_come_back_only_once_the_encounter_is_over(party):
    party.play("skill Shout class fighter cost bonus target self\ndice d20 5\nbram use Shout\nnext")
    before = party["bram"]
    assert before["uses_left"] == 3
    assert party.play("remove bram\nrejoin bram")["bram"] == before
    bram = party.play("remove bram\nend\nstart\ndice d20 7\nrejoin bram")["bram"]
    assert (bram["uses_left"], bram["initiative"]) == (4, 7)


def test_entering_a_character_afresh_does_not_erase_the_one_that_left(party):
    party.play("end\nremove odo\nadd odo cleric\nremove odo")
    assert [each["summary"] for each in party.state["away"]] == [
        "level 9 cleric, 20 of 20 hp",
        "level 1 cleric, 10 of 10 hp",
    ]


def test_a_skill_is_changed_without_saying_its_class_and_cost_again(table):
    table.play('skill Taunt class mage cost reaction trigger hit cooldown 1\nskill "Taunt" notes "x"')
    skill = table.campaign.state.skill("taunt")
    assert (skill.class_, skill.cost, skill.trigger, skill.cooldown, skill.notes) == ("mage", "reaction", "hit", 1, "x")
    skill = table.play("skill taunt cost bonus anew").campaign.state.skill("taunt")
    assert (skill.name, skill.class_, skill.cost, skill.notes) == ("Taunt", "mage", "bonus", "")
    assert "class" in table.refusal('skill "Jeer" notes "x"')
