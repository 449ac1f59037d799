"""What a creature can do now, with each chance and each obstacle: for the GM's screen, and for its player's phone."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from msgspec import Struct

from roundkeeper.engine.language import quoted
from roundkeeper.engine.totals import Total
from roundkeeper.engine.wording import percent, word_part
from roundkeeper.systems.roll_under import aiming, obstacles, triggers
from roundkeeper.systems.roll_under.checks import DIFFICULTIES, Difficulty, stat_for
from roundkeeper.systems.roll_under.creature import Creature, Sustained
from roundkeeper.systems.roll_under.encounter import Encounter
from roundkeeper.systems.roll_under.house import OFFER_REACTIONS
from roundkeeper.systems.roll_under.obstacles import Obstacle
from roundkeeper.systems.roll_under.play import to_ordinary_spell
from roundkeeper.systems.roll_under.sheet import Sheet, SkillLine, sheet_of, skill_line
from roundkeeper.systems.roll_under.skills import COSTS, Skill

_NEEDS = {None: "target", "ally": "target", "enemy": "target", "area": "targets"}


class Number(Struct):
    text: str
    parts: list[str]


class Chance(Struct):
    least: str
    against: dict[str, str]  # by creature


class Offer(Struct, kw_only=True):
    label: str
    command: str  # with {} for the targets that it needs
    needs: str = ""  # which steps it has
    obstacle: str = ""
    chances: dict[str, Chance] = {}  # by difficulty; "" is none
    opposed: bool = False
    spell: bool = False
    line: SkillLine | None = None


class Sustaining(Struct):
    name: str
    due: bool
    obstacle: str
    sustain: str
    release: str


class Panel(Struct, kw_only=True, rename="camel"):
    id: str
    word: str
    side: str
    role: str  # its class, or "foe"
    running: bool
    actions: dict[str, bool]
    uses: int
    uses_left: int
    core: str
    stat: dict[str, Number]  # by difficulty
    armor: Number
    damage_bonus: Number
    difficulties: dict[Difficulty, int]
    ordinary: list[Offer]
    downtime: list[Offer]
    sustained: list[Sustaining]
    skills: list[Offer]
    sheet: Sheet


def panel(state: Encounter, actor: Creature, *, is_gm: bool) -> Panel:
    """For a player, `state` is the table as the players know it."""
    offers = _Offers(state, actor, is_gm)
    return Panel(
        id=actor.id,
        word=quoted(actor.id),
        side=actor.side,
        role=actor.class_,
        running=state.running,
        actions={cost.title(): cost not in actor.spent for cost in COSTS},
        uses=actor.uses,
        uses_left=actor.uses_left,
        core=actor.core.parts[0].label,
        stat={each or "": _number(stat_for(actor, each)) for each in offers.settings},
        armor=_number(actor.armor),
        damage_bonus=_number(actor.damage_bonus),
        difficulties=DIFFICULTIES if is_gm else {},
        ordinary=list(offers.ordinary()),
        downtime=list(offers.downtime()),
        sustained=list(map(offers.sustaining, actor.sustaining)),
        skills=list(map(offers.skill, sorted(state.learned(actor), key=lambda skill: skill.cost == "reaction"))),
        sheet=sheet_of(state, actor),
    )


def _number(total: Total) -> Number:
    return Number(str(total.value), list(map(word_part, total.parts)))


def _first(found: Iterable[Obstacle]) -> str:
    return next((obstacle.message for obstacle in found), "")


class _Offers:
    def __init__(self, state: Encounter, actor: Creature, is_gm: bool) -> None:
        self._state, self._actor, self._is_gm = state, actor, is_gm
        self._word = quoted(actor.id)
        self.settings: tuple[Difficulty | None, ...] = (None, *DIFFICULTIES) if is_gm else (None,)

    def ordinary(self) -> Iterator[Offer]:
        state, actor = self._state, self._actor
        others = [each for each in state.order if each is not actor and not each.out]
        unpaid, out = _first(obstacles.to_paying(state, actor, "action")), _first(obstacles.if_out(actor))

        def offer(label: str, words: str, obstacle: str, *, spell: bool = False, opposed: bool = False) -> Offer:
            needs, command = "target" if "{}" in words else "", f"{self._word} {words}"
            bare = Offer(label=label, command=command, needs=needs, obstacle=obstacle, spell=spell, opposed=opposed)
            return self._with_chances(bare, [each for each in others if each.side != actor.side] or others)

        yield offer("Attack", "attack {}", unpaid)
        yield offer("Shoot", "attack {} ranged", unpaid)
        if actor.class_ != "fighter":
            yield offer("Spell", "cast {}", _first(to_ordinary_spell(state, actor)), spell=True)
        yield offer("Oppose", "oppose {}", out, opposed=True)
        yield offer("Check", "check", out)

    def downtime(self) -> Iterator[Offer]:
        if self._actor.class_ != "foe" and not self._state.running:
            rest, level = ("Rest for the night", "Level up") if self._is_gm else ("Ask to rest", "Ask to level up")
            yield Offer(label=rest, command=f"{self._word} camp")
            yield Offer(label=f"{level}…", command=f"{self._word} level-up", needs="level")

    def sustaining(self, kept: Sustained) -> Sustaining:
        obstacle, name = _first(obstacles.to_sustaining(self._state, self._actor, kept.name)), quoted(kept.name)
        return Sustaining(
            kept.name, not kept.paid, obstacle, f"{self._word} sustain {name}", f"{self._word} release {name}"
        )

    def skill(self, skill: Skill) -> Offer:
        state, actor = self._state, self._actor
        needs, obstacle = _NEEDS.get(skill.target, ""), aiming.first_obstacle(state, actor, skill)
        if self._is_gm or OFFER_REACTIONS.on(state) or skill.trigger is None or triggers.waits(skill):
            obstacle = obstacle or next(triggers.to_reacting(state, actor, skill), None)
        else:  # a hidden creature's turn closes a trigger, so a phone is not told of any; the rule finds the target
            needs = ""
        bare = Offer(
            label=skill.name,
            command=f"{self._word} use {quoted(skill.name)}" + (" on {}" if needs else ""),
            needs=needs,
            obstacle=obstacle.message if obstacle else "",
            opposed=skill.opposed,
            spell=skill.spell,
            line=skill_line(skill),
        )
        return self._with_chances(bare, aiming.natural_targets(state, actor, skill))

    def _with_chances(self, offer: Offer, targets: list[Creature]) -> Offer:
        """An opposed chance would give a foe's score away, so a player has none."""

        def chance(difficulty: Difficulty | None, opponent: Creature | None = None) -> Fraction:
            return aiming.chance_of_roll(self._actor, difficulty, spell=offer.spell, opposed_by=opponent)

        for difficulty in self.settings if self._is_gm or not offer.opposed else ():
            opponents = [each for each in targets if offer.opposed and each is not self._actor and not each.out]
            against = {each.id: chance(difficulty, each) for each in opponents}
            least = min(against.values(), default=chance(difficulty))
            worded = {who: percent(value) for who, value in against.items()}
            offer.chances[difficulty or ""] = Chance(percent(least), worded)
        return offer
