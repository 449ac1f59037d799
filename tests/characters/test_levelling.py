import os
import sqlite3

import pytest

from roundkeeper.campaign.journal import Journal
from roundkeeper.cli.forecast import matchups_after
from roundkeeper.forecast.fights import supposed
from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.pathfinder.builder.characters.random_npc import random_build
from roundkeeper.systems.pathfinder.formats.character_file import read_character, write_build

YSOLT = """# Ana's archer
name = "Ysolt"
race = "elf"
xp = 1500
gear = [{ name = "leather armor" }, { name = "shortbow" }, { name = "arrows", count = 20 }]
[scores]
assigned = { str = 10, dex = 10, con = 12 }
[[levels]]
class = "fighter"  # for now
"""
HERON_CLOAK = """
[item."heron cloak"]
cost = 900
slot = "shoulders"
boons = [{ name = "heron cloak", modifiers = [{ to = "ref", type = "luck", value = 1 }] }]
"""


def written(file, text):
    file.parent.mkdir(exist_ok=True)
    file.write_text(text, encoding="utf-8")
    return file


@pytest.fixture
def file(game, data_folder):
    """Ysolt is at the table with 10 hp, 500 XP short of level 2."""
    file = written(data_folder / "characters" / "ysolt.toml", YSOLT)
    game.campaign.shelf.store([read_character(file).profile])
    game.play("add ysolt side party")
    return file


def test_xp_alone_leaves_the_file_as_it_is(game, file):
    game.play("xp 500")
    assert game.transcript == ["Ysolt gains 500 XP (now 2,000).", "Ysolt has the XP for level 2."]
    assert game.campaign.obstacle("level-up") is None
    assert file.read_text(encoding="utf-8") == YSOLT


def test_a_level_goes_into_the_file_and_onto_the_table_and_the_wounds_stay(game, file):
    game.play("damage ysolt 4\ncondition ysolt shaken\nxp 600\nlevel-up")
    build, text = read_character(file).build, file.read_text(encoding="utf-8")
    assert (build.xp, [level.class_name for level in build.levels]) == (2100, ["fighter", "fighter"])
    assert "# Ana's archer" in text
    assert "# for now" in text
    # 10, then 6 for the d10, and a point at each level for the favored class.
    assert (game["ysolt"]["hp"], game["ysolt"]["max_hp"], game["ysolt"]["conditions"]) == (14, 18, ["shaken"])
    assert "to make, in the builder or in ysolt.toml" in game.transcript[-1]
    assert level_of(game) == 2


def test_choose_leaves_nothing_open(game, file):
    game.play("xp 500\nlevel-up choose")
    assert [fault for fault in read_character(file).faults if fault.kind != "note"] == []


def test_a_level_that_is_undone_and_given_again_is_one_level(game, file):
    assert game.play("xp 500\nlevel-up\nundo")["ysolt"]["max_hp"] == 11
    assert game.play("level-up")["ysolt"]["max_hp"] == 18
    assert len(read_character(file).build.levels) == 2


def test_a_correction_keeps_a_level_and_can_give_another(game, file):
    game.play("xp 4000\nstart\ndamage ysolt 4")
    blow = game.campaign.head
    game.play("level-up")
    game.play(f"correct {blow} to damage ysolt 1\ncorrect accept")
    assert (game["ysolt"]["hp"], len(read_character(file).build.levels)) == (17, 2)
    game.play(f"correct {blow} before level-up\ncorrect accept")
    assert (game.campaign.state.creatures["ysolt"].profile.level, len(read_character(file).build.levels)) == (3, 3)


def test_a_level_without_the_xp_is_the_gms_to_force(game, file):
    assert "Nobody has the XP" in game.refusal("level-up")
    assert game.refusal("level-up ysolt") == "Level 2 takes 2,000 XP, and Ysolt has 1,500."
    game.play("force level-up ysolt")
    assert read_character(file).build.xp == 2000


def test_a_file_that_cannot_be_saved_refuses_the_level(game, file):
    file.with_suffix(".saving").mkdir()
    assert "ysolt.toml cannot be saved" in game.play("xp 500").refusal("level-up")
    assert (file.read_text(encoding="utf-8"), level_of(game)) == (YSOLT, 1)


def test_if_one_file_cannot_be_saved_none_is_changed(game, file):
    second = written(file.with_stem("zed"), YSOLT.replace("Ysolt", "Zed"))
    second.with_suffix(".saving").mkdir()
    game.campaign.shelf.store([read_character(second).profile])
    assert "zed.toml cannot be saved" in game.play("add zed side party\nxp 1000").refusal("level-up ysolt zed")
    assert file.read_text(encoding="utf-8") == YSOLT


def test_a_level_that_the_journal_cannot_store_leaves_the_file_as_it_was(game, file, monkeypatch):
    def full_disk(journal, entry):
        raise sqlite3.OperationalError("database or disk is full")

    game.play("xp 500")
    monkeypatch.setattr(Journal, "append", full_disk)
    assert "Nothing was changed" in game.refusal("level-up")
    assert (file.read_text(encoding="utf-8"), level_of(game)) == (YSOLT, 1)


def test_a_later_refusal_takes_no_level_out_of_the_file(game, file):
    game.play("xp 500\nlevel-up").refusal("level-up")
    assert len(read_character(file).build.levels) == 2


def test_a_level_that_is_refused_halfway_or_supposed_writes_nothing(game, file):
    game.play("xp 500\nadd tam ac 17 hp 12 side party")
    assert "Tam has 0" in game.refusal("level-up ysolt tam")
    assert (
        supposed(game.campaign, 1, ["xp 9000", "level-up ysolt", "level-up ysolt"]).creatures["ysolt"].profile.level
        == 3
    )
    game.play("note The next command must not write it either.")
    assert (file.read_text(encoding="utf-8"), level_of(game)) == (YSOLT, 1)


def test_a_forecasts_script_gives_levels_and_writes_none(file):
    script = written(file.with_name("fight.rk"), "add ysolt.toml side party\nadd orc\nxp 20000\nlevel-up\nlevel-up")
    (matchup,) = matchups_after(script, None, 1, ["level-up"], "").values()
    assert matchup.state.creatures["ysolt"].profile.level == 4
    assert file.read_text(encoding="utf-8") == YSOLT


def test_a_file_keeps_its_windows_line_ends(game, file):
    file.write_bytes(YSOLT.replace("\n", "\r\n").encode())
    game.play("xp 500\nlevel-up")
    assert file.read_bytes().count(b"\r\n") == file.read_bytes().count(b"\n") > YSOLT.count("\n")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes, and a link takes a privilege.")
def test_a_file_keeps_its_mode_and_a_link_to_it_stays_one(game, file, tmp_path):
    real = file.rename(tmp_path / "ysolt.toml")
    real.chmod(0o600)
    file.symlink_to(real)
    game.play("xp 500\nlevel-up")
    assert (file.is_symlink(), real.stat().st_mode & 0o777, len(read_character(real).build.levels)) == (True, 0o600, 2)


def test_a_copy_of_a_file_is_not_levelled_in_its_place(game, file):
    copy = written(file.with_stem("copy"), YSOLT)
    game.play("xp 500\nlevel-up")
    assert (len(read_character(file).build.levels), copy.read_text(encoding="utf-8")) == (2, YSOLT)


def test_only_the_terminal_levels_a_file_outside_the_builders_folder(game, tmp_path):
    file, run = written(tmp_path / "party" / "ysolt.toml", YSOLT), game.campaign.run
    assert run("add party/ysolt.toml side party", folder=tmp_path).ok
    assert run("xp 4000").ok
    assert run("level-up").result == {"levelled": [], "left": ["ysolt"]}
    assert "only the terminal" in run(f'level-up ysolt from "{file}"').error
    assert run("level-up ysolt from party/ysolt.toml", folder=tmp_path).ok
    assert run("level-up", folder=file.parent).result == {"levelled": ["ysolt"], "left": []}
    assert len(read_character(file).build.levels) == 3


def test_a_companion_grows_with_its_master(game, data_folder):
    bond = 'picks = { "nature bond" = "animal companion", "animal companion" = "wolf" }'
    text = YSOLT.replace('"fighter"', '"druid"') + bond
    druid = read_character(written(data_folder / "characters" / "ysolt.toml", text))
    game.campaign.shelf.store([druid.profile, *druid.companions])
    game.play("add ysolt side party\nadd ysolt's wolf as wolf side party\nxp 500\nlevel-up")
    assert game.campaign.state.creatures["wolf"].profile.level == 3  # Hit Dice, at druid level 2


def test_finds_from_the_ledger_outlive_a_level(game, file, data_folder):
    written(data_folder / "homebrew" / "fens.toml", HERON_CLOAK)
    for number, name in enumerate(("heron cloak", "chain shirt", "+1 dagger", "potion of cure light wounds"), 1):
        game.play(f"loot {name}\ngive {number} to ysolt")
    game.play("wear cloak\nwear shirt")
    written(file, YSOLT.replace("leather armor", "studded leather"))
    game.play("xp 500\nlevel-up\nledger")
    assert [(row["holder"], row["worn"]) for row in game.result["finds"]] == [("ysolt", n < 2) for n in range(4)]
    assert game.result["finds"][0]["price"] == "450 gp"
    assert (game["ysolt"]["ac"]["normal"], game["ysolt"]["saves"]["ref"]) == (15, 2)  # Dex 12; the shirt; the cloak
    game.play("add post ac 5 hp 90 side foes\ndice d20 10\nforce ysolt attack post with dagger")
    assert any("10 + 3 = 13" in line for line in game.transcript)  # base attack 2, and the dagger's 1


def test_faulty_homebrew_is_named_when_a_find_is_not_known(game, data_folder):
    written(data_folder / "homebrew" / "fens.toml", HERON_CLOAK.replace("900", '"dear"'))
    assert 'fens.toml, item "heron cloak"' in game.play("loot heron cloak").transcript[0]


def test_homebrew_that_cannot_be_read_is_named_too(game, data_folder):
    written(data_folder / "homebrew" / "fens.toml", "{\\rtf1 " + HERON_CLOAK)
    assert "fens.toml: this is an RTF document" in game.play("loot heron cloak").transcript[0]


def test_a_character_on_paper_is_told_to_give_its_totals_and_keeps_its_wounds(game):
    game.play("add tam ac 17 hp 12 touch 12 will 1 attack 4 damage 1d8+3\ndamage tam 5\nxp 2000\nlevel-up")
    assert game.transcript[-1] == "Tam is on paper. Give its new totals: update tam level 2 hp N"
    tam = game.play("update tam level 2 hp 20 ac 18 attack 5")["tam"]
    assert (tam["hp"], tam["ac"]["touch"], tam["saves"]["will"]) == (15, 13, 1)
    (attack,) = game.campaign.state.creatures["tam"].profile.melee[0]
    assert (attack.bonuses, attack.damage) == ((5,), "1d8+3")
    assert "Nobody has the XP" in game.refusal("level-up")
    assert "Say what is new" in game.refusal("update tam")


def test_an_imported_character_is_told_to_come_again(game):
    game.add("ilse", "guard", "side party").play("xp 4000\nlevel-up")
    assert "import it again, then: update ilse from" in game.transcript[-1]
    assert "has a whole sheet" in game.refusal("update ilse hp 30")


def levelled_elsewhere(file, times):
    with Campaign(seed=1) as other:
        for line in (f"join {file.stem}", "xp 20000", *["level-up choose"] * times):
            assert other.run(line).ok


def level_of(game):
    return game.campaign.state.creatures["ysolt"].profile.level


def test_a_file_that_another_campaign_has_levelled_gives_one_level_and_stays_as_it_is(game, file):
    levelled_elsewhere(file, 4)
    text = file.read_text(encoding="utf-8")
    assert game.play("join ysolt\nledger").result["characters"][0]["xp"] == 1500
    assert level_of(game) == 1
    game.play("xp 500\nlevel-up choose")
    assert (level_of(game), file.read_text(encoding="utf-8")) == (2, text)


@pytest.mark.parametrize("caster", ["wizard", "sorcerer", "cleric"])
def test_a_caster_below_its_files_level_has_only_the_spells_of_its_own(game, data_folder, caster):
    build = random_build(caster, 7, seed=1, npc=False)
    build.spells[caster].prepared *= 2  # too many at its full level too
    written(data_folder / "characters" / "old.toml", write_build(build))
    profile = game.play("join old as old level 2").campaign.state.creatures["old"].profile
    assert {line.level for line in profile.casting[0].lines} == {0, 1}
    assert profile.problems == ()


@pytest.mark.parametrize(
    "again", ["join ysolt", 'update ysolt from "{}"', 'remove ysolt\nadd "{}"', "update ysolt from ysolt"]
)
def test_an_undone_level_stays_undone(game, file, again):
    game.play("xp 500\nlevel-up\nundo").play(again.format(file))
    assert (level_of(game), game["ysolt"]["max_hp"]) == (1, 11)


def test_a_level_added_by_hand_waits_for_the_xp_or_the_gms_word(game, file):
    written(file, YSOLT + '[[levels]]\nclass = "rogue"\n')
    assert level_of(game.play("xp 100\njoin ysolt")) == 1
    assert level_of(game.play("join ysolt level 2")) == 2
    assert level_of(game.play("undo\njoin ysolt")) == 1
    assert "has no level 3" in game.refusal("join ysolt level 3")


def test_a_level_brings_no_gold(game, file):
    game.play("xp 500\nlevel-up\ncoins 100 gp to ysolt")
    written(file, file.read_text(encoding="utf-8").replace("leather armor", "breastplate"))
    # A fighter's 175 gp, less 30 for the bow, 1 for the arrows and 200 for the breastplate.
    assert "Ysolt pays 56 gp for new gear, and has 44 gp." in game.play("join ysolt").transcript


@pytest.mark.parametrize(
    ("homebrew", "before", "after", "cause"),
    [
        ("[race.fenborn]\nscores = { str = 2 }", '"elf"', '"fenborn"', 'No race is called "fenborn"'),
        ('[feat.bogwise]\nsummary = "x"', "# for now", '\npicks = { feat = "bogwise" }', 'No feat is called "bogwise"'),
        (HERON_CLOAK, "leather armor", "heron cloak", 'no longer knows "heron cloak"'),
    ],
)
def test_without_its_homebrew_a_character_is_not_levelled_or_updated(game, data_folder, homebrew, before, after, cause):
    own = written(data_folder / "homebrew" / "fens.toml", homebrew)
    file = written(data_folder / "characters" / "ysolt.toml", YSOLT.replace(before, after))
    game.play("join ysolt\nxp 500")
    text = file.read_text(encoding="utf-8")
    own.unlink()
    for command in ("level-up", "join ysolt", f'update ysolt from "{file}"'):
        assert cause in game.refusal(command)
    assert file.read_text(encoding="utf-8") == text


def test_a_character_whose_own_homebrew_is_missing_does_not_join(game, data_folder):
    file = written(data_folder / "characters" / "ysolt.toml", f'homebrew = ["fens.toml"]\n{YSOLT}')
    for command in ("join ysolt", f'add "{file}"'):
        assert "Its homebrew fens.toml is missing." in game.refusal(command)
