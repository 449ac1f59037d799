import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from roundkeeper.cli.main import app
from roundkeeper.engine.errors import Refused
from roundkeeper.games.campaign import Campaign
from roundkeeper.games.cards import matching
from roundkeeper.games.intake import Offered
from roundkeeper.games.shelf_table import ShelfTable
from roundkeeper.games.starter import starter_creatures
from roundkeeper.systems.pathfinder.formats.creature_toml import read_creatures, write_creature
from roundkeeper.systems.pathfinder.formats.statblock import read_blocks
from roundkeeper.systems.pathfinder.model.profile import Profile

TESTS = Path(__file__).parents[1]
OGRE = (TESTS / "creatures" / "ogre.txt").read_text(encoding="utf-8")
OLD = Profile(name="Guard", cr="1", hp=19, ac=18)
NEW = Profile(name="GUARD", cr="1", hp=22, ac=16)


@pytest.fixture
def stored(game):
    return game.campaign.shelf.stored


@pytest.fixture(params=["campaign", "library"])
def home(request):
    return request.param


@pytest.fixture
def take(stored, home):
    def taking(*profiles, policy="keep", origin=""):
        taken = stored.take([Offered(each, origin) for each in profiles], home, policy)
        return [(each.outcome, each.card.id.removeprefix(f"{home}:")) for each in taken]

    return taking


def terminal(*words):
    return CliRunner().invoke(app, [str(word) for word in words])


def test_namesakes_live_side_by_side_and_join_under_their_plain_name(game, take, home):
    assert take(OLD, NEW, OLD) == [("stored", "guard"), ("stored", "guard-2"), ("already there", "guard")]
    game.play(f"add {home}:guard as first\nadd {home}:guard-2 as second\nadd advanced {home}:guard as third")
    assert [(game[who]["name"], game[who]["hp"]) for who in ("first", "second")] == [("Guard", 19), ("GUARD", 22)]
    assert game["third"]["ac"]["normal"] == 22


@pytest.mark.parametrize("command", ["add guard", "add advanced guard", "encounter add guard to gate"])
def test_a_name_that_fits_two_is_refused_with_what_tells_them_apart(game, take, home, command):
    take(OLD, origin="guide.txt")
    take(NEW, origin="codex.txt")
    assert game.campaign.run(command).error == (
        f"2 creatures are called Guard. Give the id of one instead: {home}:guard (CR 1, 19 hp, AC 18, guide.txt); "
        f"{home}:guard-2 (CR 1, 22 hp, AC 16, codex.txt)."
    )


def test_a_name_is_looked_for_home_by_home_and_an_id_reaches_past_that(game, stored):
    shelf, goblin = game.campaign.shelf, starter_creatures()["goblin"]
    shelf.store([replace(goblin, hp=30)], shared=True)
    assert shelf.creature("goblin").hp == 30
    shelf.store([replace(goblin, hp=20)])
    assert [shelf.creature(each).hp for each in ("goblin", "library:goblin", "starter:goblin")] == [20, 30, 6]
    assert [card.source for card in matching(stored.cards(), "goblin")[:3]] == ["campaign", "library", "starter"]


@pytest.mark.parametrize(
    "name", ["Страж", "İblis", "Æsir 100%_", 'Bo "the Axe"', "Bo “the Axe”", "Mr. Guard", "???", "library:x"]
)
def test_any_name_is_found_in_any_case_and_by_its_id(game, take, home, name):
    ((_, key),) = take(replace(OLD, name=name))
    assert game.campaign.shelf.creature(name.upper().replace('"', "")).name == name
    assert game.play(f"add {home}:{key} as it")["it"]["hp"] == 19


def test_a_creature_is_the_same_in_another_layout_and_as_toml(take):
    (ogre,) = read_blocks(OGRE).profiles
    forms = [
        *read_blocks("\n\n" + OGRE.replace("\n", " \r\n")).profiles,
        *read_creatures(write_creature(ogre)).profiles,
    ]
    assert [outcome for outcome, _ in take(ogre, *forms)] == ["stored", "already there", "already there"]


def test_the_old_text_of_a_corrected_creature_changes_nothing_in_either_home(game, stored, take, home):
    take(OLD)
    stored.correct("guard", replace(OLD, ac=20))
    for shared in (False, True):
        assert [card.id for card in game.campaign.shelf.store([OLD], shared)] == [f"{home}:guard"]
    assert game.campaign.shelf.creature("guard").ac == 20
    assert take(OLD, policy="beside") == [("stored", "guard-2")]


def test_a_renamed_creature_keeps_its_id_and_is_the_one_removed(stored, take, home):
    take(OLD, NEW)
    assert stored.correct(f"{home}:guard-2", replace(NEW, name="Captain")).id == f"{home}:guard-2"
    assert take(NEW) == [("corrected", "guard-2")]
    stored.remove("captain")
    assert (stored.profile("guard"), stored.profile("captain")) == (OLD, None)
    assert take(replace(OLD, hp=1)) == [("stored", "guard-3")]
    assert stored.restore("captain").id == f"{home}:guard-2"


def test_replacing_is_taken_back_and_that_loses_nothing_either(stored, take):
    take(OLD)
    assert take(NEW, policy="replace") == [("replaced", "guard")]
    stored.restore("guard")
    assert stored.profile("guard") == OLD
    with pytest.raises(Refused, match="no earlier version"):
        stored.restore("guard")
    stored.restore("guard", 2)
    assert stored.profile("guard") == NEW


def test_one_import_never_replaces_its_own_creatures(take):
    take(NEW)
    assert take(OLD, NEW, policy="replace") == [("stored", "guard-2"), ("already there", "guard")]


def test_among_namesakes_a_file_replaces_only_what_came_from_it(take):
    take(OLD, origin="guide.txt")
    take(NEW, origin="codex.txt")
    assert take(replace(NEW, hp=23), policy="replace", origin="codex.txt") == [("replaced", "guard-2")]
    assert take(replace(NEW, hp=24), policy="replace", origin="notes.txt") == [("stored", "guard-3")]


def test_a_starter_creature_is_corrected_in_the_library(game, stored):
    assert stored.correct("starter:wolf", replace(starter_creatures()["wolf"], hp=40)).id == "library:wolf"
    assert [game.campaign.shelf.creature(each).hp for each in ("wolf", "starter:wolf")] == [40, 13]


def test_an_export_carries_ids_versions_and_what_was_removed(game, stored):
    game.campaign.shelf.store([OLD, NEW, replace(OLD, hp=5)])
    stored.correct("campaign:guard", replace(OLD, name="Captain"))
    stored.remove("campaign:guard-3")
    with Campaign() as copy:
        for pair in ShelfTable(game.campaign._journal).exported().items():
            ShelfTable(copy._journal).take_in(*pair)
        assert [copy.shelf.stored.cards(each) for each in (False, True)] == [stored.cards(), stored.cards(True)]
        copy.shelf.stored.restore("captain")
        assert copy.shelf.creature("campaign:guard") == OLD


def test_a_library_of_version_1_gets_ids_and_recognises_its_creatures(game, stored, data_folder):
    file = Path(shutil.copyfile(TESTS / "samples" / "v1" / "library.sqlite", data_folder / "library.sqlite"))
    before = file.read_bytes()
    ogre = game.campaign.shelf.creature("library:mill ogre")
    assert file.read_bytes() == before
    cards = game.campaign.shelf.store([ogre, replace(ogre, hp=50, text="")], shared=True)
    assert [card.id for card in cards] == ["library:mill ogre", "library:mill-ogre"]


def test_the_terminal_counts_truly_and_takes_back(tmp_path):
    first, second = tmp_path / "mill.txt", tmp_path / "weir.txt"
    first.write_text(OGRE, encoding="utf-8")
    second.write_text(OGRE.replace("hp 40", "hp 44"), encoding="utf-8")

    def last_line(*words):
        return terminal(*words).stdout.splitlines()[-1]

    assert last_line("import", first, second, first, "--library") == (
        "2 stored in the library (2 with a namesake), 1 already there"
    )
    assert terminal("creatures", "mill ogre", "--remove").exit_code == 1
    assert "44 hp" in last_line("creatures", "library:mill-ogre-2", "--remove")
    assert last_line("import", second, "--library", "--replace") == "0 stored in the library, 1 replaced"
    assert last_line("import", first, "--library") == "0 stored in the library, 1 kept as corrected"
    assert "40 hp" in last_line("creatures", "library:mill-ogre", "--restore")
    versions = json.loads(terminal("creatures", "mill ogre", "--versions", "--json").stdout)
    assert [(each["origin"], each["in_use"]) for each in versions] == [("mill.txt", True), ("weir.txt", False)]
    assert "44 hp" in last_line("creatures", "mill ogre", "--replace-with", second)
    assert "library:mill-ogre-2" in terminal("creatures", "--removed").stdout
