import pytest

from roundkeeper.games.campaign import Campaign

ARCHER = """
name = "Ysolt"
race = "elf"
gear = [{ name = "shortbow" }, { name = "arrows", count = 20 }, { name = "dagger" }]
[scores]
assigned = { con = 12 }
[[levels]]
class = "fighter"
"""


@pytest.fixture
def play(tmp_path):
    (tmp_path / "first.toml").write_text(ARCHER, encoding="utf-8")
    (tmp_path / "second.toml").write_text(f'{ARCHER}[[levels]]\nclass = "fighter"\nhp = 4\n', encoding="utf-8")
    with Campaign(seed=1) as campaign:

        def run(*lines):
            for line in lines:
                reply = campaign.run(line, folder=tmp_path)
                assert reply.ok, reply.error
            return campaign.state.creatures["ysolt"]

        run("add first.toml side party")
        yield run


def test_a_new_level_keeps_wounds_and_conditions(play):
    ysolt = play("damage ysolt 4", "condition ysolt shaken", "update ysolt from second.toml")
    assert (ysolt.hp, ysolt.sheet.max_hp.value, ysolt.has("shaken")) == (12, 16, True)


def test_a_new_level_does_not_bring_back_spent_arrows(play):
    ysolt = play(
        "add post ac 5 hp 90 side foes", "force ysolt attack post with shortbow", "update ysolt from second.toml"
    )
    assert [item.count for item in ysolt.gear if item.kind == "ammunition"] == [19]


def test_an_update_is_undone(play):
    assert play("update ysolt from second.toml", "undo").hp == 11


def test_a_character_file_is_not_read_for_the_network():
    with Campaign() as campaign:
        assert "only the terminal reads files" in campaign.run("add first.toml").error
