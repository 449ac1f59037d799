"""A character's choices, turned into the creature that fights, with all that is wrong with them at once."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from msgspec import structs

from roundkeeper.systems.pathfinder.builder.characters.advancement import level_at, xp_for
from roundkeeper.systems.pathfinder.builder.characters.attack_lines import with_attacks
from roundkeeper.systems.pathfinder.builder.characters.build import Build, Spells
from roundkeeper.systems.pathfinder.builder.characters.career import Career
from roundkeeper.systems.pathfinder.builder.characters.class_features import spell_dcs_of
from roundkeeper.systems.pathfinder.builder.characters.companions import companions_of
from roundkeeper.systems.pathfinder.builder.characters.derivation import Body, derive, final_scores
from roundkeeper.systems.pathfinder.builder.characters.faults import Fault, Kind, Leftover
from roundkeeper.systems.pathfinder.builder.characters.natural_lines import with_grown_attacks
from roundkeeper.systems.pathfinder.builder.characters.outfit import Outfit
from roundkeeper.systems.pathfinder.builder.characters.scores import check_scores
from roundkeeper.systems.pathfinder.builder.characters.spellbook import Book, casters
from roundkeeper.systems.pathfinder.content.catalog import Catalog, bundled
from roundkeeper.systems.pathfinder.content.equipment import COPPER_IN
from roundkeeper.systems.pathfinder.content.skills import skill_title
from roundkeeper.systems.pathfinder.content.spells import METAMAGIC
from roundkeeper.systems.pathfinder.model.profile import Origin, Profile, Skill
from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES
from roundkeeper.systems.pathfinder.stats.carrying import load_limits
from roundkeeper.systems.pathfinder.stats.training import sheet_of_feats

ALIGNMENTS = ("LG", "NG", "CG", "LN", "N", "CN", "LE", "NE", "CE")
_SECRET_TONGUES = ("druidic",)
_NOT_METAL = re.compile(r"padded|(?<!studded )leather|hide|wood")
_FRACTIONS = {0: "1/2", -1: "1/3"}


class Character:
    """An illegal choice still counts in the numbers, so that waiving its fault changes nothing else."""

    def __init__(
        self,
        build: Build,
        catalog: Catalog | None = None,
        looked_at: int | None = None,
        *,
        place: str = "",
        funds: float | None = None,
    ) -> None:
        """`place` stands for its file. In play, `funds` take the place of the file's gold."""
        self.build, self.catalog, self.place = build, catalog or bundled(), place
        self.career = Career(build, self.catalog, looked_at)
        self.progress = progress = self.career.progress
        self.outfit = Outfit(build, progress, funds)
        scores = {str(ability): score or 0 for ability, score in final_scores(progress).items()}
        trained = sheet_of_feats(progress.feats())
        metamagic = [word for word in METAMAGIC if trained.has(f"metamagic:{word}")]
        focus = Counter({school: trained.sum(f"spell-dc:{school}") for school in trained.ratings("spell-dc")})
        for boon, _ in progress.gifts():
            focus.update(spell_dcs_of(boon))
        raised = Counter(str(level.increase) for level in build.levels)
        first_scores = {str(name): (score or 0) - raised[name] for name, score in progress.own_scores().items()}
        chosen = {name.lower(): spells for name, spells in build.spells.items()}
        self.books = [
            Book(caster, chosen.get(caster.name, Spells()), metamagic, focus)
            for caster in casters(progress, scores, first_scores)
        ]
        self.load_limits = load_limits(scores["str"], SIZE_NAMES.index(progress.race.size))
        self.all_faults = [
            *check_scores(build.scores),
            *self.career.faults,
            *(fault for book in self.books for fault in book.faults),
            *self.outfit.faults,
            *self._other_faults(),
        ]
        self.profile = self._derive()

    @property
    def faults(self) -> list[Fault]:
        """Those that the GM has not waived."""
        waived = {key.lower() for key in self.build.waived}
        return [fault for fault in self.all_faults if fault.key not in waived]

    @property
    def is_legal(self) -> bool:
        return not any(fault.kind == "illegal" for fault in self.faults)

    @property
    def obstacle(self) -> str:
        """Why its numbers cannot be worked out, if they cannot. A feat or an option can be waived, and does nothing."""
        if missing := self.catalog.missing:
            return f"{self.build.called} cannot be worked out. Its homebrew {missing[0]} is missing."
        standing = self.faults
        lacking = [
            fault
            for fault in self.all_faults
            if fault.unknown and (fault in standing or not self.progress.race_name or self._lacks_a_class)
        ]
        if not lacking:
            return ""
        causes = " ".join(dict.fromkeys([*(fault.message for fault in lacking), *self.catalog.faults[:3]]))
        may_waive = self.progress.race_name and not self._lacks_a_class
        remedy = f' To play without it, waive "{lacking[0].key}".' if may_waive else ""
        return f"{self.build.called} cannot be worked out. {causes} Is its homebrew missing?{remedy}"

    @property
    def _lacks_a_class(self) -> bool:
        return any(level.class_name.lower() not in self.catalog.classes for level in self.build.levels)

    @cached_property
    def companions(self) -> list[Profile]:
        """Its animal companions and its familiar."""
        return companions_of(self.progress, self.profile)

    @property
    def bonus_languages(self) -> tuple[str, ...]:
        """Those that Intelligence can buy; nothing for any."""
        of_race = self.progress.race.bonus_languages
        of_class = (name for boon, _ in self.progress.gifts() for name in boon.bonus_languages)
        return tuple(dict.fromkeys((*of_race, *of_class))) if of_race else ()

    @property
    def languages_allowed(self) -> int:
        modifier = ((self.progress.own_scores()["int"] or 0) - 10) // 2
        offered = len(self.bonus_languages) or modifier
        return max(0, min(modifier, offered)) + self.progress.ranks["linguistics"]

    def _other_faults(self) -> Iterator[Fault]:
        build, progress = self.build, self.progress
        if not build.name.strip():
            yield Fault("details", 0, "name", "Choose a name.", "open")
        if progress.alignment not in ALIGNMENTS:
            yield Fault(
                "details",
                0,
                "alignment",
                f"Choose an alignment: {', '.join(ALIGNMENTS)}.",
                "illegal" if build.alignment else "open",
            )
        if build.xp is not None and level_at(build.xp, build.track) < progress.level:
            needed = xp_for(progress.level, build.track)
            yield Fault(
                "class",
                0,
                "xp",
                f"Level {progress.level} takes {needed:,} XP on the {build.track} track, and it has {build.xp:,}.",
            )
        elif build.xp is not None and level_at(build.xp, build.track) > progress.level > 0:
            yield Fault("class", 0, "xp", f"It has the XP for level {level_at(build.xp, build.track)}.", "open")
        if self.outfit.weight > self.load_limits[2]:
            yield Fault(
                "gear",
                0,
                "load",
                f"The gear weighs {self.outfit.weight:g} pounds, and it can carry {self.load_limits[2]}.",
            )
        for name in {name.lower() for name, spells in build.spells.items() if spells != Spells()} - {
            book.caster.name for book in self.books
        }:
            leftover = Leftover("spell", name, is_stranded=True)
            yield Fault("spells", 0, name, f"It casts no {name} spells.", leftover=leftover)
        for book in self.books:
            for piece in self.outfit.armor() if book.caster.casting.shuns_metal else ():
                if not _NOT_METAL.search(piece.name):
                    message = f"A {book.caster.name} cannot cast or use class powers in metal: {piece.name}."
                    yield Fault("gear", 0, piece.name, message)
        yield from self._language_faults()

    def _language_faults(self) -> Iterator[Fault]:
        chosen, allowed = self.build.languages, self.languages_allowed
        offered = {name.lower() for name in self.bonus_languages}
        unusual = [
            name for name in chosen if (offered and name.lower() not in offered) or name.lower() in _SECRET_TONGUES
        ]
        if len(chosen) != allowed:
            kind: Kind = "illegal" if len(chosen) > allowed else "open"
            yield Fault("race", 0, "languages", f"{len(chosen)} of {allowed} more languages are chosen.", kind)
        if len(unusual) > self.progress.ranks["linguistics"]:
            yield Fault(
                "race",
                0,
                "bonus languages",
                f"{', '.join(unusual)}: outside the race's list, each takes a rank of Linguistics.",
            )

    def _derive(self) -> Profile:
        build, progress, outfit, race = self.build, self.progress, self.outfit, self.progress.race
        rating = progress.level - (2 if all(facts.kind == "npc" for facts in progress.classes.values()) else 1)
        details = {name.capitalize(): str(value) for name, value in structs.asdict(build.details).items() if value}
        taught = (name for boon, _ in progress.gifts() for name in boon.languages)
        base = Profile(
            name=build.called,
            cr=_FRACTIONS.get(rating, str(rating)) if progress.level else None,
            race=progress.race_name,
            classes=tuple(progress.levels.items()),
            alignment=progress.alignment if progress.alignment in ALIGNMENTS else "N",
            size=race.size,
            type=race.type,
            subtypes=race.subtypes,
            speed=race.speed,
            casting=tuple(book.printed() for book in self.books),
            spell_slots=tuple(book.daily_slots() for book in self.books if book.caster.casting.kind == "prepared"),
            languages=tuple(dict.fromkeys((*progress.languages, *taught))),
            gear=outfit.belongings(),
            notes=tuple(details.items()),
            experience=build.xp,
            origin=self._origin() if build.id or self.place else None,
            problems=tuple(str(fault) for fault in self.faults if fault.kind == "illegal"),
        )
        light, medium, _ = self.load_limits
        load = "" if outfit.weight <= light else "medium" if outfit.weight <= medium else "heavy"
        hit_points = self.career.hit_points(final_scores(progress)["con"])
        favored = self.career.favored_hit_points
        body = Body(profile=base, worn=outfit.armor(), hit_points=hit_points, favored_hit_points=favored, load=load)
        profile = derive(progress, body)
        riders = {ware.name: ware.riders for ware in outfit.in_use}
        two_handed = {ware.name for each, ware in outfit.owned if each.two_handed}
        profile = with_attacks(progress, profile, [ware.name for ware in outfit.in_use], riders, two_handed)
        return structs.replace(with_grown_attacks(progress, profile), skills=self._with_stand_ins(profile.skills))

    def _origin(self) -> Origin:
        build, outfit = self.build, self.outfit
        return Origin(
            id=build.id,
            place=self.place,
            formerly=build.formerly if build.id else build.called,
            npc=build.npc,
            gold=outfit.gold * COPPER_IN["gp"],
            states_gold=build.gold is not None,
            costs=tuple(0 if each.found else round(ware.cost * COPPER_IN["gp"]) for each, ware in outfit.owned),
            unknown=tuple(outfit.unknown),
        )

    def _with_stand_ins(self, skills: tuple[Skill, ...]) -> tuple[Skill, ...]:
        """A versatile performer's total replaces the lower totals of other skills."""
        listed = {skill.name.lower(): skill for skill in skills}
        for boon, _ in self.progress.gifts():
            for trained in boon.stands_in.keys() & listed.keys():
                for name in boon.stands_in[trained]:
                    if name not in listed or listed[name].total < listed[trained].total:
                        listed[name] = Skill(name=skill_title(name), total=listed[trained].total)
        return tuple(listed[name] for name in sorted(listed))
