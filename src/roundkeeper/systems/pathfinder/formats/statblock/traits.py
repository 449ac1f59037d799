"""Lists of named abilities, and figures that count only sometimes."""

import re
from functools import lru_cache

from roundkeeper.systems.pathfinder.formats.statblock.draft import Draft, Field
from roundkeeper.systems.pathfinder.formats.statblock.labels import SPECIAL
from roundkeeper.systems.pathfinder.formats.statblock.phrases import NUMBER, entries, masked, number, without_marks
from roundkeeper.systems.pathfinder.model.profile import Section, Situational, SpecialAbility, Trait

_SECTIONS: dict[str, Section] = {
    "senses": "sense",
    "aura": "aura",
    "healing": "hp",
    "defenses": "defense",
    "attacks": "attack",
    "qualities": "quality",
}
_KIND = re.compile(r" ?\((?:Ex|Su|Sp)\)", re.I)
_DETAIL = re.compile(r"[(\[:]|(?<![a-z])[+-] ?\d|\+\d|\d|\bDC ?\d|\bat will\b", re.I)
_LEADING_FIGURE = re.compile(r"([+-]?\d[\d/d+%-]*(?: ?ft\.?)?) (?=[a-z])", re.I)
_NEXT_FIGURE = re.compile(r"(?:[,;]|\band\b|\bor\b) ?(?=[+-]?\d|can(?:'t|not| ?not)\b|immune\b)|;|[()\[\]]")
_FIGURE_AND_WORDS = re.compile(rf"({NUMBER})(?: ?ft\b\.?| feet\b)? ?(.*)")
_WORDS_AND_FIGURE = re.compile(rf"([a-z][a-z .'-]{{0,60}}?) ({NUMBER})(?: ?ft\b\.?)?")
_LEAD_IN = re.compile(r"(?:bonus )?(?:(?:vs?\b\.?|w/|versus|against|with|when|while|to|on|for)(?: |(?<=[./])))*")


def read_traits(draft: Draft, field: Field) -> None:
    add_traits(draft, field, field.text, _SECTIONS[field.key])


def add_traits(draft: Draft, field: Field, text: str, section: Section) -> None:
    traits = []
    for entry in entries(text):
        if found := trait(entry, section):
            traits.append(found)
        else:
            draft.not_understood(field, entry)
    draft.add("traits", *traits)


@lru_cache(maxsize=2048)
def trait(entry: str, section: Section) -> Trait | None:
    """Parts an entry into its bare name and the figures that go with it."""
    entry = without_marks(_KIND.sub("", entry))[0]
    figure = ""
    if leading := _LEADING_FIGURE.match(entry):
        figure, entry = leading[1], entry[leading.end() :]
        if entry.startswith(("on ", "to ", "vs", "against ")):
            entry = f"{'penalty' if figure.startswith('-') else 'bonus'} {entry}"
    start = found.start() if (found := _DETAIL.search(entry)) else len(entry)
    name, detail = entry[:start].strip(" .-)").lower(), entry[start:].strip(" :")
    name = re.sub(r"^br?\. weapon$", "breath weapon", name)  # as a crowded line shortens it
    if re.fullmatch(r"\{_*\}", masked(detail)):
        detail = detail[1:-1].strip()
    elif detail.count("(") == 1 and detail.startswith("(") and ")" not in detail:
        detail = detail[1:]
    return Trait(name=name, detail=f"{figure} {detail}".strip(), section=section) if name else None


def read_special(draft: Draft, field: Field) -> None:
    title = SPECIAL.match(field.label)
    name, kind = (title["name"], title["kind"].capitalize()) if title else (field.label, "")
    draft.add("specials", SpecialAbility(name=name, kind=kind, text=field.prose))


def situations(text: str) -> list[Situational]:
    """Reads `+2 vs. fear, +4 vs. poison` and `(23 vs. trip)`. Words without a figure get the value None."""
    found = []
    for piece in _NEXT_FIGURE.split(text.lower()):
        piece = piece.strip(" ,.|")
        if both := _FIGURE_AND_WORDS.fullmatch(piece):
            found.append(Situational(value=number(both[1]), when=_circumstance(both[2])))
        elif both := _WORDS_AND_FIGURE.fullmatch(piece):
            found.append(Situational(value=number(both[2]), when=_circumstance(both[1])))
        elif piece:
            found.append(Situational(value=None, when=piece))
    return found


def one_each(found: list[Situational]) -> list[Situational]:
    """Turns `22 vs. bull rush or trip` into an entry for each."""
    return [
        Situational(value=each.value, when=_circumstance(part))
        for each in found
        for part in (re.split(r",? (?:and|or) |, ?|/| & ", each.when) if each.value is not None else [each.when])
    ]


def _circumstance(words: str) -> str:
    lead_in = _LEAD_IN.match(words)
    return words[lead_in.end() if lead_in else 0 :].strip()
