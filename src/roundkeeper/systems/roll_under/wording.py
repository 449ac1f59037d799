"""A skill in words, made from its figures so that the two cannot disagree."""

from roundkeeper.engine.audience import EVERYBODY, THE_GM, Audience
from roundkeeper.engine.clock import word_span
from roundkeeper.engine.events import PARTY
from roundkeeper.systems.roll_under.conditions import CONDITIONS
from roundkeeper.systems.roll_under.creature import Creature, Effect
from roundkeeper.systems.roll_under.skills import Duration, Outcome, Skill, Trigger

DURATIONS: dict[Duration, str] = {
    "instant": "instant",
    "round": "1 round",
    "sustain": "while sustained",
    "encounter": "this encounter",
    "lasting": "until cleared",
}
TRIGGERS: dict[Trigger, str] = {
    "hit": "on a hit",
    "miss": "on an enemy's miss",
    "spell": "on an enemy's spell",
    "fall": "on a fall to 0 hp",
}


def _said(*phrases: tuple[object, str]) -> list[str]:
    return [phrase for applies, phrase in phrases if applies]


def lasting_words(gives: Outcome) -> list[str]:
    spell = _said(
        (gives.next_spell_roll, f"has {gives.next_spell_roll:+d} to the stat"),
        (gives.next_spell, f"deals +{gives.next_spell}"),
        (gives.spares_allies, "spares allies"),
        (gives.counter, "is countered"),
    )
    return _said(
        (gives.condition, gives.condition),
        (gives.roll, f"{gives.roll:+d} to the stat"),
        (gives.armor, f"{gives.armor:+d} armor"),
        (gives.damage_bonus, f"{gives.damage_bonus:+d} damage"),
        (gives.blunt, f"the next hit taken deals {gives.blunt} less"),
        (gives.next_hit, f"the next weapon hit deals +{gives.next_hit}"),
        (spell, "the next spell " + ", ".join(spell)),
    )


def audience_of(words: str) -> Audience:
    """Of what is laid on one of the party, the players hear only a plain condition."""
    return Audience("{0} is {1}.") if words in CONDITIONS else THE_GM


def audience_for_skill_of(user: Creature | None, otherwise: Audience = THE_GM) -> Audience:
    """The players can read the party's skills, so they hear all that one does."""
    return EVERYBODY if user and user.side == PARTY and not user.hidden else otherwise


def outcome_words(outcome: Outcome) -> str:
    now = _said(
        (outcome.strike, "a weapon hit" + (f" with +{outcome.damage}" if outcome.damage else "")),
        (outcome.damage and not outcome.strike, f"{outcome.damage} damage"),
        (outcome.heal, f"heals {outcome.heal}"),
        (outcome.cleanse, "ends all conditions"),
        (outcome.shove, "a shove"),
    )
    return "; ".join(now + lasting_words(outcome))


def tags(skill: Skill) -> list[str]:
    """All but its cost."""
    return _said(
        (skill.trigger, TRIGGERS[skill.trigger] if skill.trigger else ""),
        (skill.target, skill.target or ""),
        (skill.needs, skill.needs or ""),
        (skill.spell, "spell"),
        (skill.opposed, "opposed"),
        (skill.duration != "instant", DURATIONS[skill.duration]),
        (skill.cooldown, f"cooldown {skill.cooldown}"),
        (skill.once, "once" if skill.no_refresh else "once an encounter"),
        (skill.no_refresh, "does not refresh"),
        (skill.kept_on_failure, "use kept on failure"),
        (skill.no_stack, f"does not stack with {', '.join(skill.no_stack)}"),
    )


def effect_text(skill: Skill) -> str:
    does = outcome_words(skill.does)
    return f"{does[:1].upper()}{does[1:]}." if does else ""


def criticals_text(skill: Skill) -> str:
    rider = outcome_words(skill.rider)
    return " ".join(_said((rider, f"On a 1, also: {rider}."), (skill.setback, f"On a 20: {skill.setback}")))


def time_left(effect: Effect, clock: int) -> str:
    return DURATIONS[effect.duration] if effect.ends is None else word_span(max(1, effect.ends - clock), 2)
