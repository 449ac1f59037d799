"""A forecast in the terminal."""

import secrets
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from pathlib import Path

import msgspec
from rich.console import Console
from rich.progress import Progress

from roundkeeper.cli.console import console, print_json, print_lines, print_table, safe
from roundkeeper.cli.script import commands_in, read_script
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.wording import counted
from roundkeeper.forecast.fights import Matchup
from roundkeeper.forecast.report import Chance, Report, Tally
from roundkeeper.forecast.sweeps import matchups_at
from roundkeeper.forecast.workers import Player, local_workers, play_here, usable_cores
from roundkeeper.games.campaign import Campaign

BAR = 20  # characters for a certainty
_OUTCOMES = {"win": "wins", "death": "any death", "wipe_out": "wipe-out"}
FEW_FIGHTS = 100  # are over before other processes would have started


def matchups_after(
    script: Path | None, stored: Path | None, seed: int | None, supposing: Sequence[str], sweep: str
) -> dict[str, Matchup]:
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    if stored and not script:
        if not stored.is_file():
            raise Refused(f"There is no campaign file {stored}.")
        with Campaign(stored) as campaign:
            return matchups_at(campaign, seed, supposing, sweep)
    if stored or not script:
        raise Refused("Give either a script or --campaign FILE.")
    with Campaign(seed=seed) as campaign:
        campaign.shelf.rehearse()
        for number, line in commands_in(read_script(script)):
            if not (reply := campaign.run(line, folder=script.parent.absolute())).ok:
                raise Refused(f"line {number}: {reply.error}")
        return matchups_at(campaign, seed, supposing, sweep)


def workers_for(fights: int, workers: int | None, scheduler: str | None) -> AbstractContextManager[Player]:
    if scheduler is None:
        workers = workers or (1 if fights <= FEW_FIGHTS else usable_cores())
        return nullcontext(play_here) if workers == 1 else local_workers(workers)
    if workers or not scheduler.strip():
        raise Refused("--scheduler takes an address, such as tcp://HOST:8786, and no --workers: a cluster has its own.")
    from roundkeeper.forecast.cluster import cluster_workers

    return cluster_workers(scheduler)


def print_sample(matchups: dict[str, Matchup], number: int, as_json: bool) -> None:
    matchup, *others = matchups.values()
    if others:
        raise Refused("A sample is one fight: give one value in place of the sweep.")
    lines = matchup.log(number)
    if as_json:
        print_json({"seed": matchup.seed, "fight": number, "lines": [line.text for line in lines]})
    else:
        print_lines(lines)


def print_forecast(
    matchups: dict[str, Matchup], fights: int, workers: AbstractContextManager[Player], as_json: bool
) -> None:
    reports = _forecast(matchups, fights, workers)
    is_sweep = "" not in matchups
    if as_json:
        print_json(msgspec.to_builtins({"sweep": reports} if is_sweep else reports[0]))
        return
    for warning in dict.fromkeys(warning for report in reports for warning in report.warnings):
        console().print(safe(warning), style="yellow")
    if len(matchups) > 1:
        _print_sweep(reports)
    else:
        _print_report(reports[0])
    _print_tactics(reports)


def _forecast(matchups: dict[str, Matchup], fights: int, workers: AbstractContextManager[Player]) -> list[Report]:
    """Ctrl+C keeps the fights so far."""
    tallies, errors = [], Console(stderr=True)
    shown = Progress(console=errors, transient=True, disable=not errors.is_terminal)
    with suppress(KeyboardInterrupt), workers as play, shown:
        task = shown.add_task("Fighting", total=fights * len(matchups))
        for value, matchup in matchups.items():
            tallies.append(tally := Tally(matchup, value))
            with closing(play(matchup, fights)) as outcomes:
                for outcome in outcomes:
                    tally.add(outcome)
                    shown.advance(task)
    if not (reports := [tally.report() for tally in tallies if tally.fights]):
        raise Refused("The forecast was stopped before any fight had ended.")
    return reports


def _print_sweep(reports: list[Report]) -> None:
    first = reports[0]
    console().print(safe(f"{first.varied}: {counted(first.fights, 'fight')} each, seed {first.seed}."))
    for outcome, label in _OUTCOMES.items():
        rows = [_chance_row(each.value, each.sides[0].name, getattr(each.sides[0], outcome)) for each in reports]
        print_table(("Value", "Side", label.capitalize(), "95% interval", ""), rows)
    lengths = [(each.value, each.fights, f"{each.rounds:.1f}" if each.rounds else "", each.cut_off) for each in reports]
    print_table(("Value", "Fights", "Rounds", "Cut off"), lengths)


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
        _chance_row(side.name if outcome == "win" else "", label, getattr(side, outcome))
        for side in report.sides
        for outcome, label in _OUTCOMES.items()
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
            _bar(each.down),
        )
        for each in report.risks
    ]
    print_table(("At risk", "Side", "Dead", "Down", "Harm", ""), risks)
    spent = [
        (
            each.name,
            ", ".join(f"{what} {mean:.1f}" if mean >= 0.05 else f"{what} <0.1" for what, mean in each.spent.items()),
        )
        for each in report.risks
        if each.spent
    ]
    if spent:
        print_table(("Who", "Spent, on average"), spent)


def _print_tactics(reports: list[Report]) -> None:
    say = console().print
    say("Tactics", style="bold")
    for tactic in reports[0].tactics:
        say(f"- {tactic}")
    ignored: dict[str, dict[str, None]] = {}
    for report in reports:
        for name, abilities in report.ignored.items():
            ignored.setdefault(name, {}).update(dict.fromkeys(abilities))
    say("Ignored" if ignored else "No ability was ignored.", style="bold")
    for name, listed in ignored.items():
        say(safe(f"- {name}: {', '.join(listed)}"))
