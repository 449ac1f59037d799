"""Reads the save and its outcome from a paragraph that states them plainly.

The paragraph is taken in two parts. The head runs to the end of the first save's outcome, and must hold no
effect and no proviso besides that outcome. What follows may add to it, and is otherwise left to the GM.
"""

import re
from typing import Literal, NamedTuple

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.model.steps import Power, Step
from roundkeeper.systems.pathfinder.stats.printed_powers.effects import (
    implied_descriptors,
    mentions_effect,
    read_effects,
)
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import (
    AMOUNT,
    DC,
    RECHARGE,
    SAVE,
    SPAN,
    USES,
    dc_in,
    save_in,
)
from roundkeeper.systems.pathfinder.stats.printed_powers.victims import restricted, spared_by, victims_in

_THROW = rf"(?:dc \d\d? {SAVE}(?: save)?|{SAVE}(?: save)? \(?dc \d\d?\)?(?: save)?)"
_REPEATED = r"(?: (?:each|every) round| at the start of (?:each|its|their) turns?)?"
_OR_ELSE = re.compile(
    rf"{_THROW}{_REPEATED},? (?:or else|or|to avoid|to resist|resists this effect, otherwise) "
    rf"|\b(?:fails?|failing) an? {_THROW},? (?:(?:he|she|they) )?"
    rf"|{_THROW}(?: negates)?\. (?:[^.]*\. )??(?:failure (?:means|indicates)(?: that)?|on a (?:failure|failed save),"
    r"|(?:those|creatures) (?:who|that) fail(?: (?:their|the|this) saves?)?) "
)
_HALVES = re.compile(
    rf"{_THROW},? (?:(?:for |results in )?half(?: damage)?|halves|reduces (?:the|this) damage by half)"
    rf"(?: (?:the|this) damage)?(?=[).]|$)|{SAVE} half,? dc \d\d?(?=[).]|$)"
)
_NEGATES = re.compile(
    rf"{_THROW},? (?:negates|to negate)(?: (?:the|this) (?:effect|damage))?(?=[).]|$)"
    rf"|\bunless [a-z ]{{2,40}} {_THROW}(?=\.|$)"
)
_LESSENS = re.compile(rf"{_THROW} reduces (?:this|the) ([a-z ]{{1,20}}) to ")
_INFLICTS = re.compile(
    rf"\b(?:takes?|taking|deals?|dealing|inflicts?|inflicting|causes|causing|suffers?) (?={AMOUNT} )"
    r"|\b(?:is|are|becomes?) (?=[a-z]+ for \d)"
)
_VERBS = {"stuns": "stunned", "dazzles": "dazzled", "blinds": "blinded", "deafens": "deafened", "dazes": "dazed"}
_VERB_AND_SPAN = re.compile(rf"\b({'|'.join(_VERBS)}) ([^.]{{1,70}}?) (for {SPAN})")
_PROVISO = re.compile(
    r"\b(?:if|unless|while|until|later|after|also|additional(?:ly)?|alternatively|either|twice|both|second|only"
    r"|critical\w*|killed|slain|slays|kills|dies|destroyed|reduced to|grappl\w+|pin(?:s|ned)?|helpless|swallow\w*|held"
    r"|charg(?:es|ed|ing)|moved|underwater|in an area of|spell|at the end of|next|random\w*|chance|attempt\w*"
    r"|enter\w*|pass\w*|rather than|penalty|two|three|more|already|half)\b"
)
_CHANGES_OUTCOME = re.compile(
    r"^or (?!until)|^(?:per|each|every|plus|as long as)\b|\b(?:if|instead|per round|each round|depending)\b"
)
_SUCCESS = re.compile(r"\bsucce\w+|\b(?:that|who) (?:saves?|makes? (?:their|its|the) saves?)\b")
_ON_SUCCESS = re.compile(
    r"(?:on a success(?:ful save)?,|if the save (?:is successful|succeeds),"
    r"|if (?:the \w+|it) succeeds(?: on the save)?,"
    r"|(?:a creature|creatures|those) (?:that|who) (?:saves?|succeeds?|makes? (?:their|its|the) saves?)"
    r"|a successful save leaves|success means) "
)
_SAFE_FOR_A_DAY = re.compile(
    r"(?:immune|cannot be affected|can't be affected|not subject|unaffected).* (?:24 hours|1 day)$"
)
_NEW_SAVE = re.compile(r"(?:each|every) round, [a-z ]+ (?:a new|another) (?:dc \d+ )?(?:\w+ )?save to (?:recover|end)")
_DESCRIPTORS = ("fear", "mind-affecting", "poison", "disease", "paralysis", "sleep", "death", "petrification", "curse")


class _Outcome(NamedTuple):
    steps: tuple[Step, ...]
    on_save: Literal["negates", "half", "partial"]
    setting: str  # the head without the outcome: who is affected, where and when
    below: str
    has_more: bool


class Prose(NamedTuple):
    power: Power  # with its save and steps, but not yet its use
    setting: str


def read_prose(entry: Entry) -> Prose | None:
    text = _VERB_AND_SPAN.sub(lambda found: f"{found[2]} is {_VERBS[found[1]]} {found[3]}", ". ".join(entry.sentences))
    outcome = _save_or_suffer(text) or _suffer_and_save(text)
    if outcome is None:
        return None
    head = text[: len(text) - len(outcome.below)]
    setting = re.sub(rf"{RECHARGE}|{USES}|\bif (?:the \w+|it|he|she) $", "", outcome.setting)
    save, dc = save_in(head), dc_in(head)
    if not save or not dc or _PROVISO.search(setting) or mentions_effect(setting.replace(entry.name, "")):
        return None
    power = Power(name=entry.name, save=save, dc=dc, on_save=outcome.on_save, does=outcome.steps)
    victims = victims_in(setting, entry.profile)
    below = [sentence for sentence in outcome.below.split(". ") if sentence.strip(" .)")]
    finished = with_sequel(power, below, entry, has_more=outcome.has_more or victims.has_more)
    if finished is None:
        return None
    return Prose(replace(finished, does=restricted(finished.does, victims.tags)), outcome.setting)


def with_sequel(power: Power, sequel: list[str], entry: Entry, *, has_more: bool = False) -> Power | None:
    """Adds what later sentences say. None if they give a successful save an outcome that is not understood."""
    against = [*power.against, *implied_descriptors(power.does)]
    spares: tuple[str, ...] = ()
    if any(_NEW_SAVE.search(sentence) and dc_in(sentence) in (0, power.dc) for sentence in sequel):
        power = replace(power, does=tuple(replace(step, save_ends=bool(step.conditions)) for step in power.does))
    for sentence in sequel:
        if described := re.match(
            r"(?:this|these|it)(?: ability| effect| attack)? (?:is|are) ([a-z ,-]+)(.*)", sentence
        ):
            words = described[1].replace(",", "").split()
            is_label = (
                words[-1:] in (["effect"], ["effects"], ["affect"], ["ability"], ["attack"]) and "not" not in words
            )
            against += [word for word in words if is_label and word in _DESCRIPTORS]
            has_more |= not is_label or bool(described[2])
        elif tags := spared_by(sentence, entry.profile):
            spares += tags
        elif _SAFE_FOR_A_DAY.search(sentence) and re.search(r"\bsave|succe", sentence):
            power = replace(power, once_saved=True)
            has_more |= bool(re.search(r"whether|\bor\b", sentence))
        elif (success := _ON_SUCCESS.match(sentence)) and (lesser := read_effects(sentence[success.end() :])).steps:
            power = replace(power, on_save="partial", does=power.does + _when_saved(lesser.steps))
            has_more |= bool(lesser.rest)
        elif (
            _SUCCESS.search(sentence)
            and mentions_effect(sentence)
            and not re.search(rf"{DC}|\bhit\b(?! point)", sentence)
        ):
            return None
        else:
            has_more |= not re.fullmatch(rf"once [a-z' ]+, \w+ cannot do so again for {SPAN}", sentence)
    does = restricted(power.does + entry.reminder_if(has_more), spares)
    return replace(power, against=tuple(dict.fromkeys(against)), does=does)


def _save_or_suffer(text: str) -> _Outcome | None:
    """`..must make a DC 14 Will save or be shaken for 1 round`."""
    found = _OR_ELSE.search(text)
    if not found or re.search(DC, text[: found.start()]):
        return None
    consequence, _, below = text[found.end() :].partition(". ")
    steps, rest = read_effects(re.sub(r"^(?:the (?:creature|opponent)|he|she|they) ", "", consequence))
    if not steps or _CHANGES_OUTCOME.search(rest):
        return None
    is_flavour = bool(re.match(r"(?:as|from) (?!if|though|per)", rest)) and not mentions_effect(rest)
    between = found[0].split(". ")[1:-1]
    setting = ". ".join([*between, text[: found.start()]])
    return _Outcome(steps, "negates", setting, below, has_more=bool(rest) and not is_flavour)


def _suffer_and_save(text: str) -> _Outcome | None:
    """`..take 6d6 fire damage (Reflex DC 14 halves)`, with the save in that sentence or the next."""
    throws = (found for pattern in (_HALVES, _NEGATES, _LESSENS) if (found := pattern.search(text)))
    throw = min(throws, key=lambda found: found.start(), default=None)
    inflicts = _INFLICTS.search(text, 0, throw.start()) if throw else None
    if not throw or not inflicts or re.search(DC, text[: throw.start()]):
        return None
    steps, rest = read_effects(text[inflicts.end() : throw.start()])
    if not steps or rest.count(". ") > 1 or _CHANGES_OUTCOME.search(rest) or rest.startswith("and "):
        return None
    ending, _, below = text[throw.end() :].partition(". ")
    setting = f"{text[: inflicts.start()]}{rest} "
    if throw.re is _LESSENS:
        lesser = read_effects(re.sub(r"(?<=\d)(?: points?)?\.?$", f" {throw[1]}", ending))
        is_read = lesser.steps and not lesser.rest
        return (
            _Outcome(steps + _when_saved(lesser.steps), "partial", setting, below, has_more=False) if is_read else None
        )
    if throw.re is _HALVES and not all(step.damage for step in steps):
        return None
    on_save: Literal["half", "negates"] = "half" if throw.re is _HALVES else "negates"
    return _Outcome(steps, on_save, setting + ending, below, has_more=bool(re.search(r"\band\b", f"{rest} {ending}")))


def _when_saved(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    return tuple(replace(step, on="saved") for step in steps)
