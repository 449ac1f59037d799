"""Whatever exports imports, with all that it uses."""

import json
import shutil
import sqlite3
import tracemalloc
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from roundkeeper.campaign import collection
from roundkeeper.campaign.journal import CampaignError
from roundkeeper.cli.main import app
from roundkeeper.files import text as text_files
from roundkeeper.games.archive import import_campaign
from roundkeeper.games.campaign import Campaign

TESTS = Path(__file__).parents[1]
SAMPLES = TESTS / "samples" / "v1"


def terminal(*words, typed=""):
    return CliRunner().invoke(app, list(map(str, words)), input=typed)


def files_in(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_an_export_round_trips_with_creatures_used_pictures_and_redo(game, tmp_path):
    game.campaign.shelf.store([game.play("add pip ac 10 hp 3").campaign.state.creatures["pip"].profile])
    for name in ("f00d", "dead"):
        game.campaign.shelf.store_picture(name, b"\x89PNG...")
    text = game.play("add mira ac 16 hp 12\nbackdrop f00d wide 9\nundo").campaign.exported()
    import_campaign(text, "text", tmp_path / "copy")
    with Campaign(tmp_path / "copy") as copy:
        assert (copy.exported(), copy.state) == (text, game.campaign.state)
        assert copy.run("redo").ok
    assert [len(json.loads(text)[key]) for key in ("entries", "creatures", "pictures")] == [3, 1, 1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("indent", [None, 2])
def test_an_export_that_another_program_saved_again_imports(game, tmp_path, monkeypatch, encoding, indent):
    export = json.loads(game.play("add Мира ac 16 hp 12\n" + "damage Мира 1\n" * 9).campaign.exported())
    saved = json.dumps(export | {"by": [{"x": 1.5}]}, indent=indent, sort_keys=True, ensure_ascii=False)
    monkeypatch.setattr(text_files, "_PIECE", 402)
    import_campaign(saved.encode(encoding), "text", tmp_path / "copy")
    with Campaign(tmp_path / "copy") as copy:
        assert copy.state == game.campaign.state


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"version": 1', b'"version": 2', "from a newer Roundkeeper"),
        (b'"head": 2', b'"head": 9', "`head` is 9"),
        (b'"damaged","who":"mira"', b'"damaged","who":"x"', "entry 2 cannot be replayed"),
        (b'"pathfinder"', b'"chess"', '"chess" is no game'),
        (b"{", b"[", "not an exported campaign"),
        (b"\n}}\n", b"", "cut short"),
        (b"\n}}\n", b"}}}", "more follows"),
        (b'"format"', b'"form"', "not an exported campaign"),
    ],
)
def test_a_bad_export_is_refused_and_leaves_nothing(game, tmp_path, old, new, cause):
    text = game.play("add mira ac 16 hp 12\ndamage mira 5").campaign.exported()
    with pytest.raises(CampaignError, match=cause):
        import_campaign(text.replace(old, new), "text", tmp_path / "copy")
    assert list(tmp_path.iterdir()) == []


def test_memory_holds_one_picture_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr(text_files, "_PIECE", 100_000)
    with Campaign(tmp_path / "game") as campaign, (tmp_path / "export").open("w+b") as file:
        campaign.exported()  # or loading the code would count
        for number in range(30):
            campaign.shelf.store_picture(f"map{number}x", b"\x89PNG" + bytes(300_000))
            campaign.run(f"backdrop map{number}x wide 9")
        tracemalloc.start()
        campaign.export_to(file)
        size, _ = file.tell(), file.seek(0)
        import_campaign(file, "text", tmp_path / "copy")
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert size > 12_000_000 and peak < size / 3


def test_a_failed_export_leaves_no_stump_and_harms_no_file(tmp_path):
    with Campaign(path := collection.create("Crypt")) as campaign:
        campaign.shelf.store_picture("f00d", b"\x89PNG")
        campaign.run("backdrop f00d wide 9")
    (tmp_path / "old.json").write_text("mine")
    assert "exists" in terminal("campaign", "export", "crypt", "--out", tmp_path / "old.json").stderr
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE pictures SET picture = x'00'")
    for out in (["--out", tmp_path / "new.json"], []):
        failed = terminal("campaign", "export", "crypt", *out)
        assert (failed.exit_code, failed.stdout, 'picture "f00d"' in failed.stderr) == (1, "", True)
    assert files_in(tmp_path) == {"old.json": b"mine"}


@pytest.fixture
def export(data_folder, tmp_path):
    """Of a campaign with an ogre from the library, and a character with homebrew. Others were never played."""
    for folder in ("characters", "homebrew"):
        (data_folder / folder).mkdir()
    written = (SAMPLES / "character-homebrew.toml").read_text(encoding="utf-8")
    lines = [line for line in written.splitlines() if not line.startswith("homebrew")]
    (data_folder / "characters" / "hero.toml").write_text("\n".join(['id = "abc"', 'filed_as = "hero"', *lines, ""]))
    shutil.copy(SAMPLES / "character-pathfinder.toml", data_folder / "characters" / "other.toml")
    shutil.copy(SAMPLES / "homebrew.toml", data_folder / "homebrew" / "used.toml")
    (data_folder / "homebrew" / "unused.toml").write_text('[feat.knack]\nsummary = "A knack."')
    terminal("import", TESTS / "creatures" / "ogre.txt", TESTS / "creatures" / "guard.txt", "--library")
    script = f'add "Mill Ogre" named "Grum"\nclear-table\nadd "{data_folder}/characters/hero.toml" as hero'
    assert terminal("play", "--campaign", "Crypt", typed=script).stderr == ""
    assert terminal("campaign", "export", "crypt", "--out", tmp_path / "Copy.json").exit_code == 0
    return tmp_path / "Copy.json"


def test_an_export_takes_along_what_the_campaign_uses(export, tmp_path, monkeypatch):
    written = json.loads(export.read_bytes())
    assert [list(written[key]) for key in ("library", "files")] == [
        ["mill-ogre"],
        ["characters/hero.toml", "homebrew/used.toml"],
    ]
    monkeypatch.setenv("ROUNDKEEPER_HOME", str(tmp_path / "laptop"))
    assert "Added characters/hero.toml." in terminal("campaign", "import", export).stderr
    with Campaign(collection.existing("Copy")) as copy:
        assert copy.shelf.creature("Mill Ogre").text
        files = copy.shelf.characters()
        assert (
            files.read(files.file_of(copy.state.creatures["hero"].profile)).profile
            == copy.state.creatures["hero"].profile
        )


def test_an_import_overwrites_nothing_and_doubles_nothing(export, data_folder):
    hero = data_folder / "characters" / "hero.toml"
    assert terminal("campaign", "import", export).stderr == ""
    exported, _ = hero.read_text(), hero.write_text(hero.read_text() + "# since then\n")
    before = files_in(hero.parent)
    note = terminal("campaign", "import", export, "--name", "Second").stderr
    assert ("was left as it is" in note, files_in(hero.parent)) == (True, before)
    terminal("backups", "restore", "hero", note.split()[-1].rstrip("."), "--yes")
    assert hero.read_text() == exported
    with Campaign(collection.existing("Second")) as second:
        assert json.loads(second.exported())["creatures"] == {}


def test_a_damaged_library_keeps_no_campaign_from_being_exported(export, data_folder, caplog):
    (data_folder / "library.sqlite").write_bytes(b"garbage" * 99)
    assert len(json.loads(terminal("campaign", "export", "crypt").stdout)["entries"]) == 3
    assert "none of the library's creatures" in caplog.text


def test_a_namesake_keeps_its_file_and_its_place_in_the_library(export, tmp_path, monkeypatch):
    monkeypatch.setenv("ROUNDKEEPER_HOME", str(home := tmp_path / "laptop"))
    (home / "characters").mkdir(parents=True)
    shutil.copy(SAMPLES / "character-pathfinder.toml", home / "characters" / "hero.toml")
    (tmp_path / "ogre.txt").write_text(
        (TESTS / "creatures" / "ogre.txt").read_text("utf-8").replace("hp 40", "hp 55"), "utf-8"
    )
    terminal("import", tmp_path / "ogre.txt", "--library")
    before = {name: (home / name).read_bytes() for name in ("library.sqlite", "characters/hero.toml")}
    assert "Added characters/hero-2.toml." in terminal("campaign", "import", export).stderr
    assert before.items() <= files_in(home).items()
    with Campaign(collection.existing("Copy")) as copy:
        assert copy.shelf.creature("Mill Ogre").hp == 40
        assert copy.shelf.characters().file_of(copy.state.creatures["hero"].profile).name == "hero-2.toml"


def test_a_file_of_an_export_lands_among_the_characters_or_the_homebrew(game, tmp_path, data_folder):
    places = ["characters/../../up.toml", "/top.toml", "gm-key", "characters/C:\\nul", "homebrew/con"]
    export = json.loads(game.campaign.exported()) | {"files": dict.fromkeys(places, "# nothing")}
    import_campaign(json.dumps(export).encode(), "text", tmp_path / "copy")
    assert sorted(files_in(data_folder)) == [
        *("characters/C--nul.toml", "characters/up.toml"),
        *("homebrew/con-1.toml", "homebrew/file.toml", "homebrew/top.toml"),
    ]
