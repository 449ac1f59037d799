"""Forms: their words, and the commands that they spell."""

import re

import pytest

from roundkeeper import Campaign
from roundkeeper.engine.commands import Value
from roundkeeper.games.registry import SYSTEMS
from roundkeeper.web.form_wording import key_of, wording_of
from roundkeeper.web.forms import form_begun, form_for


@pytest.fixture
def campaign():
    campaign = Campaign()
    for line in ("add mira ac 15 hp 20", "add oren ac 15 hp 20", "add orc ac 13 hp 9 side foes"):
        assert campaign.run(line).ok
    return campaign


def filled(campaign, line, **values):
    form = form_begun(campaign, line)
    return form_for(campaign, form.usage, form.values | values)


def submit(campaign, line, **values):
    form = filled(campaign, line, **values)
    assert not form.problem
    reply = campaign.run(form.line)
    assert reply.ok, reply.error


@pytest.mark.parametrize("game", SYSTEMS)
def test_every_value_has_a_label_and_no_form_shows_grammar(game):
    campaign = Campaign()
    campaign.run(f"system {game}")
    wording, unlabelled = wording_of(game), set()
    for index, usage in enumerate(campaign.language.usages):
        elements = (*usage.required, *(each for option in usage.options for each in option.elements))
        values = {each.name for each in elements if isinstance(each, Value)}
        said = {name: wording.of_field(usage, name) for name in values}
        unlabelled |= {name for name, each in said.items() if not (each.label or each.id_of)}
        layout = wording.of_form(usage)
        placed = {*layout.first, *layout.omit, *layout.given, *layout.field, *sum(layout.sections.values(), ())}
        assert placed <= values | {option.flag for option in usage.options}, usage.text
        form = form_for(campaign, index, {})
        assert not re.search(r"Usage|\bID\b|<\w+>", f"{form.about} {form.problem}"), usage.text
    assert not unlabelled


def test_all_wording_is_of_some_command():
    keys = {key_of(usage) for system in SYSTEMS for usage in usages_of(system)}
    assert {key for game in SYSTEMS for key in wording_of(game).form} <= keys


def usages_of(game):
    campaign = Campaign()
    campaign.run(f"system {game}")
    return campaign.language.usages


@pytest.mark.parametrize(
    ("name", "who"), [("Sir Bob #2", "sir-bob"), ("Mira", "mira2"), ("Party", "party2"), ("Влад", "влад")]
)
def test_a_character_on_paper_needs_a_name_and_no_id(campaign, name, who):
    submit(campaign, "add", name=name, ac="15", hp="9")
    assert campaign.state.creatures[who].name.startswith(name)


def test_ticks_name_several_creatures_at_once(campaign):
    submit(campaign, "damage", who=["mira", "foes", "orc"], amount="3")
    assert [each.hp for each in campaign.state.creatures.values()] == [17, 20, 6]
    assert not campaign.run("damage mira,nobody 3").ok


def test_a_fault_is_told_by_its_field(campaign):
    assert filled(campaign, "add", name="Bo", ac="high", hp="9").problem == 'AC: "high" is not a number.'
    assert filled(campaign, "add", ac="10", hp="9").problem == "Name: This is needed."
    half_an_attack = filled(campaign, "add", name="Bo", ac="10", hp="9", attack="5")
    assert half_an_attack.problem == 'Damage: This is needed with "Attack bonus".'


def test_a_value_of_several_words_is_entered_in_parts(campaign):
    bonuses = ["2", "morale", "attack", "-1", "untyped", "ac", "", "untyped", ""]
    form = filled(campaign, "define", name="war cry", modifiers=bonuses, lasts=["3", "rounds"])
    assert form.line == 'define "war cry" bonus "2 morale attack" "-1 untyped ac" lasts "3 rounds"'
    assert campaign.run(form.line).ok
    submit(campaign, "apply", spell="war cry", who=["mira"])
    assert campaign.state.creatures["mira"].effects[0].name == "war cry"
    assert filled(campaign, "condition mira", name="prone").line == "condition mira prone"
