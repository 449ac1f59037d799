"""Whom a paragraph speaks of: the creature that has the ability, or somebody else."""

import re
from typing import Literal

from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.stats.per_profile import kept_with
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry

# Plain spelling is in lower case, so a word in capitals can stand for the creature, whatever it is called.
SELF = "SELF"
OTHER = (
    r"(?:(?:creature|opponent|foe|target|victim|attacker|humanoid|character|being|mortal|slayer|killer)s?"
    r"|enem(?:y|ies)|anyone|anybody|anything|everyone|whoever|those|prey)\b"
)
_ARTICLE = r"(?:an?|the|this|that)"
_NAMED = re.compile(
    r"(?:^|[.,] |\b(?:when|if|whenever|by) )an? ([a-z-]{4,})(?:'s| can\b| does not)"
    r"|(?:strikes|hits) an? ([a-z-]{4,}) with"
)
_NAME = r"an? ([a-z-]+(?: [a-z-]+){0,2}?)"
_ACTING = re.compile(
    rf"(?:^|[.,] |\b(?:by|of) ){_NAME}(?:'s| can\b)"
    rf"|\b(?:strikes|hits|kills|slays|ft\.? of|feet of) {_NAME}(?= with| must| takes|[.,])"
    rf"|\b(?:when|whenever|if|time) {_NAME} (?:hits|charges|dies|is (?:killed|slain|destroyed|reduced))"
)
_LONGEST = 600
_NO_NAME = re.compile(
    rf"{OTHER}|(?:ally|caster|spellcaster|weapon|object|spell|rider|master|creator|wielder|host|person|subject|attack"
    r"|blow|save|check|head|action|effect|that|who|with|or|and|of|it|its|by|to|in|an?|the)$"
)
_SUBJECT = re.compile(
    r"(?:^|[,;:] |—|\b(?:when|whenever|if|time|and|but|or|causing|causes?|forcing|forces?|leaves|leaving|making) )"
    rf"(?:(?P<own>{SELF})(?!')|(?P<pronoun>it|he|she|they)\b|(?:the|any|that) (?P<thing>weapon|object|armor|item)"
    rf"|(?:(?!{SELF}|to |of |with |on |at |by |against )[\w'-]+ ){{0,4}}?(?P<other>{OTHER})(?!'))"
    r"|^(?P<outsiders>non-)|(?:^|, )(?:an? (?:\w+ )?)(?P<gear>weapon|object) that|(?P<relative>, (?:who|which)) must"
)

Party = Literal["self", "other", ""]


def _aliases(profile: Profile, title: set[str]) -> set[str]:
    """Paragraphs may use another name than the title: a native one, or its kind's if it was renamed."""
    text = " ".join(special.text[:_LONGEST].lower() for special in profile.specials)
    said = ["".join(name) for name in _NAMED.findall(text)]
    if not re.search(rf"\b{_ARTICLE} (?:{'|'.join(map(re.escape, title))})\b", text):
        said += ["".join(name) for name in _ACTING.findall(text)]
    return {word for name in said if not any(map(_NO_NAME.match, name.split())) for word in name.split()}


def _names(profile: Profile) -> tuple[set[str], str]:
    """The words of its names, and the noun among them."""
    title = re.findall(r"[a-z][a-z'-]*|,|\(", profile.name.lower())
    words = {word for word in title if word[0].isalpha()}
    head = next((word for word, after in zip(title, [*title[1:], ","], strict=False) if after in ",("), "")
    return words | _aliases(profile, words), head


def spoken(entry: Entry) -> list[str]:
    """Its sentences, with SELF for each mention of the creature."""
    words, head = kept_with(entry.profile, "own names", lambda: _names(entry.profile))

    def replaced(found: re.Match[str]) -> str:
        parts = found[1].split(" ")
        if parts[0] in ("slain", "destroyed") and parts[1:2] == [head]:  # which tells a moment
            return " ".join(["a", parts[0], SELF, *parts[2:]])
        count = next((index for index, part in enumerate(parts) if part not in words), len(parts))
        if count == 0 and len(parts) > 1 and parts[1] == head and parts[0] not in ("other", "second", "new", "same"):
            count = 2 * (not parts[0].endswith("s"))
        rest = " ".join(["", *parts[count:]])
        is_a_noun = not rest or re.match(r" (?:can|may|must|that|who|with|in|to|as|and|or|for|at|by|\w+s)\b", rest)
        return SELF + rest if count and (parts[count - 1] == head or is_a_noun) else found[0]

    def marked(sentence: str) -> str:
        pieces = re.split(rf"(?=\b{_ARTICLE} )", sentence)
        mention = rf"^{_ARTICLE} ((?:[a-z-]|'(?!s\b))+(?: (?:[a-z-]|'(?!s\b))+)*)"
        sentence = "".join(re.sub(mention, replaced, piece) for piece in pieces)
        return re.sub(r"\b(?:this|the) (?:monster|beast)\b|\bthis creature\b", SELF, sentence)

    return [marked(sentence) for sentence in entry.sentences]


def _is_in_passing(words: str, subject: re.Match[str]) -> bool:
    """As SELF is in "those who are near when SELF roars must save"."""
    return subject[0].startswith(("when", "if ", "time ")) and words[: subject.start()].rstrip()[-1:] not in ",;"


def subject_of(words: str) -> Party:
    """Of a verb that would follow these words, which start a sentence.

    >>> subject_of("any creature that hits SELF "), subject_of("when SELF kills a foe, it ")
    ('other', 'self')
    """
    found = list(_SUBJECT.finditer(words))
    named = [each.lastgroup for each in found if each is found[0] or not _is_in_passing(words, each)]
    nouns = [each for each in named if each != "pronoun"]
    if not nouns:
        return ""
    parties: dict[str | None, Party] = {"own": "self", "other": "other", "relative": "other", "outsiders": "other"}
    return parties.get(nouns[0] if named[-1] == "pronoun" else nouns[-1], "")
