"""Finding what an ability has left on its holder: a mark against one creature, or a choice that stands."""

from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.state.creature import Creature

MARK, STANDING_CHOICE = "mark", "choice"  # kinds of effect. A mark's `source` is the marked creature
MARKS = (MARK, "smite", "quarry")  # with the kinds that 0.1.0 stored
_CHOICES = (STANDING_CHOICE, "fist choice")


def marks_on(holder: Creature, other: Creature, name: str = "") -> list[Effect]:
    marks = [each for each in holder.effects if each.kind in MARKS and each.source == other.id]
    named = {each.kind for each in marks if each.name.startswith(name)} - {MARK}
    return [each for each in marks if each.name.startswith(name) or each.kind in named]


def choices_of(holder: Creature, name: str) -> list[Effect]:
    return [each for each in holder.effects if each.kind in _CHOICES and each.name.lower().startswith(f"{name}: ")]


def standing_choice(holder: Creature, name: str) -> str:
    return next((each.name.partition(": ")[2] for each in choices_of(holder, name)), "")
