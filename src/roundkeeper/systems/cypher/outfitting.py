"""Writing on a sheet: skills, assets, abilities, weapons and Armor, and the traits that bring them."""

from typing import Annotated, Any

from msgspec import Struct, structs

from roundkeeper.engine.commands import Commands, amended
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import Amount, Context, Dice, Slot, Word
from roundkeeper.systems.cypher.events import KitSet, TraitDefined, TraitsSet
from roundkeeper.systems.cypher.files import known_traits, read_traits
from roundkeeper.systems.cypher.kit import Ability, Kit, Training, Trait, TraitKind, Weapon
from roundkeeper.systems.cypher.pools import Stat
from roundkeeper.systems.cypher.scene import Scene, Table
from roundkeeper.systems.cypher.slots import Holder, Label, LongLabel, Player, Steps, TraitName, listed, read_label

command = Commands("Sheets")


class Power(Struct, frozen=True, kw_only=True):
    cost: Amount = 0
    stat: Stat = "intellect"
    assets: Steps = 0
    damage: Amount = 0
    heals: Dice = ""
    extra_tasks: Steps = 0
    summary: Word = ""


class Arm(Struct, frozen=True, kw_only=True):
    stat: Stat
    damage: Amount
    light: bool = False
    kind: Label = ""
    skill: Label = ""


def _kit(scene: Scene, holder: str) -> Kit:
    return scene.creatures[holder].kit if holder in scene.creatures else scene.traits[holder]


def _write(table: Table, holder: str, news: str, **fields: Any) -> None:
    scene = table.state
    if holder in scene.creatures:
        table.emit(KitSet(holder, structs.replace(scene.creatures[holder].kit, **fields)))
    else:
        table.emit(TraitDefined(holder, structs.replace(scene.traits[holder], **fields)))
    table.say("{}: {}.", scene.name_of(holder), news)


@command("skill <holder> <name> <training>")
def set_skill(table: Table, holder: Holder, name: LongLabel, training: Training) -> None:
    """Set a skill of a character or a trait. A task uses it when it says `skill NAME`."""
    _write(table, holder, f"{training} in {name}", skills={**_kit(table.state, holder).skills, name: training})


@command("asset <holder> <name> [for <skills>...]")
def set_asset(table: Table, holder: Holder, name: Label, skills: tuple[Label, ...] = ()) -> None:
    """Give a tool or another asset. It eases tasks of the skills named, and any task that says `using NAME`."""
    known = _kit(table.state, holder).assets
    _write(table, holder, f"{name} is an asset", assets={**known, name: skills or known.get(name, ())})


@command(
    "ability <holder> <name> [cost <cost> <stat>] [assets <assets>] [damage <damage>] [heals <heals>] "
    "[extra-tasks <extra_tasks>] [summary <summary>] [anew]"
)
def set_ability(table: Table, holder: Holder, name: Label, power: Power, said: frozenset[str]) -> None:
    """Give an ability, with its cost and what it does. One that is there keeps what is not said, unless `anew`."""
    known = _kit(table.state, holder).abilities
    abilities = {**known, name: amended(known.get(name), Ability(**structs.asdict(power)), said)}
    _write(table, holder, f"{name} is an ability", abilities=abilities)


@command("weapon <holder> <name> <stat> damage <damage> [light] [kind <kind>] [skill <skill>] [anew]")
def set_weapon(table: Table, holder: Holder, name: LongLabel, arm: Arm, said: frozenset[str]) -> None:
    """Give a weapon, for `attack FOE with NAME`. One that is there keeps what is not said, unless `anew`."""
    known = _kit(table.state, holder).weapons
    weapon = amended(known.get(name), Weapon(**structs.asdict(arm)), said)
    _write(table, holder, f"{name} deals {weapon.damage} damage", weapons={**known, name: weapon})


def _weapons_held(context: Context) -> dict[str, Weapon]:
    return _kit(context.state, context.given["holder"]).weapons


class ArmChanges(Arm, frozen=True, kw_only=True):
    """Only the fields that were said are read."""

    stat: Stat = "might"
    damage: Amount = 0


@command("weapon <holder> <known> [<stat>] [damage <damage>] [light] [kind <kind>] [skill <skill>]")
def change_weapon(
    table: Table,
    holder: Holder,
    known: Annotated[str, listed("one of its weapons", _weapons_held)],
    arm: ArmChanges,
    said: frozenset[str],
) -> None:
    """Change a weapon that is there already. It keeps what is not said."""
    set_weapon(table, holder, known, arm, said)


@command("armor <holder> <points> [against <kind>]")
def set_armor(table: Table, holder: Holder, points: Amount, kind: Label = "") -> None:
    """Set Armor against all damage, or the further Armor against one kind."""
    if kind:
        kinds = {**_kit(table.state, holder).armor_against, kind: points}
        _write(table, holder, f"Armor {points} against {kind}", armor_against=kinds)
    else:
        _write(table, holder, f"Armor {points}", armor=points)


def _names_held(context: Context) -> list[str]:
    kit = _kit(context.state, context.given["holder"])
    return [*kit.skills, *kit.assets, *kit.abilities, *kit.weapons]


@command("drop <holder> <name>")
def drop(table: Table, holder: Holder, name: Annotated[str, Slot("a name", read_label, _names_held, 8)]) -> None:
    """Strike a skill, asset, ability or weapon from a sheet."""
    kit = _kit(table.state, holder)
    sections = {each: getattr(kit, each) for each in ("skills", "assets", "abilities", "weapons")}
    if not any(name in section for section in sections.values()):
        raise Refused(f'{table.state.name_of(holder)} has nothing called "{name}".')
    kept = {each: {key: value for key, value in section.items() if key != name} for each, section in sections.items()}
    _write(table, holder, f"{name} is gone", **kept)


@command("trait <kind> <name> [summary <summary>] [anew]")
def define_trait(table: Table, kind: TraitKind, name: Label, said: frozenset[str], summary: Word = "") -> None:
    """Begin a trait of the table's own. Fill it with `skill`, `asset` and the rest, then `grant` it."""
    if name in table.state.creatures:
        raise Refused(f'"{name}" is the id of a creature here, so a trait needs another name.')
    table.emit(
        TraitDefined(name, amended(known_traits(table.state).get(name), Trait(kind=kind, summary=summary), said))
    )
    table.say("{} is a {}.", name, kind, topic="Traits")


@command("traits from <file>")
def load_traits(table: Table, file: Word) -> None:
    """Take the table's descriptors, distinctions, races and roles from a TOML file."""
    for name, trait in read_traits(table.library.text(file), file).items():
        table.emit(TraitDefined(name, trait))
        table.say("{} is a {}.", name, trait.kind, topic="Traits")


@command("grant <who> <traits>...")
def grant(table: Table, who: Player, traits: tuple[TraitName, ...]) -> None:
    """Give a character a descriptor, distinction, race or role, with all that it now brings."""
    for name in traits:
        trait = known_traits(table.state)[name]
        if name in who.traits:
            raise Refused(f"{who.name} already has the {trait.kind} {name}.", "Traits")
        table.emit(TraitsSet(who.id, {**who.traits, name: trait.kind}))
        table.emit(KitSet(who.id, who.kit + trait))
        table.say("{} has the {} {}.", who, trait.kind, name, topic="Traits")
