"""`roundkeeper seats`: dealing and revoking the players' seats. A server that has the campaign open follows."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from roundkeeper.cli.campaign_option import campaign_option
from roundkeeper.cli.console import safe
from roundkeeper.cli.refusing import refusing
from roundkeeper.engine.errors import Refused

if TYPE_CHECKING:
    from roundkeeper.campaign.seats import Seat
    from roundkeeper.games.campaign import Campaign

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="List, deal and revoke the players' seats.")

File = Annotated[Path | None, campaign_option("By default the one that `serve` opens.", must_exist=True)]
Port = Annotated[
    int | None, typer.Option(min=1, max=65535, help="The server's port, for the links; by default 8420.", metavar="N")
]
WithCode = Annotated[bool, typer.Option("--qr", help="Draw each link as a QR code too.")]


@contextmanager
def _opened(file: Path | None) -> Iterator["Campaign"]:
    from roundkeeper.campaign.collection import usual_campaign
    from roundkeeper.campaign.journal import CampaignError
    from roundkeeper.games.campaign import Campaign

    with refusing(CampaignError):
        if not (path := file or usual_campaign()).exists():
            raise Refused("There is no campaign yet. To begin one: roundkeeper serve")
        with Campaign(path) as campaign:
            yield campaign


def _show(seat: "Seat", port: int | None, with_code: bool) -> None:
    import segno

    from roundkeeper.web.addresses import USUAL_PORT, home_addresses

    link = f"http://{next(iter(home_addresses()), '127.0.0.1')}:{port or USUAL_PORT}{seat.path}"
    print(safe(f"{seat.id}\t{seat.name}\t{link}"))
    if with_code:
        segno.make(link, error="m").terminal(compact=True)


@app.command("list")
def list_seats(campaign: File = None, port: Port = None, qr: WithCode = False) -> None:
    """Print each seat's id, name and link. The links work while `serve --share` runs."""
    with _opened(campaign) as opened:
        for seat in opened.seating.all():
            _show(seat, port, qr)


@app.command()
def deal(
    creatures: Annotated[
        list[str] | None, typer.Argument(metavar="ID", help="Ids of the party; none for a TV.")
    ] = None,
    name: Annotated[str, typer.Option(help="The seat's name; by default the creatures'.", metavar="NAME")] = "",
    new_player: Annotated[bool, typer.Option("--new-player", help="Its player builds a Pathfinder character.")] = False,
    campaign: File = None,
    port: Port = None,
    qr: WithCode = False,
) -> None:
    """Deal one seat, and print its link."""
    from roundkeeper.games.dealing import deal_seat

    with _opened(campaign) as opened:
        _show(deal_seat(opened, creatures or (), name, new_player), port, qr)


@app.command()
def revoke(
    seat: Annotated[str, typer.Argument(metavar="SEAT", help="Its id, as `list` prints it.")], campaign: File = None
) -> None:
    """End a seat's link."""
    with _opened(campaign) as opened:
        if not opened.seating.revoke(seat):
            raise Refused(f'The campaign has no seat "{seat}". To see them: roundkeeper seats list')
