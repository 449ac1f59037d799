"""Puts line breaks back where a stat block has them, for pastes that lost some or gained some."""

import re

from roundkeeper.systems.pathfinder.formats.statblock.cleaning import Line
from roundkeeper.systems.pathfinder.formats.statblock.labels import ALIGNMENT, SIZES

_HEADINGS = "DEFENSE|OFFENSE|TACTICS|STATISTICS|ECOLOGY|SPECIAL ABILITIES"
_HEADING_AND_MORE = re.compile(rf"({_HEADINGS}):? (?=[A-Z])(?!$)")
_RUN_TOGETHER = (" Base Atk ", " AC ", " Fort ", " Speed ")
_LOST_BREAK = re.compile(
    rf" ({_HEADINGS}|Defense(?= AC)|Offense(?= Sp)|Statistics(?= Str)|Ecology(?= Env)|Special Abilities) "
    rf"| (?=XP \d|{ALIGNMENT} (?i:{SIZES}) |Init [+–−-]|Aura [a-z]|AC \d+, touch|hp \d+ \(|Speed |Melee |Ranged "
    r"|Space \d|Special Attacks |Str \S+ Dex|Base Atk |Feats |Skills |Languages |SQ |Environment |Organization "
    r"|Treasure |Before Combat |During Combat |Morale |Base Statistics |D [Dd]omain spell|Combat Gear )"
    r"| (?=Bloodline [a-z]|(?:Opposition|Prohibited) Schools |Mystery [a-z]|Patron [a-z])"
    r"|(?<!Combat)(?<!Other)(?<!NPC) (?=Gear )"
    r"|(?<=[a-z]\.) (?=[A-Z][\w' -]{1,30} \((?:Ex|Su|Sp)\))|(?<=\d,\d{3}) (?=[A-Z])|(?<=XP \d{3}) "
)
_SPELL_HEADING = re.compile(r" ((?:[A-Z][a-z]+ ){0,2}(?:Spell-Like Abilities|Spells Prepared|Spells Known) \()")
_LAST_WORD_WANTS_FIGURE = frozenset(
    ("DR", "SR", "CMB", "CMD", "Ref", "Will", "Perception", "Reach", "Dex", "Con", "Int", "Wis", "Cha", "CR")
)
_SPLIT_LABELS: dict[str, str | tuple[str, ...]] = {
    "Racial": "Modifier",
    "Other": "Gear",
    "Combat": "Gear",
    "Defensive": "Abilities",
    "Base": "Atk",
    "Spell-Like": "Abilit",
    "Spells": ("Known", "Prepared"),
}
_KEEPS_HYPHEN = re.compile(
    r"(?:\d|\b(?:flat|low|mind|half|two|spell|point|blind|all|off|non|by|will|day|st|nd|rd|th))-$", re.I
)
_SCORE_NAMES = re.compile(r"[| ]{0,2}str[ |]{1,3}dex[ |]{1,3}con[ |]{1,3}int[ |]{1,3}wis[ |]{1,3}cha[ |]{0,2}", re.I)
_SCORE = re.compile(r"(?<![(+\d–−-])(\d{1,3}|[—–-](?!\d))")


def restore_lines(lines: list[Line]) -> list[Line]:
    restored: list[Line] = []
    for line in lines:
        if len(line.text) > 150 and _holds_whole_block(line.text):
            parts = _SPELL_HEADING.sub(r"\n\1", line.text).split("\n")
            pieces = [piece for part in parts for piece in _LOST_BREAK.split(part)]
            restored += [Line(line.number, piece) for piece in pieces if piece]
        elif heading := _HEADING_AND_MORE.match(line.text):
            restored += [line._replace(text=heading[1]), Line(line.number, line.text[heading.end() :])]
        elif restored and (joined := _joined(restored[-1].text, line.text)):
            restored[-1] = restored[-1]._replace(text=joined)
        else:
            restored.append(line)
    return restored


def _holds_whole_block(text: str) -> bool:
    return all(label in text for label in _RUN_TOGETHER) and not text.startswith("Base Statistics")


def _joined(above: str, below: str) -> str | None:
    """The two lines as one, if the break between them cuts a word, a label or a table of scores."""
    if len(above) > 300:
        return None
    last_word = above[above.rfind(" ") + 1 :]
    if last_word in _LAST_WORD_WANTS_FIGURE and below[0] in "0123456789+-–−—":
        return f"{above} {below}"
    if last_word in _SPLIT_LABELS and below.startswith(_SPLIT_LABELS[last_word]):
        return f"{above} {below}"
    if last_word[-1] in "-–" and last_word[-2:-1].isalnum() and below[0].isalnum():
        is_syllable = last_word[-1] == "-" and below[0].islower() and not _KEEPS_HYPHEN.search(last_word)
        return (above[:-1] if is_syllable else above) + below
    if _SCORE_NAMES.fullmatch(above) and len(scores := _SCORE.findall(below[:200])) == 6:
        return ", ".join(f"{name} {score}" for name, score in zip(re.findall(r"\w+", above), scores, strict=True))
    return None
