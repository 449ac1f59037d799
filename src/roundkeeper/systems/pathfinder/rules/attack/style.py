"""How an attack is made: the choices of the attacker, and the circumstances that the GM declares."""

from typing import Annotated

from msgspec import Struct, structs

from roundkeeper.engine.slots import Amount, number_from
from roundkeeper.systems.pathfinder.model.steps import Modifier
from roundkeeper.systems.pathfinder.rules.asking import need
from roundkeeper.systems.pathfinder.rules.attack.toggles import (
    ToggleKey,
    check_command,
    record_of,
    switch_on,
    toggle_of,
)
from roundkeeper.systems.pathfinder.rules.effects.vitals import take_stance
from roundkeeper.systems.pathfinder.rules.slots import AttackName, DamageWord, OwnItem
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.checks import training_in
from roundkeeper.systems.pathfinder.stats.sheet import OF_A_BLOW

CIRCUMSTANCES = (
    "[flanking] [cover] [partial-cover] [improved-cover] [no-cover] [concealment] [total-concealment] "
    "[higher-ground] [into-melee] [range <feet>] [bonus <bonus>] [total <total>]"
)
STANCES = "[defensively] [<toggles>]..."
STYLE = (
    f"[with <weapon>] [using <ammunition>] [nonlethal] [lethal] [two-handed] [touch] "
    f"{STANCES} {CIRCUMSTANCES} [natural <natural>] [damage <damage> <damage_words>...] [damage <damage>]"
)


class Style(Struct, frozen=True, kw_only=True):
    weapon: AttackName = ""
    ammunition: OwnItem = ""
    nonlethal: bool = False
    lethal: bool = False
    two_handed: bool = False
    touch: bool = False

    defensively: bool = False
    toggles: tuple[ToggleKey, ...] = ()

    flanking: bool = False
    cover: bool = False
    partial_cover: bool = False
    improved_cover: bool = False
    no_cover: bool = False
    concealment: bool = False
    total_concealment: bool = False
    higher_ground: bool = False
    into_melee: bool = False
    feet: Amount | None = None
    bonus: int = 0

    total: int | None = None
    natural: Annotated[int, number_from(1, 20)] | None = None  # the die behind a called total
    damage: Amount | None = None
    damage_words: tuple[DamageWord, ...] = ()


PLAIN = Style()


def next_blow(actor: Creature, style: Style) -> Style:
    """Called totals, and what is declared for one blow, do not carry over."""
    lasting = tuple(key for key in style.toggles if toggle_of(actor, key).lasts != "blow")
    return structs.replace(style, total=None, natural=None, damage=None, toggles=lasting)


def is_acrobat(creature: Creature) -> bool:
    """Whether its Acrobatics, taken as a class skill, shows the 3 ranks that make defending pay more."""
    return creature.profile.level >= 3 and training_in(creature.sheet, "acrobatics") >= 6


def _has_own_bonus(actor: Creature, style: Style) -> bool:
    """Otherwise its player calls out totals, which hold every feat already."""
    return style.total is None and any(attack.bonuses for routine in actor.profile.melee for attack in routine)


def take_stances(table: Table, actor: Creature, style: Style, verb: str = "") -> None:
    """These are chosen before the roll and hold until the next turn, through attacks of opportunity too."""
    check_command(actor, style.toggles, verb)
    for key in style.toggles if actor.profile.blanks else ():
        beyond_its_blows = any(each.to not in OF_A_BLOW for each in toggle_of(actor, key).modifiers)
        if "bab" in str(record_of(actor, key).figures) and (beyond_its_blows or _has_own_bonus(actor, style)):
            need(table, actor, "bab")
    if style.defensively:
        dodge = Modifier(to="ac", value=3 if is_acrobat(actor) else 2, type="dodge")
        take_stance(table, actor, "fighting defensively", Modifier(to="attack", value=-4), dodge, *defending(actor))
    switch_on(table, actor, style.toggles, "round")
    switch_on(table, actor, style.toggles, "action")


def defending(actor: Creature) -> tuple[Modifier, ...]:
    """Two-Weapon Defense gives more to one who fights defensively."""
    return (Modifier(to="ac", value=2, type="shield"),) if actor.has("parries-with-two") else ()
