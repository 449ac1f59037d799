"""An entry of the builder's that has no summary takes that of its ability."""

import re
from collections.abc import Mapping
from typing import TypeVar

from msgspec import structs

from roundkeeper.systems.pathfinder.content.build_options import Boon, Giver, Option, Quality
from roundkeeper.systems.pathfinder.model.abilities import Ability, kind_in

Entry = TypeVar("Entry", bound=Giver | Quality)
_OF_BOONS = {"race": ("race", "monster", "class"), "class": ("class", "race", "monster")}
_DETAIL = re.compile(r" \(.*\)$| \d+$")  # "ghost touch (armor)", "spell resistance 13"


class Summaries:
    def __init__(self, records: Mapping[str, Ability]) -> None:
        told = {key: each for key, each in records.items() if not each.lists}
        self._texts = {f"{kind_in(key)}:{name}": each.summary for key, each in told.items() for name in each.also}
        self._texts |= {key: each.summary for key, each in told.items()}

    def _of(self, kinds: tuple[str, ...], *names: str) -> str:
        keys = (f"{kind}:{name.lower()}" for name in names for kind in (*kinds, "homebrew"))
        return next(filter(None, map(self._texts.get, keys)), "")

    def _boons(self, boons: tuple[Boon, ...], kinds: tuple[str, ...]) -> tuple[Boon, ...]:
        return tuple(
            structs.replace(
                boon,
                summary=boon.summary or self._texts.get(boon.ability) or self._of(kinds, boon.called, boon.name),
                passes_on=self._boons(boon.passes_on, kinds),
            )
            for boon in boons
        )

    def filled(self, heading: str, name: str, entry: Entry) -> Entry:
        """`heading` is that of its table in the file: "feat", "option.rage power"."""
        kind, _, listed = heading.partition(".")
        if isinstance(entry, Quality):
            kinds = ("quality",) if entry.of in ("weapon", "melee", "ranged") else ("armor",)
            return structs.replace(entry, summary=entry.summary or self._of(kinds, name, _DETAIL.sub("", name)))
        if kind in ("feat", "item"):
            return structs.replace(entry, summary=entry.summary or self._of((kind,), name))
        boons = self._boons(entry.boons, _OF_BOONS.get(kind, _OF_BOONS["class"]))
        if isinstance(entry, Option):
            summary = entry.summary or self._of(("class",), f"{name} {listed}", name)
            return structs.replace(entry, summary=summary, boons=boons)
        return structs.replace(entry, boons=boons)
