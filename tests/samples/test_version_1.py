"""Every release opens these files whole. They are never written again: a new format gets a folder of its own."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from roundkeeper import Campaign, CampaignError
from roundkeeper.cli.main import app
from roundkeeper.games.archive import import_campaign
from roundkeeper.games.library import CreatureLibrary
from roundkeeper.games.roster import Roster
from roundkeeper.systems.pathfinder.formats.character_file import read_build

SAMPLES = Path(__file__).parent / "v1"
GAMES = ("pathfinder", "cypher", "roll-under")
NEWER = "is from a newer Roundkeeper (format 999; this one reads"


@pytest.fixture
def folder(tmp_path):
    """Opening a campaign writes beside it, so tests open copies."""
    return shutil.copytree(SAMPLES, tmp_path / "v1")


def run(campaign, script, folder=None):
    for line in script.split("\n"):
        reply = campaign.run(line, folder=folder)
        assert reply.ok, f"{line}: {reply.error}"
    return reply


def picked(campaign, who, *keys):
    return [campaign.view()["creatures"][who][key] for key in keys]


def edit(file, statement):
    with closing(sqlite3.connect(file)) as db, db:
        db.execute(statement)


def check_pathfinder(campaign):
    view = campaign.view()
    assert (view["round"], view["turn"], view["order"]) == (1, "mira", ["mage", "mira", "ogre", "toad"])
    assert picked(campaign, "mira", "hp", "at", "actions") == [11, [2, 2], ["move", "swift"]]
    assert view["creatures"]["mira"]["ac"]["normal"] == 19  # 18, and haste
    assert view["creatures"]["mira"]["saves"]["fort"] == 4  # 2, Constitution, and the cloak
    lasting = {each["name"]: each["rounds"] for each in view["creatures"]["mira"]["effects"]}
    assert (lasting["haste"], lasting["+2 morale damage"]) == (9, 5)
    assert picked(campaign, "ogre", "hp", "conditions") == [29, ["shaken"]]
    assert picked(campaign, "toad", "hp", "hidden") == [22, True]
    house = run(campaign, "house").result["house"]
    assert (house["death"], house["diagonals"], house["safe-touch"]) == ("10", "5", "on")
    ledger = run(campaign, "ledger").result
    assert (ledger["purse"], ledger["characters"][0]["xp"]) == ("120 gp 5 sp", 400)
    assert [(each["name"], each["count"]) for each in ledger["finds"]] == [("cloak of resistance +1", 1), ("garnet", 3)]
    assert "marsh" in run(campaign, "encounters").lines[0].text
    assert campaign.shelf.creature("Bog Toad").powers[0].dc == 13
    assert campaign.shelf.picture("0123456789abcdef").startswith(b"\x89PNG")
    assert "Mill Ogre takes 11 damage" in campaign.log_as_markdown()


def check_cypher(campaign):
    assert campaign.view()["order"] == ["ilse", "imp", "oru"]
    assert picked(campaign, "ilse", "pools", "xp") == [{"might": 15, "speed": 12, "intellect": 8}, 5]
    assert picked(campaign, "oru", "track", "brownie_points") == ["impaired", 1]
    assert picked(campaign, "oru", "skills")[0]["listening"] == "trained"
    assert picked(campaign, "imp", "health") == [2]
    assert run(campaign, "house").result["house"]["asset-cap"] == "3"
    assert "Imp takes 7 damage" in campaign.log_as_markdown()


def check_roll_under(campaign):
    assert campaign.view()["order"] == ["wren", "bram", "troll"]
    assert picked(campaign, "wren", "hp", "uses_left", "cooldowns") == [14, 3, {"Wren's Spark": 1}]
    assert picked(campaign, "bram", "hp", "armor") == [19, 3]
    assert picked(campaign, "troll", "hp", "stat") == [32, 12]
    assert run(campaign, "house").result["house"]["offer-reactions"] == "off"
    assert "Wren Ashby rolls 2 against 16" in campaign.log_as_markdown()


CHECKS = dict(zip(GAMES, (check_pathfinder, check_cypher, check_roll_under), strict=True))


@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_opens_as_it_was_left(folder, game):
    with Campaign(folder / f"{game}.roundkeeper") as campaign:
        CHECKS[game](campaign)


@pytest.mark.parametrize("game", GAMES)
def test_an_export_replays_to_the_same_game(folder, game):
    import_campaign((folder / f"{game}-export.json").read_bytes(), "the export", folder / "new.roundkeeper")
    with Campaign(folder / "new.roundkeeper") as campaign:
        CHECKS[game](campaign)


def test_a_backup_opens_as_a_campaign(folder):
    with Campaign(folder / "pathfinder-backup.roundkeeper") as campaign:
        assert (campaign.head, campaign.view()["turn"]) == (200, "mira")  # just before her attack
        assert picked(campaign, "ogre", "hp", "conditions") == [40, ["shaken"]]


@pytest.mark.parametrize(("game", "who"), list(zip(GAMES, ("mira", "ilse", "wren"), strict=True)))
def test_the_waiting_question_is_answered_and_the_seats_still_admit(folder, game, who):
    with Campaign(folder / f"{game}.roundkeeper") as campaign:
        assert [(each.who, each.dice) for each in campaign.questions] == [(who, "1d20")]
        assert campaign.run("show", request_id="sample-1").questions == campaign.questions
        assert run(campaign, f"answer {campaign.questions[0].id} 12").error is None
        assert who not in [each.who for each in campaign.questions if each.dice == "1d20"]
        assert campaign.seating.holder_of("sample-seat-1").creatures == (who,)
        assert campaign.seating.holder_of("sample-seat-2").name == "TV"


@pytest.mark.parametrize(
    ("game", "who", "key", "redone"),
    [("pathfinder", "toad", "hp", 19), ("cypher", "imp", "health", 1), ("roll-under", "troll", "hp", 29)],
)
def test_what_was_undone_is_redone_and_undo_goes_back_past_the_snapshot(folder, game, who, key, redone):
    with Campaign(folder / f"{game}.roundkeeper") as campaign:
        run(campaign, "cancel\nredo")
        assert picked(campaign, who, key) == [redone]
        while campaign.head > 190:
            run(campaign, "undo")
        assert campaign.view()["order"] == []


def test_the_map_still_has_its_walls(folder):
    with Campaign(folder / "pathfinder.roundkeeper") as campaign:
        run(campaign, "cancel\nplace mira 4,0")
        assert "wall" in campaign.run("mira move 5,0").error


def test_the_library_gives_its_creatures(game, data_folder):
    shutil.copy(SAMPLES / "library.sqlite", data_folder)
    game.play('add "Mill Ogre" as ogre\nadd "Bog Toad" as toad')
    assert (game["ogre"]["hp"], game["ogre"]["ac"]["touch"], game["toad"]["hp"]) == (40, 9, 22)


def check_character(campaign):
    assert picked(campaign, "it", "hp", "cmd") == [15, 17]


def check_creature(campaign):
    assert picked(campaign, "it", "name", "hp") == ["Bog Toad", 22]


def check_house_rules(campaign):
    house = run(campaign, "house").result["house"]
    assert [house[name] for name in ("death", "confirm-criticals", "xp-track")] == ["10", "off", "fast"]


def check_cypher_character(campaign):
    assert picked(campaign, "it", "max_pools", "effort") == [{"might": 17, "speed": 12, "intellect": 8}, 2]


def check_traits(campaign):
    run(campaign, "add it might 9 speed 9 intellect 9 traits owlish")
    assert picked(campaign, "it", "skills") == [{"listening": "trained"}]


def check_roll_under_character(campaign):
    assert picked(campaign, "it", "hp", "stat") == [14, 16]
    assert "Wren's Spark" in picked(campaign, "it", "skills")[0]


TOML_FILES = [
    ("character-pathfinder.toml", "pathfinder", "add {} as it", check_character),
    ("creatures.toml", "pathfinder", "add {} as it", check_creature),
    ("house-rules.toml", "pathfinder", "house from {}", check_house_rules),
    ("character-cypher.toml", "cypher", "add {} as it", check_cypher_character),
    ("traits-cypher.toml", "cypher", "traits from {}", check_traits),
    ("character-roll-under.toml", "roll-under", "add {} as it", check_roll_under_character),
]
SPELLINGS = {
    "as it is": lambda text: text,
    "without a version": lambda text: text.replace("version = 1\n", ""),
    "pasted from a web page": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
}


def rewrite(file, change):
    file.write_text(change(file.read_text(encoding="utf-8")), encoding="utf-8")


def from_the_future(text):
    return text.replace("version = 1", "version = 999\nnovelty = true")


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize(("name", "game", "command", "check"), TOML_FILES)
def test_a_toml_file_is_read(folder, name, game, command, check, spelling):
    rewrite(folder / name, SPELLINGS[spelling])
    with Campaign() as campaign:
        run(campaign, f"system {game}\n{command.format(name)}", folder)
        check(campaign)


@pytest.mark.parametrize(("name", "game", "command"), [each[:3] for each in TOML_FILES])
def test_a_newer_toml_file_is_refused_by_name(folder, name, game, command):
    rewrite(folder / name, from_the_future)
    with Campaign() as campaign:
        run(campaign, f"system {game}")
        error = campaign.run(command.format(name), folder=folder).error
    assert name in error and NEWER in error


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_homebrew_makes_a_character(folder, spelling):
    rewrite(folder / "homebrew.toml", SPELLINGS[spelling])
    with Campaign() as campaign:
        run(campaign, "add character-homebrew.toml as it", folder)
        armor, saves = picked(campaign, "it", "ac", "saves")
    assert (armor["normal"], saves) == (11, {"fort": 4, "ref": 1, "will": 4})  # bark hide; the race and the cloak


def test_newer_homebrew_is_left_out_and_named(folder, data_folder):
    rewrite(folder / "homebrew.toml", from_the_future)
    (data_folder / "homebrew").mkdir()
    shutil.copy(folder / "homebrew.toml", data_folder / "homebrew")
    result = CliRunner().invoke(app, ["npc", "warden", "1"])
    assert result.exit_code == 1
    assert f"homebrew.toml {NEWER}" in " ".join(result.stderr.split())


def test_a_creature_in_json_keeps_every_key_and_value():
    def holds(new, old):
        if isinstance(old, dict):
            return all(key in new and holds(new[key], old[key]) for key in old)
        return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old

    printed = CliRunner().invoke(app, ["import", str(SAMPLES / "creatures.toml"), "--json"]).stdout
    assert holds(json.loads(printed), json.loads((SAMPLES / "creatures.json").read_bytes()))


def write_to_library(file):
    with CreatureLibrary(file).writing() as rows:
        rows.listed()


@pytest.mark.parametrize(
    ("name", "use"),
    [("pathfinder.roundkeeper", Campaign), ("library.sqlite", write_to_library)],
)
def test_a_newer_database_is_refused_and_left_untouched(folder, name, use):
    edit(folder / name, "PRAGMA user_version = 999")
    before = (folder / name).read_bytes()
    with pytest.raises(CampaignError) as refusal:
        use(folder / name)
    assert NEWER in str(refusal.value)
    assert (folder / name).read_bytes() == before


def test_a_character_filed_without_a_version_is_given_one(tmp_path):
    text = '# Ours\nname = "Mira"\n\n[[levels]]\nclass = "fighter"\n'
    Roster(tmp_path).create(read_build(text, ""), text)
    filed = (tmp_path / "mira.toml").read_text(encoding="utf-8")
    assert filed.startswith("# Ours\n") and "version = 1\n" in filed.partition("[[")[0]


@pytest.mark.parametrize("game", GAMES)
def test_house_rules_are_carried_to_another_campaign(folder, game):
    source = folder / f"{game}.roundkeeper"
    CliRunner().invoke(app, ["campaign", "house-rules", str(source), "--out", str(folder / "ours.toml")])
    assert (folder / "ours.toml").read_text(encoding="utf-8").startswith("version = 1\n")
    with Campaign(source) as first, Campaign() as second:
        run(second, f"system {game}\nhouse strict on\nhouse from ours.toml", folder)
        assert run(second, "house").result == run(first, "house").result
