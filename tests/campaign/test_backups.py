"""When backups are made, what they cost, and what restoring one brings back."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from roundkeeper.campaign import collection, keeper, pictures
from roundkeeper.campaign.backups import backups_folder, backups_of
from roundkeeper.campaign.journal import CampaignError
from roundkeeper.cli.main import app
from roundkeeper.games import restoring
from roundkeeper.games.campaign import Campaign
from roundkeeper.games.library import CreatureLibrary
from roundkeeper.games.starter import starter_creatures

TESTS = Path(__file__).parents[1]
PICTURE = b"\x89PNG" + bytes(2_000_000)


def play(path, *commands):
    with Campaign(path) as campaign:
        assert all(campaign.run(command).ok for command in commands)
        return {who: creature["hp"] for who, creature in campaign.view()["creatures"].items()}


def terminal(*words, typed=""):
    return CliRunner().invoke(app, list(map(str, words)), input=typed)


def restore(what, number):
    of = restoring.original(what)
    return restoring.restore(of, of.backup(number))


def losses(what, number):
    of = restoring.original(what)
    return {loss.what: loss.items for loss in restoring.preview(of, of.backup(number)).loses}


def damage(path):
    path.write_bytes(path.read_bytes()[:5000])


@pytest.fixture
def path():
    play(path := collection.create("Crypt"), "add mira ac 16 hp 12")
    return path


def test_closing_backs_up_a_changed_campaign_once(path):
    play(path)
    (backup,) = backups_of(path)
    assert play(backup) == {"mira": 12}


def test_switching_away_makes_a_backup(path):
    with Campaign(path) as campaign:
        campaign.run("damage mira 2")
        campaign.switch_to(collection.create("Tomb"))
        assert play(backups_of(path)[0]) == {"mira": 10}


@pytest.mark.parametrize(
    "change",
    [
        lambda campaign: campaign.shelf.store([starter_creatures()["orc"]]),
        lambda campaign: campaign.shelf.store_picture("map", PICTURE),
        lambda campaign: campaign.seating.add("TV", ()),
    ],
)
def test_whatever_is_stored_is_backed_up_as_time_passes(path, monkeypatch, change):
    with Campaign(path) as campaign:
        change(campaign)
        campaign.refresh()
        assert len(backups_of(path)) == 1
        monkeypatch.setattr(keeper, "BACKUP_SECONDS", 0)
        for _ in range(2):
            campaign.refresh()
        assert len(backups_of(path)) == 2


def test_the_newest_ten_stay_and_so_does_the_last_of_an_earlier_day(path, monkeypatch):
    (first,) = backups_of(path)
    first.rename(first.with_name(first.name.replace(first.name[7:11], "2020", 1)))
    monkeypatch.setattr(keeper, "BACKUP_EVERY", 2)
    play(path, *["note more"] * 24)
    assert [int(each.name[:6]) for each in backups_of(path)] == [*range(13, 3, -1), 1]


def test_a_backup_that_fails_stops_no_game(path):
    shutil.rmtree(backups_folder(path))
    backups_folder(path).write_text("in the way")
    assert play(path, "damage mira 2") == {"mira": 10}


def test_a_damaged_campaign_names_its_newest_good_backup(path):
    play(path, "damage mira 2")
    newest, good = backups_of(path)
    damage(path)
    damage(newest)
    with pytest.raises(CampaignError, match=good.name):
        Campaign(path)
    with pytest.raises(CampaignError, match=r"Backup 2 of Crypt\.roundkeeper is damaged"):
        restore("crypt", 2)


def test_backups_hold_a_picture_once_and_any_of_them_comes_back_whole(path):
    with Campaign(path) as campaign:
        campaign.shelf.store_picture("f00d", PICTURE)
    for command in ["backdrop f00d wide 30", *["note more"] * 11]:
        play(path, command)
    assert sum(file.stat().st_size for file in backups_folder(path).rglob("*")) < 1.5 * len(PICTURE)
    restored, by_hand = restore("crypt", 6), shutil.copy(backups_of(path)[3], path)
    for each in (by_hand, restored):
        with Campaign(each) as campaign:
            assert campaign.shelf.picture("f00d") == PICTURE
        shutil.rmtree(backups_folder(Path(each)))


def test_a_picture_goes_once_no_undo_redo_or_encounter_can_show_it(path, monkeypatch):
    names = ["a1saved", "b2earlier", "c3abandoned", "d4undone", "e5never"]
    with Campaign(path) as campaign:
        for name in names:
            campaign.shelf.store_picture(name, PICTURE)
    play(path, "backdrop a1saved wide 9", "encounter save marsh", "backdrop b2earlier wide 9")
    play(path, "backdrop c3abandoned wide 9", "undo", "backdrop d4undone wide 9", "undo")

    def held():
        with Campaign(path) as campaign:
            return [name for name in names if campaign.shelf.picture(name)]

    assert held() == names  # they have only just come
    monkeypatch.setattr(pictures, "UNUSED_FOR", -1)
    play(path)
    assert held() == ["a1saved", "b2earlier", "d4undone"]
    assert path.stat().st_size < 3.2 * len(PICTURE)
    for _ in range(10):
        play(path, "redo", "undo")
    assert len(list((backups_folder(path) / "pictures").iterdir())) == 3


def test_a_restore_says_what_it_loses_and_leaves_the_campaign_as_it_is(path):
    with Campaign(path) as campaign:
        campaign.shelf.store([starter_creatures()["orc"]])
        campaign.seating.add("TV", ())
    play(path, "damage mira 2", "add bram ac 10 hp 9")
    assert losses("crypt", 1) == {
        "Commands": ["damage mira 2", "add bram ac 10 hp 9"],
        "At the table": ["Bram"],
        "Stored creatures": ["Orc"],
        "Seats, to be dealt again": ["TV"],
    }
    assert losses("crypt", 3) == {}
    declined = terminal("backups", "restore", "crypt", 1, typed="n\n")
    assert ("damage mira 2" in declined.stderr, collection.campaign_names()) == (True, ["Crypt"])
    restored = terminal("backups", "restore", "crypt", 1, "--yes").stdout.strip()
    assert (play(restored), play(path)) == ({"mira": 12}, {"mira": 10, "bram": 9})


def test_a_deleted_campaign_comes_back_even_if_another_has_taken_its_name(path):
    path.unlink()
    assert terminal("backups", "list").stdout.split("\t")[::3] == ["Crypt.roundkeeper", "deleted\n"]
    assert terminal("campaign", "restore", "crypt").stdout.strip() == str(path)
    assert play(path, "note later") == {"mira": 12}
    path.unlink()
    assert restore("crypt", 1).stem == "Crypt restored"
    assert play(collection.create("Crypt"), "add bram ac 10 hp 9") == {"bram": 9}
    assert play(terminal("campaign", "restore", "Crypt earlier").stdout.strip()) == {"mira": 12}


@pytest.mark.parametrize("mishap", [lambda path: None, damage, Path.unlink])
def test_a_revoked_seat_never_comes_back(path, mishap):
    with Campaign(path) as campaign:
        gone, kept = campaign.seating.add("Gone", ()), campaign.seating.add("Kept", ())
    with Campaign(path) as campaign:
        campaign.seating.revoke(gone.id)
    backups_of(path)[0].unlink()  # as if it had been killed
    mishap(path)
    for copy in (restore("crypt", 2), shutil.copy(backups_of(path)[0], path.with_name("by hand"))):
        with Campaign(copy) as campaign:
            assert (campaign.seating.holder_of(gone.key), campaign.seating.all()) == (None, [kept])


@pytest.mark.parametrize("mishap", [lambda path: None, damage, Path.unlink])
def test_a_backup_of_the_first_release_restores_but_not_a_seat_that_was_revoked_then(data_folder, mishap):
    path = Path(shutil.copy(TESTS / "samples" / "v1" / "pathfinder.roundkeeper", data_folder))
    backups_folder(path).mkdir()
    shutil.copy(path, backups_folder(path) / "000007-2026-03-14-2105-r230.roundkeeper")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE seats SET seats = '[]'")
    mishap(path)
    assert "\t7\t2026-03-14 21:05" in terminal("backups", "list", "pathfinder").stdout
    with Campaign(restore("pathfinder", 7)) as campaign:
        assert (campaign.view()["turn"], campaign.seating.all()) == ("mira", [])


def test_the_library_is_restored_and_so_is_what_the_restore_replaced(data_folder):
    def stored():
        with CreatureLibrary().reading() as rows:
            return [row.name for row in rows.listed()]

    for name in ("ogre", "guard"):
        terminal("import", TESTS / "creatures" / f"{name}.txt", "--library")
    assert losses("library", 1) == {"Stored creatures": ["Toll Guard"]}
    restore("library", 1)
    assert stored() == ["Mill Ogre"]
    restore("library", 3)
    assert stored() == ["Mill Ogre", "Toll Guard"]
    damage(data_folder / "library.sqlite")
    restore("library", 2)
    assert stored() == ["Mill Ogre", "Toll Guard"]


@pytest.mark.parametrize("place", ["characters/mira.toml", "homebrew/feats.toml"])
def test_a_character_or_homebrew_file_is_restored_by_itself(path, data_folder, place):
    (file := data_folder / place).parent.mkdir()
    for text in ('name = "Mira"\n', 'name = "Mira"\nxp = 900\n'):
        file.write_text(text)
        play(path)
    file.write_text('name = "Mira"\nxp = 1300\n')
    assert losses(place, 2) == {"Lines that go": ["xp = 1300"], "Lines that come back": ["xp = 900"]}
    assert restore(place, 1).read_text() == 'name = "Mira"\n'
    file.unlink()
    assert "1300" in restore(file.stem, 3).read_text()
