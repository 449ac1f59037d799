"""A creature's row in the GM's order, and the effects on it."""

from collections.abc import Iterable

from msgspec import Struct

from roundkeeper.engine.language import quoted
from roundkeeper.systems.roll_under.conditions import CONDITIONS
from roundkeeper.systems.roll_under.creature import Creature, Effect
from roundkeeper.systems.roll_under.encounter import Encounter
from roundkeeper.systems.roll_under.wording import lasting_words, time_left


class EffectLine(Struct):
    name: str
    text: str
    lasts: str


class Row(Struct, kw_only=True, rename="camel"):
    id: str
    word: str
    name: str
    side: str
    initiative: int | None
    acting: bool
    out: bool
    hidden: bool
    hp: int
    max_hp: int
    uses: int
    uses_left: int
    conditions: list[str]
    effects: list[EffectLine]
    engaged: list[str]


def effect_lines(effects: Iterable[Effect], clock: int) -> list[EffectLine]:
    """One a name, since a rider is an effect beside its skill's."""
    words: dict[str, list[str]] = {}
    lasts = {}
    for effect in effects:
        words.setdefault(effect.name, []).extend(lasting_words(effect.gives))
        lasts[effect.name] = time_left(effect, clock)
    return [
        EffectLine(name, CONDITIONS[name].summary if name in CONDITIONS else "; ".join(said), lasts[name])
        for name, said in words.items()
    ]


def row_of(state: Encounter, creature: Creature) -> Row:
    return Row(
        id=creature.id,
        word=quoted(creature.id),
        name=creature.name,
        side=creature.side,
        initiative=creature.initiative,
        acting=creature.id == state.turn,
        out=creature.out,
        hidden=creature.hidden,
        hp=creature.hp,
        max_hp=creature.scores.hp,
        uses=creature.uses,
        uses_left=creature.uses_left,
        conditions=creature.conditions,
        effects=effect_lines(creature.effects, state.clock),
        engaged=[other.name for other in state.engaged_with(creature)],
    )
