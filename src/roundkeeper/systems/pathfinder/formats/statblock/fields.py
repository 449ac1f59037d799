"""Cuts a block into labelled fields, joining wrapped lines and parting fields that share a line."""

import re

from roundkeeper.systems.pathfinder.formats.statblock.cleaning import Line, plain_signs
from roundkeeper.systems.pathfinder.formats.statblock.draft import Field
from roundkeeper.systems.pathfinder.formats.statblock.labels import (
    CASTING,
    FIGURES,
    KIND,
    LABEL,
    PROSE,
    REPEATABLE,
    SECTION,
    SPECIAL,
    SPELL_LINE,
)
from roundkeeper.systems.pathfinder.formats.statblock.phrases import ends_sentence

LONGEST_FIELD = 4000

_NARROWEST_COLUMN = 34
_LONGEST_BRACKET = 30  # lines
_UNFINISHED = re.compile(r"(?:[,(/+-]|\b(?:or|and|plus|with|of|vs\.|DC))$")
_LABEL_PLACE = re.compile(r"[;|,] ?(?=[A-Za-z])|[ \d).-](?=[A-Z]|hp|perception)")
_LABEL_PLACE_IN_NAMES = re.compile(r"[;|] ?(?=[A-Za-z])|[ ,)](?=Racial Mod|Other Gear|Languages|SQ |Domains? [A-Z])")
# Lists of capitalised names, in which a word such as "Ranged" is no label unless a semicolon sets it off.
_NAMES = frozenset({"feats", "skills", "languages", "qualities", "gear", "treasure", "casting", "aside", "attacks"})
_ECOLOGY = frozenset({"prose", "treasure", "gear"})
_CORE = frozenset({"init", "ac", "hp", "fort", "str", "bab"})
_ATTACK = re.compile(r"[+-]\d{1,3}[a-z ]{0,20}\(")
_SPELL_WORD = re.compile(r"spell|extracts|psychic", re.I)
_BARE_SENSE = re.compile(r"(?:darkvision|low-light vision|blindsight|blindsense|tremorsense|scent)\b", re.I)
_BARE_DEFENSE = re.compile(r"(?:fast healing|regeneration) \d", re.I)
_UNMARKED_SPECIAL = re.compile(
    r"(?!(?:A|An|The|If|In|On|As|At|When|While|This|These|Each|Any|All|Once|Its?|For|You|Hero Lab)\b)"
    r"(?P<name>[A-Z][\w'’-]{1,20}(?: (?:of |the |to |and |with )?[A-Z][\w'’-]{1,20}){0,3}(?: \([^()]{1,30}\))?)"
    r"(?:: | (?=[A-Z][a-z-]* [a-z(]|[+-]\d|(?:A|An|The) ))"
)


def find_fields(lines: list[Line]) -> list[Field]:
    """Every line ends up in some field. Lines without a label get "header", "description" or "unknown"."""
    finder = _Finder(is_lower_case=all(line.text.islower() for line in lines[:8]))
    for line in lines:
        finder.take(line)
    return finder.fields


class _Finder:
    def __init__(self, is_lower_case: bool) -> None:
        self.fields: list[Field] = []
        self.is_lower_case = is_lower_case
        self.seen: set[str] = set()
        self.section = "header"  # then "figures", "specials" or "description"
        self.current: Field | None = None
        self.above = ""

    def take(self, line: Line) -> None:
        # Both spellings have the same length, so a place found in one holds in the other.
        plain = plain_signs(line.text)
        if len(plain) < 24 and (section := SECTION.fullmatch(plain)):
            self.section, self.current = section.lastgroup or "figures", None
        elif self.section in ("specials", "description"):
            self._take_prose(line, plain)
        elif not self._take_labelled(line, plain):
            self._take_unlabelled(line, plain)
        self.above = plain

    def _open(self, key: str, label: str, line: Line) -> None:
        self.current = Field(key, label, [line])
        self.fields.append(self.current)
        self.seen.add(key)

    def _take_labelled(self, line: Line, plain: str) -> bool:
        if self._in_base_statistics(line):
            return False
        label = LABEL.match(plain)
        if (
            (not label or label.lastgroup == "aside")
            and _SPELL_WORD.search(plain, 0, 90)
            and (casting := CASTING.match(plain))
        ):
            key, end = "casting", casting.end()
        elif label and label.lastgroup and self._is_label(label.lastgroup, line, plain):
            key, end = label.lastgroup, label.end()
        else:
            return False
        if self.section == "header" and key not in ("cr", "xp", "prose"):
            self.section = "figures"
        self._open(key, plain[:end].strip(), Line(line.number, ""))
        self._extend(line.number, line.text[end:], plain[end:])
        return True

    def _in_base_statistics(self, line: Line) -> bool:
        """That paragraph repeats the block's labels, so only its full stop ends it."""
        if not self.current or self.current.key != "base" or line.gap:
            return False
        has_ended = ends_sentence(self.above)
        return not has_ended and not re.match(r"Str \d+, Dex \d+, Con \S+ Int \S+ Wis", line.text)

    def _is_label(self, key: str, line: Line, plain: str) -> bool:
        """Whether a line's first word is a label, and not a word that wrapping happened to put there."""
        if key in self.seen and key not in REPEATABLE:
            return False
        if key not in FIGURES and "str" in self.seen and key not in _NAMES and SPECIAL.match(plain):
            return False
        current = self.current
        if self.section == "header":
            return not KIND.match(plain)
        if not current or not self._may_wrap(line):
            return True
        if key == "perception":
            return current.key != "skills"
        if plain[0].islower() and key != "hp" and not self.is_lower_case:
            return self.above[-1] == ";" or (key in FIGURES and not _is_open(current) and current.key not in PROSE)
        if key in ("cr", "dr", "sr"):
            return not _is_open(current) and current.key not in PROSE
        return not (current.key == "feats" and self.above[-1] == "," and key in ("melee", "ranged", "aura", "aside"))

    def _may_wrap(self, line: Line) -> bool:
        """Whether the line above was full enough for this one to be its overflow."""
        if _UNFINISHED.search(self.above[-5:]) and self.above[-2:] != " -":
            return True
        return not line.gap and len(self.above) + len(line.text.partition(" ")[0]) >= _NARROWEST_COLUMN

    def _extend(self, number: int, text: str, plain: str) -> None:
        """Adds text to the open field, opening another at each label inside it."""
        start = 0
        while (current := self.current) is not None:
            has_room = current.key not in PROSE and len(plain) - start > 4
            label = self._next_label(current, plain, start) if has_room else None
            piece = Line(number, text[start : label.start() if label else None].strip())
            if current.lines[-1].text:
                current.lines.append(piece)
            else:
                current.lines[-1] = piece
            if not label or not label.lastgroup:
                return
            self._open(label.lastgroup, label[0].strip(), Line(number, ""))
            start = label.end()

    def _next_label(self, current: Field, plain: str, start: int) -> re.Match[str] | None:
        places = _LABEL_PLACE_IN_NAMES if current.key in _NAMES else _LABEL_PLACE
        for place in places.finditer(plain, start, LONGEST_FIELD):
            label = LABEL.match(plain, place.end())
            if not label or (key := label.lastgroup) in PROSE:
                continue
            before = plain[start : label.start()]
            is_set_off = before.rstrip().endswith((";", "|"))
            if key in self.seen and not (key in ("gear", "aside") or (key == "dr" and is_set_off)):
                continue
            is_first_word = not before.strip() and current.key not in ("defenses", "aside")
            shows_case = not (label[0][0].islower() or plain.isupper())
            if key not in FIGURES and not is_set_off and (is_first_word or not shows_case):
                continue
            if (key == "aside" and label[0][0].islower() and not self.is_lower_case) or (
                key == "perception" and current.key == "skills"
            ):
                continue
            follows_figure = is_set_off or before.rstrip().endswith((")", ".")) or current.key in _NAMES | FIGURES
            if key in ("aside", "aura", "melee", "ranged") and not follows_figure:
                continue
            after = plain[label.end() : LONGEST_FIELD]
            is_bracketed = _open_brackets(current) + before.count("(") > before.count(")")
            if not (is_bracketed and (after.count(")") > after.count("(") or key not in FIGURES)):
                return label
        return None

    def _take_unlabelled(self, line: Line, plain: str) -> None:
        current = self.current
        if self.section == "header":
            self._take_header(line, plain)
        elif "str" in self.seen and SPECIAL.match(plain) and plain[0].isupper() and self.above[-1] != ",":
            self.section = "specials"
            self._take_prose(line, plain)
        elif line.is_heading:
            self._open("description", "", line)
            self.current = None
            if "str" in self.seen and "bab" in self.seen:
                self.section = "description"
        elif current and self._continues(current, line, plain):
            self._extend(line.number, line.text, plain)
        elif _BARE_SENSE.match(plain) or _BARE_DEFENSE.match(plain):
            self._open("senses" if _BARE_SENSE.match(plain) else "healing", "", line)
        elif KIND.match(plain):
            self._open("header", "", line)
        elif "str" in self.seen and (_is_sentence(plain) or (line.gap and plain.endswith(".") and plain[0].isupper())):
            self._open("description", "", line)
        else:
            self._open("unknown", "", line)
            self.current = None

    def _take_header(self, line: Line, plain: str) -> None:
        current = self.current
        if current and current.key == "header" and _is_open(current) and not KIND.match(plain):
            current.lines.append(line)
        elif line.is_heading and not KIND.match(plain):
            self._open("description", "", line)
        else:
            self._open("header", "", Line(line.number, ""))
            self._extend(line.number, line.text, plain)
            if "init" in self.seen:
                self.section = "figures"

    def _continues(self, current: Field, line: Line, plain: str) -> bool:
        if not current.lines[-1].text.strip(": ") or plain[0] == "(":
            return True
        if current.key == "casting" and _is_open(current):
            return True
        if current.key == "casting" and SPELL_LINE.match(plain):
            return True
        if current.key in ("melee", "ranged") and _ATTACK.search(plain, 0, LONGEST_FIELD):
            return True
        if current.key in PROSE and not line.gap:
            return current.key != "prose" or not _is_sentence(plain) or self.above[-1] == ","
        if not self._may_wrap(line):
            return False
        if not plain[0].isupper() or _is_open(current) or _UNFINISHED.search(self.above[-5:]):
            return True
        if _is_sentence(plain) or len(self.above) > 130:
            return False
        return current.key in ("feats", "skills", "languages", "aside", "gear") or (
            current.key == "casting" and bool(re.match(r"[IVX]+D?\b", plain))
        )

    def _take_prose(self, line: Line, plain: str) -> None:
        label = LABEL.match(plain)
        key = label.lastgroup if label and not plain[0].islower() else None
        has_ended = not self.current or bool(line.gap) or self.above[-1] in ".)"
        resumes = key in _CORE or (key in _ECOLOGY and self.section == "specials" and has_ended)
        if resumes and key not in self.seen and self._take_labelled(line, plain):
            self.section = "figures"
        elif self.section == "specials":
            self._take_special(line, plain)
        elif self.current and self.current.key == "description":
            self.current.lines.append(line)
        else:
            self._open("description", "", line)

    def _take_special(self, line: Line, plain: str) -> None:
        current = self.current if self.current and self.current.key == "special" else None
        awaits_text = current is not None and not current.lines[-1].text
        has_ended = not current or line.gap or self.above[-1] in '.)"”' or len(self.above) > 130
        title = SPECIAL.match(plain)
        if title and not has_ended and not plain[0].isupper():
            title = None
        if not title and has_ended and not awaits_text and not (line.is_heading and current):
            title = _UNMARKED_SPECIAL.match(plain)
        if title:
            self._open("special", line.text[: title.end()].strip(" :"), Line(line.number, line.text[title.end() :]))
        elif current and (awaits_text or not (line.is_heading or line.gap > 1 or plain.startswith("Hero Lab"))):
            current.lines.append(line)
        else:
            self._open("description", "", line)
            self.section = "description" if current or line.is_heading else "specials"


def _is_open(field: Field) -> bool:
    return _open_brackets(field) > 0


def _open_brackets(field: Field) -> int:
    return sum(line.text.count("(") - line.text.count(")") for line in field.lines[-_LONGEST_BRACKET:])


def _is_sentence(text: str) -> bool:
    """Running prose has small words that lists of names and figures lack."""
    return text[0].isupper() and len(re.findall(r" (?:the|a|an|is|are|to|its|their|that|as|in|have|has) ", text)) > 1
