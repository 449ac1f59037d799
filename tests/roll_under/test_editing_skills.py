import msgspec
import pytest

from roundkeeper.systems.roll_under.files import shipped_skills
from roundkeeper.web.roll_under.skill_editor import draft_skill, list_skills


def origins(game):
    return {each.skill.name: each.origin for each in list_skills(game.campaign) if each.origin != "shipped"}


def test_a_deleted_skill_is_gone_until_undo_or_forget(party):
    party.play("dice d20 5\nbram use Shield Line\ndelete-skill Shield Line")
    assert "Shield Line" not in party["bram"]["skills"]
    assert (party["bram"]["sustaining"], party["odo"]["armor"]) == ([], 0)
    assert origins(party) == {"Shield Line": "deleted"}
    assert "not a skill" in party.refusal('bram use "Shield Line"')
    assert party.play("undo")["bram"]["sustaining"] == ["Shield Line"]
    assert "Shield Line" in party.play("redo\nforget Shield Line")["bram"]["skills"]


def test_deleting_a_changed_skill_does_not_bring_the_shipped_one_back(party):
    party.play("skill Brace cooldown 2\nskill Taunt class fighter cost bonus")
    assert origins(party) == {"Brace": "changed", "Taunt": "own"}
    party.play("delete-skill Brace\ndelete-skill Taunt")
    assert origins(party) == {"Brace": "deleted"}
    assert not {"Brace", "Taunt"} & set(party["bram"]["skills"])


def test_a_renamed_skill_keeps_its_cooldown_its_effects_and_its_clashes(party):
    party.play("skill Shield Line cooldown 2\ndice d20 5\nbram use Shield Line\nskill Shield Line called Wall")
    bram = party["bram"]
    assert (bram["cooldowns"], bram["sustaining"], bram["effects"]) == ({"Wall": 2}, ["Wall"], ["Wall"])
    assert "Shield Line" not in bram["skills"]
    assert "does not stack with Wall" in party.play("next\nnext\nnext\nnext").refusal("odo use Sheltering Aura")
    assert party.play("bram release Wall")["odo"]["armor"] == 0
    assert party.refusal("skill Wall called brace") == "There is a skill called Brace already."


@pytest.mark.parametrize("skill", shipped_skills().values(), ids=lambda skill: skill.name)
def test_the_editor_saves_a_skill_whole_in_one_command(table, skill):
    table.play(f'skill "{skill.name}" once heal 9 rider "shove damage 1d4 + 1"')
    table.play(draft_skill(table.campaign, msgspec.to_builtins(skill), skill.name).command)
    assert table.campaign.state.skill(skill.name) == skill


def test_the_editor_takes_text_that_looks_like_a_commands_words(table):
    fields = {"name": "class anew", "class": "mage", "cost": "bonus", "notes": 'Say "boo" # once', "setback": "once"}
    table.play(draft_skill(table.campaign, fields | {"rider": {"damage": "1d4 + 1"}}, "").command)
    skill = table.campaign.state.skill("class anew")
    assert (skill.notes, skill.setback, skill.once, skill.rider.damage) == (
        "Say 'boo' # once",
        "once",
        False,
        "1d4+1",
    )


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"name": "brace"}, "There is a skill called Brace already."),
        ({"level": 1.5}, "A level is a whole number"),
        ({"does": {"damage": "lots"}}, "Jab: "),
        ({"name": 'A "B"'}, "without quotation marks"),
    ],
)
def test_the_editor_says_what_is_wrong(table, fields, error):
    draft = draft_skill(table.campaign, {"name": "Jab", "class": "mage", "cost": "bonus"} | fields, "")
    assert error in draft.error
    assert not draft.command


def test_the_rules_show_a_skill_as_the_table_has_changed_it(table):
    campaign = table.play("skill Brace blunt 3d12").campaign
    assert "deals 3d12 less" in campaign.system.own_entry(campaign.state, "brace").text


def test_a_level_brings_its_skills_and_the_hit_points_that_are_given(table):
    table.play("add bram fighter hp 12\ndamage bram 5\nbram level-up hp 4")
    assert (table["bram"]["level"], table["bram"]["hp"], table["bram"]["max_hp"]) == (2, 11, 16)
    assert table.transcript[-1] == "Bram learns Shield Line, Hamstring."
    assert "has no levels" in table.play("add rat foe attack 5 hp 1 damage 1").refusal("rat level-up")


def test_a_camp_rests_the_whole_side(party):
    party.play("end\nhouse rest-heals on\ndamage bram 5\ndamage odo 5\ndamage ogre 5\nbram camp")
    assert [party[who]["hp"] for who in ("bram", "odo", "ogre")] == [30, 20, 35]
