"""The words that switch an ability on for an attack, such as power-attack."""

from collections import Counter
from typing import Annotated

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import Context, Slot
from roundkeeper.systems.pathfinder.model.abilities import Ability, Held, Toggle, name_in, title_of
from roundkeeper.systems.pathfinder.model.tags import holds
from roundkeeper.systems.pathfinder.rules.actions import spend
from roundkeeper.systems.pathfinder.rules.costs import pay
from roundkeeper.systems.pathfinder.rules.effects.vitals import take_stance
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding
from roundkeeper.systems.pathfinder.stats.printed_abilities import records_with
from roundkeeper.systems.pathfinder.stats.stacking import Tags
from roundkeeper.systems.pathfinder.stats.training import numbers_of


def word_for(key: str) -> str:
    return name_in(key).replace("'", "").replace(" ", "-")


def toggles_of(actor: Creature) -> list[Holding]:
    return [each for each in actor.sheet.active.values() if each.ability.toggle]


def _known_words(context: Context) -> dict[str, str]:
    """Those that it lacks too: a character on paper may have any, and the GM may allow one."""
    actor: Creature | None = context.given.get("actor")
    records = records_with(actor.profile.homebrew if actor else ())
    own = {word_for(each.key): each.key for each in toggles_of(actor)} if actor else {}
    return {word_for(key): key for key in records.with_toggles} | own


ToggleKey = Annotated[
    str,
    Slot("a word such as power-attack", lambda text, context: _known_words(context).get(text.lower()), _known_words),
]


def _holding_for(table: Table, actor: Creature, key: str) -> Holding:
    if holding := actor.sheet.active.get(key):
        return holding
    if not actor.profile.on_paper:
        table.breach(f"{actor.name} does not have {title_of(key)}.", name_in(key))
    holding = records_with(actor.profile.homebrew).holding(key)
    if holding.ability.triggers and actor.profile.on_paper:
        table.remind("The figures of {} are on paper, so apply {} by hand.", actor, title_of(key), topic=name_in(key))
    elif holding.ability.triggers:  # the GM has allowed it, and only what a creature holds is set off
        take_stance(table, actor, f"{title_of(key)}, allowed", abilities=(Held(key=key),))
    return holding


def record_of(actor: Creature, key: str) -> Ability:
    holding = actor.sheet.holding(key)
    return holding.ability if holding else records_with(actor.profile.homebrew).by_key[key]


def toggle_of(actor: Creature, key: str) -> Toggle:
    return record_of(actor, key).toggle or Toggle()


def fits_command(actor: Creature, key: str, verb: str) -> bool:
    return toggle_of(actor, key).goes_with in ("", verb)


def check_command(actor: Creature, keys: tuple[str, ...], verb: str) -> None:
    for key in keys:
        if not fits_command(actor, key, verb):
            raise Refused(f"{title_of(key)} goes only with {toggle_of(actor, key).goes_with}.", name_in(key))


def shaping(actor: Creature, keys: tuple[str, ...], verb: str) -> dict[str, Counter[str]]:
    """Of these toggles, those that shape this very command, each with its numbers."""
    records = records_with(actor.profile.homebrew)
    own = (actor.sheet.holding(key) or records.holding(key) for key in keys if toggle_of(actor, key).goes_with == verb)
    return {each.key: numbers_of(actor.sheet, each) for each in own}


def is_on(actor: Creature, key: str) -> bool:
    return any(each.name == title_of(key) for each in actor.effects_of("stance"))


def trade_for_damage(actor: Creature, tags: Tags) -> Holding | None:
    """The free toggle that gives up some of such an attack's bonus for more damage, if it has one."""
    for each in toggles_of(actor):
        toggle = each.ability.toggle
        if toggle and not toggle.cost.action and not each.ability.pool:
            modifiers = Figures(actor.sheet, each).modifiers(toggle.modifiers)
            counted = {m.to: int(m.value) for m in modifiers if all(holds(tag, tags.__contains__) for tag in m.when)}
            if counted.get("attack", 0) < 0 < counted.get("damage", 0):
                return each
    return None


def switch_on(table: Table, actor: Creature, keys: tuple[str, ...], lasts: str) -> None:
    """Those that last so long. One that is on already costs nothing again."""
    for key in dict.fromkeys(keys):
        toggle, title = toggle_of(actor, key), title_of(key)
        if toggle.lasts != lasts or (lasts == "round" and is_on(actor, key)):
            continue
        holding = _holding_for(table, actor, key)
        if toggle.cost.action:
            spend(table, actor, toggle.cost.action)
        pay(table, actor, holding, toggle.cost, [])
        if lasts == "action":
            continue
        figures = Figures(actor.sheet, holding)
        ends_on = ("use",) if lasts == "blow" else ()
        if lasts == "round" or toggle.modifiers or toggle.grants:
            take_stance(
                table, actor, title, *figures.modifiers(toggle.modifiers), grants=toggle.grants, ends_on=ends_on
            )
        if toggle.on_own_turn:
            take_stance(table, actor, f"{title}, this turn", *figures.modifiers(toggle.on_own_turn), edge="end")
