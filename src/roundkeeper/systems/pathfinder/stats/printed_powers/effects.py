"""Reads a list of effects, such as `1d2 con plus staggered for 1 round`, as far as it is understood."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.model.steps import ABILITIES, ENERGIES, Modifier, Step
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import AMOUNT, DICE, SPAN

_WORDS_FOR = {
    "blinded": "blinded|blindness|blind",
    "confused": "confused|confusion",
    "cowering": "cowering|cowers|cower",
    "dazed": "dazed",
    "dazzled": "dazzled",
    "deafened": "deafened|deafness|deaf",
    "entangled": "entangled",
    "exhausted": "exhausted|exhaustion",
    "fascinated": "fascinated",
    "fatigued": "fatigued|fatigue",
    "frightened": "frightened",
    "nauseated": "nauseated|nausea",
    "panicked": "panicked",
    "paralyzed": "paralyzed|paralysis",
    "petrified": "petrified|petrification|turn(?:s|ed|ing)? to stone",
    "prone": "(?:knocked )?prone",
    "shaken": "shaken",
    "sickened": "sickened",
    "staggered": "staggered",
    "stunned": "stunned",
    "unconscious": "unconscious(?:ness)?|lose consciousness",
    "asleep": "asleep|sleep",
    "slowed": "slowed|affected as (?:though|if) by (?:a slow spell|slow)",
}
CONDITION = rf"\b(?:{'|'.join(_WORDS_FOR.values())})\b"
ABILITY = rf"(?:{'|'.join(ABILITIES)})\b"
FEARS = frozenset({"shaken", "frightened", "panicked", "cowering"})

_UNTIL_REMOVED = ("petrified", "prone", "fatigued", "exhausted")
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_KIND = rf"(?:{'|'.join(ENERGIES + _PHYSICAL)}|force|negative energy|positive energy|nonlethal)\b"
_VERB = re.compile(
    r"(?:(?:the )?(?:target|victim|it) )?(?:(?:be|being|is|are|becomes?|becoming|takes?|taking|suffers?|suffering"
    r"|gains?|gaining|falls?|falling|stand|also|instead|merely|immediately|instantly|rendered|an additional) )*"
)
_JOINT = re.compile(r",? (?:and|plus) |, | \+ ")
_BLEED = re.compile(rf"({AMOUNT}) (?:({ABILITY}) )?bleed(?: damage)?\b")
_LEVELS = re.compile(rf"({AMOUNT}|a) negative levels?\b")
_ABILITY_LOSS = re.compile(rf"({AMOUNT}) ({ABILITY}(?: and {ABILITY})?)(?: (damage|drain)\b)?")
_DAMAGE = re.compile(
    rf"({AMOUNT}) ({_KIND}(?:(?: and)? {_KIND})?)(?: damage)?|({AMOUNT}) damage|({DICE})(?=$|,| plus| and)"
)
_STATES = re.compile(
    rf"(?P<ever>permanent(?:ly)? )?(?P<words>{CONDITION}(?: and {CONDITION})?)(?: (?:by|in|with) (?:fear|terror|pain))?"
    rf"(?: (?:for )?(?P<span>{SPAN})|(?P<forever> permanently))?"
)


class Effects(NamedTuple):
    steps: tuple[Step, ...]
    rest: str  # from the first word that was not understood


def read_effects(text: str, lasts: str = "") -> Effects:
    """`lasts` serves conditions that print no span. Without it, such a condition is not understood."""
    steps: list[Step] = []
    start = end = 0
    while effect := next_effect(text, start, lasts):
        steps += effect[0]
        end = effect[1]
        if not (joint := _JOINT.match(text, end)):
            break
        start = joint.end()
    if re.search(rf"{ABILITY},? (?:and )?{AMOUNT} {ABILITY} drain", text[:end]):
        return Effects((), text)  # "drain" may or may not cover the earlier score too
    return Effects(tuple(steps), text[end:].strip(" ."))


def mentions_effect(text: str) -> bool:
    return bool(re.search(rf"{DICE}|{CONDITION}|\d (?:\w+ ){{0,2}}(?:damage|drain)|negative level", text))


def bleeding(each_turn: Step) -> Step:
    return Step(conditions=("bleed",), each_turn=(replace(each_turn, on="always"),), lasts="permanent")


def physical(steps: tuple[Step, ...], kind: tuple[str, ...]) -> tuple[Step, ...]:
    """Gives damage that names no kind the kind of the blow, so that it meets damage reduction."""
    return tuple(replace(step, kind=kind) if step.damage and not step.kind else step for step in steps)


def implied_descriptors(steps: tuple[Step, ...]) -> tuple[str, ...]:
    """What a power counts as, where one sort of condition is all that it does."""
    failed = [step for step in steps if step.on == "failed" and not step.remind]
    if not failed or not all(step.conditions for step in failed):
        return ()
    conditions = {condition for step in failed for condition in step.conditions}
    if conditions <= FEARS:
        return ("fear", "mind-affecting")
    if all(step.ends_on for step in failed):
        return ("sleep",)
    return {"paralyzed": ("paralysis",), "petrified": ("petrification",)}.get(" ".join(conditions), ())


def next_effect(text: str, start: int, lasts: str) -> tuple[list[Step], int] | None:
    if verb := _VERB.match(text, start):
        start = verb.end()
    if found := _BLEED.match(text, start):
        losses = _losses(found[1], found[2], drains=False) if found[2] else [Step(damage=found[1])]
        return [bleeding(loss) for loss in losses], found.end()
    if found := _LEVELS.match(text, start):
        return [Step(negative_levels="1" if found[1] == "a" else found[1])], found.end()
    if found := _ABILITY_LOSS.match(text, start):
        return _losses(found[1], found[2], drains=found[3] == "drain"), found.end()
    if found := _DAMAGE.match(text, start):
        kinds = tuple(kind.removesuffix(" energy") for kind in re.findall(_KIND, found[2] or ""))
        if len(set(kinds) - {"nonlethal"}) > 1 and not set(kinds) <= set(_PHYSICAL):
            return None  # two energies share one roll, in a way that is not stated
        return [Step(damage=found[1] or found[3] or found[4], kind=kinds)], found.end()
    if found := _STATES.match(text, start):
        span = "permanent" if found["ever"] or found["forever"] else found["span"] or ""
        states = [_state(words, span, lasts) for words in re.findall(CONDITION, found["words"])]
        if all(state.lasts for state in states):
            return states, found.end()
    return None


def _losses(amount: str, scores: str, *, drains: bool) -> list[Step]:
    return [
        Step(ability=ability, ability_drain=amount) if drains else Step(ability=ability, ability_damage=amount)
        for ability in ABILITIES
        if ability in scores.split()
    ]


def _state(words: str, span: str, otherwise: str) -> Step:
    name = next(name for name, pattern in _WORDS_FOR.items() if re.fullmatch(pattern, words))
    lasts = span or ("permanent" if name in _UNTIL_REMOVED else otherwise)
    if name == "asleep":
        return Step(conditions=("unconscious",), ends_on=("damage",), lasts=lasts)
    if name == "slowed":
        penalties = tuple(Modifier(to=stat, value=-1) for stat in ("attack", "ac", "ref"))
        return Step(conditions=("staggered",), grants=("half-speed",), modifiers=penalties, lasts=lasts)
    return Step(conditions=(name,), lasts=lasts)
