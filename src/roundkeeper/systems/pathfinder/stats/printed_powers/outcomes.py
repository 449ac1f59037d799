"""Reads what a paragraph does, to whom, and what a save changes about it.

The first sentence with an effect is the core. What leads up to the effect is its setting, which says who is
reached and when. Words after it that are not understood are kept, so that nobody takes the reading for whole.
"""

import re
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.model.steps import SAVES, Save, Step
from roundkeeper.systems.pathfinder.stats.printed_powers.changes import read_change
from roundkeeper.systems.pathfinder.stats.printed_powers.effects import CONDITION, next_effect
from roundkeeper.systems.pathfinder.stats.printed_powers.parties import OTHER, SELF, Party, subject_of
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import AMOUNT, AREA, ENERGY, SAVE, SPAN

THROW = "THROW"  # stands for the paragraph's first save, with its DC
_THROW = re.compile(
    rf"(?:\ban? )?(?:successful )?(?:(?:\((?=dc \d+\)))?\bdc (?P<before>[1-9]\d?)\)? (?P<first>{SAVE})(?: save)?"
    rf"|(?P<second>{SAVE})(?: save)?(?:,| against| at)? (?:\(dc (?P<inside>[1-9]\d?)\)|\(?dc (?P<after>[1-9]\d?)\b)"
    r"(?: save)?)"
)
_PARTICIPLES = {
    "stun": "stunned",
    "dazzl": "dazzled",
    "blind": "blinded",
    "deafen": "deafened",
    "daz": "dazed",
    "sicken": "sickened",
    "stagger": "staggered",
    "nauseat": "nauseated",
    "paralyz": "paralyzed",
    "entangl": "entangled",
    "confus": "confused",
    "frighten": "frightened",
}
_WHOM = rf"(?:(?:[\w-]+ ){{0,3}}?{OTHER}(?: struck| hit)?|them|it|him|her)"
_DC_APART = re.compile(
    rf"(?P<save>{SAVE})(?: save)? (?P<does>(?:for )?half|negates|partial)[,;] (?P<dc>dc \d+)"
    rf"|\b(?P<first>dc \d+)[,;] (?P<then>{SAVE} (?:half|negates))"
)
_REWORDINGS = tuple(
    (stem, re.compile(printed), wording)
    for stem, printed, wording in (
        ("prone", rf"\b(?:knocks|knocking) {_WHOM} prone", "LEAVES prone"),
        ("", rf"\b(?:leaves?|leaving|renders?|rendering|making) {_WHOM} (?={CONDITION})", "LEAVES "),
        ("damage", rf"(?:\ban (?:extra|additional) |(?<= )\+)(?={AMOUNT} (?:\w+ ){{0,2}}damage)", "EXTRA "),
        ("damage", rf"\b({AMOUNT}) (?:extra|additional) (?=(?:\w+ ){{0,2}}damage)", r"EXTRA \1 "),
        ("energy", rf"\b({AMOUNT}) damage from (negative|positive) energy", r"\1 \2 energy damage"),
        ("for ", rf"^(for {SPAN}), (.+)", r"\2 \1"),
        ("condition", rf"\bgains? the ({CONDITION}) condition", r"is \1"),
        (
            "drain",
            rf"\b(?:drains|draining) ({AMOUNT} (?:str|dex|con|int|wis|cha))(?: drain)?\b(?! damage)",
            r"deals \1 drain",
        ),
    )
)
_ACTIVE = re.compile(
    rf"\b({'|'.join(_PARTICIPLES)})(?:e?s|n?ing) "
    rf"(?=(?:[\w-]+ ){{0,3}}?(?:{OTHER}|them|it))([^,;()]{{2,60}}?) (for {SPAN})"
)
_DEALS = r"(?:deals?|dealing|inflicts?|inflicting|causes?|causing|bestows?|bestowing|does|LEAVES)"
_VERB = re.compile(
    rf"\b(?:(?P<deals>{_DEALS}) |(?=(?:takes?|taking|suffers?|suffering|is|are|be|being|becomes?|becoming|gains?"
    r"|gaining|falls?|falling|heals?|healing|regains?|regaining|receives?|granting|grants?|turns?|recovers?|increases?"
    r"|increasing|lose|stand|cowers?) ))"
)
_NEXT = re.compile(rf"(?:,? (?:and|plus|as well as) |, )(?:(?:also|it|they) )?(?:{_DEALS} )?")
_TO_OTHERS = re.compile(
    rf" to (?:[\w-]+ ){{0,3}}?{OTHER}(?:(?! and | \(|[,;—]| unless ).)*| to (?:it|them)\b| in an? {AREA}"
    r"| with each successful \w+| in addition to [a-z ]*damage"
)
_FLAVOUR = re.compile(rf" (?:from|by) (?:the|this|its|{SELF}'s) [a-z -]{{3,25}}?(?=$| \(|[,;—]| if | unless | and )")
_MAKES = r"(?:make|makes|succeeds? (?:on|at)|attempt|pass(?:es)?|roll)"
_AGAIN = r"(?: (?:each|every) round| at the (?:start|beginning) of (?:each|its|their) turns?)?"
_OR_ELSE = re.compile(
    rf"(?:must (?:\w+ )?)?(?:{_MAKES} )?{THROW}{_AGAIN},? "
    r"(?:or(?: else)?|to avoid|to resist|resists this effect, otherwise"
    rf"(?: the \w+)?) $|\b(?:fails?|failing) {THROW}(?:,? (?:it|he|she|they|the \w+))?,? (?:immediately )?$"
)
_FAILURE = re.compile(
    r"(?:on a fail(?:ure|ed save),|failure (?:means|indicates)(?: that)?|if (?:it|the \w+) fails(?: \w+ save)?,"
    r"|a failed save means"
    r"|(?:those|(?:a |any )?creatures?|a target) (?:who|that) fails?"
    r"(?: (?:their|the|this|its|a) saves?(?: against this \w+)?)?)"
    rf" (?:(?:it|he|she|they|the \w+|{SELF}) )?$"
)
_LEAD = r"[ ,;(—]*(?:(?:and|but|though|although|with) )?(?:(?:(?:the|an?|each) )?\w+ (?:can|may) (?:attempt|make) )?"
_IT_ALL = r"(?: (?:the|this|these|both|all)(?: effects?| damage)?)?"
_HALF = (
    r"(?:(?:for |results in |to take )?half(?: damage)?|(?:halves|to halve)(?: (?:the|this))?(?: \w+)??(?: damage)?"
    r"|reduces (?:the|this) damage (?:by|to) half)"
)
_HALVES = re.compile(
    rf"{_LEAD}(?:{THROW},? {_HALF}|or half (?:as much |that |damage )*(?:on|with|if \w+ {_MAKES}) {THROW})"
    r"(?P<rest>,? and (?:to )?(?:negates?|avoids?|prevents?|(?:is|are) not) (?!.*\b(?:but|and|if)\b)[a-z -]+)?\)?$"
)
_NEGATES = re.compile(
    rf"{_LEAD}(?:{THROW},? (?:negates|to negate|resists|to resist|avoids|to avoid)"
    rf"(?:{_IT_ALL}|(?: the)? (?P<part>[a-z -]+))"
    rf"|unless (?:it|they|he|she|the \w+) (?:{_MAKES}|resists(?: the \w+)? with) {THROW}"
    rf"|if (?:it|they|he|she|the \w+) fails? {THROW})\)?$"
)
_WHO_SAVES = re.compile(
    rf"(?:an? |any )?{OTHER} (?:that|who) {_MAKES} {THROW} "
    r"(?:(?P<half>takes? (?:only )?half(?: as much| the)?(?: damage)?)"
    r"(?P<rest> and .*)?|takes? no damage|avoids? th\w+ (?:damage|effects?))$"
)
_LESSENS = re.compile(rf"{_LEAD}{THROW} reduces (?:this|the) (?P<what>[a-z ]{{1,20}}) to (?P<less>.*?)\)?$")
_CHANGES_IT = re.compile(
    r"^[ ,]*(?:or (?!until)|(?:per|(?:each|every)(?! time)|plus|for each|for every|times|as long as|to|against)\b"
    r"|[+(] ?(?:\d|half))"
    r"|^, [a-z]+,|\b(?:instead|depending|per round|each round|half of)\b"
)
_NO_SAVE = re.compile(
    r" \(no save\)|,? with no save(?: allowed)?|(?:there is )?no save(?: is allowed| applies)?(?: against this \w+)?$"
)
_RECURS = re.compile(
    r"(?: (?:each|every|per) round)?(?: (?:at the (?:start|beginning|end) of|on) (?:each of )?"
    rf"(?:its|their|{SELF}'s) turns?)?"
    r"(?: (?:each|every) round)?"
)
_LATER_SPAN = re.compile(
    rf"(?:th(?:e|is|ese) (?:[a-z]+ )?(?:effects?|bonus(?:es)?|penalt(?:y|ies)|condition|hit points)|this) "
    rf"(?:lasts?|persists?)(?: for)? ({SPAN})"
)


@dataclass
class Outcome:
    steps: tuple[Step, ...] = ()
    party: Party = "other"
    on_save: Literal["negates", "half", "partial"] = "negates"
    is_extra: bool = False  # it adds to a blow's damage
    recurs: bool = False  # it is said to come each round
    setting: list[str] = field(default_factory=list)
    sequel: list[str] = field(default_factory=list)
    unread: str = ""  # of the core


def first_throw(text: str) -> tuple[Save, int] | None:
    found = _THROW.search(_DC_APART.sub(_dc_beside, text)) if "dc " in text else None
    return _figures_of(found) if found else None


def _figures_of(found: re.Match[str]) -> tuple[Save, int]:
    save = next(each for each in SAVES if each == (found["first"] or found["second"]))
    return save, int(found["before"] or found["inside"] or found["after"])


def _dc_beside(found: re.Match[str]) -> str:
    return f"{found['dc']} {found['save']} {found['does']}" if found["save"] else f"{found['first']} {found['then']}"


def _reworded(text: str) -> str:
    for stem, printed, wording in _REWORDINGS:
        text = printed.sub(wording, text) if stem in text else text
    return _ACTIVE.sub(_passive, text) if " for " in text else text


def _passive(found: re.Match[str]) -> str:
    is_everybody = re.search(r"\b(?:within|adjacent|all|each|every)\b", found[2])
    return f"LEAVES {_PARTICIPLES[found[1]]} {found[3]}" + f" to {found[2]}" * bool(is_everybody)


def _marked(said: list[str]) -> list[str]:
    throw = first_throw(". ".join(said))

    def mark(found: re.Match[str]) -> str:
        return THROW if _figures_of(found) == throw else found[0]

    marked = (_THROW.sub(mark, _DC_APART.sub(_dc_beside, each)) if "dc " in each else each for each in said)
    return [_reworded(each) for each in marked]


def _effect_at(text: str, start: int, lasts: str) -> tuple[list[Step], int] | None:
    if change := read_change(text, start, lasts):
        return [change[0]], change[1]
    return next_effect(text, start, lasts)


def effects_at(text: str, start: int, lasts: str = "") -> tuple[tuple[Step, ...], int, str]:
    """A run of effects, where it ends, and the words in it that say whom they befall."""
    steps: list[Step] = []
    end, whom = start, ""
    while effect := _effect_at(text, start, lasts):
        steps += effect[0]
        end = effect[1]
        if aside := _FLAVOUR.match(text, end):
            end = aside.end()
        if reached := _TO_OTHERS.match(text, end):
            if whom:  # some befall one and some another
                return (), end, ""
            end, whom = reached.end(), whom + reached[0]
        if not (joint := _NEXT.match(text, end)):
            break
        start = joint.end()
    return tuple(steps), end, whom


def read_outcome(said: list[str]) -> Outcome:
    """One without steps has the whole paragraph as its setting."""
    said = _marked(said)
    spans = [found for sentence in said if (found := _LATER_SPAN.fullmatch(sentence))]
    lasts = spans[0][1] if len(spans) == 1 else ""
    for index, printed in enumerate(said):
        sentence = printed.replace("EXTRA ", "")
        for verb in _VERB.finditer(sentence):
            steps, end, whom = effects_at(sentence, verb.end(), lasts)
            if not steps:
                continue
            before = sentence[: verb.start()]
            if not any(step.kind for step in steps) and steps[0].damage and re.search(rf"\b{ENERGY}\b", before[-40:]):
                return Outcome(setting=said)  # the damage may be of that energy
            is_used = lasts and any(step.lasts == lasts for step in steps)
            outcome = Outcome(
                steps=steps,
                party="other" if verb["deals"] else _party_in(before, said[:index]),
                is_extra="EXTRA" in printed,
                setting=[*said[:index], before + whom],
                sequel=[each for each in said[index + 1 :] if not (is_used and each == spans[0][0])],
            )
            is_denied = re.search(r"\b(?:not|never|no longer|would|already|that|who|if it|while) $", before)
            if is_denied and not verb["deals"] and not sentence.startswith("grants", verb.start()):
                continue
            is_read = outcome.party and _join_save(outcome, before, sentence[end:], lasts)
            return outcome if is_read else Outcome(setting=said)
    return Outcome(setting=said)


def _party_in(before: str, earlier: list[str]) -> Party:
    if party := subject_of(before):
        return party
    if _FAILURE.search(before):
        return "other"
    return subject_of(earlier[-1]) if earlier and re.fullmatch(r"(?:it|he|she|they) (?:must .*)?", before) else ""


def _join_save(outcome: Outcome, before: str, rest: str, lasts: str) -> bool:
    """Finds what the save does to the steps. False if that is in doubt."""
    if (recurs := _RECURS.match(rest)) and recurs[0]:
        outcome.recurs, rest = True, rest[recurs.end() :]
        outcome.setting.append(recurs[0])
    if throw := _OR_ELSE.search(before):
        outcome.recurs |= bool(re.search(r"round|turn", throw[0]))
        outcome.setting[-1 - bool(recurs and recurs[0])] = before[: throw.start()]
        outcome.unread = rest
    elif THROW in " ".join(outcome.setting):
        if not (failure := _FAILURE.search(before)):
            return False
        lead = rf"(?:(?:must|can|may) {_MAKES} )?{THROW}(?: negates)?|{re.escape(failure[0])}"
        outcome.setting, outcome.unread = [re.sub(lead, "", each) for each in outcome.setting], rest
    elif THROW in rest:
        return _save_within(outcome, rest, lasts)
    elif outcome.sequel and THROW in outcome.sequel[0]:
        outcome.unread = rest
        return not _CHANGES_IT.search(rest) and _save_after(outcome, outcome.sequel.pop(0), lasts)
    else:
        outcome.unread = _NO_SAVE.sub("", rest)
        outcome.sequel = [each for each in outcome.sequel if not _NO_SAVE.fullmatch(each)]
        if re.search(r"THROW|\bsave\b|\bnegates\b", " ".join([*outcome.setting, outcome.unread, *outcome.sequel])):
            return False
    return THROW not in " ".join(outcome.setting) and not _CHANGES_IT.search(outcome.unread)


def _save_within(outcome: Outcome, rest: str, lasts: str) -> bool:
    if (inset := re.match(rf"( \([^()]*{THROW}[^()]*\))(.+)", rest)) and _TO_OTHERS.fullmatch(inset[2]):
        outcome.setting[-1], rest = outcome.setting[-1] + inset[2], inset[1]
    opening = re.search(
        rf"[(;—]|,? (?:unless|if|or half|and (?:the \w+ )?must|but|with (?={THROW}))|, (?={THROW})", rest
    )
    if not opening:
        return False
    outcome.unread = rest[: opening.start()].rstrip()
    return not _CHANGES_IT.search(outcome.unread) and _save_after(outcome, rest[opening.start() :], lasts)


def _save_after(outcome: Outcome, clause: str, lasts: str) -> bool:
    steps = outcome.steps
    clause = _WHO_SAVES.sub(
        lambda found: f"{THROW} {'halves' if found['half'] else 'negates'}{found['rest'] or ''}", clause
    )
    damage = tuple(step for step in steps if step.damage)
    if found := _HALVES.match(clause):
        outcome.on_save = "half"
        if len(damage) < len(steps) and not found["rest"]:  # what a save does to the rest is not printed
            outcome.steps, outcome.unread = damage, clause
        elif len(damage) == len(steps) and found["rest"]:
            outcome.unread = clause
        return bool(damage)
    if found := _NEGATES.match(clause):
        named = [step for step in steps if not found["part"] or _is_named(step, found["part"])]
        if len(named) < len(steps):
            outcome.on_save = "partial"
            outcome.steps = tuple(step if step in named else replace(step, on="always") for step in steps)
        if found["part"] and " and " in found["part"]:
            return False
        return bool(named)
    if found := _LESSENS.match(clause):
        words = re.sub(r"(?<=\d)(?: points?)?$", f" {found['what']}", found["less"])
        lesser, end, _ = effects_at(words, 0)
        outcome.on_save, outcome.steps = "partial", (*steps, *(replace(step, on="saved") for step in lesser))
        return bool(lesser) and end == len(words) and len(steps) == 1
    for verb in _VERB.finditer(clause):
        before = clause[: verb.start()]
        if (throw := _OR_ELSE.search(before)) and (more := effects_at(clause, verb.end(), lasts))[0]:
            whom = before[: throw.start()]
            if not re.fullmatch(
                rf",? and |(?:,? and |in addition, )?(?:the |each |these )?(?:{OTHER}|it|they) (?:also )?", whom
            ):
                break
            outcome.on_save, outcome.unread = "partial", outcome.unread + clause[more[1] :]
            outcome.steps = (*(replace(step, on="always") for step in steps), *more[0])
            return not _CHANGES_IT.search(clause[more[1] :])
    if re.search(rf"must (?:\w+ )?{_MAKES} {THROW} or ", clause) and re.match(r",? and must", clause):
        outcome.on_save, outcome.unread = "partial", clause
        outcome.steps = tuple(replace(step, on="always") for step in steps)
        return True
    return False


def _is_named(step: Step, words: str) -> bool:
    """By "the blindness", "the Con damage" or "the penalty"."""
    names = [condition[:4] for condition in step.conditions]
    names += ["condition"] * bool(step.conditions) + ["penalt"] * bool(step.modifiers)
    names += ["level"] * bool(step.negative_levels) + ["drain"] * bool(step.ability_drain)
    names += [f"{step.ability} ", "ability"] if step.ability else step.kind
    return any(name in words for name in names)
