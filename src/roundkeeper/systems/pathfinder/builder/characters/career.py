"""Walking through a character's race and levels in order, and checking each choice where it is made."""

from msgspec import Struct, structs

from roundkeeper.engine.errors import did_you_mean
from roundkeeper.systems.pathfinder.builder.characters.boon_words import in_words
from roundkeeper.systems.pathfinder.builder.characters.build import Build, Level
from roundkeeper.systems.pathfinder.builder.characters.class_features import figures_for
from roundkeeper.systems.pathfinder.builder.characters.continuing import carry_on
from roundkeeper.systems.pathfinder.builder.characters.faults import Fault, Kind, Leftover, Step
from roundkeeper.systems.pathfinder.builder.characters.item_boons import modifiers_of
from roundkeeper.systems.pathfinder.builder.characters.needs import Standing
from roundkeeper.systems.pathfinder.builder.characters.picks import LEVEL_FEAT, Chooser, Slot, is_skill, skill_names
from roundkeeper.systems.pathfinder.builder.characters.progress import Gift, Progress, Source
from roundkeeper.systems.pathfinder.builder.characters.scores import base_scores
from roundkeeper.systems.pathfinder.builder.characters.shop import ware_named
from roundkeeper.systems.pathfinder.content.build_options import ClassFacts, Pick
from roundkeeper.systems.pathfinder.content.catalog import Catalog
from roundkeeper.systems.pathfinder.model.steps import ABILITIES

LEVELS_AN_INCREASE = 4
_AGING = (1, 2, 3)  # what middle, old and venerable age each take from the body; each adds 1 to the mind


class Stage(Struct):
    """One level, as the builder shows it."""

    number: int
    class_name: str
    class_level: int
    die: int
    is_maximum: bool
    is_favored: bool
    has_increase: bool
    ranks_left: int
    gained: list[tuple[str, str]]  # each boon's name and summary
    slots: list[Slot]


class Career:
    def __init__(self, build: Build, catalog: Catalog, looked_at: int | None = None) -> None:
        """For the level `looked_at` (0 for the race), each slot also lists its candidates."""
        self.build, self.catalog, self._looked_at = build, catalog, looked_at
        self.progress = Progress(
            catalog=catalog, alignment=build.alignment.upper(), scores=dict(base_scores(build.scores))
        )
        self.faults: list[Fault] = []
        self.stages: list[Stage] = []
        self.race_slots: list[Slot] = []
        self.favored = [name.lower() for name in build.favored] or [
            level.class_name.lower() for level in build.levels[:1]
        ]
        self._picks: list[tuple[Pick, str]] = []
        self._doubled_dice: list[int] = []
        self.favored_hit_points = 0
        self._class_ranks: list[int] = []
        self._extra_ranks = 0
        self._take_race()
        self._check_favored()
        self.places: list[int] = []  # of each stage, among the build's levels
        for at, level in enumerate(build.levels):
            self._take_level(level)
            if len(self.stages) > len(self.places):
                self.places.append(at)
        if not build.levels:
            self._fault("class", "class", "Choose a class.", "open")
        elif self.stages and self.stages[-1].ranks_left > 0:
            self._fault(
                "skills",
                "unspent",
                f"{self.stages[-1].ranks_left} skill ranks are unspent.",
                "open",
                self.stages[-1].number,
            )

    def hit_points(self, constitution: int | None) -> int:
        """Before the Constitution modifier, but enough that a penalty leaves each die at least 1."""
        least = 2 * (1 - ((constitution or 10) - 10) // 2)
        return sum(max(least, halves) for halves in self._doubled_dice) // 2

    def _fault(self, step: Step, subject: str, message: str, kind: Kind = "illegal", level: int = 0) -> None:
        self.faults.append(Fault(step, level, subject, message, kind))

    def _take_race(self) -> None:
        progress, name = self.progress, self.build.race.lower()
        if name not in self.catalog.races:
            message = (
                f'No race is called "{name}".{did_you_mean(name, self.catalog.races)}' if name else "Choose a race."
            )
            self.faults.append(Fault("race", 0, "race", message, "illegal" if name else "open", unknown=bool(name)))
            return
        progress.race_name, progress.race = name, self.catalog.races[name]
        race = progress.race
        stages = sum((self.build.details.age or 0) >= age for age in race.aging)
        for index, ability in enumerate(ABILITIES):
            aged = -sum(_AGING[:stages]) if index < 3 else stages
            progress.scores[ability] = max(1, (progress.scores[ability] or 0) + race.scores.get(ability, 0) + aged)
        progress.languages = [*race.languages, *self.build.languages]
        progress.add_source(Source(name, race.boons))
        chooser = Chooser(progress, 0, self.build.picks)
        for pick in race.picks:
            if pick.at:
                self._picks.append((pick, ""))
            else:
                chooser.ask(pick, "", "race")
        self.race_slots = self._close(chooser, 0)

    def _check_favored(self) -> None:
        classes, most = self.catalog.classes, self.progress.race.favored_classes
        if self.progress.race_name and len(self.favored) > most:
            message = f"{len(self.favored)} favored classes are named, and its race has {most}."
            self.faults.append(Fault("class", 0, "favored", message, leftover=Leftover("favored", is_stranded=True)))
        for name in map(str.lower, self.build.favored):
            if name not in classes:
                self._fault("class", "favored", f'No class is called "{name}".{did_you_mean(name, classes)}')
            elif classes[name].kind == "prestige":
                self._fault("class", "favored", f"{name.capitalize()} is a prestige class, and cannot be favored.")

    def _close(self, chooser: Chooser, number: int) -> list[Slot]:
        chooser.finish()
        if number == self._looked_at:
            chooser.list_candidates()
        self.faults += chooser.faults
        self._picks += chooser.unlocked
        return chooser.slots

    def _take_level(self, level: Level) -> None:
        progress, name, number = self.progress, level.class_name.lower(), self.progress.level + 1
        if (facts := self.catalog.classes.get(name)) is None:
            message = f'No class is called "{name}".{did_you_mean(name, self.catalog.classes)}'
            self.faults.append(Fault("class", number, name, message, unknown=True))
            return
        if name not in progress.classes:
            self._enter(name, facts, number)
        elif progress.levels[name] == facts.most_levels:
            self._fault("class", name, f"{name.capitalize()} has only {facts.most_levels} levels.", level=number)
            return
        before = {(boon.name, boon.level) for boon, _ in progress.gifts()} if number > 1 else set()
        progress.add_level(name, facts)
        is_favored = name in self.favored and facts.kind != "prestige"
        is_maximum = number == 1 and facts.kind != "npc"
        self._roll_hit_points(level, facts, number, is_maximum, is_favored)
        self._increase(level, number)
        self._spend_ranks(level, number)

        chooser = Chooser(progress, number, level.picks)
        for pick, owner in [*self._picks, *([(LEVEL_FEAT, "")] if number % 2 else [])]:
            due = pick.at.count(progress.levels[owner] if owner else number) if owner in ("", name) else 0
            for _ in range(1 if pick is LEVEL_FEAT else due):
                chooser.ask(pick, owner, "class")
        if facts.continues:
            carry_on(name, facts.continues, chooser)
        slots = self._close(chooser, number)
        self._class_ranks.append(facts.ranks)
        self._extra_ranks += progress.race.extra_ranks + (is_favored and level.favored == "rank")
        gained = [
            in_words(boon, own=figures_for(progress, Gift(boon, source), progress.own_scores()))
            for boon, source in progress.gifts()
            if source.owner == name
            and (boon.name, boon.level) not in before
            and boon.section not in ("unlisted", "note")
        ]
        has_increase = number % LEVELS_AN_INCREASE == 0
        self.stages.append(
            Stage(
                number,
                name,
                progress.levels[name],
                facts.die,
                is_maximum,
                is_favored,
                has_increase,
                self._ranks_left(number),
                gained,
                slots,
            )
        )

    def _enter(self, name: str, facts: ClassFacts, number: int) -> None:
        """A class's prerequisites must hold before its first level."""
        if unmet := Standing(self.progress).unmet(facts.needs):
            self._fault("class", name, f"{name.capitalize()} needs {', '.join(unmet)}.", level=number)
        if facts.needs.other:
            self._fault("class", name, f"{name.capitalize()} also needs: {facts.needs.other}", "note", number)
        self._picks += [(pick if pick.at else structs.replace(pick, at=(1,)), name) for pick in facts.picks]

    def _roll_hit_points(
        self, level: Level, facts: ClassFacts, number: int, is_maximum: bool, is_favored: bool
    ) -> None:
        """A player's average rounds up at each level; an NPC's halves add up."""
        if level.hp is not None and not 1 <= level.hp <= facts.die:
            self._fault("class", "hit points", f"A d{facts.die} cannot show {level.hp}.", level=number)
        average = facts.die + 1 if self.build.npc else facts.die // 2 * 2 + 2
        halves = 2 * facts.die if is_maximum else average if level.hp is None else 2 * level.hp
        self._doubled_dice.append(halves)
        self.favored_hit_points += is_favored and level.favored == "hp"

    def _increase(self, level: Level, number: int) -> None:
        is_due = number % LEVELS_AN_INCREASE == 0
        if level.increase:
            self.progress.scores[level.increase] = (self.progress.scores[level.increase] or 0) + 1
            if not is_due:
                self._fault("class", "increase", "An ability score rises only at every fourth level.", level=number)
        elif is_due:
            self._fault("class", "increase", "Choose an ability score to raise.", "open", number)

    def _spend_ranks(self, level: Level, number: int) -> None:
        for name, ranks in level.ranks.items():
            skill = name.strip().lower()
            if not is_skill(skill):
                message = f'No skill is called "{name}".{did_you_mean(skill, skill_names())}'
                self.faults.append(Fault("skills", number, skill, message, leftover=Leftover("skill", value=name)))
                continue
            self.progress.ranks[skill] += ranks
            if ranks and self.progress.ranks[skill] > number:
                message = f"{name.capitalize()} has {self.progress.ranks[skill]} ranks"
                self._fault("skills", skill, f"{message}; the cap is the level, favored class or not.", level=number)

    def _ranks_left(self, number: int) -> int:
        """A lasting rise in Intelligence counts for earlier levels too."""
        modifier = ((self.progress.own_scores()["int"] or 0) - 10) // 2
        allowed = sum(max(1, ranks + modifier) for ranks in self._class_ranks) + self._extra_ranks
        allowed += sum(boon.ranks for boon, _ in self.progress.gifts())
        left = allowed - self.progress.ranks.total()
        if left < 0:
            worn = number * self._skills_worn()
            allowed, left = allowed + worn, min(0, left + worn)
        if left < min(0, self.stages[-1].ranks_left if self.stages else 0):
            self._fault(
                "skills", "ranks", f"{allowed - left} skill ranks are spent, and there are {allowed}.", level=number
            )
        return left

    def _skills_worn(self) -> int:
        """A headband of Intelligence holds full ranks in one skill for each +2."""
        size = self.progress.race.size
        wares = (ware_named(self.catalog, each.name, size) for each in self.build.gear if not each.stowed)
        modifiers = (each for ware in wares if ware for each in modifiers_of(ware))
        return max(
            (int(each.value) // 2 for each in modifiers if each.to == "int" and str(each.value).isdigit()), default=0
        )
