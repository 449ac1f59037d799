"""Characters on paper: those known by their totals alone."""

from typing import Annotated

from msgspec import Struct, structs

from roundkeeper import dice
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.engine.slots import Amount, Dice, Word, number_from
from roundkeeper.systems.pathfinder.creatures.profile import Attack, Profile, Size, Skill
from roundkeeper.systems.pathfinder.fight import Table
from roundkeeper.systems.pathfinder.setup import ARRIVAL, Arrival, bring_in
from roundkeeper.systems.pathfinder.slots import DamageWord, One
from roundkeeper.systems.pathfinder.updating import renew

command = Commands("Set-up")
Positive = Annotated[int, number_from(1)]


class Totals(Struct, frozen=True, kw_only=True):
    """What a character sheet on paper says."""

    ac: int
    hp: Positive
    touch: int | None = None
    flat_footed: int | None = None
    init: int = 0
    fort: int = 0
    ref: int = 0
    will: int = 0
    cmb: int = 0
    cmd: int = 10
    con: Positive = 10
    level: Annotated[int, number_from(1, 100)] = 1
    speed: Amount = 30
    size: Size = "medium"
    perception: int | None = None
    armed: bool = False
    attack: int | None = None
    damage: Dice = ""
    damage_words: tuple[DamageWord, ...] = ()


_TOTALS = (
    "[init <init>] [fort <fort>] [ref <ref>] [will <will>] [cmd <cmd>] [cmb <cmb>] [con <con>] [touch <touch>] "
    "[flat-footed <flat_footed>] [level <level>] [speed <speed>] [size <size>] [perception <perception>] [armed] "
    "[attack <attack> damage <damage> <damage_words>...] [attack <attack> damage <damage>]"
)


def check_damage(damage: str) -> None:
    if damage and dice.parse(damage).constant is None:
        raise Refused("A weapon's damage is plain dice and a number, such as 1d8+3.")


@command(f"add <who> ac <ac> hp <hp> {_TOTALS} {ARRIVAL}")
def add_on_paper(table: Table, who: Word, totals: Totals, arrival: Arrival) -> None:
    """Add a character known by its totals alone. `armed` makes it threaten; its player calls out its attacks."""
    check_damage(totals.damage)
    bonuses = () if totals.attack is None else (totals.attack,)
    attack = Attack(
        name="attack", bonuses=bonuses, damage=totals.damage or None, damage_kind=" ".join(totals.damage_words)
    )
    profile = Profile(
        name=who if who != who.lower() else who.title(),
        ac=totals.ac,
        touch=totals.ac if totals.touch is None else totals.touch,
        flat_footed=totals.ac if totals.flat_footed is None else totals.flat_footed,
        scores=(10, 10, totals.con, 10, 10, 10),
        melee=((attack,),) if bonuses or totals.armed else (),
        skills=() if totals.perception is None else (Skill(name="Perception", total=totals.perception),),
        on_paper=True,
        **{
            name: getattr(totals, name)
            for name in ("hp", "init", "fort", "ref", "will", "cmb", "cmd", "level", "speed", "size")
        },
    )
    bring_in(table, profile, who, arrival, "party")


class NewTotals(Struct, frozen=True, kw_only=True):
    level: Annotated[int, number_from(1, 100)] | None = None
    hp: Positive | None = None
    ac: int | None = None
    touch: int | None = None
    flat_footed: int | None = None
    init: int | None = None
    fort: int | None = None
    ref: int | None = None
    will: int | None = None
    cmb: int | None = None
    cmd: int | None = None
    speed: Amount | None = None
    con: Positive | None = None
    perception: int | None = None
    attack: int | None = None
    damage: Dice | None = None


def _with_totals(profile: Profile, totals: NewTotals) -> Profile:
    given = {name: value for name, value in structs.asdict(totals).items() if value is not None}
    if "ac" in given:
        rise = given["ac"] - profile.ac
        given = {"touch": profile.touch + rise, "flat_footed": profile.flat_footed + rise} | given
    if "con" in given:
        given["scores"] = (*profile.scores[:2], given.pop("con"), *profile.scores[3:])
    if "perception" in given:
        given["skills"] = (Skill(name="Perception", total=given.pop("perception")),)
    if "attack" in given or "damage" in given:
        old = profile.melee[0][0] if profile.melee else Attack(name="attack")
        bonuses = (given.pop("attack"),) if "attack" in given else old.bonuses
        given["melee"] = ((structs.replace(old, bonuses=bonuses, damage=given.pop("damage", old.damage)),),)
    return structs.replace(profile, **given)


@command("update <who> " + " ".join(f"[{name.replace('_', '-')} <{name}>]" for name in NewTotals.__struct_fields__))
def update_totals(table: Table, who: One, totals: NewTotals) -> None:
    """Change the totals of a character on paper. `hp` is its maximum; touch and flat-footed AC follow `ac`."""
    if not who.profile.on_paper:
        raise Refused(f"{who.name} has a whole sheet. Change that, then: update {quoted(who.id)} from NAME-OR-FILE")
    if totals == NewTotals():
        raise Refused(f"Say what is new, as in: update {quoted(who.id)} level 2 hp 20")
    check_damage(totals.damage or "")
    renew(table, who, _with_totals(who.profile, totals))
