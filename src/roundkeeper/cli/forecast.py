"""A forecast in the terminal."""

import secrets
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

import msgspec
from rich.console import Console
from rich.progress import Progress

from roundkeeper.campaign.campaign import Campaign
from roundkeeper.cli.console import console, print_json, print_lines, print_table, safe
from roundkeeper.cli.script import read_script
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.wording import counted
from roundkeeper.forecast.fights import Matchup
from roundkeeper.forecast.report import Chance, Report, Tally
from roundkeeper.forecast.sweeps import matchups_at
from roundkeeper.forecast.workers import play_elsewhere, play_here, usable_cores

BAR = 20  # characters for a certainty
FEW_FIGHTS = 100  # are over before other processes would have started


def matchups_after(script: Path, seed: int | None, supposing: Sequence[str]) -> dict[str, Matchup]:
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    with Campaign(seed=seed) as campaign:
        for number, line in enumerate(read_script(script), 1):
            if line.strip() and not line.lstrip().startswith("#"):
                reply = campaign.run(line, folder=script.parent.absolute())
                if not reply.ok:
                    raise Refused(f"line {number}: {reply.error}")
        return matchups_at(campaign, seed, supposing)


def print_sample(matchups: dict[str, Matchup], number: int, as_json: bool) -> None:
    if (matchup := matchups.get("")) is None:
        raise Refused("A sample is one fight: give one value in place of the sweep.")
    lines = matchup.log(number)
    if as_json:
        print_json({"seed": matchup.seed, "fight": number, "lines": [line.text for line in lines]})
    else:
        print_lines(lines)


def print_forecast(matchups: dict[str, Matchup], fights: int, workers: int | None, as_json: bool) -> None:
    reports = _forecast(matchups, fights, workers or (1 if fights <= FEW_FIGHTS else usable_cores()))
    is_sweep = len(matchups) > 1
    if as_json:
        print_json(msgspec.to_builtins({"sweep": reports} if is_sweep else reports[0]))
        return
    if is_sweep:
        _print_sweep(reports)
    else:
        _print_report(reports[0])
    _print_tactics(reports[-1])


def _forecast(matchups: dict[str, Matchup], fights: int, workers: int) -> list[Report]:
    """Ctrl+C keeps the fights so far."""
    tallies, errors = [], Console(stderr=True)
    with suppress(KeyboardInterrupt), Progress(console=errors, transient=True, disable=not errors.is_terminal) as shown:
        task = shown.add_task("Fighting", total=fights * len(matchups))
        for value, matchup in matchups.items():
            tallies.append(tally := Tally(matchup, value))
            outcomes = play_here(matchup, fights) if workers == 1 else play_elsewhere(matchup, fights, workers)
            with closing(outcomes):
                for outcome in outcomes:
                    tally.add(outcome)
                    shown.advance(task)
    if not (reports := [tally.report() for tally in tallies if tally.fights]):
        raise Refused("The forecast was stopped before any fight had ended.")
    return reports


def _print_sweep(reports: list[Report]) -> None:
    rows = [
        (*_chance_row(each.value, side.name, side.win), f"{side.death.share:.0%}", each.cut_off)
        for each in reports
        for side in each.sides[:1]
    ]
    title = f"{counted(reports[0].fights, 'fight')} each, seed {reports[0].seed}"
    print_table(("Value", "Side", "Wins", "95% interval", "", "Any death", "Cut off"), rows, title)


def _bar(share: float) -> str:
    return "#" * round(BAR * share)


def _chance_row(side: str, what: str, chance: Chance) -> tuple[str, ...]:
    return side, what, f"{chance.share:.1%}", f"{chance.low:.1%} to {chance.high:.1%}", _bar(chance.share)


def _print_report(report: Report) -> None:
    say = console().print
    say(f"{counted(report.fights, 'fight')}, seed {report.seed}: {report.turns:,} turns in {report.seconds:.1f} s.")
    if report.cut_off:
        say(f"{report.cut_off} had not ended after {report.most_rounds} rounds, and are nobody's win.", style="yellow")
    chances = [
        _chance_row(*row)
        for side in report.sides
        for row in ((side.name, "wins", side.win), ("", "any death", side.death), ("", "wipe-out", side.wipe_out))
    ]
    print_table(("Side", "Outcome", "Chance", "95% interval", ""), chances)
    if report.rounds is not None:
        lengths = [(rounds, f"{share:.0%}", _bar(share)) for rounds, share in report.lengths.items() if share >= 0.01]
        say(f"A fight takes {report.rounds:.1f} rounds on average.")
        print_table(("Rounds", "Fights", ""), lengths)
    risks = [
        (
            each.name,
            each.side,
            f"{each.dead:.0%}",
            f"{each.down:.0%}",
            f"{each.health_lost:.1f}",
            f"{each.uses_spent:.1f}",
            _bar(each.down),
        )
        for each in report.risks
    ]
    print_table(("At risk", "Side", "Dead", "Down", "Harm", "Uses", ""), risks)


def _print_tactics(report: Report) -> None:
    say = console().print
    say("Tactics", style="bold")
    for tactic in report.tactics:
        say(f"- {tactic}")
    say("Ignored" if report.ignored else "No ability was ignored.", style="bold")
    for name, abilities in report.ignored.items():
        say(safe(f"- {name}: {', '.join(abilities)}"))
