"""The road of one command, played with a few rules made for the purpose."""

from dataclasses import replace

import pytest

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.common import GM
from roundkeeper.engine.events import HouseRuleSet
from roundkeeper.engine.language import Language
from roundkeeper.games.campaign import Campaign
from roundkeeper.games.registry import GAMES

command = Commands("Trials")


@command("trespass")
def trespass(table):
    table.roll(GM, "sneaking", "1d20")
    table.breach("The gate is shut.", "gates")


@command("stumble")
def stumble(table):
    table.emit(HouseRuleSet("strict", "on"))
    raise ZeroDivisionError


@command("scribble")
def scribble(table):
    table.emit(HouseRuleSet("strict", None))


@pytest.fixture
def campaign(monkeypatch):
    def language_of(system):
        return Language([*system.usages, *GAMES.steering, *command])

    monkeypatch.setattr("roundkeeper.games.campaign.GAMES", replace(GAMES, language_of=language_of))
    with Campaign(seed=1) as opened:
        yield opened


def texts(reply):
    return [line.text for line in reply.lines]


def test_a_refusal_names_its_rule_and_spends_no_die(campaign):
    campaign.run("dice d20 15")
    reply = campaign.run("trespass")
    assert (reply.ok, reply.error, reply.topic, reply.can_force) == (False, "The gate is shut.", "gates", True)
    assert campaign.run("roll 1d20").result == {"total": 15}


def test_force_overrules_a_breach_and_the_log_says_so(campaign):
    campaign.run("FORCE trespass")
    assert texts(campaign.log(1)[0]) == ["The GM overrules: The gate is shut."]


def test_a_lenient_table_lets_a_breach_through_with_a_warning(campaign):
    assert [line.tone for line in campaign.run("trespass", lenient=True).lines] == ["warning"]


def test_force_does_not_overrule_nonsense(campaign):
    assert not campaign.run("force dice d6 7").ok


def test_a_command_that_is_refused_after_an_answer_stops_waiting(campaign):
    campaign.run("dice real all")
    campaign.run("trespass", attended=True)
    assert campaign.run("12").error == "The gate is shut."
    assert campaign.waiting is None


@pytest.mark.parametrize("line", ["stumble", "scribble"])
def test_a_faulty_rule_changes_nothing_and_play_goes_on(campaign, line):
    assert campaign.run(line).error.startswith("Roundkeeper failed on this command")
    assert (campaign.head, campaign.state.house) == (0, {})
    assert campaign.run("note still here").ok


def test_an_obstacle_is_found_without_changing_anything(campaign):
    assert [campaign.obstacle(line) for line in ("trespass", "note hi", "show")] == ["The gate is shut.", None, None]
    assert campaign.head == 0


def test_a_repeated_request_acts_once_and_gets_the_same_reply(campaign):
    first = campaign.run("roll 1d100", request_id="a")
    assert campaign.run("roll 1d100", request_id="a") == first
    assert campaign.head == 1


def test_redo_brings_back_the_same_dice():
    with Campaign() as campaign:
        rolled = campaign.run("roll 20d100")
        assert texts(campaign.run("undo")) == ["Undone: roll 20d100"]
        assert campaign.run("undo").error == "There is nothing to undo."
        campaign.run("redo")
        assert campaign.log(1)[0].lines == rolled.lines


def test_without_a_folder_no_file_is_read(campaign, tmp_path):
    (tmp_path / "rules.toml").write_text("strict = true")
    assert "only the terminal reads files" in campaign.run(f'house from "{tmp_path / "rules.toml"}"').error
    assert campaign.run("house from rules.toml", folder=tmp_path).ok


def test_braces_in_a_users_words_are_only_text(campaign):
    assert texts(campaign.run("note {} {0}")) == ["Note: {} {0}"]
    assert texts(campaign.run("undo")) == ["Undone: note {} {0}"]
