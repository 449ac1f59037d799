"""What the roll-under game's players see and say."""

from collections.abc import Collection, Iterator

from roundkeeper.engine.events import PARTY, Event, Said, Who
from roundkeeper.engine.language import quoted
from roundkeeper.systems.roll_under import obstacles
from roundkeeper.systems.roll_under.checks import stat_for
from roundkeeper.systems.roll_under.conditions import CONDITIONS
from roundkeeper.systems.roll_under.creature import Creature
from roundkeeper.systems.roll_under.encounter import Encounter
from roundkeeper.systems.roll_under.sheet import skill_line
from roundkeeper.systems.roll_under.skills import COSTS
from roundkeeper.systems.roll_under.using import UNSEEN_REACTION
from roundkeeper.systems.roll_under.wording import time_left
from roundkeeper.web.roll_under.panel import needs_of
from roundkeeper.web.seats.rules import Deed, Figure, OwnSheet, SeatRules, health_in_words, of_the_party, openly, retold
from roundkeeper.web.seats.sight import party_of

_ROLL = "{} rolls {} against {}: {}."
_LAID_ON = {"{}: {} ({}).": ("{0} is {1}.", None)}
_TELLINGS = {
    **openly("Round {}", "{}'s turn", "The encounter ends, and skills refresh.", "{} {} {}.", "{} opposes {}."),
    **openly("{} is out of the fight.", "{} is back in the fight.", "{} wins the opposed check."),
    **of_the_party("{} sustains {}.", "{} regains {} hp ({} hp now).", "{} rolls {} for initiative."),
    **openly("{} {}.", "A night's rest.", "Neither {} nor {} wins, so nothing changes."),
    **of_the_party("{} no longer sustains {}.", "{} is no longer {}.", "{} learns {}."),
    "{} uses {}{}.": ("{0} uses {1}.", "{0} uses a skill."),
    **of_the_party(_ROLL),
    "{} takes {} damage ({} hp left).": ("{} takes {} damage ({} hp left).", "{0} takes {1} damage."),
}


def _tell(event: Event, party: Collection[str]) -> Said | None:
    """Of a foe's roll, only whether it succeeded: a margin would give its score away. Of effects, only conditions."""
    said = event.tell()
    if said and said.template == _ROLL and isinstance(who := said.details[0], Who) and who.id not in party:
        return Said("{} succeeds." if said.tone == "good" else "{} fails.", (who,))
    if laid := retold(event, party, _LAID_ON):
        return laid if laid.details[1] in CONDITIONS else None
    return retold(event, party, _TELLINGS)


def _figure(state: Encounter, who: str) -> Figure:
    creature = state.creatures[who]
    if creature.side == PARTY:
        return Figure(f"{creature.hp}/{creature.scores.hp} hp", list(creature.conditions))
    return Figure("down" if creature.out else health_in_words(creature.hp, creature.scores.hp), creature.conditions)


def _deeds(state: Encounter, actor: Creature) -> Iterator[Deed]:
    for each in actor.sustaining:
        if not each.paid:
            yield Deed("Now", f"Sustain {each.name}", f"sustain {quoted(each.name)}")
        yield Deed("Now", f"Release {each.name}", f"release {quoted(each.name)}")
    if state.turn not in ("", actor.id):
        return
    if not any(obstacles.to_paying(state, actor, "action")):
        yield Deed("Attack", "Attack", "attack {}", "target")
        yield Deed("Attack", "Shoot", "attack {} ranged", "target")
        if actor.class_ != "fighter":
            yield Deed("Attack", "Spell", "cast {}", "target")
    for skill in state.learned(actor):
        if any(obstacles.to_using(state, actor, skill)):
            continue
        needs = needs_of(skill)
        yield Deed("Skills", skill.name, f"use {quoted(skill.name)}" + (" on {}" if needs else ""), needs, skill.cost)


def _effects(state: Encounter, actor: Creature) -> Iterator[str]:
    """The party's own skills. What the GM or a foe laid on it shows only as conditions, and in the numbers."""
    party = party_of(state)
    for effect in actor.effects:
        if effect.source in party and state.skill(effect.name):  # the GM's have whoever was acting as their source
            yield f"{effect.name} ({time_left(effect, state.clock)})"


def _sheet(state: Encounter, who: str) -> OwnSheet:
    actor = state.creatures[who]
    numbers = {
        "hp": f"{actor.hp}/{actor.scores.hp}",
        "Roll under": str(stat_for(actor).value),
        "Armor": str(actor.armor.value),
        "Damage": actor.scores.damage + (f"{bonus:+d}" if (bonus := actor.damage_bonus.value) else ""),
        "Uses": f"{actor.uses_left}/{actor.uses}",
    }
    facts = {
        "Effects": list(dict.fromkeys(_effects(state, actor))),
        **{line.name: [line.effect] for line in map(skill_line, state.learned(actor))},
    }
    actions: list[str] = [cost for cost in COSTS if cost not in actor.spent and state.running]
    return OwnSheet(numbers, facts, list(_deeds(state, actor)), actions)


ROLL_UNDER_SEATS = SeatRules[Encounter](
    progress=lambda state: state.round or None,
    seen=lambda state: [creature.id for creature in state.order if not creature.hidden],
    figure=_figure,
    sheet=_sheet,
    tell=_tell,
    groups=("Play",),
    words=("actor", "target", "targets", "other", "skill", "ranged"),
    gm_questions=(UNSEEN_REACTION,),
)
