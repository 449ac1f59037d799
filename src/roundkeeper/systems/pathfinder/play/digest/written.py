"""The entries written in `content/data/digest`. A file's name starts with its chapter."""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.engine.rulebook import Entry
from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.content.loading import DATA, read_entries
from roundkeeper.systems.pathfinder.content.skills import skills
from roundkeeper.systems.pathfinder.model.spell_facts import Facts
from roundkeeper.systems.pathfinder.play.digest.entry import Draft
from roundkeeper.systems.pathfinder.play.digest.phrases import left_to_the_gm, paragraph
from roundkeeper.systems.pathfinder.play.digest.recorded import draft_of, record_drafts
from roundkeeper.systems.pathfinder.play.digest.tables import skill_tables, table_named
from roundkeeper.systems.pathfinder.stats.sheet import ABILITY_NAMES


class Topic(Facts, frozen=True, kw_only=True):
    also: tuple[str, ...] = ()
    text: str = ""
    gm: str = ""  # what is left to the GM
    commands: tuple[str, ...] = ()
    tables: tuple[str, ...] = ()  # keys, which tables.py reads
    see: tuple[str, ...] = ()

    def draft(self, title: str) -> Draft:
        text = paragraph(self.text, left_to_the_gm(self.gm))
        return Draft(Entry(title, text, self.commands, tuple(map(table_named, self.tables)), self.see), self.also)


def _check(topic: Topic) -> None:
    for key in topic.tables:
        table_named(key)


def _topics(chapter: str) -> Iterator[tuple[str, Topic]]:
    for path in sorted((DATA / "digest").glob(f"{chapter}*.toml")):
        yield from read_entries(path, Topic, _check).items()


def chapter_drafts(chapter: str) -> Iterator[Draft]:
    return (topic.draft(title) for title, topic in _topics(chapter))


def rule_drafts() -> Iterator[Draft]:
    """A rule that is named for a class feature is that feature's entry."""
    features = record_drafts("class")
    for title, topic in _topics("rules"):
        own = features.get(title) if not topic.text else None
        told = (
            structs.replace(topic, text=own.entry.text, commands=topic.commands or own.entry.commands) if own else topic
        )
        yield told.draft(title)


def drafts_with_records(chapter: str, kind: str) -> Iterator[Draft]:
    """A chapter's entries, each joined to the record of that kind and name, and then the other such records."""
    unwritten = record_drafts(kind)
    for title, topic in _topics(chapter):
        if unwritten.pop(title, None):
            own = draft_of(f"{kind}:{title}", abilities()[f"{kind}:{title}"], topic.text, topic.gm)
            commands, also = topic.commands or own.entry.commands, topic.also + own.also
            yield structs.replace(topic, text=own.entry.text, gm="", commands=commands, also=also).draft(title)
        elif kind == "feat" and not topic.commands:
            yield structs.replace(topic, text=paragraph(topic.text, "It is not automated")).draft(title)
        else:
            yield topic.draft(title)
    yield from unwritten.values()


def skill_drafts() -> Iterator[Draft]:
    for title, topic in _topics("skills"):
        skill = skills()[title]
        basis = [f"{ABILITY_NAMES[skill.ability]} skill", *["trained only"] * skill.trained_only]
        basis += ["hindered by armor"] * skill.armor_hinders
        margin, mishap = skill.fails_badly or (0, "")
        failing = f"On a failure by {margin} or more: {mishap[:1].lower()}{mishap[1:]}" if mishap else ""
        name = title.replace(" ", "-") + "-FIELD" * bool(skill.fields)
        checks = [f"ID check {name} for TASK" if skill.tasks else f"ID check {name} dc DC"]
        checks += [f"ID check {name} against WHO"] * bool(skill.opposed_by)
        draft = structs.replace(
            topic,
            text=paragraph(", ".join(basis), topic.text, failing),
            gm="when to call for a check, and what comes of it.",
            commands=(*checks, *topic.commands),
            see=(*topic.see, "skill check"),
            also=(*topic.also, *(f"{title} ({field})" for field in skill.fields)),
        ).draft(title)
        yield Draft(structs.replace(draft.entry, tables=skill_tables(title)), draft.also)
