"""Every entry under one roof, each with a title of its own."""

from collections.abc import Iterable
from functools import cache

from msgspec import structs

from roundkeeper.engine.rulebook import Entry
from roundkeeper.systems.pathfinder.content.loading import ContentError
from roundkeeper.systems.pathfinder.play.digest import derived, written
from roundkeeper.systems.pathfinder.play.digest.entry import Draft
from roundkeeper.systems.pathfinder.play.digest.recorded import record_drafts
from roundkeeper.systems.pathfinder.play.digest.spelling import key_of, plain


class Catalog:
    def __init__(self, kinds: dict[str, Iterable[Draft]], notes: Iterable[Draft]) -> None:
        """An earlier kind keeps a shared name; a later one becomes "NAME (kind)", and each points to the other."""
        self.entries: dict[str, Entry] = {}
        self.titles: dict[str, str] = {}  # by key, aliases included
        self.titles_by_kind: dict[str, dict[str, str]] = {kind: {} for kind in kinds}
        self.names: dict[str, str] = {}  # the title for each plain spelling, for a search box
        aliases = [
            (kind, self._place(kind, draft.entry), draft.also) for kind, drafts in kinds.items() for draft in drafts
        ]
        aliases += [("", self._annotate(note.entry), note.also) for note in notes]
        for kind, title, also in aliases:
            for alias in also:
                self._name(kind, alias, title)

    def _place(self, kind: str, entry: Entry) -> str:
        name = entry.title
        if holder := self.titles.get(key_of(name)):
            entry = structs.replace(entry, title=f"{name} ({kind})", see=_joined((holder,), entry.see))
            self._extend(Entry(holder, "", see=(entry.title,)))
        self.entries[entry.title] = entry
        self._name(kind, name, entry.title)
        self._name("", entry.title, entry.title)
        return entry.title

    def _name(self, kind: str, name: str, title: str) -> None:
        if self.titles.setdefault(key_of(name), title) == title:
            self.names.setdefault(plain(name), title)
        if kind:
            self.titles_by_kind[kind].setdefault(key_of(name), title)

    def _annotate(self, note: Entry) -> str:
        if note.title not in self.entries:
            raise ContentError(f'notes.toml, entry "{note.title}": no entry has that title')
        self._extend(note)
        return note.title

    def _extend(self, addition: Entry) -> None:
        entry = self.entries[addition.title]
        rule, mark, for_the_gm = entry.text.partition(" Left to the GM:")
        self.entries[entry.title] = Entry(
            entry.title,
            f"{rule} {addition.text}".strip() + mark + for_the_gm,
            _joined(addition.commands, entry.commands),
            entry.tables + addition.tables,
            _joined(addition.see, entry.see),
        )


def _joined(first: tuple[str, ...], second: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(first + second))


@cache
def catalog() -> Catalog:
    rules = list(written.rule_drafts())
    told = {each.entry.text for each in rules}
    kinds: dict[str, Iterable[Draft]] = {
        "rule": rules,
        "condition": derived.condition_drafts(),
        "skill": written.skill_drafts(),
        "hazard": derived.hazard_drafts(),
        "monster rule": written.drafts_with_records("monsters", "monster"),
        "type": written.drafts_with_records("types", "type"),
        "feat": written.drafts_with_records("feats", "feat"),
        "weapon": derived.weapon_drafts(),
        "armor": derived.armor_drafts(),
        "affliction": derived.affliction_drafts(),
        "terrain": derived.terrain_drafts(),
        "spell": derived.spell_drafts(),
        "class feature": (each for each in record_drafts("class").values() if each.entry.text not in told),
        "domain power": record_drafts("domain").values(),
        "school power": record_drafts("school").values(),
        "bloodline power": record_drafts("bloodline").values(),
        "racial trait": record_drafts("race").values(),
        "weapon quality": record_drafts("quality").values(),
        "armor quality": record_drafts("armor").values(),
        "item": record_drafts("item").values(),
        "effect": record_drafts("effect").values(),
    }
    return Catalog(kinds, written.chapter_drafts("notes"))
