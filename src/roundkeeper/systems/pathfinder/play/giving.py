"""The GM gives a creature an ability or an item, takes one away, or takes up edited homebrew."""

from typing import Annotated, Literal, NamedTuple

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.engine.language import quoted
from roundkeeper.engine.slots import Context, Slot, Word, number_from
from roundkeeper.engine.table import Library
from roundkeeper.systems.pathfinder.builder.characters.ware import Ware, tidied, without_brackets
from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.content.homebrew import Brew, brew_in
from roundkeeper.systems.pathfinder.content.trials import figures_read_by
from roundkeeper.systems.pathfinder.model.abilities import SPECIALTIES, Ability, Held, kind_in, name_in
from roundkeeper.systems.pathfinder.model.profile import Belonging, Profile
from roundkeeper.systems.pathfinder.model.steps import ABILITIES
from roundkeeper.systems.pathfinder.play.encounters import EncounterSaved
from roundkeeper.systems.pathfinder.play.recording import take_records
from roundkeeper.systems.pathfinder.play.rewards.carrying import catalog_of, with_its_records
from roundkeeper.systems.pathfinder.rules.asking import need
from roundkeeper.systems.pathfinder.rules.effects.vitals import settle
from roundkeeper.systems.pathfinder.rules.gear.wielding import change_item
from roundkeeper.systems.pathfinder.rules.slots import One, Several, owned
from roundkeeper.systems.pathfinder.rules.using.auras import spread_auras
from roundkeeper.systems.pathfinder.rules.using.uses import stop_ability
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import BudgetSet, ItemSet, OwnMagicSet
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.gear import item_of
from roundkeeper.systems.pathfinder.stats.homebrew import brew_on, carrying
from roundkeeper.systems.pathfinder.stats.printed_abilities import Records, bundled_records
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet

command = Commands("GM")
_OF_CREATURES = ("homebrew", "feat", "class", "monster", "race", *SPECIALTIES)
_OF_ARMS = ("quality", "armor")
_BLANKS = {name: name for name in (*ABILITIES, "bab", "speed")} | dict.fromkeys(
    ("cl", "hd", "character_level"), "level"
)


class Gift(NamedTuple):
    kind: Literal["ability", "item", "spell"]
    name: str  # an ability's key
    ware: Ware | None = None


def _brew_of(library: Library) -> Brew:
    return brew_in(library.homebrew())[0]


def _known(context: Context) -> Brew:
    """The files' homebrew, and what the campaign carries of files that are gone."""
    brew = Brew(magic=context.state.own_magic)
    for creature in context.state.creatures.values():
        brew = brew.joined(brew_on(creature.profile))
    return brew.joined(_brew_of(context.library))


def _gift_names(context: Context) -> list[str]:
    brew = _known(context)
    keys = (
        key for key in (*brew.abilities, *sorted(abilities(), key=name_in)) if kind_in(key) not in ("effect", "type")
    )
    return list(dict.fromkeys((*map(name_in, keys), *brew.magic.spells)))


def _read_gift(text: str, context: Context) -> Gift | None:
    from roundkeeper.systems.pathfinder.builder.characters.shop import ware_named  # it takes time to load

    brew, name = _known(context), tidied(text)
    own, usual = Records(brew.abilities), bundled_records()
    if name in own.by_key or name in usual.by_key:
        return Gift("item", name_in(name)) if kind_in(name) == "item" else Gift("ability", name)
    for kinds in (_OF_CREATURES, _OF_ARMS):
        if keys := own.named(kinds, name) or usual.named(kinds, name):
            return Gift("ability", keys[0])
    if name in brew.magic.spells:
        return Gift("spell", name)
    ware = ware_named(catalog_of(context.library.homebrew()), name, "medium")
    is_recorded = own.named(("item",), name) or usual.named(("item",), name)
    return Gift("item", name, ware) if ware or is_recorded else None


def _near(text: str) -> str:
    return (
        f"If it is homebrew, `refresh` tells of mistakes in the files.{did_you_mean(text, map(name_in, abilities()))}"
    )


def _settle(table: Table, creature: Creature) -> None:
    table.emit(BudgetSet(creature.id, structs.replace(creature.budget, swings=())))  # they point into its attacks
    settle(table, creature)
    spread_auras(table)


def _give_ability(table: Table, creature: Creature, held: Held, ability: Ability, brew: Brew) -> None:
    profile, name = creature.profile, name_in(held.key)
    if ability.chooses and not held.choice:
        raise Refused(f"It takes a choice: say which {ability.chooses.replace('text', 'kind')} it is choosing.")
    read = figures_read_by(ability) - held.figures.keys()
    if "n" in read:
        raise Refused(f"{name.capitalize()} takes a number, such as its bonus or its dice. Give that too.")
    need(table, creature, *dict.fromkeys(blank for figure, blank in _BLANKS.items() if figure in read))
    profile = structs.replace(creature.profile, withheld=tuple(key for key in profile.withheld if key != held.key))
    is_printed = any(each.key == held.key and not each.item for each in printed_sheet(profile).holdings)
    if is_printed and not (held.choice or held.figures):
        if held.key not in creature.profile.withheld:
            raise Refused(f"{creature.name} has {name} already.")
    else:
        if "class_level" in read and dict(profile.classes).keys().isdisjoint(ability.of):
            held = structs.replace(held, figures=held.figures | {"class_level": profile.level})
        others = (each for each in profile.given if (each.key, each.choice) != (held.key, held.choice))
        profile = structs.replace(profile, given=(*others, held))
    take_records(table, creature, carrying(profile, brew))


def _give_item(table: Table, creature: Creature, gift: Gift, brew: Brew) -> None:
    if gift.ware and gift.ware.faults:
        raise Refused(f"{gift.name}: {gift.ware.faults[0]}")
    name, detail = (gift.ware.name, gift.ware.detail) if gift.ware else without_brackets(gift.name)
    item = item_of(creature.profile, Belonging(name=name, detail=detail))
    if item.armor:
        item = structs.replace(item, place="worn")
        for index, other in enumerate(creature.gear):
            if other.kind == item.kind and other.place == "worn":
                change_item(table, creature, index, place="stowed")
    take_records(table, creature, carrying(creature.profile, brew, [item]))
    table.emit(ItemSet(creature.id, len(creature.gear), with_its_records(table, creature, item)))


@command("grant <who> <ability_or_item> [choosing <choice>] [level <level>] [number <number>]")
def grant(
    table: Table,
    who: Several,
    ability_or_item: Annotated[Gift, Slot("an ability or an item", _read_gift, _gift_names, 8, why_not=_near)],
    choice: Word = "",
    level: Annotated[int, number_from(1, 40)] = 0,
    number: Annotated[int, number_from(1, 40)] = 0,
) -> None:
    """Give a feat, class feature, power, quality or item, on top of a creature's totals. `level` is the class level."""
    gift, brew = ability_or_item, _known(Context(table.state, table.library, {}))
    figures = ({"cl": level, "class_level": level} if level else {}) | ({"n": number} if number else {})
    for creature in who:
        if gift.kind == "item":
            _give_item(table, creature, gift, brew)
        elif gift.kind == "ability":
            held = Held(key=gift.name, choice=choice.lower(), figures=figures)
            _give_ability(table, creature, held, (abilities() | brew.abilities)[gift.name], brew)
        elif creature.profile.on_paper:
            take_records(table, creature, carrying(creature.profile, brew, spells=[gift.name]))
        else:
            raise Refused(f"{creature.name} casts the spells of its sheet. Add {gift.name} there, and update it.")
        name = name_in(gift.name) if gift.kind == "ability" else gift.name
        table.say("{} is granted {}.", creature, name, tone="good", heard=ITS_PARTY)
        _settle(table, creature)


def revocable(creature: Creature) -> list[str]:
    """What was given last comes first."""
    held = (each.name for each in creature.sheet.holdings if not each.item and kind_in(each.key) != "effect")
    things = (item.name for item in reversed(creature.gear) if item.place != "destroyed" and not item.find)
    return list(dict.fromkeys((*(name_in(each.key) for each in reversed(creature.profile.given)), *things, *held)))


@command("revoke <creature> <name>")
def revoke(
    table: Table,
    creature: One,
    name: Annotated[str, owned("one of its abilities, or an item outside the ledger", "creature", revocable)],
) -> None:
    """Take an ability or an item away, whether it was granted or is on the creature's sheet."""
    profile = creature.profile
    things = [at for at, item in enumerate(creature.gear) if item.name == name and item.place != "destroyed"]
    things = [at for at in things if not creature.gear[at].find]
    for holding in creature.sheet.holdings:
        if name == (holding.item or holding.name):
            stop_ability(table, creature, holding.key)
    if things:
        change_item(table, creature, things[-1], place="destroyed")
    else:
        given = tuple(each for each in profile.given if name_in(each.key) != name)
        printed = [each.key for each in printed_sheet(profile).holdings if each.name == name and not each.item]
        if given == profile.given and not printed:
            raise Refused(f"{name.capitalize()} comes with another ability or an effect. Take that away instead.")
        withheld = profile.withheld if given != profile.given else (*profile.withheld, *dict.fromkeys(printed))
        take_records(table, creature, structs.replace(profile, given=given, withheld=withheld))
    table.say("{} no longer has {}.", creature, name, heard=ITS_PARTY)
    _settle(table, creature)


def _in_totals(profile: Profile) -> list[object]:
    return [(each.key, each.ability.modifiers) for each in printed_sheet(profile).holdings if each.ability.modifiers]


@command("refresh")
def refresh(table: Table) -> None:
    """Take up the homebrew files as they are now, for the creatures here and those of saved encounters."""
    fight, (brew, faults) = table.state, brew_in(table.library.homebrew())
    for fault in faults:
        table.remind("This homebrew was left out: {}", fault)
    changed = []
    for creature in fight.order:
        before = creature.profile
        take_records(table, creature, carrying(before, brew, creature.gear))
        if creature.profile != before:
            changed.append(creature.name)
            _settle(table, creature)
            if before.origin and _in_totals(before) != _in_totals(creature.profile):
                sentence = "The totals of {} are still those of its old sheet. To work them out again: join {}"
                table.remind(sentence, creature, quoted(before.name))
    for name, encounter in fight.encounters.items():
        members = tuple(structs.replace(each, profile=carrying(each.profile, brew)) for each in encounter.members)
        if members != encounter.members:
            table.emit(EncounterSaved(name, structs.replace(encounter, members=members)))
            changed.append(name)
    magic = fight.own_magic.joined(carrying(Profile(name=""), brew, spells=brew.magic.spells).own_magic)
    if magic != fight.own_magic:
        table.emit(OwnMagicSet(magic))
        changed.append("the table's spells")
    table.say(
        "The homebrew is taken up anew by: {}." if changed else "No homebrew here has changed{}.", ", ".join(changed)
    )
