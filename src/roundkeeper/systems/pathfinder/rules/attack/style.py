"""How an attack is made: the choices of the attacker, and the circumstances that the GM declares."""

from typing import Annotated

from msgspec import Struct, structs

from roundkeeper.engine.slots import Amount, number_from
from roundkeeper.systems.pathfinder.content.equipment import weapons
from roundkeeper.systems.pathfinder.model.steps import Modifier
from roundkeeper.systems.pathfinder.rules.actions import require_feat, spend
from roundkeeper.systems.pathfinder.rules.asking import need
from roundkeeper.systems.pathfinder.rules.effects.vitals import take_stance
from roundkeeper.systems.pathfinder.rules.slots import AttackName, DamageWord, OwnItem
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.checks import training_in

CIRCUMSTANCES = (
    "[flanking] [cover] [partial-cover] [improved-cover] [no-cover] [concealment] [total-concealment] "
    "[higher-ground] [into-melee] [range <feet>] [bonus <bonus>] [total <total>]"
)
STANCES = "[defensively] [power-attack] [combat-expertise] [deadly-aim] [lunge] [arcane-strike]"
STYLE = (
    f"[with <weapon>] [using <ammunition>] [nonlethal] [lethal] [two-handed] [touch] [stunning-fist] [channel-smite] "
    f"{STANCES} {CIRCUMSTANCES} [natural <natural>] [damage <damage> <damage_words>...] [damage <damage>]"
)


class Style(Struct, frozen=True, kw_only=True):
    weapon: AttackName = ""
    ammunition: OwnItem = ""
    nonlethal: bool = False
    lethal: bool = False
    two_handed: bool = False
    touch: bool = False
    stunning_fist: bool = False
    channel_smite: bool = False

    defensively: bool = False
    power_attack: bool = False
    combat_expertise: bool = False
    deadly_aim: bool = False
    lunge: bool = False
    arcane_strike: bool = False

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


def next_blow(style: Style) -> Style:
    """Called totals, and what is declared for one blow, do not carry over."""
    return structs.replace(style, total=None, natural=None, damage=None, stunning_fist=False, channel_smite=False)


def is_acrobat(creature: Creature) -> bool:
    """Whether its Acrobatics, taken as a class skill, shows the 3 ranks that make defending pay more."""
    return creature.profile.level >= 3 and training_in(creature.sheet, "acrobatics") >= 6


def _has_own_bonus(actor: Creature, style: Style) -> bool:
    """Otherwise its player calls out totals, which hold every feat already."""
    return style.total is None and any(attack.bonuses for routine in actor.profile.melee for attack in routine)


def take_stances(table: Table, actor: Creature, style: Style) -> None:
    """These are chosen before the roll and hold until the next turn, through attacks of opportunity too."""
    if style.combat_expertise or ((style.power_attack or style.deadly_aim) and _has_own_bonus(actor, style)):
        need(table, actor, "bab")
    steps = 1 + actor.profile.bab // 4
    if style.defensively:
        dodge = Modifier(to="ac", value=3 if is_acrobat(actor) else 2, type="dodge")
        take_stance(table, actor, "fighting defensively", Modifier(to="attack", value=-4), dodge, *defending(actor))
    if style.power_attack:
        require_feat(table, actor, "power attack")
        grips = (
            Modifier(to="damage", value=steps * share, when=("melee", f"grip:{grip}", "!touch"))
            for share, grip in enumerate(("off", "one", "two"), 1)
        )
        take_stance(table, actor, "Power Attack", Modifier(to="attack", value=-steps, when=("melee",)), *grips)
    if style.combat_expertise:
        require_feat(table, actor, "combat expertise")
        penalty = Modifier(to="attack", value=-steps, when=("melee",))
        take_stance(table, actor, "Combat Expertise", penalty, Modifier(to="ac", value=steps, type="dodge"))
    if style.deadly_aim:
        require_feat(table, actor, "deadly aim")
        penalty = Modifier(to="attack", value=-steps, when=("ranged",))
        take_stance(
            table, actor, "Deadly Aim", penalty, Modifier(to="damage", value=2 * steps, when=("ranged", "!touch"))
        )
    if style.lunge:
        require_feat(table, actor, "lunge")
        take_stance(table, actor, "Lunge", Modifier(to="ac", value=-2))
        take_stance(table, actor, "lunging", Modifier(to="reach", value=5), edge="end")
    if style.arcane_strike and not any(effect.name == "Arcane Strike" for effect in actor.effects):
        require_feat(table, actor, "arcane strike")
        spend(table, actor, "swift")
        level = max((casting.caster_level or 0 for casting in actor.profile.casting), default=0)
        bonus = Modifier(to="damage", value=min(5, 1 + level // 5))
        take_stance(table, actor, "Arcane Strike", bonus, grants=("strikes-as:magic",))


def defending(actor: Creature) -> tuple[Modifier, ...]:
    """Two-Weapon Defense gives more to one who fights defensively."""
    held = [weapons()[item.base] for item in actor.gear if item.kind == "weapon" and item.place == "held"]
    holds_two = len(held) > 1 or any("double" in facts.features for facts in held)
    return (Modifier(to="ac", value=2, type="shield"),) if holds_two and actor.has("two-weapon defense") else ()
