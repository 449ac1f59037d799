"""The words that lead up to a paragraph's effect: how far it reaches, what sets it off, and whether that is all."""

import re

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.content.spells import spells
from roundkeeper.systems.pathfinder.model.cues import DEAD, FELLING, HOLDING, IN_A_HOLD, WOUNDING, Cue
from roundkeeper.systems.pathfinder.model.spell_facts import Area
from roundkeeper.systems.pathfinder.model.tags import TYPES
from roundkeeper.systems.pathfinder.stats.printed_powers.circumstances import light_needed
from roundkeeper.systems.pathfinder.stats.printed_powers.effects import CONDITION
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry, attacks_of
from roundkeeper.systems.pathfinder.stats.printed_powers.parties import OTHER, SELF
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import (
    AREA,
    ENERGY,
    FEET,
    RECHARGE,
    USES,
    areas_in,
    only_one,
)
from roundkeeper.systems.pathfinder.stats.printed_powers.timing import (
    AGAINST_THE_HINDERED,
    GUARDS_ITS_VITALS,
    LIMB,
    OF_A_SCHOOL,
    STARTS_IN_ITS_SPACE,
    maneuvers_in,
)

_ADJACENT = 5
_SAME_SPACE = 1  # nearer than any other square, since 0 stands for no distance given
_BESIDE = rf"\b(?:adjacent|next) to (?={SELF}|it\b|him|her\b)|\badjacent (?=(?:living )?{OTHER})"
_ONE = re.compile(r"\b(?:single|one|an?|the) (?:[\w-]+ )?(?:target|creature|opponent|foe|enemy|victim)\b(?! in\b)")
_ALL = re.compile(
    r"\b(?:all|every|each|any|anyone|everyone|those|creatures|foes|enemies)\b(?! one| single| round| \d| day)"
)
_WEAPONS = {
    "natural": r"natural (?:weapon|attack)s?|\bnatural (?=or|and)",
    "unarmed": r"unarmed(?: (?:strike|attack)s?)?",
    "touch": r"touch attacks?",
    "manufactured": r"manufactured(?: melee)? weapons?",
}
_NO_REACH = (
    r"non-?reach|\bwithout reach|that (?:does not have|lacks) reach"
    r"|(?:other than|except) (?:with )?(?:a )?reach weapons?"
)
_SLAYER = re.compile(rf"\b(?:kills|slays|destroys) {SELF}|killing blow|\b(?:its|the) (?:killer|slayer)")
_HOLDS = re.compile(
    r"(?<!attempt a )grapple check|\b(?:pins|constricted|constrict attack|maintains|(?:when|while) grappling)\b"
    rf"|\b(?:when|if) (?:{SELF}|it) (?:successfully )?(?:grabs|grapples)\b"
)
_BY_AN_ENERGY = re.compile(
    rf"(?:{SELF}|{SELF} that|\bit) (?:takes|suffers|is dealt) (?:any )?({ENERGY})(?: or ({ENERGY}))? damage\b"
)
_STARTS_IN_A_HOLD = re.compile(r"(?:begins|starts) \w+ (?:round|turn)[^,]*\b(?:grabb|grappl|attached|pinn|holding)")
_AGAINST_A_TYPE = re.compile(rf"\bdouble damage (?:to|against) ({'|'.join(TYPES)})(?! or| and|,)")
HIT_OR_MISS = "charge"  # in the `only_if` of a charge: charging is enough, whether or not it hits
_COUNTS = {"both": 2, "two": 2, "three": 3, "four": 4}
_SEVERAL_BLOWS = re.compile(
    rf"\bwith (?:all |at least )?({'|'.join(_COUNTS)}) (?:or more )?(?:of )?(?:its )?{LIMB}"
    r"|\btwice in (?:one|1|a|the same|a single) round"
)
_BLOWS = r"\b(slashing|piercing|bludgeoning)\b"

# What a setting may say, since the cue holds it. Each moment has its own, and these go with any.
_ANYWHERE = (
    rf"\bas an? [a-z-]+ action|(?:up to )?(?:{RECHARGE}|{USES})|\bat will\b|{AREA}|(?:radius|range) of {FEET}"
    rf"|(?:within|up to|out to) {FEET}(?: away)?"
    r"|\b(?:in|within) (?:the|this|that) (?:area|cone|line|burst|cloud|blast|radius|aura)(?: of effect)?"
    rf"|\b(?:living|other|good|evil|lawful|chaotic) (?={OTHER})|{_BESIDE}"
)
_WHEN = r"\b(?:when|whenever|if|(?:each|every|any) time)"
_HURT = rf"{_WHEN} (?:{SELF}|it) (?:takes|suffers) (?:{ENERGY} (?:or {ENERGY} )?)?damage(?=,| in combat|$)"
_ITS_BLOW = (
    rf"(?:(?:{SELF}'s|its|an?|one of its) )?(?:successful )?(?:{LIMB}s?(?: or {LIMB}s?)?|melee|natural)(?: attacks?)?"
)
_SAID_OF = {
    "use": rf"\b(?:ranged|melee) touch attack|{OTHER} (?:struck|hit|caught)|\b(?:if it hits|on a hit)|\bbreath weapon"
    r"|\b(?:fix|turn|focus) its gaze|\bthat (?:it can see|can hear (?:it|the \w+))|\baffects?(?= (?:all|every|each))",
    "hit": rf"{_WHEN} (?:{SELF}|it|{_ITS_BLOW}) (?:successfully )?"
    r"(?:hits|bites|stings|strikes|damages|kills|(?:confirms|scores) a critical hit)"
    rf"|(?:{_WHEN} an? \w+ is |(?:that|who) (?:is|are) )?\b(?:hit|struck|bitten|bit|stung|damaged) by"
    rf"|\bon a (?:successful )?hit|{_ITS_BLOW}",
    "charge": rf"{_WHEN} (?:{SELF}|it) (?:hits|charges(?: and hits)?|makes a (?:successful )?charge(?: attack)?)"
    r"|\b(?:at the end of|as part of|on|during|with) a (?:successful )?charge(?: attack)?|(?:when|while) charging"
    rf"|\b(?:hit|struck) by|\bthat hits|{_ITS_BLOW}",
    "was-hit": rf"{_HURT}|(?:{_WHEN} (?:an? |any )?{OTHER} |(?:that|who) )?(?:successfully )?"
    rf"(?:hits?|hitting|strikes?|striking|damages?) (?:{SELF}|it)"
    rf"|{_WHEN} (?:{SELF}|it) is (?:hit|struck)|{_NO_REACH}|\bthe attacker|\bmelee(?: (?:attack|weapon)s?)?"
    rf"|{'|'.join(_WEAPONS.values())}"
    rf"|{_BLOWS}(?: weapons?)?|(?<=,) or (?=an? )|(?<=weapon) or|(?<=strike) or|(?<=attack) or",
    "turn": rf"\b(?:at the (?:start|beginning|end) of|on) (?:each of )?(?:{SELF}'s|its|his|her) turns?"
    r"|\b(?:each|every) round",
    "near": r"(?:(?:that|who) )?(?:starts?|begins?|ends?) (?:its|their) turns?"
    r"|\bat the (?:start|beginning) of (?:its|their) turns?"
    r"|\b(?:each|every) round",
    "downed": rf"(?:(?:that|who) |{_WHEN} an? \w+ )(?:kills|slays|destroys"
    r"|(?:deals|dealt|lands|strikes|struck) the killing blow)"
    rf"|\b(?:its|the) (?:killer|slayer)|(?:{_WHEN}|\bas) (?:(?:{SELF}|it) )?(?:is )?"
    r"(?:killed|slain|destroyed|dies|reduced to 0 (?:or fewer )?(?:hit points|hp)(?: or fewer)?)"
    r"|\bbody turns (?:in)?to|\b(?:upon|on) (?:its )?death",
}
_UNDERSTOOD = {when: re.compile(f"{said}|{_ANYWHERE}") for when, said in _SAID_OF.items()}
# Any of these, left over, may be a rule. A setting without them only tells how the thing looks.
_RULE_WORDS = re.compile(
    rf"\d|THROW|LEAVES|{CONDITION}|\b(?:if|unless|while|when|whenever|until|after|before|once|only|except|than|not|no"
    r"|non-\w+"
    r"|never|cannot|instead|also|addition\w*|alternativ\w+|either|both|twice|two|three|four|five|six|half|double\w*"
    r"|more|per|first"
    r"|second|next|later|already|otherwise|choose\w*|choice|select\w*|random\w*|chance|attempt\w*|must|may|checks?"
    r"|saves?|rolls?"
    r"|bonus|penalty|damag\w+|attack\w*|hits?|struck|strik\w+|critical|weapons?|armor|spells?|spell-like|abilit\w+"
    r"|action"
    r"|rounds?|turns?|minutes?|hours?|days?|speed|mov(?:e|es|ing|ed)|squares?|space|reach|terrain|conceal\w*|cover"
    r"|invisib\w+"
    r"|grappl\w+|grab\w*|pin(?:s|ned)?|held|hold\w*|helpless|swallow\w*|flat-footed|flank\w*|unaware|willing"
    r"|sleeping|dying"
    r"|kill\w*|slain|dies|dead|destroy\w*|immun\w+|resist\w*|heal\w*|gains?|los(?:e|es|ing)|push\w*|pull(?:s|ed)"
    r"|knock\w*|teleport\w*"
    r"|summon\w*|function\w*|treated|counts?|affect\w*|effects?|enter\w*|pass\w*|touch\w*|contact|sees?|hears?"
    r"|look\w*|meets?"
    r"|gaze|sight|underwater|water|ground|airborne|flying|sunlight|darkness|objects?|items?|metal|wear\w*|carry\w*"
    r"|size|small\w*"
    r"|larger?|medium|huge|tiny|hd|intelligent|mortal|corporeal|breathing|allies|ally|persists?|lasts?|lingers?"
    r"|remains?|trail"
    r"|undead|plants?|animals?|constructs?|outsiders?|subtype|type|fog|obscur\w+|extinguish\w*|ignit\w+|catch\w*"
    r"|capable|able)\b"
    rf"|{OTHER} (?:that|who|with|without|of|under|standing)\b"
)
# In a sentence that speaks of nobody else, these only describe.
_SCENERY = re.compile(
    r"(?<!the )(?<!on )(?<!in )(?<!under )\bwater\b|(?<!on )(?<!touching )\bthe ground\b"
    r"|\b(?:metal|huge|tiny|small|large|gaze|fog|dead|plants?"
    r"|rolls? (?:off|from|out)|ignit\w+|armor|touch|hold\w*|pulls?|two|three|four|five|six|dying breath)\b"
)


def with_reach(cue: Cue, setting: str, entry: Entry) -> tuple[Cue, bool]:
    """With whether its distances leave no doubt about who is reached."""
    setting = re.sub(r"\b(cone|line) (?:up to |that is )?(\d+ ft) long", r"\2 \1", setting)
    areas = areas_in(setting) or areas_in(entry.detail)
    others = re.sub(rf"{AREA}|radius of {FEET}", "", setting)
    reach = int(only_one(rf"(?:within|range of|up to|out to|range) {FEET}", others) or 0)
    reach = reach or _ADJACENT * bool(re.search(_BESIDE, setting))
    is_one = len({*re.findall(FEET, setting)}) <= 1 and len(areas) <= 1
    if cue.when[0] == "use":
        return _aimed(cue, setting, areas, reach)
    if cue.when[0] in ("near", "turn", "downed") or (
        cue.when == ("was-hit",) and (reach or areas) and _ALL.search(others)
    ):
        radius = int(areas[0].feet) if areas and areas[0].on_caster else reach
        if cue.when == ("was-hit",):
            if not re.search(rf"\b(?:all|every|each) (?:\w+ )?{OTHER} (?:within|adjacent|in)|all adjacent", setting):
                return cue, False
            return replace(cue, feet=radius, area=Area(shape="burst", feet=str(radius), on_caster=True)), is_one
        if cue.when == ("downed",) and not radius and _SLAYER.search(setting):
            return cue, True
        if cue.when == ("near",) and re.search(STARTS_IN_ITS_SPACE, entry.text):
            return replace(cue, feet=_SAME_SPACE), False
        if "gaze" in entry.name:
            return replace(cue, feet=int(next(iter(re.findall(FEET, f"{entry.detail} {entry.text}")), 0))), False
        if entry.section == "aura":
            radius = radius or int(only_one(FEET, entry.detail) or 0)
        return replace(cue, feet=radius), is_one and (
            cue.whom == "self" or (bool(radius) and not _is_for_one(setting, cue))
        )
    return cue, not areas and not reach


def _is_for_one(setting: str, cue: Cue) -> bool:
    return cue.when != ("near",) and bool(re.search(rf"\b(?:one|single|an?) (?:\w+ )?{OTHER}", setting))


def _aimed(cue: Cue, setting: str, areas: list[Area], reach: int) -> tuple[Cue, bool]:
    if touch := re.search(
        r"\b(ranged|melee) touch" + r"|\b(a) touch attack" * (not reach and "range" not in setting), setting
    ):
        return replace(cue, touch="ranged" if touch[1] == "ranged" else "melee", feet=reach), not areas and bool(
            reach or touch[1] == "melee"
        )
    if areas:
        area = areas[0]
        if reach and area.on_caster and reach != int(area.feet):
            return replace(cue, area=replace(area, on_caster=False), feet=reach), len(areas) == 1
        return replace(cue, area=area), len(areas) == 1 and reach in (0, int(area.feet))
    if reach and _ALL.search(setting) and not _ONE.search(setting) and "range" not in setting:
        return replace(cue, area=Area(shape="burst", feet=str(reach), on_caster=True)), True
    is_single = bool(reach and _ONE.search(setting) and not re.search(r"\b(?:all|creatures)\b", setting))
    return replace(cue, feet=reach), is_single or (cue.whom == "self" and not reach)


def with_provisos(cue: Cue, sentence: str, entry: Entry) -> tuple[Cue, bool]:
    """What the blow or the spell must be, from the sentence that names it. With whether the cue holds all of that."""
    if cue.when == ("was-hit",):
        tags = _of_the_blow_taken(sentence)
        return replace(cue, only_if=tags), bool(tags) or "damages" not in sentence  # a spell may damage it too
    if cue.when == ("targeted",):
        energies = dict.fromkeys(re.findall(rf"\b{ENERGY}\b", sentence))
        if energies:
            return replace(cue, only_if=("|".join(f"against:{each}" for each in energies),)), True
        if school := OF_A_SCHOOL.match(sentence):
            return replace(cue, only_if=(f"against:{school[1]}",)), True
        if entry.section == "weakness" and (named := _spells_in(entry.text)):
            return replace(cue, only_if=("|".join(f"spell:{each}" for each in named),)), True
        return replace(cue, only_if=("against:spell",) * bool(re.search(r"\bspells?\b(?! or effect)", sentence))), True
    if cue.when == ("downed",):
        is_at_zero = re.search(r"\b0\b|zero", sentence)
        return replace(cue, only_if=(f"self:hp<=0|{DEAD}" if is_at_zero else DEAD,)), True
    if cue.when == ("turn",) and _STARTS_IN_A_HOLD.search(sentence):
        return replace(cue, only_if=(IN_A_HOLD,)), False
    if cue.when == ("near",):
        return replace(cue, only_if=light_needed(sentence)), True
    if cue.when[0] not in ("hit", "charge"):
        return cue, True
    if maneuvers := maneuvers_in(sentence):
        return replace(cue, only_if=("|".join(f"maneuver:{each}" for each in maneuvers),)), False
    if _HOLDS.search(sentence) and len(cue.when) == 1:
        is_a_pin = re.search(r"\bpins\b", sentence) and not re.search(r"grappl|grab|constrict", sentence)
        return replace(cue, only_if=(HOLDING, *["has:pinned"] * bool(is_a_pin))), True
    words = re.sub(r"\bbit(?:ten)?\b", "bite", sentence).replace("stung", "sting")
    names = {attack.name for attack in attacks_of(entry.profile)}
    named = [
        name for name in sorted(names) if re.search(rf"\b{re.escape(name.split()[-1].removesuffix('s'))}s?\b", words)
    ]
    only_if = ["critical"] * bool(re.search(r"(?:confirms|scores|on|with) a (?:\w+ )?critical", sentence))
    only_if += [FELLING] * bool(re.search(rf"(?:killed|slain) by|(?:{SELF}|it) (?:kills|slays)", sentence))
    only_if += [tag for tag in ("melee", "natural") if re.search(rf"\b{tag} (?:attack|weapon)|\bin {tag}", sentence)]
    only_if += [WOUNDING] * bool(re.search(r"\bdamage[sd]\b|takes damage", sentence))
    if hindered := AGAINST_THE_HINDERED.match(sentence):
        only_if.append("|".join(f"has:{each}" for each in hindered.groups() if each))
    only_if += _AGAINST_A_TYPE.findall(sentence)[:1]
    only_if += [HIT_OR_MISS] * (cue.when == ("charge",) and bool(re.search(rf"{OTHER} charged must", entry.text)))
    if len(cue.when) > 1:  # the tags serve the blow that it takes as well
        is_by_touch = re.search(r"natural (?:weapon|attack)|unarmed", entry.text) and not re.search(
            r"(?<!natural )weapon", entry.text
        )
        only_if = ["melee", *["natural|unarmed"] * bool(is_by_touch)]
    is_one = len(named) == 1 or len(named) == len(names) or not (named or re.search(rf"\b{LIMB}", words))
    cue = replace(cue, attack=named[0] if len(named) == 1 else "", only_if=tuple(only_if))
    if cue.when == ("hit",) and (several := _SEVERAL_BLOWS.search(sentence)):
        return replace(cue, hits=_COUNTS[several[1] or "two"], only_if=()), False
    return cue, is_one


def _spells_in(text: str) -> list[str]:
    return [
        name for name in spells() if name in text and re.search(rf"\b{re.escape(name)}(?: spell| cast|,| or )", text)
    ]


def _of_the_blow_taken(sentence: str) -> tuple[str, ...]:
    if GUARDS_ITS_VITALS.search(sentence):
        return ("critical|sneak-attack",)
    if energy := _BY_AN_ENERGY.search(sentence):
        return ("|".join(f"against:{each}" for each in energy.groups() if each),)
    if re.search(rf"(?:{SELF}|it) (?:takes|suffers) damage from an? \w+ weapon", sentence) and not re.search(
        _BLOWS, sentence
    ):
        return ("manufactured",)
    if re.search(_HURT, sentence):
        return (WOUNDING,)
    cause = re.split(r"\b(?:takes?|must|deals?) (?=\d|make|succeed)", sentence)[0]
    weapons = [tag for tag, words in _WEAPONS.items() if re.search(words, cause)]
    any_melee = re.search(r"(?<!manufactured )\bmelee (?:attack|weapon)", cause)
    tags = ["melee"] * bool(weapons or "melee" in cause) if "ranged" not in cause else []
    tags += ["|".join(weapons)] * bool(weapons and not any_melee)
    tags += ["!reach"] * bool(re.search(_NO_REACH, cause))
    tags += filter(None, ["|".join(dict.fromkeys(re.findall(_BLOWS, cause)))])
    tags += [WOUNDING] * bool(tags and re.search(rf"\bdamages? {SELF}|\bis (?:damaged|wounded) by", cause))
    return (*tags, *["critical"] * ("critical hit" in cause))


def is_flavour(words: str) -> bool:
    """Of words after the effect, which must speak of nobody and promise nothing."""
    return not (_RULE_WORDS.search(words) or re.search(rf"{OTHER}|\b(?:can|they|them|their|this|these|such)\b", words))


def is_part_of_its_setting(cue: Cue, words: str) -> bool:
    """Of words after the effect, such as "on a charge" or "in a 20 ft burst"."""
    understood = _UNDERSTOOD.get(cue.when[0])
    rest = understood.sub("", words) if understood else words
    return rest != words and set(rest.replace(",", " ").split()) <= {"in", "a", "an", "with", "of", "its", "it", SELF}


def says_no_more(cue: Cue, setting: list[str]) -> bool:
    """All of it is either held by the cue, or flavour."""
    if len(cue.when) > 1 or not (understood := _UNDERSTOOD.get(cue.when[0])):
        return False
    for sentence in setting:
        rest = understood.sub("~", sentence)
        if sentence != setting[-1] and not re.search(OTHER, sentence):
            rest = _SCENERY.sub("~", rest)
        if _RULE_WORDS.search(rest):
            return False
    return True
