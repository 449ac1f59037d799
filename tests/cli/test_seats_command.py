import pytest
from typer.testing import CliRunner

from roundkeeper import Campaign
from roundkeeper.cli.main import app


@pytest.fixture
def seats(tmp_path, monkeypatch):
    monkeypatch.setenv("ROUNDKEEPER_SHARE_ADDRESS", "127.0.0.1")
    with Campaign(tmp_path / "game") as game:
        game.run("add mira ac 16 hp 12")
        game.run("add orc ac 13 hp 6 side foes")
        yield game, lambda *words: CliRunner().invoke(app, ["seats", *words, "--campaign", str(tmp_path / "game")])


def test_a_seat_is_dealt_listed_and_revoked_while_the_campaign_is_open(seats):
    game, run = seats
    dealt = run("deal", "mira", "--port", "9000").output
    (seat,) = game.seating.all()
    assert dealt == f"{seat.id}\tMira\thttp://127.0.0.1:9000/seat/{seat.key}/\n"
    assert "█" in run("list", "--qr").output
    assert run("revoke", seat.id).exit_code == 0
    assert game.seating.all() == []


def test_a_foe_gets_no_seat_and_an_unknown_seat_is_named(seats):
    game, run = seats
    assert '"orc" is not in the party' in run("deal", "orc").output
    assert 'no seat "nope"' in run("revoke", "nope").output
    assert game.seating.all() == []
