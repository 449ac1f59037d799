"""Uses that are made by attacking, such as a stunning fist or a seeker arrow."""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.model.abilities import Ability, title_of
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.rules.attack.attacks import attack, report_hit
from roundkeeper.systems.pathfinder.rules.attack.blow_damage import deal_damage
from roundkeeper.systems.pathfinder.rules.attack.strike import check_attack, strike
from roundkeeper.systems.pathfinder.rules.attack.style import Style
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow, roll_to_hit
from roundkeeper.systems.pathfinder.rules.effects.marks import STANDING_CHOICE, choices_of, standing_choice
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.gear.wielding import choose_weapon
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.using.uses import is_open_to
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.table_attacks import uses_of
from roundkeeper.systems.pathfinder.stats.weapons import Weapon


def stand_by(table: Table, actor: Creature, holding: Holding, choice: str) -> None:
    """The choice that its triggers take from now on."""
    if choice:
        lift(table, actor, choices_of(actor, holding.name))
        lay_on(table, actor, Effect(name=f"{holding.name}: {choice}", kind=STANDING_CHOICE))
        table.say("The {} of {} is now: {}.", holding.name, actor, choice, topic=holding.name, heard=ITS_PARTY)


def _weapon_for(using: Using, target: Creature) -> Weapon:
    """The usual one, or else the first of the kind that it takes."""
    actor, toggle = using.actor, using.holding.ability.toggle
    needs = toggle.needs if toggle else using.use.weapon
    usual = choose_weapon(using.table.state, actor, target, using.style.weapon)
    if not needs or needs in usual.tags:
        return usual
    if (weapon := next((each for each in actor.arsenal.weapons if needs in each.tags), None)) is None:
        raise Refused(f"{using.holding.name.capitalize()} takes a {needs} attack.", using.holding.name)
    return weapon


def _shoot_or_strike(using: Using, target: Creature, weapon: Weapon, style: Style) -> None:
    """What its steps grant, the weapon has for this blow."""
    table, actor, holding = using.table, using.actor, using.holding
    grants = tuple(grant for step in using.use.does for grant in step.grants)
    weapon = structs.replace(
        weapon, holdings=(*weapon.holdings, Holding(key=holding.key, ability=Ability(grants=grants)))
    )
    style = structs.replace(style, no_cover=True) if weapon.has("ignores-cover") else style
    check_attack(table, actor, target, weapon, style)
    report_hit(table, strike(table, actor, target, Blow(weapon, style, tags=frozenset({f"toggled:{holding.key}"}))))


def _offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    use, standing = holding.ability.use, standing_choice(actor, holding.name)
    title = title_of(holding.key)
    usual = structs.replace(usual, group="Class", label=title[:1].upper() + title[1:])
    yield structs.replace(usual, detail=", ".join(filter(None, (usual.detail, standing))))
    if use and len([each for each in use.choices if is_open_to(actor, holding, each)]) > 1:
        yield Offer(usual.group, f"{usual.label}: effect…", f"use {quoted(holding.name)}")


def choose_effect(using: Using) -> None:
    """A use without a target only settles what the later ones do."""
    choices = [each for each in using.use.choices if is_open_to(using.actor, using.holding, each)]
    if not choices:
        raise Refused(f"Name the target of {using.holding.name}.", "targets")
    question = phrase("Which {}?", using.holding.name)
    choice = using.choice or using.table.ask(using.actor, "choice", question, choices)
    stand_by(using.table, using.actor, using.holding, choice)


@procedure("one attack", _offers)
def one_attack(using: Using) -> None:
    """One attack on each target. Its dice and triggers with the tag "toggled" count for those."""
    table, actor, holding, targets = using.table, using.actor, using.holding, using.aiming.creatures
    if not targets:
        choose_effect(using)
        return
    stand_by(table, actor, holding, using.choice)
    most = using.figures.number(using.use.targets)
    if len(targets) > min(most, len({each.id for each in targets})):
        table.breach(f"{holding.name.capitalize()} strikes {counted(most, 'target')} at most, each once.", holding.name)
    weapon = _weapon_for(using, targets[0])
    if holding.ability.toggle:  # which pays for itself, as on any other attack
        attack(table, actor, using.target, structs.replace(using.style, weapon=weapon.name, toggles=(holding.key,)))
        return
    with using.paid_for():
        for target in targets:
            if actor.can_act:
                _shoot_or_strike(using, target, weapon, using.style)


@special("throw it back")
def throw_it_back(table: Table, cause: Cause, thrower: Creature) -> None:
    """What has just been thrown at it, with its own skill."""
    catcher = table.state.creatures[cause.source]
    things = (each for each in thrower.gear if each.kind == "weapon" and each.thrown)
    latest = sorted(things, key=lambda each: each.at != catcher.at)
    if (weapon := next((use for item in latest for use in uses_of(catcher.sheet, item) if use.thrown), None)) is None:
        table.remind("{} catches the weapon, and may throw it back at once.", catcher, topic=cause.name)
    elif (hit := roll_to_hit(table, catcher, thrower, Blow(weapon))).landed:
        deal_damage(table, catcher, thrower, Blow(weapon), hit)
