"""What the sentences after a paragraph's effect add to its cue."""

import re

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.model.cues import Cue
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.stats.printed_powers.effects import mentions_effect
from roundkeeper.systems.pathfinder.stats.printed_powers.outcomes import THROW, effects_at
from roundkeeper.systems.pathfinder.stats.printed_powers.parties import OTHER, SELF
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import DC, RECHARGE, SPAN, USES, dc_in, limits_in
from roundkeeper.systems.pathfinder.stats.printed_powers.settings import is_flavour
from roundkeeper.systems.pathfinder.stats.printed_powers.victims import restricted, spared_by

_DESCRIPTORS = (
    *("fear", "mind-affecting", "poison", "disease", "paralysis", "sleep", "death", "petrification", "curse"),
    *("sonic", "compulsion", "charm"),
)
_SUCCESS = re.compile(r"\bsucce\w+|\b(?:that|who) (?:saves?|makes? (?:their|its|the) saves?)\b")
_ON_SUCCESS = re.compile(
    r"(?:on a success(?:ful save)?,|if the save (?:is successful|succeeds),"
    r"|if (?:the \w+|it) succeeds(?: on the save)?,"
    r"|(?:a creature|creatures|those) (?:that|who) (?:saves?|succeeds?|makes? (?:their|its|the) saves?)"
    r"|a successful save leaves|success means) "
)
_LABEL = re.compile(
    r"(?:this|these|it|the \w+)(?: ability| effect| attack)? (?:is|are) (?:an? )?([a-z ,-]+) "
    r"(?:effects?|affect|ability|attack)(?:,? and the save dc is \w+-based)?"
)
_IDLE_LABELS = ("emotion", "and", "a", "an", "supernatural", "pain", "visual")
_SAFE_FOR_A_DAY = re.compile(
    rf"(?:an? |any )?{OTHER} (?:that|who) (?:successfully saves?|saves?(?: successfully)?|succeeds?|makes?)[\w' ]*? "
    r"(?:(?:is|are) (?:immune|not subject) to|(?:cannot|can't) be affected)[\w' -]* for (?:24 hours|1 day)"
)
_SAFE_FOR_A_TIME = re.compile(
    r"(?:immune|cannot be affected|can't be affected|not subject|unaffected).* (?:24 hours|1 day)$"
)
_SAVED_OR_NOT = re.compile(r"\bwhether or not\b|\bregardless\b|\baffected by [a-z ]+ or (?:that|who) \w* ?saves?\b")
_LIMIT = re.compile(
    rf"(?:(?:{SELF}|it) (?:can|may) (?:use|do) (?:this|its|the)[a-z ]*?|(?:this|the) [a-z ]+ (?:is usable|can be used))"
    rf" (?:only |up to )?(?:{RECHARGE}|{USES})(?: as an? [a-z-]+ action)?"
    rf"|(?:once|after) [\w' ]+, (?:it|he|she|{SELF}) (?:cannot|can't) (?:do so|use it) again for {SPAN}"
    rf"|(?:it|{SELF}) must wait {SPAN} before (?:it can \w+|using (?:it|this ability)|\w+ing) again"
    r"|(?:using this ability|this|doing so) (?:is|takes|requires) an? [a-z-]+ action"
)
_REACH = re.compile(
    rf"(?:(?:melee )?weapons with reach|reach weapons|(?:{OTHER} )?(?:attacking with|using|wielding) (?:a )?"
    r"(?:reach weapons?|weapon that provides reach)) "
    r"(?:do not endanger|are not|is not|allows? a creature to avoid|avoids?)[a-z ]*"
)
_NEW_SAVE = re.compile(
    r"((?:each|every) round, )?[a-z ]+ (?:can attempt|may attempt|gets|can make) (?:a new|another) "
    r"(?:THROW|(?:dc \d+ )?(?:\w+ )?save)"
    r"(?(1)| (?:each round|at the end of each of its turns)) to (?:end|recover)(?: from)?(?: (?:the|this) \w+)?"
)
_ITS_GAIN = re.compile(
    r"(?:[, ]*and |(?:on|with) each successful \w+, |(?:each|every) time [\w ]+ (?:does so|in this way), )?"
    rf"(?:{SELF}|it) (?:then |also )?"
)
_FEEDS = re.compile(
    r"(?:heals|healing|regains|regaining|gains|gaining)(?: itself)?(?: an? (?:number|amount) of)?"
    r"(?: (?P<temporary>temporary))?(?: hit points| damage)?"
    r" equal to the (?:amount of )?(?:\w+ )?damage(?: (?:it )?(?:dealt|deals|inflicted))?(?: in this way| this way)?"
    r"|(?:heals|healing|regains|regaining|gains|gaining)(?: itself)?(?: for| by)? "
    r"(?:an equal (?:amount|number)|the same (?:amount|number)|that many)(?: of)?"
    r"(?: (?P<also>temporary))?(?: hit points| damage)?"
)


def with_sentences(cue: Cue, sequel: list[str], profile: Profile) -> tuple[Cue, list[str]]:
    """With those that were not understood in full."""
    unread = []
    for sentence in filter(None, sequel):
        fuller = _with_sentence(cue, sentence, profile)
        cue = with_what_is_sure(fuller or cue, sentence)
        unread += [] if fuller else [sentence]
    return cue, unread


def tells_of_a_success(sentence: str) -> bool:
    """That something befalls one who saves."""
    return bool(
        _SUCCESS.search(sentence)
        and mentions_effect(sentence)
        and not re.search(rf"{DC}|{THROW}|\bhit\b(?! point)", sentence)
    )


def with_what_is_sure(cue: Cue, sentence: str) -> Cue:
    """These hold, whatever else the sentence says."""
    if (label := _LABEL.match(sentence)) and "not" not in (words := label[1].replace(",", "").split()):
        return replace(
            cue, against=tuple(dict.fromkeys((*cue.against, *(each for each in words if each in _DESCRIPTORS))))
        )
    if _SAFE_FOR_A_TIME.search(sentence) and re.search(r"\bsave|succe", sentence):
        return replace(cue, once_saved=True, once_each=bool(_SAVED_OR_NOT.search(sentence)))
    if _NEW_SAVE.search(sentence) and cue.save and dc_in(sentence) in (0, cue.dc):
        return replace(cue, does=tuple(replace(step, save_ends=bool(step.conditions)) for step in cue.does))
    return cue


def _with_sentence(cue: Cue, sentence: str, profile: Profile) -> Cue | None:
    """None unless all of it is understood."""
    if label := _LABEL.fullmatch(sentence):
        words = label[1].replace(",", "").split()
        return cue if set(words) <= {*_DESCRIPTORS, *_IDLE_LABELS} else None
    if tags := spared_by(sentence, profile):
        return replace(cue, does=restricted(cue.does, tags))
    if _SAFE_FOR_A_DAY.fullmatch(sentence) or (cue.save and _NEW_SAVE.fullmatch(sentence)):
        return cue
    if _LIMIT.fullmatch(sentence):
        recharge, uses = limits_in(sentence)
        return replace(cue, recharge=cue.recharge or recharge, uses=cue.uses or uses)
    if "melee" in cue.only_if and re.fullmatch(
        r"ranged (?:attacks|weapons) do not (?:trigger|provoke) [a-z ]+", sentence
    ):
        return cue
    if _REACH.fullmatch(sentence) and "was-hit" in cue.when:
        return replace(cue, only_if=tuple(dict.fromkeys((*cue.only_if, "!reach"))))
    fuller = _on_a_success(cue, sentence) or _with_its_gain(cue, sentence)
    return fuller or (cue if _is_an_aside(sentence) else None)


def _is_an_aside(words: str) -> bool:
    """As in "as the venom takes hold", or a sentence on how the creature looks."""
    if tail := re.fullmatch(r",? ?(?:as (?!if|though|per|the spell|an? |long)|from )(.*)", words):
        return is_flavour(re.sub(r"\b(?:their|them|its|the (?:target|victim)(?:'s)?)\b", "", tail[1]))
    return bool(re.match(rf"{SELF}'s |the \w+ (?:smells|looks|sounds|glows|reeks)", words)) and is_flavour(words)


def _on_a_success(cue: Cue, sentence: str) -> Cue | None:
    if not (
        cue.save and cue.on_save == "negates" and (found := _ON_SUCCESS.match(sentence.replace(THROW, "the save")))
    ):
        return None
    words = re.sub(rf"^(?:the |an? )?(?:{OTHER}|it|they) | instead$", "", found.string[found.end() :])
    if halves := re.fullmatch(
        r"takes? (?:only )?half(?: (?:as much|that|the))?(?: damage)?"
        r"(?P<rest> and (?:is not|are not|avoids?) [a-z ]+)?",
        words,
    ):
        is_all_told = bool(halves["rest"]) != all(step.damage for step in cue.does)
        return replace(cue, on_save="half") if is_all_told else None
    words = words.replace(" only ", " ")
    lesser, end, _ = effects_at(words, 0)
    if not lesser or (words[end:] and not _is_an_aside(words[end:])):
        return None
    only = cue.does[0].only if cue.does else ()
    return replace(cue, on_save="partial", does=(*cue.does, *(replace(each, on="saved", only=only) for each in lesser)))


def _with_its_gain(cue: Cue, sentence: str) -> Cue | None:
    """What the creature gets out of it: "it heals as much as it dealt"."""
    if (
        cue.whom == "self"
        or not cue.does
        or not (subject := _ITS_GAIN.match(sentence) or re.match(",? (?:and )?", sentence))
    ):
        return None
    words = sentence[subject.end() :]
    if feeds := _FEEDS.fullmatch(words):
        if not all(step.damage for step in cue.does):
            return None
        is_temporary = bool(feeds["temporary"] or feeds["also"])
        return replace(cue, does=tuple(replace(step, feeds=is_temporary or "heals") for step in cue.does))
    gains, end, _ = effects_at(words, 0)
    is_gain = gains and end == len(words) and all(step.heal or step.temp_hp for step in gains)
    comes_anyway = not cue.save or "successful" in subject[0]
    return replace(cue, to_self=gains) if is_gain and comes_anyway and "hit" in cue.when else None
