"""`roundkeeper campaign`: listing, making, renaming, exporting and importing campaigns."""

from pathlib import Path
from typing import Annotated

import typer

from roundkeeper.cli.console import safe
from roundkeeper.cli.refusing import refusing

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="List, make, rename, export and import campaigns.")

Which = Annotated[str, typer.Argument(metavar="CAMPAIGN", help="Its name, or its file.")]
NewName = Annotated[str, typer.Argument(metavar="NAME", help="The name to give it.")]
Out = Annotated[Path | None, typer.Option(help="A new file to write; otherwise standard output.", metavar="FILE")]


def _file_of(campaign: str) -> Path:
    from roundkeeper.campaign.collection import existing, located

    return path if (path := located(campaign)).is_file() else existing(campaign)


def _write(text: bytes, out: Path | None) -> None:
    if out is None:
        typer.echo(text, nl=False)
    else:
        with out.open("xb") as file:
            file.write(text)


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
    """Make a new campaign from one's newest good backup. Its file is printed."""
    from roundkeeper.campaign import collection
    from roundkeeper.campaign.journal import CampaignError

    with refusing(CampaignError):
        print(collection.restore(_file_of(campaign)))


@app.command()
def export(campaign: Which, out: Out = None) -> None:
    """Write a campaign as one JSON file."""
    from roundkeeper.campaign.campaign import Campaign
    from roundkeeper.campaign.journal import CampaignError

    with refusing(CampaignError), Campaign(_file_of(campaign)) as opened:
        _write(opened.exported(), out)


@app.command("import")
def import_file(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An exported campaign.")],
    name: Annotated[str, typer.Option(help="The new campaign's name; by default the file's.", metavar="NAME")] = "",
) -> None:
    """Make a new campaign from an exported one, and print its file."""
    from roundkeeper.campaign.archive import LARGEST_EXPORT, import_campaign
    from roundkeeper.campaign.collection import unused
    from roundkeeper.campaign.journal import CampaignError

    with refusing(CampaignError):
        path = unused(name or file.stem)
        with file.open("rb") as opened:
            import_campaign(opened.read(LARGEST_EXPORT + 1), str(file), path)
        print(path)


@app.command()
def log(campaign: Which, out: Out = None) -> None:
    """Write a campaign's whole log as Markdown."""
    from roundkeeper.campaign.campaign import Campaign
    from roundkeeper.campaign.journal import CampaignError

    with refusing(CampaignError), Campaign(_file_of(campaign)) as opened:
        _write(opened.log_as_markdown().encode(), out)


@app.command("house-rules")
def house_rules(campaign: Which, out: Out = None) -> None:
    """Write the house rules of a campaign's present game. `house from FILE` reads them into another."""
    from roundkeeper.campaign.campaign import Campaign
    from roundkeeper.campaign.journal import CampaignError

    with refusing(CampaignError), Campaign(_file_of(campaign)) as opened:
        _write(opened.house_rules_file().encode(), out)
