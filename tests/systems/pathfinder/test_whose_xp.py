import pytest

MIRA = "add mira ac 15 hp 20"


@pytest.fixture
def won(game):
    return game.play(f"{MIRA}\nadd wolf count 2\ndamage wolf 50")


def ledger(game):
    return game.play("ledger").result


@pytest.mark.parametrize("leaving", ["clear-table", "remove all", "remove dead\nremove mira"])
@pytest.mark.parametrize("newcomer", ["add bram ac 12 hp 9", "add mira ac 12 hp 9"])
def test_xp_that_a_party_left_ungiven_is_not_the_next_partys(won, leaving, newcomer):
    shown = ledger(won.play(f"{leaving}\n{newcomer}"))
    assert (shown["due"], shown["set_aside"]) == (0, [{"xp": 800, "foes": "2 × Wolf", "earners": "Mira"}])
    assert "waits for Mira" in won.refusal("xp")
    assert won.play("add orc\ndamage orc 50\nxp").result["each"] == 135
    assert won.play("xp claim\nxp").result["each"] == 800


@pytest.mark.parametrize("returning", [MIRA, "rejoin mira as another"])
def test_it_is_due_again_when_one_who_earned_it_is_back(won, returning):
    assert won.play("clear-table").transcript[-1] == "800 XP were not given, and wait for Mira. Nobody else gets them."
    shown = ledger(won.play(returning))
    assert (shown["due"], shown["due_for"], shown["set_aside"]) == (800, "2 × Wolf", [])


def test_xp_is_struck_off_for_good(won):
    won.play("clear-table\nadd bram ac 12 hp 9\nadd orc\ndamage orc 50\nxp drop\nremove dead")
    assert (ledger(won)["due"], len(ledger(won)["set_aside"])) == (0, 1)
    assert ledger(won.play("xp drop away"))["set_aside"] == []
