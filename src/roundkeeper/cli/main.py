"""The `roundkeeper` command. Each subcommand imports what it needs, so that the quick ones start quickly."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from roundkeeper.cli import backups, campaigns, seats
from roundkeeper.cli.campaign_option import campaign_option
from roundkeeper.cli.refusing import refusing
from roundkeeper.cli.stopping import closing_on_signals
from roundkeeper.version import __version__

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"]},
    epilog="New here? `roundkeeper serve` opens the GM screen on a demo fight. Each command has its own --help.",
)
app.add_typer(campaigns.app, name="campaign")
app.add_typer(backups.app, name="backups")
app.add_typer(seats.app, name="seats")

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]
Seed = Annotated[int | None, typer.Option(help="Make generated dice repeat.", metavar="N")]
CampaignFile = Annotated[Path | None, campaign_option("The campaign to store in. It is made if it is missing.")]
Expression = Annotated[str, typer.Argument(metavar="EXPR", help="Dice, such as 4d6kh3+2.")]
_TAKES_NEGATIVES = {"ignore_unknown_options": True}


def _known_game(name: str | None) -> str | None:
    if name is not None and name not in _game_names():
        raise typer.BadParameter(f"The games are {', '.join(_game_names())}.")
    return name


def _game_names() -> list[str]:
    from roundkeeper.games.registry import SYSTEMS

    return list(SYSTEMS)


Game = Annotated[
    str | None,
    typer.Option(
        callback=_known_game,
        autocompletion=_game_names,
        metavar="GAME",
        help="The game: pathfinder, cypher or roll-under.",
    ),
]


def _show_version(wanted: bool) -> None:
    if wanted:
        print(__version__)
        raise typer.Exit


@app.callback()
def roundkeeper(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """A rules engine and game master's screen for people who play at a real table."""


@app.command()
def serve(
    campaign: Annotated[Path | None, campaign_option("By default the one last switched to.")] = None,
    host: Annotated[str, typer.Option(help="The address to listen on.", metavar="ADDRESS")] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="The port; by default 8420, or the next free.", metavar="N")
    ] = None,
    game: Game = None,
    browser: Annotated[bool, typer.Option(help="Open the GM screen in a browser.")] = True,
    share: Annotated[bool, typer.Option("--share", help="Admit the players' seats from the home network.")] = False,
) -> None:
    """Open the GM screen, and serve the HTTP API.

    With --game, the campaign switches to that game. Ctrl+C stops the server; every command is saved already.
    """
    from roundkeeper.campaign.journal import CampaignError
    from roundkeeper.web.server import CannotServe, run_server

    with refusing(CampaignError, CannotServe):
        run_server(campaign, host, port, browser, game, share)


@app.command()
def play(
    script: Annotated[
        Path | None, typer.Argument(metavar="SCRIPT", help="A file of commands; otherwise standard input or a prompt.")
    ] = None,
    campaign: CampaignFile = None,
    seed: Seed = None,
    keep_going: Annotated[bool, typer.Option("--keep-going", help="Go on after a refused command.")] = False,
    as_json: AsJson = False,
) -> None:
    """Play at a prompt, or run a script of table commands.

    Nothing is saved without --campaign. At the prompt, `help` lists the commands and Tab completes them.
    """
    from roundkeeper.campaign.journal import CampaignError
    from roundkeeper.campaign.shared_backups import shared_files_backed_up
    from roundkeeper.cli.script import read_script, run_script
    from roundkeeper.games.campaign import Campaign

    with refusing(CampaignError), shared_files_backed_up():
        at_prompt = script is None and not as_json and sys.stdin is not None and sys.stdin.isatty()
        lines = [] if at_prompt else read_script(script)
        with Campaign(campaign, seed=seed) as opened:
            if at_prompt:
                from roundkeeper.cli.prompt import run_prompt

                run_prompt(opened, stored=campaign is not None)
            elif not run_script(opened, lines, script.parent if script else Path(), keep_going, as_json):
                raise typer.Exit(1)


@app.command()
def forecast(
    script: Annotated[Path | None, typer.Argument(metavar="SCRIPT", help="Commands that set the fight up.")] = None,
    campaign: Annotated[Path | None, campaign_option("Its table, in place of a script.")] = None,
    fights: Annotated[int, typer.Option(min=1, max=100_000, help="How many to play.", metavar="N")] = 1000,
    seed: Seed = None,
    workers: Annotated[
        int | None, typer.Option(min=1, max=60, help="Processes; by default one a core.", metavar="N")
    ] = None,
    scheduler: Annotated[str | None, typer.Option(help="Play on this dask cluster.", metavar="ADDRESS")] = None,
    sweep: Annotated[str, typer.Option(help="Vary: count ID, template ID or house NAME.", metavar="WHAT")] = "",
    suppose: Annotated[list[str] | None, typer.Option(help="Run this after the script.", metavar="COMMAND")] = None,
    sample: Annotated[int | None, typer.Option(min=1, help="Print the log of this fight instead.", metavar="N")] = None,
    as_json: AsJson = False,
) -> None:
    """Forecast how a fight will go.

    Bots play it many times, from where a script ends or from a campaign's table.
    """
    from roundkeeper.campaign.journal import CampaignError
    from roundkeeper.cli.forecast import matchups_after, print_forecast, print_sample, workers_for

    with refusing(CampaignError):
        matchups = matchups_after(script, campaign, seed, suppose or (), sweep)
        if sample:
            print_sample(matchups, sample, as_json)
        else:
            print_forecast(matchups, fights, workers_for(fights * len(matchups), workers, scheduler), as_json)


@app.command("import")
def import_creatures(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="Stat blocks, other tools' files, or folders.")],
    campaign: CampaignFile = None,
    library: Annotated[bool, typer.Option("--library", help="Store them for all campaigns.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Let each replace its stored namesake.")] = False,
    as_json: AsJson = False,
) -> None:
    """Import stat blocks and other tools' files.

    With --campaign or --library they are stored, for `add NAME`. Otherwise they are only read and shown.
    """
    from roundkeeper.campaign.journal import CampaignError
    from roundkeeper.campaign.shared_backups import shared_files_backed_up
    from roundkeeper.cli.importing import import_files

    with refusing(CampaignError), shared_files_backed_up():
        if not import_files(files, campaign, library, as_json, replace):
            raise typer.Exit(1)


@app.command()
def creatures(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="WORD", help="Name, type, environment, or such as: cr 1-3")
    ] = None,
    campaign: Annotated[Path | None, campaign_option("Look in this campaign too.", must_exist=True)] = None,
    export: Annotated[
        str | None, typer.Option(help="Print the one named, as statblock or toml.", metavar="FORMAT")
    ] = None,
    replace_with: Annotated[
        Path | None, typer.Option(help="Put a file's creature in place of the one named.", metavar="FILE")
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Remove the one named.")] = False,
    removed: Annotated[bool, typer.Option("--removed", help="Search those that were removed.")] = False,
    versions: Annotated[bool, typer.Option("--versions", help="List the versions of the one named.")] = False,
    restore: Annotated[bool, typer.Option("--restore", help="Take back its removal, or its last change.")] = False,
    use_version: Annotated[int | None, typer.Option(help="Go to one of its versions.", metavar="N")] = None,
    as_json: AsJson = False,
) -> None:
    """Search the library and the starter bestiary, or act on one creature by its name or id."""
    from roundkeeper.campaign.journal import CampaignError
    from roundkeeper.campaign.shared_backups import shared_files_backed_up
    from roundkeeper.cli import creatures as stored

    if export not in (None, "statblock", "toml"):
        raise typer.BadParameter("--export is statblock or toml.")
    if sum(map(bool, (export, replace_with, remove, removed, versions, restore or use_version is not None))) > 1:
        raise typer.BadParameter("Give one of --export, --replace-with, --remove, --removed, --versions and --restore.")
    text = " ".join(words or ())
    with refusing(CampaignError), shared_files_backed_up():
        file = campaign
        if replace_with:
            stored.replace_creature(text, replace_with, file, as_json)
        elif remove:
            stored.remove_creature(text, file, as_json)
        elif restore or use_version is not None:
            stored.restore_creature(text, use_version, file, as_json)
        elif versions:
            stored.print_versions(text, file, as_json)
        else:
            stored.print_creatures(text, file, export, as_json, removed)


@app.command()
def audit(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="Stat blocks.")], as_json: AsJson = False
) -> None:
    """Find the numbers in stat blocks that do not add up."""
    from roundkeeper.cli.audit import audit_files

    if not audit_files(files, as_json):
        raise typer.Exit(1)


@app.command()
def sheet(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A character's TOML file.")],
    as_json: AsJson = False,
    statblock: Annotated[bool, typer.Option("--statblock", help="Print a standard stat block.")] = False,
    pdf: Annotated[Path | None, typer.Option(help="Write the sheet as a PDF.", metavar="OUT")] = None,
) -> None:
    """Print a character's sheet. What is wrong or still to be chosen goes to standard error."""
    from roundkeeper.cli.sheet import print_sheet

    if as_json and statblock:
        raise typer.BadParameter("give --json or --statblock, not both.")
    with refusing():
        print_sheet(file, as_json, statblock, pdf)


@app.command()
def npc(
    class_name: Annotated[str, typer.Argument(metavar="CLASS", help='Such as wizard, or "dragon disciple".')],
    level: Annotated[int, typer.Argument(metavar="LEVEL", help="In that class.")],
    race: Annotated[str, typer.Option(help="By default one that suits the class.", metavar="RACE")] = "",
    seed: Annotated[int | None, typer.Option(help="Make the same character again.", metavar="N")] = None,
    out: Annotated[Path | None, typer.Option(help="Also write a new character file.", metavar="FILE")] = None,
    as_json: AsJson = False,
) -> None:
    """Make a random, legal NPC and print its stat block. A prestige class also gets the levels that lead to it."""
    from roundkeeper.cli.npc import print_npc
    from roundkeeper.systems.pathfinder.builder.characters.random_npc import NoSuchNpc

    with refusing(NoSuchNpc):
        print_npc(class_name, level, race, seed, out, as_json)


@app.command()
def abilities(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="Stat blocks.")], as_json: AsJson = False
) -> None:
    """List which abilities of stat blocks are automated. The others are shown in play as reminders."""
    from roundkeeper.cli.abilities import report_abilities

    if not report_abilities(files, as_json):
        raise typer.Exit(1)


@app.command()
def rule(
    term: Annotated[list[str], typer.Argument(metavar="TERM", help="A rule, condition, feat or spell.")],
    game: Game = None,
) -> None:
    """Look up a rule, condition, feat or spell."""
    from roundkeeper.cli.rule import print_rule

    if not print_rule(" ".join(term), game):
        raise typer.Exit(1)


@app.command(context_settings=_TAKES_NEGATIVES)
def roll(
    expression: Expression,
    seed: Seed = None,
    times: Annotated[int, typer.Option(min=1, help="How many rolls.", metavar="N")] = 1,
    as_json: AsJson = False,
) -> None:
    """Roll dice."""
    from roundkeeper.cli.dice import print_rolls
    from roundkeeper.dice import DiceError

    with refusing(DiceError):
        print_rolls(expression, seed, times, as_json)


@app.command(context_settings=_TAKES_NEGATIVES)
def odds(expression: Expression, as_json: AsJson = False) -> None:
    """Show the exact odds of dice."""
    from roundkeeper.cli.dice import print_odds
    from roundkeeper.dice import DiceError

    with refusing(DiceError):
        print_odds(expression, as_json)


def _set_encodings() -> None:
    """A narrow console shows ? for what it lacks. A file or a pipe gets UTF-8, not Windows' code page."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            is_settled = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_settled else "utf-8", errors="replace")


def main() -> None:
    _set_encodings()
    try:
        with closing_on_signals():
            app(prog_name="roundkeeper")
    except OSError as error:  # such as a full disk under the output
        with suppress(OSError):
            sys.stdout.close()  # or Python would try the same write again as it exits
        sys.exit(f"Roundkeeper had to stop: {error}")
    except Exception as error:
        sys.exit(f"Roundkeeper failed ({error!r}).")
