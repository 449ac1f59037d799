"""Reads when a paragraph comes into play, and its figures."""

import re

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.model.cues import Cue
from roundkeeper.systems.pathfinder.model.steps import SAVES, Save
from roundkeeper.systems.pathfinder.stats.printed_powers.afflictions import affliction_power, prints_affliction
from roundkeeper.systems.pathfinder.stats.printed_powers.circumstances import circumstances_in
from roundkeeper.systems.pathfinder.stats.printed_powers.effects import implied_descriptors
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry, entries_of
from roundkeeper.systems.pathfinder.stats.printed_powers.outcomes import Outcome, first_throw, read_outcome
from roundkeeper.systems.pathfinder.stats.printed_powers.parties import OTHER, SELF, spoken, subject_of
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import SAVE, Limits, limits_in, save_in
from roundkeeper.systems.pathfinder.stats.printed_powers.sequels import (
    tells_of_a_success,
    with_sentences,
    with_what_is_sure,
)
from roundkeeper.systems.pathfinder.stats.printed_powers.settings import (
    is_part_of_its_setting,
    says_no_more,
    with_provisos,
    with_reach,
)
from roundkeeper.systems.pathfinder.stats.printed_powers.timing import is_rider, timing_of
from roundkeeper.systems.pathfinder.stats.printed_powers.victims import kin_spared, restricted, victims_in

_SAVE_DC = re.compile(r"\bdc (?:is |for [a-z ]+ is )?([1-9]\d?)\b(?! (?:[a-z()]+,? ){1,6}?checks?\b)(?! \+)")
_ONLY_NAMED = re.compile(
    rf"({SAVE})(?: save)? (?:negates|half|halves|partial|or|to)\b|\b(?:make|succeed \w+) an? ({SAVE})"
)
_AT_THE_END = re.compile(r"\bat the end of (?!a charge)|\bends? (?:its|their) turn")
_LATER = re.compile(r"^(?:one|1) round later\b|\baction[—,; -]+(?:at the end of|after) (\d) rounds\b")
# The effect belongs to some later occasion than the cue's, or befalls others than the cue would reach.
_ELSEWHERE = {
    "use": re.compile(rf"critically|critical hit|\b(?:each|every) time|\bwhenever {OTHER}|\bon a hit, the \w+ deals"),
    "hit": re.compile(r"\b(?:witness\w*|sees?|within \d+ ft|adjacent|for the next)\b"),
    "near": re.compile(rf"\b(?:dies|teleport\w*|casts?)\b|\bft of the (?!{SELF})"),
}


def read_cue(entry: Entry) -> Cue:
    said = spoken(entry)
    timing = timing_of(entry, said)
    save, dc = _save_of(entry)
    cue = Cue(name=entry.name, when=timing.when, action=timing.action, save=save, dc=dc)
    if cue.when == ("always",):
        return replace(cue, counts_if=circumstances_in(entry.sentences))
    outcome = _afflicting(entry, said) if prints_affliction(entry) else read_outcome(said)
    if is_part_of_its_setting(cue, outcome.unread):
        outcome.setting[-1], outcome.unread = outcome.setting[-1] + outcome.unread, ""
    setting = ". ".join(outcome.setting if outcome.steps else said[:2])
    occasion = timing.occasion
    cue = (
        _with_steps(cue, outcome, entry)
        if _is_beyond_doubt(cue, outcome, entry)
        else _without_steps(cue, outcome, entry)
    )
    cue, is_placed = with_reach(cue, setting, entry)
    cue, is_pinned = with_provisos(cue, occasion, entry)
    if cue.when == ("hit",) and prints_affliction(entry) and (carrier := _carrier_of(entry)):
        cue, is_pinned = replace(cue, only_if=carrier.only_if, attack=carrier.attack), False
    cue = replace(cue, **_limits(cue, said, entry)._asdict(), at_end=bool(_AT_THE_END.search(occasion)))

    cue, unread = with_sentences(cue, [outcome.unread, *outcome.sequel], entry.profile)
    for sentence in () if outcome.steps else said:
        cue = with_what_is_sure(cue, sentence)
    if cue.on_save == "negates" and any(map(tells_of_a_success, unread)):
        cue = replace(cue, on_save="partial")
    cue = replace(cue, optional=bool(re.search(rf"(?:{SELF}|\bit|\bhe|\bshe|foe) (?:can|may|attempts)\b", occasion)))
    cue = replace(
        cue,
        spares=kin_spared(entry.text, entry.profile),
        delay=_delay_in(said) if cue.when == ("use",) and cue.area else 0,
    )
    is_read = not unread and not victims_in(setting, entry.profile).has_more
    is_sure = is_read and is_placed and is_pinned and _suits_its_moment(cue, outcome, occasion, entry)
    return replace(cue, is_whole=bool(cue.does) and is_sure and says_no_more(cue, outcome.setting))


def _carrier_of(entry: Entry) -> Cue | None:
    """The cue of the paragraph that an affliction's line names in place of an attack: "Savage bite: ..."."""
    others = (each for each in entries_of(entry.profile) if each.text and not prints_affliction(each))
    named = (read_cue(each) for each in others if re.search(rf"(?:^|\. ){re.escape(each.name)}:", entry.text))
    return next((each for each in named if each.when == ("hit",)), None)


def _delay_in(said: list[str]) -> int:
    found = next(filter(None, map(_LATER.search, said[:2])), None)
    return int(found[1] or 1) if found else 0


def _save_of(entry: Entry) -> tuple[Save | None, int | None]:
    """The first that it calls for. The DC of a check is none."""
    if throw := first_throw(entry.text) or first_throw(entry.detail):
        return throw
    named = _ONLY_NAMED.search(entry.text)
    save = next((each for each in SAVES if named and each in named.groups()), None) or save_in(entry.detail)
    dc = (save and _SAVE_DC.search(entry.detail)) or _SAVE_DC.search(entry.text)
    return save, int(dc[1]) if dc else None


def _afflicting(entry: Entry, said: list[str]) -> Outcome:
    """The affliction rolls its own save. It is whole if nothing but its line follows the setting."""
    power = affliction_power(entry)
    affliction = power.does[0].affliction if power else None
    if not power or not affliction or first_throw(entry.text) != (affliction.save, affliction.dc):
        return Outcome(setting=said)
    line = next((index for index, each in enumerate(said) if re.search(r"\bsave:? (?:dc \d+ )?" + SAVE, each)), 0)
    below = [each for each in said[line + 1 :] if not re.match(r"[; ]*(?:onset|frequency|effect|cure)\b", each)]
    is_plain = not any(step.remind for step in (*affliction.does, *affliction.later))
    is_plain = is_plain and bool(
        re.search(r"cure \d (?:consecutive )?saves?$", ". ".join(said[: len(said) - len(below)]))
    )
    return Outcome(steps=power.does[:1], setting=said[:line], sequel=below, unread="" if is_plain else said[line])


def _is_beyond_doubt(cue: Cue, outcome: Outcome, entry: Entry) -> bool:
    """That the steps are what happens at the cue's moment, to those whom it reaches."""
    if not outcome.steps:
        return False
    when, core = cue.when[0], " ".join(outcome.setting[-1:])
    if outcome.recurs and when not in ("turn", "near"):
        return False  # it goes on for a time that was not read
    if not cue.save and re.search(r"\bdc \d", entry.detail):
        return False  # a save is allowed, and the paragraph does not say which
    if outcome.party != "self" and entry.section == "weakness":
        return False
    if outcome.party == "self" and when == "near":
        return False
    return not (when in _ELSEWHERE and _ELSEWHERE[when].search(core))


def _without_steps(cue: Cue, outcome: Outcome, entry: Entry) -> Cue:
    """The card can still roll the save."""
    saving = next((each.partition("THROW")[0] for each in outcome.setting if "THROW" in each), "")
    is_its_own = entry.section == "weakness" or (
        re.search(r"\bmust \w+(?: on| at)? $", saving) and subject_of(saving) == "self" and "non-" not in saving
    )
    halves = re.search(r"dc \d+\)?(?: (?:fort|ref|will))?(?: save)? (?:for )?hal[fv]", entry.text)
    return replace(cue, whom="self" if is_its_own else "others", on_save="half" if halves else "negates")


def _with_steps(cue: Cue, outcome: Outcome, entry: Entry) -> Cue:
    setting = ". ".join(outcome.setting[-2:])
    if outcome.party == "self":
        return replace(cue, whom="self", does=outcome.steps, on_save=outcome.on_save)
    tags = victims_in(setting.replace(SELF, "it"), entry.profile).tags
    against = [
        *implied_descriptors(outcome.steps),
        *(step.affliction.kind for step in outcome.steps if step.affliction),
    ]
    against += ["breath"] * ("breath" in entry.name and cue.when == ("use",))
    return replace(
        cue,
        whom="foes" if "foe" in tags or re.search(r"\b(?:enemies|foes|opponents) (?:with)?in\b", setting) else "others",
        does=restricted(outcome.steps, tuple(tag for tag in tags if tag != "foe")),
        on_save=outcome.on_save,
        against=tuple(against),
    )


def _limits(cue: Cue, said: list[str], entry: Entry) -> Limits:
    """From its brackets, or from the sentences in which the creature is said to be able."""
    able = [each for each in said[:3] if re.search(r"\b(?:can|may|usable)\b", each) or each == said[0]]
    able = [
        re.sub(r"frequency.*|(?:affected|used) again for.*", "", each)
        for each in able
        if subject_of(each) != "other" or SELF in each
    ]
    able = [re.sub(r"(?<= action) and .* action.*", "", each) for each in able]  # the limits of a second use
    found = (limits_in(text) for text in (entry.detail, ". ".join(able)))
    return next((limits for limits in found if limits != Limits()), Limits())


def _suits_its_moment(cue: Cue, outcome: Outcome, occasion: str, entry: Entry) -> bool:
    """The rules can play it as it is written."""
    when = cue.when[0]
    if cue.save and (cue.whom == "self" or not cue.dc):
        return False
    if when == "use":
        return True
    if cue.action or re.search(r"\b(?:can|may)\b", occasion):
        return False  # the creature has a choice
    if when in ("hit", "charge") and any(step.damage for step in cue.does) and not cue.save:
        restates_its_line = not (outcome.is_extra or re.search(r"\b(?:takes?|also|bleed)\b", occasion))
        return bool(occasion) and not restates_its_line
    return bool(occasion) or (when == "hit" and is_rider(entry))
