"""The methods of making ability scores. (Core, Getting Started: Generating Ability Scores)"""

from collections.abc import Iterator

from roundkeeper import dice
from roundkeeper.systems.pathfinder.builder.characters.build import Scores
from roundkeeper.systems.pathfinder.builder.characters.faults import Fault, Kind
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Score

COSTS = {7: -4, 8: -2, 9: -1, 10: 0, 11: 1, 12: 2, 13: 3, 14: 5, 15: 7, 16: 10, 17: 13, 18: 17}
DICE = {"standard": 4, "classic": 3, "classic-in-order": 3, "heroic": 2}  # d6s a score
LEAST_IN_POOL = 3
IN_ORDER = ("classic-in-order", "pool")


def expression(method: str, count: int) -> str:
    return "2d6+6" if method == "heroic" else f"{count}d6kh3"


def total_of(method: str, faces: list[int]) -> int:
    return sum(sorted(faces)[-3:]) + (6 if method == "heroic" else 0)


def roll_faces(counts: list[int], draw: dice.Draw | None = None) -> list[list[int]]:
    return [[die.face for die in dice.roll(f"{count}d6", draw).dice] for count in counts]


def base_scores(scores: Scores) -> dict[Score, int]:
    """Rolls taken in order need no assigning. A score not yet chosen is 10."""
    rolled = [total_of(scores.method, faces) for faces in scores.rolls] if scores.method in IN_ORDER else []
    return (
        dict.fromkeys(ABILITIES, 10) | dict(zip(ABILITIES, rolled, strict=False)) | ({} if rolled else scores.assigned)
    )


def points_spent(scores: Scores) -> int:
    return sum(COSTS[min(18, max(7, score))] for score in base_scores(scores).values())


def check_scores(scores: Scores) -> Iterator[Fault]:
    if scores.method == "purchase":
        yield from _check_purchase(scores)
    elif scores.method != "given":
        yield from _check_rolls(scores)


def _check_purchase(scores: Scores) -> Iterator[Fault]:
    for ability, score in scores.assigned.items():
        if score not in COSTS:
            yield Fault(
                "scores", 0, ability, f"A bought score is 7 to 18 before race, and {ability.capitalize()} is {score}."
            )
    left = scores.points - points_spent(scores)
    if left < 0:
        yield Fault(
            "scores", 0, "points", f"The scores cost {scores.points - left} points, and there are {scores.points}."
        )
    elif left:
        yield Fault("scores", 0, "points", f"{left} of {scores.points} points are unspent.", "open")


def _check_rolls(scores: Scores) -> Iterator[Fault]:
    method, rolls = scores.method, scores.rolls
    if len(rolls) != len(ABILITIES) or not all(rolls):
        kind: Kind = "open" if len(rolls) <= len(ABILITIES) else "illegal"
        yield Fault("scores", 0, "rolls", f"Six rolls are needed, and {sum(map(bool, rolls))} are made.", kind)
        return
    for number, faces in enumerate(rolls, 1):
        wrong_count = len(faces) < LEAST_IN_POOL if method == "pool" else len(faces) != DICE[method]
        if wrong_count or not all(1 <= face <= 6 for face in faces):
            wanted = f"at least {LEAST_IN_POOL}" if method == "pool" else DICE[method]
            yield Fault("scores", 0, f"roll {number}", f"Roll {number} must be {wanted} faces from 1 to 6.")
    if method == "pool" and (used := sum(map(len, rolls))) != scores.pool:
        yield Fault("scores", 0, "pool", f"The pool has {scores.pool} dice, and {used} are rolled.")
    totals = [total_of(method, faces) for faces in rolls]
    if method in IN_ORDER:
        return
    unassigned = list(totals)
    for ability, score in scores.assigned.items():
        if score in unassigned:
            unassigned.remove(score)
        else:
            yield Fault("scores", 0, ability, f"{ability.capitalize()} {score} is not among the rolls left: {totals}.")
    if len(scores.assigned) < len(ABILITIES):
        yield Fault("scores", 0, "assigning", f"Still to be assigned: {', '.join(map(str, unassigned))}.", "open")
