import json
import random
from collections import Counter
from pathlib import Path

import msgspec
import pytest
from typer.testing import CliRunner

from roundkeeper.cli.main import app
from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.roll_under.files import shipped_skills
from roundkeeper.web.roll_under.pages import ROLL_UNDER_PAGES
from roundkeeper.web.roll_under.pasting import read_pasted

WREN = Path(__file__).parent / "wren.toml"
TEXT = WREN.read_text(encoding="utf-8")


def test_each_class_ships_with_eleven_skills():
    assert Counter(skill.class_ for skill in shipped_skills().values()) == {"fighter": 11, "mage": 11, "cleric": 11}


def test_a_file_brings_its_character_and_its_skills(table):
    table.play(f"""
        add "{WREN}" as wren
        add rat foe attack 5 hp 9 damage 1
        dice d20 9 2 1
        dice d4 3
        start
        wren use "Wren's Spark"
    """)
    assert (table["wren"]["name"], table["wren"]["uses_left"]) == ("Wren Ashby", 3)
    assert (table["rat"]["hp"], table["rat"]["stat"], table["rat"]["conditions"]) == (6, 4, ["dazed"])


def test_the_sheet_command_derives_uses_chance_and_skills():
    sheet = json.loads(CliRunner().invoke(app, ["sheet", str(WREN), "--json"]).stdout)
    assert (sheet["uses"], sheet["figures"]["Chance"], len(sheet["skills"])) == (4, "80%", 6)


def test_pasted_text_comes_to_the_same_as_its_file(table):
    from_file = table.play(f'add "{WREN}"').campaign.state
    table.play("undo\n" + "\n".join(each.command for each in read_pasted(table.campaign, TEXT).additions))
    assert table.campaign.state == from_file


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("int = 16", "int = 0", "bad.toml: int: expected a whole number >= 1."),
        ("int = 16", "iq = 16", 'bad.toml: "iq" is no key here.'),
        ("int = 16", "int = ", "bad.toml is not TOML"),
        ("version = 1", "version = 2", "from a newer Roundkeeper"),
        ('"roll-under"', '"cypher"', "is not for this game"),
        ('"1d6+1"', '"lots"', "bad.toml: damage: "),
        ('"dazed"', '"dazzed"', 'skill 1: Wren\'s Spark: no condition is called "dazzed". Did you mean "dazed"?'),
        ('duration = "round"', "", "needs a duration"),
        ("spell = true", 'trigger = "hit"', "its cost must be reaction"),
    ],
)
def test_a_mistake_in_a_file_is_named_with_its_place(table, tmp_path, right, wrong, message):
    (tmp_path / "bad.toml").write_text(TEXT.replace(right, wrong), encoding="utf-8")
    assert message in table.refusal(f'add "{tmp_path / "bad.toml"}"')


def test_a_tables_skill_replaces_a_shipped_one_until_it_is_forgotten(party):
    party.play("skill Brace class mage cost bonus")
    assert "Brace" not in party["bram"]["skills"]
    assert "Brace" in party.play("forget Brace")["bram"]["skills"]


def random_command(chance, state):
    creatures = state.order
    actor = state.creatures.get(state.turn) if state.running and chance.random() < 0.8 else chance.choice(creatures)
    other, skill = chance.choice(creatures).id, chance.choice(state.learned(actor) or [state.skill("Ward")]).name
    deeds = [f"use {skill}", f"use {skill} on {other}", f"use {skill} on {other} hard"] * 2
    deeds += [f"attack {other}", f"cast {other}", f"oppose {other}", *(f"sustain {x.name}" for x in actor.sustaining)]
    rulings = ["next"] * 8 + ["start"] * 3 + ["end", f"heal {other} 9", f"damage {other} 4 hit", f"refresh {other}"]
    line = f"{actor.id} {chance.choice(deeds)}" if chance.random() < 0.6 else chance.choice(rulings)
    return f"force {line}" if chance.random() < 0.2 else line


def test_random_play_never_fails_cites_only_real_entries_and_replays_to_the_same_state(tmp_path):
    chance, topics = random.Random(1), set()
    with Campaign(tmp_path / "game.roundkeeper", seed=1) as campaign:
        campaign.run("system roll-under")
        ROLL_UNDER_PAGES.set_up_demo(campaign)
        for who in ("bram", "isolde", "odo"):
            campaign.run(f"set {who} level 9")
        for _ in range(600):
            asked = campaign.questions
            line = chance.choice(asked[0].options) if asked else random_command(chance, campaign.state)
            reply = campaign.run(line, attended=True)
            assert "Roundkeeper failed" not in (reply.error or ""), line
            topics |= {reply.topic, *(each.topic for each in reply.lines)}
        state = campaign.state
        assert msgspec.json.decode(msgspec.json.encode(state), type=type(state)) == state
        assert all(campaign.system.rulebook.look_up(topic).title == topic for topic in topics - {""})
    with Campaign(tmp_path / "game.roundkeeper") as reopened:
        assert reopened.state == state


def test_a_file_may_capitalise_its_class_and_join_emoji_in_a_name(table, tmp_path):
    name = "Wren \U0001f9d9\u200d\u2640"
    (tmp_path / "w.toml").write_text(TEXT.replace('"mage"', '"Mage"').replace("Wren Ashby", name), encoding="utf-8")
    wren = table.play(f'add "{tmp_path / "w.toml"}" as wren')["wren"]
    assert (wren["name"], wren["class"]) == (name, "mage")
