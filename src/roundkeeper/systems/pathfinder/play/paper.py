"""Characters on paper: those known by their totals alone."""

from typing import Annotated

from msgspec import Struct, structs

from roundkeeper import dice
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.engine.slots import Amount, Context, Dice, Slot, Word, number_from
from roundkeeper.systems.pathfinder.content.skills import family_of, skills
from roundkeeper.systems.pathfinder.model.profile import Attack, Profile, Size
from roundkeeper.systems.pathfinder.play.updating import renew
from roundkeeper.systems.pathfinder.rules.arrival.bringing_in import ARRIVAL, Arrival, bring_in
from roundkeeper.systems.pathfinder.rules.slots import DamageWord, One
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.blanks import FIGURES, SKILLS, with_figure

command = Commands("Set-up")
Positive = Annotated[int, number_from(1)]


def _read_skill(text: str, context: Context) -> str | None:
    return text.lower() if family_of(text.lower()) in skills() else None


AnySkill = Annotated[str, Slot("a skill", _read_skill, lambda context: skills(), 4)]


class Totals(Struct, frozen=True, kw_only=True):
    """What a character sheet on paper says. A figure that is None is left blank, or as it was."""

    ac: int | None = None
    hp: Positive | None = None
    touch: int | None = None
    flat_footed: int | None = None
    init: int | None = None
    fort: int | None = None
    ref: int | None = None
    will: int | None = None
    bab: Amount | None = None
    cmb: int | None = None
    cmd: int | None = None
    level: Annotated[int, number_from(1, 100)] | None = None
    speed: Amount | None = None
    strength: Positive | None = None
    dex: Positive | None = None
    con: Positive | None = None
    intelligence: Positive | None = None
    wis: Positive | None = None
    cha: Positive | None = None
    casting_score: Positive | None = None
    perception: int | None = None
    attack: int | None = None
    damage: Dice | None = None

    @property
    def figures(self) -> dict[str, int]:
        """Those given that could be blank, by their names as blanks."""
        named = {_BLANK_NAMES.get(field, field): value for field, value in structs.asdict(self).items()}
        return {name: named[name] for name in (*FIGURES, "perception") if named[name] is not None}


_BLANK_NAMES = {"strength": "str", "intelligence": "int"}
_TOTALS = (
    "[init <init>] [fort <fort>] [ref <ref>] [will <will>] [cmd <cmd>] [cmb <cmb>] [con <con>] [touch <touch>] "
    "[flat-footed <flat_footed>] [level <level>] [speed <speed>] [size <size>] [perception <perception>] [armed] "
    "[attack <attack> damage <damage> <damage_words>...] [attack <attack> damage <damage>]"
)


def check_damage(damage: str) -> None:
    if damage and dice.parse(damage).constant is None:
        raise Refused("A weapon's damage is plain dice and a number, such as 1d8+3.")


@command(f"add <who> ac <ac> hp <hp> {_TOTALS} {ARRIVAL}")
def add_on_paper(
    table: Table,
    who: Word,
    totals: Totals,
    arrival: Arrival,
    size: Size = "medium",
    armed: bool = False,
    damage_words: tuple[DamageWord, ...] = (),
) -> None:
    """Add a character known by its totals alone. `armed` makes it threaten; its player calls out its attacks.

    A figure that is left out is asked for when a rule first needs it.
    """
    check_damage(totals.damage or "")
    attack = Attack(name="attack", damage_kind=" ".join(damage_words))
    blank = Profile(
        name=who if who != who.lower() else who.title(),
        size=size,
        melee=((attack,),) if armed or totals.attack is not None else (),
        on_paper=True,
        blanks=(*FIGURES, SKILLS),
    )
    bring_in(table, _with_totals(blank, totals), who, arrival, "party")


def _with_totals(profile: Profile, totals: Totals) -> Profile:
    if totals.ac is not None:
        rise = totals.ac - profile.ac
        profile = structs.replace(
            profile, ac=totals.ac, touch=profile.touch + rise, flat_footed=profile.flat_footed + rise
        )
    for name, value in totals.figures.items():
        profile = with_figure(profile, name, value)
    if totals.attack is not None or totals.damage:
        old = profile.melee[0][0] if profile.melee else Attack(name="attack")
        bonuses = old.bonuses if totals.attack is None else (totals.attack,)
        attack = structs.replace(old, bonuses=bonuses, damage=totals.damage or old.damage)
        profile = structs.replace(profile, melee=((attack,),))
    return structs.replace(profile, hp=totals.hp or profile.hp)


_NEW_TOTALS = " ".join(
    f"[{_BLANK_NAMES.get(field, field).replace('_', '-')} <{field}>]" for field in Totals.__struct_fields__
)


@command(f"update <who> {_NEW_TOTALS} [skill <skill> <bonus>]")
def update_totals(table: Table, who: One, totals: Totals, skill: AnySkill = "", bonus: int = 0) -> None:
    """Change the totals of a character on paper. `hp` is its maximum; touch and flat-footed AC follow `ac`."""
    if not who.profile.on_paper:
        raise Refused(f"{who.name} has a whole sheet. Change that, then: update {quoted(who.id)} from NAME-OR-FILE")
    if totals == Totals() and not skill:
        raise Refused("Say what is new, such as its level or its hp.")
    check_damage(totals.damage or "")
    profile = _with_totals(who.profile, totals)
    renew(table, who, with_figure(profile, skill, bonus) if skill else profile)
