"""Following an id that is filed away, so that what bore on its last holder does not bear on the next."""

from msgspec import structs

from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.state.creature import Creature

_TAGS_WITH_AN_ID = ("target", "attacker", "ignores-dr")


class Refiling:
    def __init__(self, old: str, new: str) -> None:
        self._ids = {old: new}
        self._tags = {f"{tag}:{old}": f"{tag}:{new}" for tag in _TAGS_WITH_AN_ID}

    def id(self, who: str) -> str:
        return self._ids.get(who, who)

    def ids(self, several: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(self.id, several))

    def cause(self, cause: Cause) -> Cause:
        return structs.replace(cause, source=self.id(cause.source))

    def _tagged(self, tags: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(self._tags.get(tag, tag) for tag in tags)

    def effect(self, effect: Effect) -> Effect:
        return structs.replace(
            effect,
            source=self.id(effect.source),
            cause=effect.cause and self.cause(effect.cause),
            aim=effect.aim and structs.replace(effect.aim, targets=self.ids(effect.aim.targets)),
            modifiers=tuple(structs.replace(each, when=self._tagged(each.when)) for each in effect.modifiers),
            grants=self._tagged(effect.grants),
        )

    def creature(self, creature: Creature) -> None:
        if (effects := tuple(map(self.effect, creature.effects))) != creature.effects:
            creature.effects = effects
        if (engaged := self.ids(creature.engaged)) != creature.engaged:
            creature.engaged = engaged
        if waits := creature.readied:
            creature.readied = structs.replace(waits, watching=self.id(waits.watching), target=self.id(waits.target))
