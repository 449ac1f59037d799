"""Summoned creatures, from the starter bestiary or the GM's own imports. (Core, Spells: Summon Monster)"""

import re
from contextlib import suppress

from msgspec import structs

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.builder.templates import TEMPLATES, with_template
from roundkeeper.systems.pathfinder.content.spells import how_many_come, summon_lists
from roundkeeper.systems.pathfinder.model.effects import Aim, Cause, Effect
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import Modifier
from roundkeeper.systems.pathfinder.rules.arrival.bringing_in import Arrival, bring_in
from roundkeeper.systems.pathfinder.rules.effects.targeting import natures
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on
from roundkeeper.systems.pathfinder.rules.magic.caster_bonuses import summoned_toughness
from roundkeeper.systems.pathfinder.rules.magic.permanence import PERMANENT
from roundkeeper.systems.pathfinder.rules.space.space import box_of, open_spot_near
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.events import InitiativeSet, SummonerSet
from roundkeeper.systems.pathfinder.state.fight import Table

_JUST_AFTER = 1 / 4096
_PLANAR = {"celestial": "evil", "fiendish": "good"}  # each with the alignment that cannot call it
_ANOTHER_CREATURE = {"dire", *TEMPLATES} - _PLANAR.keys()  # a dire wolf is no wolf


def _words(name: str) -> set[str]:
    return set(re.findall(r"[a-z]+", name.lower()))


def listed_creature(table: Table, name: str) -> object:
    """A list means the book's creature, whatever else the GM keeps under its name."""
    with suppress(Refused, LookupError):
        return table.library.creature(f"starter:{name}")
    return table.library.creature(name)


def summoned_by(table: Table, spell: str, name: str) -> tuple[Profile, str]:
    """The creature, and the dice for how many come: more of one from a lower list."""
    lists = how_many_come(spell)
    if not name:
        raise Refused(
            f"Say what comes: summon NAME. Its own list is: {', '.join(summon_lists()[spell].creatures)}.", "summoning"
        )
    listed = [_words(each) for level in summon_lists().values() for each in level.creatures]
    is_listed = _words(name) - _PLANAR.keys() in listed
    profile = listed_creature(table, name) if is_listed else table.library.creature(name)
    if not isinstance(profile, Profile):
        raise Refused(f'"{name}" is not a Pathfinder creature.')
    printed = _words(profile.name)
    # A goblin dog is listed in its own right, so it does not pass for a dog.
    parts = [part for part in listed if part < printed and any(part < whole <= printed for whole in listed)]
    fits = [
        (_words(each) == printed, len(each), -lower)
        for lower, (level, _) in enumerate(lists)
        for each in summon_lists()[level].creatures
        if _words(each) <= printed and not (printed - _words(each)) & _ANOTHER_CREATURE and _words(each) not in parts
    ]
    if not fits:
        table.breach(f"{profile.name} is not on the lists of {spell}.", "summoning")
    return profile, lists[-max(fits, default=(0, 0, 0))[2]][1]


def _from_the_planes(table: Table, caster: Creature, profile: Profile) -> Profile:
    """Celestial for a good caster and fiendish for an evil one; any other chooses. It shares the caster's alignment."""
    allowed = [name for name, barred in _PLANAR.items() if barred not in natures(caster)] or list(_PLANAR)
    if named := _words(profile.name) & _PLANAR.keys():
        if barred := named - set(allowed):
            table.breach(f"The alignment of {caster.name} does not call {min(barred)} creatures.", "summoning")
    elif len(allowed) == 1:
        profile = with_template(profile, allowed[0])
    else:
        chosen = table.ask(caster, "summoned template", phrase("Which kind does {} summon?", caster), allowed)
        profile = with_template(profile, chosen)
    return structs.replace(profile, alignment=caster.profile.alignment or profile.alignment)


def summon(table: Table, caster: Creature, cause: Cause, aim: Aim, rounds: int) -> None:
    profile, how_many = summoned_by(table, cause.name, aim.summon)
    if "monster" in cause.name and profile.type in ("animal", "vermin"):
        profile = _from_the_planes(table, caster, profile)
    is_fiend = "demon" in profile.subtypes or "fiendish" in _words(profile.name)
    if is_fiend and "monster" in cause.name and caster.has("summons-one-more-fiend"):
        how_many += "+1"
    more = caster.sheet.sum("summoned-scores")
    strength = tuple(Modifier(to=stat, value=more, type="enhancement") for stat in ("str", "con") if more)
    call_up(table, caster, cause, profile, how_many, aim.square, rounds, strength + summoned_toughness(caster))


def call_up(
    table: Table,
    caster: Creature,
    cause: Cause,
    profile: Profile,
    how_many: str,
    square: Square | None,
    rounds: int | None,
    modifiers: tuple[Modifier, ...] = (),
    side: str = "",
) -> None:
    """They act just after their summoner, starting this turn. Without `rounds` they are here to stay."""
    fight = table.state
    here = box_of(fight, caster)
    square = square or (open_spot_near(fight, caster, here._replace(x=here.x + here.side), 2) if here else None)
    arrival = Arrival(
        side=side or caster.side, at=square, count=table.roll(caster, phrase("how many are summoned"), how_many).value
    )
    for rank, creature in enumerate(bring_in(table, profile, "", arrival, caster.side, rolls=False), 1):
        table.show("{} appears.", creature)
        if rounds is not None:
            summoned = Effect(
                name=cause.name,
                kind="spell",
                source=caster.id,
                cause=cause,
                grants=("summoned",),
                modifiers=modifiers,
                ends=None if cause.lasts == PERMANENT else fight.after(rounds),
            )
            lay_on(table, creature, summoned)
        else:
            table.emit(SummonerSet(creature.id, caster.id))
        if fight.running:
            table.emit(InitiativeSet(creature.id, (-fight.now[1], -fight.now[2] - rank * _JUST_AFTER)))
