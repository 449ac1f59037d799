"""Aiming a spell, a power or an item, and channeling."""

import re
from contextlib import suppress

from msgspec import structs

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.engine.offers import Choice, Sketch, Walk, filled, labelled
from roundkeeper.systems.pathfinder.abilities.channeling import most_left_out, reached_by
from roundkeeper.systems.pathfinder.abilities.using import usable_at
from roundkeeper.systems.pathfinder.content.spells import (
    Automation,
    how_many_come,
    spell_named,
    spells_with,
    staves,
    summon_lists,
    usual_level,
)
from roundkeeper.systems.pathfinder.model.abilities import CHOICE
from roundkeeper.systems.pathfinder.model.effects import Aim, Cause
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES, SIZES
from roundkeeper.systems.pathfinder.model.spell_facts import Area
from roundkeeper.systems.pathfinder.play.offer_steps.choosing import (
    anybody,
    choice_of,
    foes_first,
    friends_first,
    nearest_first,
    pick_creatures,
)
from roundkeeper.systems.pathfinder.play.offer_steps.routes import a_square, spelled
from roundkeeper.systems.pathfinder.play.offer_steps.walls import at_a_wall, place_wall
from roundkeeper.systems.pathfinder.rules.attack.strike import out_of_range
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN
from roundkeeper.systems.pathfinder.rules.magic.aiming import figure, range_of, squares_of, within_area
from roundkeeper.systems.pathfinder.rules.magic.effects import area_of, automation_of, cause_of, facts_of
from roundkeeper.systems.pathfinder.rules.magic.items import kind_of, means_in, ready_to_use, spell_in, staff_means
from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means, repertoire
from roundkeeper.systems.pathfinder.rules.magic.summoning import listed_creature
from roundkeeper.systems.pathfinder.rules.outcomes.deeds import worked_out
from roundkeeper.systems.pathfinder.rules.using.choosing_items import power_of_item
from roundkeeper.systems.pathfinder.rules.using.uses import means_of
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.arsenal import touch_attack
from roundkeeper.systems.pathfinder.stats.holdings import Figures

_EVERY_LEVEL = range(10)


def _names(creatures: list[Creature]) -> str:
    return ", ".join(each.name for each in creatures)


def _go_on(walk: Walk[Fight], warning: str, label: str) -> None:
    walk.one(warning, [Choice("yes", label)])


def _height(walk: Walk[Fight], actor: Creature, area: Area) -> int | None:
    """It is asked for only while somebody else is in the air."""
    fliers = [each for each in walk.state.order if each.at and each.height and not each.dead and each is not actor]
    if not (actor.at and fliers):
        return None
    heights = sorted({each.height for each in fliers})
    where = "; ".join(f"{_names([each for each in fliers if each.height == feet][:3])} at {feet}" for feet in heights)
    part = (
        "it pointed"
        if area.shape in ("cone", "line")
        else "its base"
        if area.high or area.shape == "cube"
        else "its center"
    )
    height = walk.number(f"How many feet up is {part}? In the air: {where}.", 0, 999, heights, skip="On the ground")
    return 0 if height is None and actor.height else height


def _at_an_area(walk: Walk[Fight], actor: Creature, area: Area, cause: Cause) -> str:
    fight = walk.state
    height = _height(walk, actor, area)
    aloft = "" if height is None else f" height {height}"

    def sketch(square: Square) -> Sketch:
        obstacle, aim = (
            walk.obstacle(filled(walk.command, spelled([square]) + aloft)),
            Aim(square=square, height=height),
        )
        if obstacle and not walk.is_gm:  # its outline would show the walls of a place that is out of sight
            return Sketch(area=[square], obstacle=obstacle)
        caught = within_area(fight, actor, area, cause, aim)
        friends = [] if cause.harmless else [each for each in caught if not each.opposes(actor)]
        others = [each for each in caught if not any(each is friend for friend in friends)]
        return Sketch(
            label=f"Catches {_names(others)}" if others else "" if friends else "Catches nobody",
            area=sorted(squares_of(fight, actor, area, cause, aim)),
            warning=f"{'also catches' if others else 'Catches'} {_names(friends)}, of its own side" if friends else "",
            obstacle=obstacle,
        )

    choices = friends_first(fight, actor) if cause.harmless else [*foes_first(fight, actor), _itself(fight, actor)]
    if not actor.at:
        return filled(walk.command, " ".join(walk.several("Who is in the area?", choices, walk.command)))
    prompt = "Point it on the map." if area.shape in ("cone", "line") else "Aim it on the map."
    words = walk.area(prompt, sketch, choices, walk.command)
    return filled(walk.command, words + aloft * bool(re.fullmatch(r"-?\d+,-?\d+", words)))


def _itself(fight: Fight, actor: Creature) -> Choice:
    return choice_of(fight, actor, actor, aside=True)


def _width_of(walk: Walk[Fight], name: str) -> int:
    """In squares. One that is not in the bestiary is refused later, with the reason."""
    table = Table(walk.state.fork(), walk.library, seed="", attended=True)
    with suppress(Refused, LookupError):
        if isinstance(profile := listed_creature(table, name), Profile):
            return max(1, int((profile.space or SIZES[SIZE_NAMES.index(profile.size)].space) // 5))
    return 1


def _summoned(walk: Walk[Fight], actor: Creature, spell: str) -> str:
    listed = {
        name: count for level, count in reversed(how_many_come(spell)) for name in summon_lists()[level].creatures
    }
    choices = [
        Choice(quoted(name), name.capitalize(), "" if count == "1" else f"{count} of them", aside=count != "1")
        for name, count in sorted(listed.items(), key=lambda each: (each[1], each[0]))
    ]
    command = filled(walk.command, "summon {}")
    called = walk.one("Which creature do you summon?", choices, command)
    command = filled(command, called)
    if not actor.at:
        return command
    side = _width_of(walk, called.strip('"'))
    where = a_square(walk, "Where does it appear?", f"{command} {{}}", skip="Beside its summoner", side=side)
    return filled(command, where)


def _touched(walk: Walk[Fight], actor: Creature, spell: str, choices: list[Choice], most: int | None) -> list[str]:
    """A touch that cannot land is held, which spends the spell all the same."""
    fight, hand = walk.state, touch_attack(actor.sheet, spell, False)
    others = (each for each in fight.order if each is not actor)
    far = {quoted(each.id): each for each in others if out_of_range(fight, actor, each, hand, PLAIN)}
    choices = [
        structs.replace(each, detail=f"{each.detail}, out of reach") if each.value in far else each for each in choices
    ]
    picked = pick_creatures(walk, choices, most)
    if far.keys() >= set(picked):
        warning = f"{far[picked[0]].name} is out of reach. It is spent now, and lands once {actor.name} gets there."
        _go_on(walk, warning, "Spend it and hold the charge")
    return picked


def _aimed_spell(walk: Walk[Fight], actor: Creature, means: Means) -> str:
    fight, spell = walk.state, means.spell
    facts, automation = facts_of(spell, fight), automation_of(fight, spell) or Automation()
    cause, area = cause_of(fight, actor, means), area_of(fight, spell)
    if automation.summons:
        return _summoned(walk, actor, spell)
    if automation.teleports:
        where = a_square(walk, "Where to?", walk.command, side=actor.sheet.squares) if actor.at else ""
        return filled(walk.command, where)
    if area and automation.walls and not area.on_caster:
        return place_wall(walk, actor, automation, area, cause, range_of(facts, cause))
    if (not area or area.on_caster) and (command := at_a_wall(walk, actor, spell, automation)):
        return command
    if area and not area.on_caster:
        return _at_an_area(walk, actor, area, cause)
    shots = automation.darts or automation.rays
    formula = shots or automation.targets or facts.targets
    if facts.school and not formula and not (area and facts.range == "touch"):
        return filled(walk.command, "")
    most = figure(formula, cause) if formula else 1 if area else None
    if cause.harmless:
        choices = friends_first(fight, actor)
    else:
        choices = [*foes_first(fight, actor), _itself(fight, actor)] if cause.save or shots else anybody(fight, actor)
    if facts.range == "touch" and not area:
        return filled(walk.command, " ".join(_touched(walk, actor, spell, choices, most)))
    if shots and most != 1:
        prompt = f"Who is the target? Pick several to share its {most} {'darts' if automation.darts else 'rays'}."
        return filled(walk.command, " ".join(walk.several(prompt, choices, walk.command, most=most)))
    return filled(walk.command, " ".join(pick_creatures(walk, choices, most)))


def _any_spell(walk: Walk[Fight], actor: Creature, of_levels: range = _EVERY_LEVEL) -> str:
    own = {each.spell for each in repertoire(actor)}
    levels = {name: usual_level(facts) for name, facts in spells_with(walk.state.own_magic).items()}
    choices = [
        Choice(quoted(name), name.capitalize(), f"level {level}", aside=bool(own) and name not in own)
        for name, level in sorted(levels.items())
        if level in of_levels
    ]
    return walk.one("Which spell?", sorted(choices, key=lambda each: each.aside))


def cast(walk: Walk[Fight], actor: Creature) -> str:
    if walk.command.endswith(" cast"):
        walk.command += f" {_any_spell(walk, actor)}"
    given = walk.given(walk.in_full(filled(walk.command, "")))
    spell = given.get("spell") or given["power"]
    listed = next((each for each in repertoire(actor) if each.spell == spell), None)
    means = listed or Means(spell=spell, kind="known", caster_level=actor.profile.level)
    return _aimed_spell(walk, actor, structs.replace(means, metamagic=given.get("metamagic", ())))


def from_an_item(walk: Walk[Fight], actor: Creature) -> str:
    item = actor.gear[ready_to_use(actor, walk.given(filled(walk.command, ""))["item"])]
    if kind_of(item) != "staff":
        return _aimed_spell(walk, actor, means_in(item, spell_in(item), actor))
    if staff := staves().get(item.name):
        costs = {quoted(name): f"{cost} charge{'s' * (cost > 1)}" for name, cost in staff.spells.items()}
        spell = walk.one(
            "Which spell?", [structs.replace(each, detail=costs[each.value]) for each in labelled(staff.spells)]
        )
    else:
        spell = _any_spell(walk, actor)
    walk.command = filled(walk.command, f"for {spell} {{}}")
    return _aimed_spell(walk, actor, staff_means(actor, item, spell.strip('"')))


def use(walk: Walk[Fight], actor: Creature) -> str:
    fight = walk.state
    given = walk.given(filled(walk.command, ""))
    if (named := usable_at(fight, actor).get(given["ability"])) is None:
        raise Refused(f"{actor.name} no longer has that.")
    holding, choice = power_of_item(actor, named, given["ability"], " ".join(given.get("choice", ())).lower())
    if (recorded := holding.ability.use) is None:
        return filled(walk.command, "")
    holding = holding.choosing(choice)
    figures = Figures(actor.sheet, holding)
    if walk.needs == "steps" and recorded.stores:
        spell = _any_spell(walk, actor, range(1, figures.number(recorded.stores) + 1))
        return f"{walk.command} {spell}" if choice else f"{walk.command} choosing {spell}"
    if walk.needs == "square":
        return filled(walk.command, a_square(walk, "Where?", walk.command))
    if recorded.spell == CHOICE and not choice:
        choice = walk.one("Which spell?", labelled(recorded.choices))
        walk.command, holding = filled(walk.command, f"{{}} choosing {choice}"), holding.choosing(choice.strip('"'))
    if recorded.spell and not recorded.kept_up:
        return _aimed_spell(walk, actor, means_of(fight, actor, holding, recorded))
    if (kept := automation_of(fight, recorded.spell)) and kept.walls and kept.area:
        cause = Cause(name=holding.name, caster_level=figures["cl"])
        return place_wall(walk, actor, kept, kept.area, cause, figures.number(recorded.feet))
    if recorded.procedure and (spell := spell_named(choice)) in spells_with(fight.own_magic):
        level = max((each.caster_level for each in repertoire(actor)), default=1)
        return _aimed_spell(walk, actor, Means(spell=spell, kind="known", caster_level=level))
    power = worked_out(holding, recorded, figures)
    hurts = power.save or recorded.marks or recorded.weapon or any(step.damage for step in power.does)
    if power.area and not power.area.on_caster:
        cause = Cause(name=holding.name, caster_level=figures["cl"], harmless=not hurts)
        return _at_an_area(walk, actor, power.area, cause)
    if walk.needs == "steps":
        return filled(walk.command, "")
    choices = foes_first(fight, actor) if hurts else anybody(fight, actor)
    most = 1 if walk.needs == "target" else figures.number(recorded.targets) or None
    return filled(walk.command, " ".join(pick_creatures(walk, choices, most)))


def channel(walk: Walk[Fight], actor: Creature) -> str:
    fight, purpose = walk.state, walk.given(walk.command)["purpose"]

    def is_meant(creature: Creature) -> bool:
        return creature.opposes(actor) is not (purpose == "heal")

    if not actor.at:
        standing = nearest_first(fight, actor, (each for each in fight.order if not each.dead))
        near = [structs.replace(choice_of(fight, actor, each), ticked=is_meant(each)) for each in standing]
        return f"{walk.command} on {' '.join(walk.several('Who is within 30 feet, and is not left out?', near))}"
    reached = sorted(reached_by(fight, actor, purpose), key=lambda each: not each.is_down)
    unmeant = [each for each in reached if not is_meant(each)]
    if not unmeant:
        return walk.command
    warning = f"It would also {purpose} {_names(unmeant)}."
    if not (most := most_left_out(actor)):
        _go_on(walk, warning, "Channel anyway")
        return walk.command
    choices = [structs.replace(choice_of(fight, actor, each), ticked=rank < most) for rank, each in enumerate(unmeant)]
    left_out = walk.several(f"{warning} Leave out up to {most}.", choices, most=most, skip="Leave nobody out")
    return f"{walk.command} excluding {' '.join(left_out)}" if left_out else walk.command
