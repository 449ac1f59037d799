"""The rules in short entries, with one for each shipped skill."""

from functools import cache
from itertools import pairwise

from roundkeeper.engine.rulebook import Entry, EntryTable, ShortRulebook
from roundkeeper.engine.slots import plain
from roundkeeper.systems.roll_under.checks import DIFFICULTIES
from roundkeeper.systems.roll_under.conditions import CONDITIONS
from roundkeeper.systems.roll_under.creature import CORE_STATS, USES_FROM_SCORE
from roundkeeper.systems.roll_under.encounter import Encounter
from roundkeeper.systems.roll_under.files import shipped_skills
from roundkeeper.systems.roll_under.skills import Skill
from roundkeeper.systems.roll_under.wording import criticals_text, effect_text, tags

_OWN = "This belongs to the base game, which is Roundkeeper's own."
_SCOPES = {
    "fighter": "Maneuvers, charges, formations, control and soaking up harm",
    "mage": "Improving, shaping and countering spells",
    "cleric": "Healing, wards, blessings, bans, cures, morale and auras",
}


def _uses_table() -> EntryTable:
    starts = list(USES_FROM_SCORE)
    spans = [f"{start}–{end - 1}" for start, end in pairwise(starts)] + [f"{starts[-1]} or more"]
    return EntryTable("", ("Score", "Uses"), tuple(zip(spans, map(str, USES_FROM_SCORE.values()), strict=True)))


def _table(headings: tuple[str, ...], rows: list[tuple[str, ...]]) -> tuple[EntryTable]:
    return (EntryTable("", headings, tuple(rows)),)


def _rules() -> list[Entry]:
    return [
        Entry(
            "Using a skill",
            "1. Pick a learned skill. 2. Have a use left. 3. Pay its Action, Bonus or Reaction. 4. Roll a d20 at or "
            "under the core stat. 5. A success applies the effect; a failure does nothing and still spends the use. "
            "6. Heed its cooldown or once-only limit. 7. All of it refreshes when the encounter ends.",
            ("ID use SKILL [on TARGET...] [DIFFICULTY]",),
            see=("Classes", "Uses", "Actions", "Checks", "Cooldowns", "Refresh"),
        ),
        Entry(
            "Classes",
            "A character rolls against the core stat of its class, and knows the class's skills up to its level.",
            ("add ID fighter|mage|cleric", "set ID level N"),
            _table(
                ("Class", "Core stat", "Scope"),
                [(name.title(), CORE_STATS[name].title(), scope) for name, scope in _SCOPES.items()],
            ),
            tuple(f"{name.title()} skills" for name in _SCOPES),
        ),
        Entry(
            "Uses",
            "The core stat at the encounter's start fixes how many skills a character may use in it. Modifiers never "
            "change that. A failed skill spends its use too, unless it says that the use is kept.",
            tables=(_uses_table(),),
            see=("Refresh",),
        ),
        Entry(
            "Actions",
            "Each creature has one Action, one Bonus and one Reaction, which return as its turn starts. Only the "
            "Reaction can be spent out of turn. A skill whose cost cannot be paid cannot be used.",
            see=("Reactions", "Sustain"),
        ),
        Entry(
            "Reactions",
            "A Reaction is offered when its trigger happens, even before its owner's first turn: a hit, a miss, a "
            "spell or a fall to 0 hit points. It costs a use and is rolled like any skill. It can be typed straight "
            "after its trigger. Where nothing is offered, a ward or a counter is typed ahead, and waits.",
            ("ID use SKILL on TARGET", "house offer-reactions off"),
        ),
        Entry(
            "Checks",
            "A d20 at or under the core stat, after modifiers, succeeds. At most one difficulty applies.",
            ("ID check [DIFFICULTY]",),
            see=("Difficulty", "Criticals", "Opposed checks"),
        ),
        Entry(
            "Difficulty",
            "A difficulty moves the stat for one roll. Unless the GM names one, there is none.",
            tables=_table(("Difficulty", "Stat"), [(name.title(), f"{by:+d}") for name, by in DIFFICULTIES.items()]),
        ),
        Entry(
            "Criticals",
            "A 1 always succeeds, and adds the skill's rider if it has one. A 20 always fails, and the GM adds a "
            "fitting setback.",
            ("rider SKILL ...", "condition ID NAME round"),
        ),
        Entry(
            "Opposed checks",
            "Both roll against their own core stat. Success beats failure; between successes the greater margin (stat "
            "less roll) wins. A 1 beats any other roll, and two 1s compare margins. After a tie or two failures "
            "nothing changes, and a skill's use is still spent. Resisting is free. A 20 always brings its setback.",
            ("ID oppose OTHER",),
        ),
        Entry(
            "Targets",
            "Self is the user. Ally is one creature of the user's side, the user included. Enemy is one of another "
            "side. An area catches those named (or every enemy) and all who are engaged with them, except the user. "
            "A formation is the user and the allies named (or all of them).",
            see=("Engaged and apart",),
        ),
        Entry(
            "Durations",
            "An instant skill leaves nothing behind. 1 round lasts until the user's next turn starts. A sustained "
            "effect lasts while it is paid for. Every effect ends with the encounter, unless it lasts until cleared.",
            ("clear ID EFFECT",),
            see=("Sustain", "Stacking"),
        ),
        Entry(
            "Sustain",
            "A sustained skill costs the Bonus on each later turn, with no roll and no use, and deals its damage or "
            "healing again. It ends with the first turn that goes unpaid, or when its user falls.",
            ("ID sustain SKILL", "ID release SKILL"),
        ),
        Entry(
            "Cooldowns",
            "After a skill with cooldown N, its user must spend N uses on other skills, failed ones included, before "
            "using it again. A cooldown, like a limit of once an encounter, starts whenever the use is spent.",
        ),
        Entry(
            "Stacking",
            "A skill used again on a creature replaces its earlier effect. Two skills marked as not stacking cannot "
            "be on one creature: the second passes it by, and is refused if it would reach nobody. All else adds up.",
        ),
        Entry(
            "Refresh",
            "The encounter's end restores uses, cooldowns and once-only limits and ends effects, unless a skill says "
            "otherwise. It heals nobody.",
            ("end", "refresh ID"),
        ),
        Entry(
            "Initiative",
            f"Each rolls a bare d20, and the highest acts first. A tie goes to whoever was added first. {_OWN}",
            ("initiative ID N", "start", "next"),
        ),
        Entry(
            "Attacks and spells",
            "An ordinary attack or spell costs the Action and no use. A d20 at or under the core stat (a foe's attack "
            f"score) hits, for the damage dice less the target's armor. Fighters cast no spells. {_OWN}",
            ("ID attack TARGET [ranged]", "ID cast TARGET"),
        ),
        Entry(
            "Hit points",
            f"At 0 hit points a creature is out of the fight until healed, and its turns are skipped. {_OWN} A table "
            "with another base game types in damage and healing.",
            ("damage ID N [hit]", "heal ID N"),
        ),
        Entry(
            "Time and rest",
            "A round is six seconds. A condition or bonus that is given a span runs out by the clock, and outlasts the "
            f"encounter. A night is eight hours, and heals only by the house rule rest-heals. {_OWN}",
            ("pass 10 minutes", "rest", "condition ID NAME 1 hour", "house rest-heals on"),
            see=("Durations",),
        ),
        Entry(
            "Secrets",
            "A hidden creature is on no player's phone until it is revealed, and a Reaction to its spell or its miss "
            "is offered on the GM's screen alone. A secret check is rolled for the players, who are told nothing.",
            ("hide ID", "reveal ID", "check party hard secret"),
        ),
        Entry(
            "Engaged and apart",
            "There is no grid. Two creatures are apart until one attacks the other hand to hand, which engages them. "
            f"A shove parts its target from everybody. {_OWN}",
            ("engage ID OTHER", "part ID [from OTHER]"),
        ),
        Entry(
            "Conditions",
            f"A condition from two sources counts once. {_OWN}",
            ("condition ID NAME", "clear ID NAME"),
            _table(("Condition", "Effect"), [(name.title(), each.summary) for name, each in CONDITIONS.items()]),
        ),
    ]


def _skill_entry(skill: Skill, source: str = "Its figures are Roundkeeper's own.") -> Entry:
    heading = ", ".join([f"{skill.class_.title()} {skill.level}", skill.cost.title(), *tags(skill)])
    text = f"{heading}. {skill.notes} {effect_text(skill)} {criticals_text(skill)} {source}"
    return Entry(skill.name, text, (f'ID use "{skill.name}"',), see=(f"{skill.class_.title()} skills",))


def _class_entry(class_: str) -> Entry:
    skills = [skill for skill in shipped_skills().values() if skill.class_ == class_]
    rows: list[tuple[str, ...]] = [
        (str(each.level), each.name, each.cost.title(), effect_text(each)) for each in skills
    ]
    text = "These skills are Roundkeeper's own. A table may replace them, or add to them."
    return Entry(
        f"{class_.title()} skills", text, ("skill NAME ...",), _table(("Level", "Skill", "Cost", "Effect"), rows)
    )


@cache
def _book() -> ShortRulebook:
    conditions = (Entry(name.title(), each.summary, see=("Conditions",)) for name, each in CONDITIONS.items())
    return ShortRulebook(
        [*_rules(), *conditions, *map(_class_entry, _SCOPES), *map(_skill_entry, shipped_skills().values())]
    )


def own_entry(state: Encounter, term: str) -> Entry | None:
    skill = state.own_skills.get(plain(term))
    return _skill_entry(skill, "It is this table's own.") if skill else None


def look_up(term: str) -> Entry | None:
    return _book().look_up(term)


def search(text: str, most: int = 12) -> list[str]:
    return _book().search(text, most)
