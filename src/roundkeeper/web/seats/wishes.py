"""What a seat asks of the GM, in words, and what allowing it would overrule."""

from typing import Any

from roundkeeper.campaign.game import unforced
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.gathering import Participant
from roundkeeper.engine.language import split
from roundkeeper.games.campaign import Campaign
from roundkeeper.web.form_wording import in_words, wording_of
from roundkeeper.web.seats.rules import SeatRules

_JOINS = ("to", "from", "with", "at", "on", "when", "against")


def wish_in(campaign: Campaign, rules: SeatRules[Any], command: str) -> str:
    """By the labels of the command's form, unless the game words it itself. Nothing for a line that makes no sense."""
    words, language, wording = unforced(split(command)), campaign.language, wording_of(campaign.system.name)
    try:
        usage, given = language.parse(words, campaign.state, campaign.shelf)
    except Refused:
        return ""
    if usage.position == 1 and (own := rules.wish(campaign.state, words)):
        return own

    def label(name: str) -> str:
        said = wording.of_field(usage, name).label or in_words(name)
        return said[:1].lower() + said[1:] if said[1:2].islower() else said

    values: dict[str, list[str]] = {}
    for name, text, read in language.spoken(usage, words, campaign.state, campaign.shelf):
        names = wording.names | wording.of_field(usage, name).names
        values.setdefault(name, []).append(names.get(text) or _in_words(text, read))
    actor = values.pop("actor", None)
    details = [f"{label(name)}: {', '.join(texts)}" for name, texts in values.items()]
    details += [label(option.flag) for option in usage.options if option.flag and option.flag in given]
    more = [each.replace("-", " ") for each in usage.required if isinstance(each, str) and each != usage.verb]
    labels = " ".join(map(label, values)).split()
    deed = " ".join(
        (wording.verbs.get(usage.verb) or in_words(usage.verb), *(e for e in more if e not in (*labels, *_JOINS)))
    )
    opening = f"may {actor[0]} use {deed}" if actor else deed
    return opening + (f" ({'; '.join(details)})" if details else "") + ("?" if actor else ".")


def _in_words(text: str, read: object) -> str:
    match read:
        case Participant():
            return read.name
        case (int(column), int(row)):
            return f"column {column} row {row}"
        case tuple() if read and all(isinstance(each, Participant) for each in read):
            return ", ".join(each.name for each in read)
    return text if any(map(str.isdigit, text)) else text.replace("-", " ")


def verdict_on(campaign: Campaign, command: str, met: str = "") -> tuple[str, bool]:
    """What the GM should know first, and whether it can be allowed. `met` is a breach that is known already."""
    try:
        breaches = dict.fromkeys(filter(None, (met, *campaign.breaches(command))))
    except Refused as refusal:
        return str(refusal).partition(" Usage: ")[0], False
    return f"Allowing it overrules: {' '.join(breaches)}" if breaches else "", True
