"""One of a seat's own characters, as its player may see it and change it."""

import hashlib
from functools import cached_property
from typing import Any

from msgspec import structs

from roundkeeper.campaign.seats import Seat
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.language import quoted
from roundkeeper.engine.limits import check_name_length
from roundkeeper.files.text import UnreadableFile
from roundkeeper.folders import characters_folder
from roundkeeper.games.character_files import CharacterFiles
from roundkeeper.games.drafts import drop_draft, keep_draft, read_draft, reference_to
from roundkeeper.games.offered_homebrew import catalog_for_player
from roundkeeper.games.roster import Filed, Roster
from roundkeeper.systems.pathfinder.builder.characters.advancement import xp_for
from roundkeeper.systems.pathfinder.builder.characters.build import Build
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.draft import Draft, mark_of
from roundkeeper.systems.pathfinder.content.catalog import Catalog
from roundkeeper.systems.pathfinder.formats.character_identity import place_of
from roundkeeper.systems.pathfinder.play.drafts.changes import changes
from roundkeeper.systems.pathfinder.play.drafts.objections import (
    level_asked,
    objections_to_change,
    objections_to_newcomer,
)
from roundkeeper.systems.pathfinder.play.drafts.terms import check_terms, on_the_terms, starting_level
from roundkeeper.systems.pathfinder.play.rewards.experience import level_earned
from roundkeeper.systems.pathfinder.play.setup import goes_by_its_own_name
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.web.desk import Desk, RefusedTry
from roundkeeper.web.pathfinder.builder.campaign_view import Known, in_campaign

NEW = "new"  # stands for a seat's character until that has joined
_GM_ASKED = "The GM has been asked."
_NO_FILE = "This character's file cannot be used here. Ask the GM."


def is_built(creature: Creature) -> bool:
    """One under a false name is left out, since its file tells the true one."""
    profile = creature.profile
    is_companion = profile.origin and profile.origin.companion
    has_file = profile.classes and not (profile.on_paper or profile.text or is_companion)
    return bool(has_file) and creature.side == PARTY and goes_by_its_own_name(creature)


def own_characters(fight: Fight, seat: Seat) -> dict[str, Creature | None]:
    """By the names that its routes take. A character that is away is not built afresh."""
    origins = (each.profile.origin for each in (*fight.creatures.values(), *fight.away.values()))
    if seat.builds and not any(origin and origin.id == seat.builds for origin in origins):
        return {NEW: None}
    return {who: fight.creatures[who] for who in seat.holds(fight) if is_built(fight.creatures[who])}


class Seated:
    """Whatever it refuses is in words that the player may read."""

    def __init__(self, desk: Desk, fight: Fight, seat: Seat, creature: Creature | None) -> None:
        self._desk, self._fight, self._seat, self._creature = desk, fight, seat, creature
        self._roster = Roster(characters_folder())
        self._played = creature.profile.level if creature else 0
        self._filed = self._find_file()
        self._base = self._filed.build if self._filed else Build(id=seat.builds)
        whose = f"{seat.id} {fight.identity_of(creature.id) if creature else ''}"
        self._draft_name = hashlib.sha256(whose.encode()).hexdigest()[:12]
        self.catalog = catalog_for_player(self._roster, self._base, creature is not None)
        kept = read_draft(self._draft_name)
        self.build = self._on_the_terms(kept.rebased(self._base).build if kept else self._base)
        if kept and kept.base != self._base:  # or a draft that the GM has allowed would come back with an undo
            self._keep()

    def _find_file(self) -> Filed | None:
        if self._creature is None:
            return self._roster.with_identity(self._seat.builds)
        try:
            file = CharacterFiles(None).file_of(self._creature.profile)
            filed = file and self._roster.read(file.stem)
        except (Refused, UnreadableFile):  # their words name files
            filed = None
        if not filed or len(filed.build.levels) < self._played:
            raise Refused(_NO_FILE)
        return filed

    def _on_the_terms(self, build: Build) -> Build:
        return on_the_terms(self._fight, build, self._base, self._played, self.catalog)

    def _keep(self) -> None:
        if self.build == self._base:
            drop_draft(self._draft_name)
        else:
            keep_draft(self._draft_name, Draft(self._base, self.build))

    def _derived(self, build: Build, catalog: Catalog) -> Character:
        place = place_of(self._roster.file(self._filed.id)) if self._filed else ""
        return Character(build, catalog, place=place)

    @property
    def revision(self) -> str:
        return mark_of(self.shown_build)

    @property
    def shown_build(self) -> Build:
        """Without the names of files."""
        return structs.replace(self.build.with_marks_of(Build(id=self.build.id)), homebrew=[])

    @cached_property
    def character(self) -> Character:
        return self._derived(self.build, self.catalog)

    @property
    def _level(self) -> int:
        if self._creature is None:
            return len(self.build.levels)
        return level_asked(self._fight, self._creature, self._base, self.build)

    def known(self, looked_at: int | None = None) -> Known:
        if self._creature and self.character.progress.level:
            return in_campaign(self._fight, self._creature, self.character, looked_at, self._level)
        xp = xp_for(starting_level(self._fight), self.build.track)
        return Known(Character(structs.replace(self.build, xp=xp), self.catalog, looked_at))

    def terms(self) -> dict[str, Any]:
        """What the page tells a player, beside the character itself."""
        creature = self._creature
        return {
            "is_new": creature is None,
            "level_due": level_earned(self._fight, creature) if creature else starting_level(self._fight),
            "changes": list(changes(self._base, self.build)) if creature else [],
            "objections": self._objections(self.catalog),
        }

    def _objections(self, catalog: Catalog) -> list[str]:
        after = self.character if catalog is self.catalog else self._derived(self.build, catalog)
        if self._creature is None:
            return objections_to_newcomer(self._fight, after)
        return objections_to_change(self._fight, self._creature, self._derived(self._base, catalog), after)

    def check(self, sent: Build) -> Build:
        """Gives it on the GM's terms."""
        ruled = self._on_the_terms(sent)
        check_terms(sent, self.shown_build, ruled, self._base)
        check_name_length(sent.name)
        return ruled

    def save(self, build: Build) -> None:
        """Whatever the GM was asked is withdrawn."""
        self.build = self._on_the_terms(build)
        self.__dict__.pop("character", None)
        self._keep()
        if (tried := self._desk.tries.get(self._seat.id)) and tried.wish:
            self._desk.note_try(self._seat.id, None)

    def start_over(self) -> None:
        self.save(self._base)

    def send(self) -> None:
        """To the table, or else to the GM."""
        if self._creature and self.build == self._base and self._level <= self._played:
            return
        self._check_ready()
        told = self._objections(self.catalog)
        # The table works with all of the GM's homebrew, which may price a thing otherwise.
        untold = self._objections(self._roster.catalog_for(self._base))
        command, wish = self._command(), self._wish()
        reason, can_allow = " ".join(dict.fromkeys((*told, *untold))), True
        if not reason:
            if (reply := self._desk.run(command)).ok:
                drop_draft(self._draft_name)
                self._desk.note_try(self._seat.id, None)
                return
            reason, can_allow = reply.error or "", reply.can_force
        self._desk.note_try(self._seat.id, RefusedTry(self._seat.called(self._fight), command, reason, can_allow, wish))
        raise Refused(" ".join((*told, _GM_ASKED)))

    def _check_ready(self) -> None:
        character = self.character
        if self._desk.campaign.waiting:
            raise Refused("The table is waiting for an answer. Send it again in a moment.")
        if self.catalog.missing:
            raise Refused(_NO_FILE)
        if unknown := [fault.message for fault in character.faults if fault.unknown]:
            raise Refused(" ".join(unknown))
        if not (character.progress.race_name and character.progress.level and self.build.name.strip()):
            raise Refused("It needs a race, a class and a name first.")
        if character.progress.level < len(self.build.levels):
            raise Refused("One of its classes has more levels than there are. Choose another class for those.")

    def _command(self) -> str:
        if self._filed is None:
            self._filed = self._roster.create(self.build, identity=self._seat.builds)
            self._base = self.build = self._filed.build
        draft = Draft(self._base, self.build)
        keep_draft(self._draft_name, draft)
        words = f"take-draft {quoted(self._filed.id)} {reference_to(self._draft_name, draft)} level {self._level}"
        if self._creature:
            return f"{words} as {quoted(self._creature.id)}"
        is_no_id = self._desk.campaign.obstacle(words)  # a name such as "7 Coins" makes none
        return f"{words} as player-{self._seat.id}" if is_no_id else words

    def _wish(self) -> str:
        if self._creature:
            return f"{self._creature.name} {'; '.join(changes(self._base, self.build)) or 'takes its next level'}."
        progress = self.character.progress
        classes = "/".join(f"{name} {level}" for name, level in progress.levels.items())
        return f"{self.build.called}, {progress.race_name} {classes}, joins the party."
