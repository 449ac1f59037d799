"""`roundkeeper backups`: listing and restoring the backups of campaigns, the library, characters and homebrew."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from roundkeeper.cli.console import complain, safe
from roundkeeper.cli.refusing import refusing

if TYPE_CHECKING:
    from roundkeeper.games.restoring import Original, Preview

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="List and restore backups.")

_WHAT = "A campaign's name or file, `library`, or a character's or homebrew file as `list` prints it."
What = Annotated[str, typer.Argument(metavar="WHAT", help=_WHAT)]
Number = Annotated[int, typer.Argument(metavar="NUMBER", help="The backup's number, as `list` prints it.")]
_MOST_NAMED = 20


def _original(word: str) -> "Original":
    from roundkeeper.campaign.backups import backups_of
    from roundkeeper.games.restoring import Original, original

    return Original(Path(word), "campaign") if Path(word).name and backups_of(Path(word)) else original(word)


def told(preview: "Preview", most: int | None = _MOST_NAMED) -> list[str]:
    lines = [preview.does, "You lose:" if preview.loses else "Nothing is lost."]
    for loss in preview.loses:
        lines += [f"  {loss.what} ({len(loss.items):,})", *(f"    {item}" for item in loss.items[:most])]
        if most and len(loss.items) > most:
            lines.append(f"    and {len(loss.items) - most:,} more")
    return lines


@app.command("list")
def list_backups(what: Annotated[str | None, typer.Argument(metavar="WHAT", help=_WHAT)] = None) -> None:
    """Print each backup's file, number and time, the newest first."""
    from roundkeeper.campaign.journal import CampaignError
    from roundkeeper.games.restoring import originals

    with refusing(CampaignError):
        for each in (one.described() for one in ([_original(what)] if what else originals())):
            for backup in each.backups:
                marks = ["deleted"] * each.deleted + [backup.kept] * bool(backup.kept)
                print("\t".join(map(safe, (each.file, str(backup.number), backup.made, *marks))))


@app.command()
def show(what: What, number: Number) -> None:
    """Say all that restoring a backup would lose. Nothing changes."""
    from roundkeeper.campaign.journal import CampaignError
    from roundkeeper.games.restoring import preview

    with refusing(CampaignError):
        of = _original(what)
        print(*map(safe, told(preview(of, of.backup(number)), None)), sep="\n")


@app.command()
def restore(
    what: What, number: Number, yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False
) -> None:
    """Say what a backup loses, ask, and restore it. The restored file is printed."""
    from roundkeeper.campaign.journal import CampaignError
    from roundkeeper.games import restoring

    with refusing(CampaignError):
        of = _original(what)
        for line in told(restoring.preview(of, backup := of.backup(number))):
            complain(line)
        if not yes:
            typer.confirm("Restore it?", abort=True, err=True)
        print(restoring.restore(of, backup))
