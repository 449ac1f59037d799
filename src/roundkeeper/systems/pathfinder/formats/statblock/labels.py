"""The words that open a stat block's fields and sections, with their other spellings."""

import re

_FIGURE = r"(?=:? ?(?:[+-] ?)?\d)"
_FIGURE_OR_DASH = r"(?=:? ?(?:(?:[+-] ?)?\d{1,4}(?![\dd])|-|n/a|none))"
_WORDS = r"(?![a-z'-])(?! ?\((?:ex|su|sp)\))"
# A capital label may have lost the space after it: "Meleebite".
_GLUED = r"(?! ?\((?:ex|su|sp)\))"

_FIGURES = {
    "cr": r"(?:CR|Challenge Rating)" + _FIGURE,
    "xp": r"XP" + _FIGURE,
    "init": r"Init(?:iative|\.)?" + _FIGURE_OR_DASH,
    "perception": r"Perception" + _FIGURE,
    "ac": r"(?:AC|Armou?r Class)" + _FIGURE,
    "hp": r"(?:hp|Hit Points)" + _FIGURE,
    "fort": r"(?:Saves:? )?Fort(?:itude|\.)?" + _FIGURE_OR_DASH,
    "ref": r"Ref(?:lex|\.)?" + _FIGURE_OR_DASH,
    "will": r"Will" + _FIGURE_OR_DASH,
    "dr": r"(?:DR|Damage Reduction)" + _FIGURE,
    "sr": r"(?:SR|Spell Resistance)" + _FIGURE,
    "space": r"Space" + _FIGURE,
    "reach": r"Reach" + _FIGURE,
    "str": r"(?:Abilities:? )?Str(?:ength)?" + _FIGURE_OR_DASH,
    "dex": r"Dex(?:terity)?" + _FIGURE_OR_DASH,
    "con": r"Con(?:stitution)?" + _FIGURE_OR_DASH,
    "int": r"Int(?:elligence)?" + _FIGURE_OR_DASH,
    "wis": r"Wis(?:dom)?" + _FIGURE_OR_DASH,
    "cha": r"Cha(?:risma)?" + _FIGURE_OR_DASH,
    "bab": r"(?:Base ?(?:Atk|Att|Attack(?: Bonus)?)\.?|BAB)" + _FIGURE_OR_DASH,
    "cmb": r"CMB" + _FIGURE_OR_DASH,
    "cmd": r"CMD" + _FIGURE_OR_DASH,
}
_LISTS = {
    "senses": r"Senses" + _GLUED,
    "aura": r"Auras?(?! of\b)" + _WORDS,
    "defenses": r"Defensive ?Abilit(?:ies|y)" + _GLUED,
    "immune": r"(?:Immune|Immunit(?:ies|y)(?! to\b))" + _GLUED,
    "resist": r"Resist(?:ances?)?(?:" + _WORDS + r"|(?=acid|cold|elec|fire|sonic))(?! energy)",
    "weaknesses": r"Weakness(?:es)?" + _WORDS,
    "speed": r"(?:Speed|Spd)" + _GLUED,
    "melee": r"Melee" + _GLUED,
    "ranged": r"Ranged?" + _WORDS + r"(?! ?\d+ ?(?:ft|feet))",
    "attacks": r"Special ?Attacks?" + _GLUED,
    "feats": r"Feats" + _GLUED,
    "skills": r"Skills" + _GLUED,
    "languages": r"Languages?" + _GLUED,
    "qualities": r"(?:SQ|Special Qualities)" + _WORDS,
    "gear": r"(?:(?:Combat|Other) ?Gear|Gear|Possessions|Equipment)" + _WORDS,
    "treasure": r"Treasure" + _WORDS,
    "aside": (
        r"(?:Racial ?Modifiers?|Modifiers|(?:Opposition|Prohibited) Schools?|Thassilonian Specialization|Traits"
        r"|(?-i:D) ?domain spells?|Domains?(?! spell)|Bloodline(?! spell)|Mystery|Patron|(?-i:M) ?mythic spells?)"
    )
    + _WORDS,
}
_PROSE = {
    "tactic": r"(?:Before Combat|During Combat|Morale)" + _WORDS,
    "base": r"Base Statistics" + _WORDS,
    "prose": r"(?:Environment|Organi[sz]ation|Source|Boon|Spellbook|Formula Book)" + _WORDS,
}

FIGURES = frozenset(_FIGURES)
PROSE = frozenset(_PROSE) | {"description"}
REPEATABLE = frozenset({"gear", "aside", "tactic", "prose", "casting", "melee", "ranged", "dr"})


def _any_of(labels: dict[str, str]) -> str:
    return "|".join(f"(?P<{key}>{pattern})" for key, pattern in labels.items())


LABEL = re.compile(_any_of(_FIGURES | _LISTS | _PROSE), re.I)
CASTING = re.compile(
    r"(?P<source>[a-z][a-z ()'/-]{0,60}?)?? ?"
    r"(?P<kind>Spell[- ]{0,2}Like ?Abilit(?:ies|y)|(?:Spells?|Extracts) ?(?:Prepared|Known)|Psychic Magic"
    r"|(?:Prepared |Known )?Spells(?= ?\((?:CL|caster)))"
    r"(?=:?$|:? ?\(? ?(?:CL|caster level|concentration)|: )",
    re.I,
)
SPELL_LINE = re.compile(
    r"(?:(?P<always>at[ -]?will|constant)"
    r"|(?P<uses>\d{1,3}) ?(?P<rounds>rounds?|minutes?|hours?)? ?(?:/|per ) ?"
    r"(?P<period>(?:\d{1,3} )?(?:day|week|month|year|hour|minute|round|century|night)s?)"
    r"|(?:level )?(?P<level>\d(?= ?(?:st|nd|rd|th)\b|[ (:-])|cantrips|orisons) ?(?:st|nd|rd|th)?(?:[ -]level)?)"
    r" ?(?:\((?P<allowance>[^()]{1,30})\) ?(?:-+|:)?|-+(?!\d)|:|(?<=[a-z] )(?=[a-z])) ?",
    re.I,
)
SECTION = re.compile(
    r"(?:(?P<figures>Defen[sc]es?|Offen[sc]es?|Statistics|Tactics|Ecology)|(?P<specials>Special Abilit(?:ies|y))"
    r"|(?P<description>Description|Background|Habitat (?:&|and) Society|Construction)):?",
    re.I,
)
SPECIAL = re.compile(r"(?P<name>[^\s,;.](?:[^,;.]|,(?= \d)){0,70}?) ?\((?P<kind>Ex|Su|Sp)\b[^()]{0,12}\)[:.]? ?", re.I)

SIZES = "fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal"
TYPES = (
    "aberration|animal|construct|dragon|fey|humanoid|magical ?beast|monstrous ?humanoid|ooze|outsider|plant|undead"
    "|vermin"
)
ALIGNMENT = r"(?:[LNC][GNE]|N)"
KIND = re.compile(
    rf"(?P<before>.{{0,120}}?)(?P<size>{SIZES})(?:-size)?,? ?(?P<type>{TYPES})s?(?=$| ?[(,;.]| Init)"
    rf"|(?P<alignment>{ALIGNMENT}) (?P<odd_size>{SIZES})\b ?(?P<odd_type>[a-z ]{{0,40}})",
    re.I,
)
