"""`roundkeeper campaign`: listing, making, renaming, exporting and importing campaigns."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

import typer

from roundkeeper.cli.backups import told
from roundkeeper.cli.console import complain, safe
from roundkeeper.cli.refusing import refusing

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="List, make, rename, export and import campaigns.")

Which = Annotated[str, typer.Argument(metavar="CAMPAIGN", help="Its name, or its file.")]
NewName = Annotated[str, typer.Argument(metavar="NAME", help="The name to give it.")]
Out = Annotated[Path | None, typer.Option(help="A new file to write; otherwise standard output.", metavar="FILE")]


def _file_of(campaign: str) -> Path:
    from roundkeeper.campaign.collection import existing, located

    return path if (path := located(campaign)).is_file() else existing(campaign)


@contextmanager
def _writing(out: Path | None) -> Iterator[IO[bytes]]:
    """Nothing reaches the file or standard output unless all of it was written."""
    from roundkeeper.files.saving import new_file

    if out is None:
        with tempfile.TemporaryFile() as draft:
            yield draft
            draft.seek(0)
            shutil.copyfileobj(draft, sys.stdout.buffer)
        sys.stdout.flush()
    else:
        with new_file(out) as stream:
            yield stream


def _write(text: bytes, out: Path | None) -> None:
    with _writing(out) as stream:
        stream.write(text)


@app.command("list")
def list_campaigns() -> None:
    """List the campaigns in the data folder. A star marks the one that `serve` opens."""
    from roundkeeper.campaign.collection import campaign_names, existing, usual_campaign

    for name in campaign_names():
        print(safe(f"{'*' if existing(name) == usual_campaign() else ' '} {name}\t{existing(name)}"))


@app.command()
def new(name: NewName) -> None:
    """Make an empty campaign in the data folder, and print its file."""
    from roundkeeper.campaign.collection import create
    from roundkeeper.campaign.journal import CampaignError

    with refusing(CampaignError):
        print(create(name))


@app.command()
def rename(campaign: Which, name: NewName) -> None:
    """Rename a campaign that is not open, and print its file."""
    from roundkeeper.campaign import collection
    from roundkeeper.campaign.journal import CampaignError

    with refusing(CampaignError):
        print(collection.rename(_file_of(campaign), name))


@app.command()
def restore(campaign: Which) -> None:
    """Make a new campaign from one's newest good backup, and print its file. For any other: roundkeeper backups"""
    from roundkeeper.campaign import collection
    from roundkeeper.campaign.backups import backups_of
    from roundkeeper.campaign.journal import CampaignError
    from roundkeeper.games import restoring

    with refusing(CampaignError):
        path = collection.located(campaign)
        path = path if path.is_file() or backups_of(path) else collection.restorable(campaign)
        of, backup = restoring.Original(path, "campaign"), restoring.newest_good(path)
        for line in told(restoring.preview(of, backup)):
            complain(line)
        print(restoring.restore(of, backup))


@app.command()
def export(campaign: Which, out: Out = None) -> None:
    """Write a campaign as one JSON file, with the creatures, characters and pictures that it uses."""
    from roundkeeper.campaign.journal import CampaignError
    from roundkeeper.games.campaign import Campaign

    with refusing(CampaignError), Campaign(_file_of(campaign)) as opened, _writing(out) as stream:
        opened.export_to(stream, Path.cwd())


@app.command("import")
def import_file(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An exported campaign.")],
    name: Annotated[str, typer.Option(help="Its name; by default the file's, or a free one.", metavar="NAME")] = "",
) -> None:
    """Make a new campaign from an exported one, and print its file."""
    from roundkeeper.campaign.collection import place_for_import
    from roundkeeper.campaign.journal import CampaignError
    from roundkeeper.games.archive import import_campaign

    with refusing(CampaignError):
        path, notes = place_for_import(name, file.name)
        with file.open("rb") as opened:
            for note in notes + import_campaign(opened, str(file), path):
                complain(note)
        print(path)


@app.command()
def log(campaign: Which, out: Out = None) -> None:
    """Write a campaign's whole log as Markdown."""
    from roundkeeper.campaign.journal import CampaignError
    from roundkeeper.games.campaign import Campaign

    with refusing(CampaignError), Campaign(_file_of(campaign)) as opened:
        _write(opened.log_as_markdown().encode(), out)


@app.command("house-rules")
def house_rules(campaign: Which, out: Out = None) -> None:
    """Write the house rules of a campaign's present game. `house from FILE` reads them into another."""
    from roundkeeper.campaign.journal import CampaignError
    from roundkeeper.games.campaign import Campaign

    with refusing(CampaignError), Campaign(_file_of(campaign)) as opened:
        _write(opened.house_rules_file().encode(), out)
