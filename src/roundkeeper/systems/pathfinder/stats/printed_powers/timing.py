"""When a paragraph comes into play, and the action that it takes."""

import re
from typing import NamedTuple

from roundkeeper.systems.pathfinder.model.cues import When
from roundkeeper.systems.pathfinder.model.steps import Action
from roundkeeper.systems.pathfinder.stats.printed_powers.afflictions import prints_affliction
from roundkeeper.systems.pathfinder.stats.printed_powers.effects import mentions_effect
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry, attacks_of
from roundkeeper.systems.pathfinder.stats.printed_powers.parties import OTHER, SELF, subject_of
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import ENERGY, RECHARGE, USES, action_in, plain

LIMB = (
    r"(?:bite|claw|slam|gore|sting|stinger|talon|tentacle|tail slap|tail|touch|pincer|wing|hoof|hooves|tongue|horn"
    r"|tusk|fang|kick|vine|tendril|arrow)"
)
OF_A_SCHOOL = re.compile(r"^(enchantment|illusion|necromancy|transmutation|polymorph) (?:effects|spells)")
_HINDERED = "helpless|nauseated|prone|flat-footed|grappled|stunned|entangled|shaken"
AGAINST_THE_HINDERED = re.compile(rf"against (?:an? )?({_HINDERED})(?: or ({_HINDERED}))? {OTHER}")
GUARDS_ITS_VITALS = re.compile(r"\bchance (?:to|of) (?:treat|negat|ignor)\w* (?:any |an? )?critical hit")
STARTS_IN_ITS_SPACE = r"\b(?:starts?|begins?) (?:its|their) turns? with [^.,]{1,40} in (?:its|their) (?:space|square)"
_IT = rf"(?:{SELF}|it|he|she)"
_WHEN = r"\b(?:when|whenever|if|once|should|after|as soon as|(?:each|every|any|the first) time(?: that)?|the moment)"
_DEAD = r"(?:killed|slain|destroyed|(?:reduced|brought) (?:to|below) (?:0|zero|fewer than 0))"
_STRIKES = r"(?:strik(?:es?|ing)|hit(?:s|ting)?|attack(?:s|ing)?|touch(?:es|ing)?|damag(?:es?|ing)|wounds?|grapples?)"
_STRUCK = r"(?:hit|struck|bitten|bit|stung|damaged|wounded|touched|injured|gored|clawed|grappled|grabbed|constricted)"
_SOME = r"(?:[\w'-]+ )"

_SIGNS: dict[When, tuple[str, ...]] = {
    "downed": (
        rf"{_WHEN} (?:{_IT} (?:is |be |has been )?(?:finally )?)?{_DEAD}",
        rf"\b(?:{_WHEN}|as) {_IT} (?:dies|die|perishes|drops to 0|falls to 0|reaches 0)\b",
        rf"(?<!\(or )\b(?:upon|on|at the moment of) (?:its |{SELF}'s |being )?(?:death|dying|destruction|{_DEAD})\b",
        r"\b(?:with|in) its (?:dying|last|final) (?:breath|moments?|act)",
        rf"\b(?:kills|slays|destroys|killing blow (?:to|on|against)) {SELF}(?!')|^an? (?:slain|dying|destroyed) {SELF}",
    ),
    "charge": (
        rf"{_WHEN} {_IT} (?:charges|makes a (?:successful )?charge)|\b(?:on|during|after) a (?:successful )?charge\b",
        rf"\b(?:end|part) of a charge|\b(?:when|while) (?:it is )?charging|{SELF}'s charge\b|\bwith a charge\b",
    ),
    "was-hit": (
        rf"(?:{OTHER}|\b(?:that|who|or|and)) (?:successfully )?{_STRIKES} (?:{SELF}(?!'s (?!body|hide|skin))|it with)",
        rf"(?<!\bas ){_WHEN} (?:{_IT} (?:is|gets) )?(?:struck|hit|damaged|wounded|injured|dealt|attacked) "
        r"(?:by|with|in|an?)\b",
        rf"(?:{_WHEN} {_IT}|{SELF} that) (?:takes|suffers) {_SOME}{{0,5}}damage|{_WHEN} {_IT} is (?:damaged|wounded)",
        rf"\b(?:strike|hit|blow)s? (?:on|against) {SELF}|\b(?:deals?|dealing) {_SOME}{{0,4}}damage to {SELF}(?!')",
        rf"\b(?:weapon|attack)s? (?:that )?(?:strikes?|hits?) {SELF}|{OTHER} that (?:contacts|strikes|hits|touches) it",
        GUARDS_ITS_VITALS.pattern,
        r"\b(?:slashing|piercing|bludgeoning) (?:weapons?|attacks?|damage)\b.*\bsplits?\b",
    ),
    "targeted": (
        rf"\bimmune to (?:any |all |most )?(?:spells?|magic)\b(?! and effects| missile)|\bcast (?:on|at|upon) {SELF}",
        rf"\b(?:spell|effect|ray|missile)s? {_SOME}{{0,4}}"
        rf"(?:targets?|targeting|aimed at|fired at|used against) {_IT}\b",
        rf"{_WHEN} {_IT} (?:is (?:targeted|subjected|affected|exposed)|(?:successfully )?saves|fails a"
        rf"|would {_SOME}?take)",
        rf"\b{ENERGY} (?:attack|effect|damage|spell)s? {_SOME}{{0,4}}(?:heals?|slows?|against {SELF}|dealt to {SELF})",
        r"\b(?:deflects?|reflects?|absorbs?) (?:[\w,-]+ ){0,5}(?:spells?|rays?)\b|\bspell resistance protects",
        rf"{OF_A_SCHOOL.pattern}[^.]*{SELF}",
        rf"\b(?:fails to (?:overcome|penetrate)) {SELF}'s|\bread (?:the thoughts of {SELF}|{SELF}'s (?:mind|thoughts))",
    ),
    "hit": (
        rf"{OTHER} (?:(?:that|who) )?(?:is |are )?(?:successfully )?{_STRUCK} (?:by|with) {SELF}",
        rf"(?:{_WHEN} {_IT}|{SELF} that) (?:successfully )?(?:hits|strikes|bites|stings|damages|wounds|grapples|grabs"
        r"|pins|confirms|scores|deals|kills|slays|succeeds (?:on|at|with) a|establishes|makes a successful"
        r"|constricts)\b",
        rf"\b(?:hit|blow|wound|damage)s? (?:from|dealt by|caused by|inflicted by) {SELF}'s"
        rf"|{OTHER} {_IT} (?:hits|damages"
        r"|bites|strikes|grapples)\b",
        rf"{OTHER} (?:killed|slain) by {SELF}|\bon a (?:successful |confirmed )?(?:critical )?hit\b",
        rf"\b(?:each|every|a) successful (?:{LIMB}|hit|attack|grapple)"
        rf"|\bwith (?:each|every) {_SOME}{{0,2}}(?:attack|hit)",
        rf"(?:{SELF}'s|\bits) {_SOME}{{0,3}}(?:{LIMB}s?|natural attacks?|attacks)(?: attacks?)? (?:also |each )?"
        rf"(?:(?:causes?|drains?|infuses?|injects?|bestows?|infects?|carries|leaves?|saps?|delivers?|ignites?)\b"
        r"|(?:deals?|inflicts?) (?:an additional |an extra |\+)?\d|dealing \d)",
        rf"{_WHEN} {SELF}'s {_SOME}{{1,3}}(?:hits|strikes|damages)|\bthe {LIMB} of {SELF}",
        rf"\bthe (?:{LIMB}|ray) deals double damage (?:to|against) (?!objects)",
        rf"^{AGAINST_THE_HINDERED.pattern}, {SELF}(?:'s)? {_SOME}{{0,2}}deals",
        rf"{OTHER} (?:that |who )?leaves {SELF}'s (?:square|space)",
        rf"{OTHER} (?:that|who) takes? damage from {SELF}'s|\b(?:when|while) grappling|\bis attached\b",
    ),
    "turn": (
        rf"\bat the (?:start|beginning|end) (?:of )?(?:each of |each |every )?{SELF}'s turn",
        rf"\bchance (?:each|every|per) round|\b(?:on|during) (?:each of )?{SELF}'s turn"
        rf"|^(?:each|every) round,? (?:at|on|{SELF}|all|any|every|each)\b",
        rf"(?:^(?:each round,? )?|^{SELF} (?:(?!{OTHER}).)*)at the (?:start|beginning|end) of (?:each of )?"
        r"(?:its|his|her) turn",
        rf"{_WHEN} {_IT} (?:begins|starts) (?:a|its) (?:round|turn)",
        rf"^{SELF} (?:regains|heals|recovers) \d[^,]* (?:each|every|per) (?:round|turn|of its turns)",
    ),
    "near": (
        rf"{OTHER} {_SOME}{{0,7}}?(?:next to {_IT}\b|within (?:\d+ ft|reach|this|the (?:aura|area|radius))"
        rf"|adjacent to {_IT}\b)",
        rf"{OTHER} {_SOME}{{0,3}}(?:sees?|hears?|looks? (?:at|upon)|views?|meets?|enters?|approach(?:es)?) "
        rf"(?:{SELF}|this|the (?:area|aura))",
        rf"{SELF} (?:constantly )?(?:radiates|is (?:\w+ )?surrounded by)|\badjacent {OTHER} (?:must|takes?)",
        rf"\b(?:starts?|begins?|ends?) (?:its|their) turns? (?:within|adjacent|in|next)|\bsight of {SELF}|\bsuccumb to",
        STARTS_IN_ITS_SPACE,
    ),
}
# No sign is looked for in a sentence that lacks all of these, which is much quicker.
_STEMS: dict[When, str] = {
    "downed": "kill|sla|destr|reduced|brought|die|perish| 0|death|dying|last|final",
    "charge": "charg",
    "was-hit": "str|hit|attack|touch|damag|wound|grappl|injur|dealt|blow|contact|split",
    "targeted": "spell|magic|cast|effect|ray|missile|is |save|fail|would|read|damage|attack",
    "hit": "",
    "turn": "turn|round",
    "near": "within|adjacent|next|see|hear|look|view|meet|enter|approach|radiat|surround|turn|sight|succumb",
}
_SIGN_OF = {when: re.compile("|".join(signs)) for when, signs in _SIGNS.items()}
_OPENING = 3  # sentences, in which a paragraph names its moment if it has one
_SAYS_WHAT_IT_LACKS = re.compile(
    r"\b(?:does not|do not|doesn't) (?:gain|harm|provoke|take)|\bthreatens? a critical|\bdeals no damage on"
    r"|\ban object\b"
)
_ACTION = re.compile(r"\b(?:standard|move|move-equivalent|full[ -]round|swift|immediate|free|attack)[ -]action")
_LIMITED = re.compile(rf"{RECHARGE}|{USES}|\bat will\b|\b(?:rounds|minutes) (?:per|each|a) day")
_DOES = re.compile(
    rf"(?:{SELF}|\bit|\bhe|\bshe|^[a-z ]+s) (?:can|may) (?:also |\w+ly |attempt to |choose to )?"
    r"(?:assume|transform|change|shift|turn|meld|merge|emit|release|unleash|exhale|breathe (?:out|a)|spit|spray|spew"
    r"|fire|shoot|hurl|throw|launch|fling|project|create|cause|summon|call|animate|cast|teleport|activate|command"
    r"|control|generate|produce|form|focus|let (?:out|loose)|utter|sing|roar|howl|scream|shriek|wail|bellow|expel|vomit"
    r"|inflict|grant|bestow|curse|heal|drain|implant|lay|touch|target|enter|become|channel|conjure|manifest|extend"
    r"|deliver|discharge|loose|send|direct|force|consume|devour|possess|engulf|dissolve|reshape|flood|imbue"
    r"|stomp|stamp|slam|flash|blast|belch|lash|sweep|gaze|fix|stare|harden|gain|surround|shake|beat|give voice|let"
    r"|use (?!its|his|her|any|this))\b"
    rf"|{_WHEN} {_IT} (?:sings|plays|howls|roars|screams|shrieks|bays|wails|speaks)"
)
_IS_ABLE = re.compile(rf"(?:{SELF}|^it) can (?!see|hear|sense|be\b|only|never|suppress)")
_TELLS_OF_HARM = re.compile(r"\bsave\b|\bdamage\b|\bpenalty\b|\bdc \d|\bchance\b|\bmust\b|\bgains?\b")


class Timing(NamedTuple):
    when: tuple[When, ...]
    action: Action | None = None
    occasion: str = ""  # the sentence that names the moment, unless only its place in the block does


def is_rider(entry: Entry) -> bool:
    riders = (rider for attack in attacks_of(entry.profile) for rider in attack.riders)
    return any(re.search(rf"(?:^|\d ){re.escape(plain(entry.name))}\b", plain(rider)) for rider in riders)


def moments_in(sentence: str) -> list[When]:
    """In the order in which it speaks of them. A charge or a turn says more than the hit or the nearness in it."""
    likely = (when for when, stems in _STEMS.items() if re.search(stems, sentence))
    found = {when: sign.start() for when in likely if (sign := _SIGN_OF[when].search(sentence))}
    if _SAYS_WHAT_IT_LACKS.search(sentence):
        found.pop("hit", None)
    if "charge" in found and not re.search(r"\b(?:not|cannot|no)\b", sentence):
        return ["charge"]
    found.pop("charge", None)
    if "turn" in found and not re.search(rf"{OTHER} (?:that|who) (?:starts|begins|ends)", sentence):
        found.pop("near", None)
    if "hit" in found and re.search(rf"{OTHER} (?:that |who )?(?:is |are )?{_STRUCK} by {SELF}", sentence):
        found["hit"] = -1
    return sorted(found, key=found.__getitem__)


def _own_action(said: list[str]) -> tuple[int, Action | None] | None:
    """The first that the creature takes, with its sentence. Its victim's do not count, nor one that stops it."""
    for index, sentence in enumerate(said):
        for found in _ACTION.finditer(sentence) if "action" in sentence else ():
            before, after = sentence[: found.start()], sentence[found.end() :]
            actor = subject_of(before) or subject_of(after.lstrip(", ").partition(" can ")[0] + " ")
            is_aside = re.search(
                r"(?:other than an?|extra|additional|single|single move or|only an?|part of an?|no|one) $", before
            )
            stops = re.search(r"\b(?:suppress|dismiss|resume|reactivate|deactivate|change back|revert)", sentence)
            is_its_own = (
                actor != "other"
                or re.search(rf"{SELF} (?:can|may)\b", sentence)
                or before.endswith(("may, as a ", "can, as a "))
            )
            if is_its_own and not is_aside and not stops:
                return index, action_in(found[0].replace("-equivalent", "").replace("full round", "full-round"))
    return None


def _is_chosen(sentence: str) -> bool:
    if re.search(rf"^when {SELF} uses [a-z ]+, \w+ can|\b(?:before|until) {SELF} can", sentence):
        return False
    return bool(_DOES.search(sentence) or (_LIMITED.search(sentence) and re.search(r"\b(?:can|may)\b", sentence)))


def maneuvers_in(sentence: str) -> list[str]:
    """Those whose success sets off what the sentence tells of."""
    is_set_off = re.search(
        rf"(?:{_WHEN} {_IT}|(?:{OTHER}|\banyone) (?:that )?{SELF}) (?:successfully )?"
        r"(?:bull rushes|overruns|pulls (?:an?|its) (?:target|foe|creature|opponent|victim)"
        r"|(?:wins|succeeds (?:on|at)) an? (?:bull rush|overrun)|uses its pull)",
        sentence,
    )
    return [each for each in ("bull rush", "overrun", "pull") if is_set_off and each in sentence]


def timing_of(entry: Entry, said: list[str]) -> Timing:
    """`said` is the paragraph as `spoken` gives it."""
    moments = (moments_in(sentence) for sentence in said[:_OPENING])
    at, signs = next(((index, each) for index, each in enumerate(moments) if each), (len(said), []))
    occasion = said[at] if signs else ""
    acts_at, action = _own_action(said) or (None, None)
    first: When | None = signs[0] if signs else None
    is_gaze = bool(re.search(r"\bgaze\b", entry.name))

    if said and maneuvers_in(said[0]):
        return Timing(("hit",), occasion=said[0])
    if is_rider(entry) and entry.section != "aura" and acts_at not in (0, 1):
        if first == "charge":
            return Timing(("charge",), occasion=occasion)
        if len(said) == 1 and _SAYS_WHAT_IT_LACKS.search(said[0]):
            return Timing(("always",))
        strikes_back = any(_SIGN_OF["was-hit"].search(each) for each in said)
        return Timing(("hit", "was-hit") if strikes_back else ("hit",), occasion=occasion * ("hit" in signs))
    if acts_at is not None and action == "standard" and "as a breath weapon" in said[acts_at] and not is_rider(entry):
        return Timing(("use",), action)  # whatever it says first of its bite
    if entry.name == "spells":  # it tells as which class the creature casts
        return Timing(("always",))
    if first == "hit" and AGAINST_THE_HINDERED.match(occasion):
        return Timing(("hit",), occasion=occasion)
    if (
        entry.section == "aura"
        and action == "free"
        and re.search(r"\d ft", entry.detail)
        and "each round" in entry.text
    ):
        return Timing(("near",), action, occasion * (first == "near"))  # it costs nothing, so it is kept on
    if OF_A_SCHOOL.match(occasion):
        return Timing(("targeted",), occasion=occasion)
    if acts_at is not None and (acts_at <= at or first in ("near", "turn", None)):
        reacts = acts_at == at and action in ("immediate", "free") and first in ("hit", "was-hit", "targeted", "downed")
        if first and reacts and re.search(_WHEN, said[at]):
            return Timing((first,), action, occasion)
        if not (entry.section == "aura" and at < acts_at):
            return Timing(("use",), action)
    if is_gaze and not _is_chosen(said[0] if said else ""):
        return Timing(("near",), occasion=occasion * (first == "near"))
    if entry.section == "sense" or (entry.section == "movement" and not _is_chosen(said[0] if said else "")):
        return Timing(("always",))
    if entry.section == "hp":
        return Timing(("turn",), occasion=occasion * (first == "turn"))
    chosen_at = next((index for index, sentence in enumerate(said[:_OPENING]) if _is_chosen(sentence)), None)
    is_limited = chosen_at is not None and bool(re.search(USES, said[chosen_at]))
    if chosen_at is not None and (is_limited or entry.section not in ("aura", "weakness")):
        is_set_off = (
            chosen_at == at and first not in ("near", "turn") and not re.search(rf"\bcan\b.*{_WHEN} it hits", occasion)
        )
        if chosen_at <= at and not is_set_off:
            return Timing(("use",), action)
    is_able = any(map(_IS_ABLE.search, said[: at + 1]))
    if first == "near" and is_able and entry.section == "attack":
        return Timing(("use",), action)
    if re.search(r"(?<!hold )(?<!no )\bbreath\b", entry.name) and first in (None, "near"):
        return Timing(("use",), action)
    if first and _is_worth_a_moment(entry, first, occasion):
        return Timing((first,), action if acts_at is not None and acts_at <= at + 1 else None, occasion)
    if entry.section == "aura" or re.search(r"\baura\b", entry.name):
        return Timing(("near",))
    if acts_at is not None:
        return Timing(("use",), action)
    return Timing((_by_its_place(entry),))


def _is_worth_a_moment(entry: Entry, when: When, occasion: str) -> bool:
    """Knowing of those nearby is nothing to stop the table for. Nor is every blow, for a rare weakness."""
    if when == "was-hit" and re.search(rf"damage to {SELF}", occasion) and not re.search(OTHER, occasion):
        return bool(re.search(ENERGY, occasion))
    if when == "was-hit" and entry.section == "weakness":
        return bool(re.search(rf"{ENERGY}|slashing|piercing|bludgeoning|critical|takes damage(?! from)", occasion))
    if when == "targeted" and entry.section == "weakness":
        return bool(re.search(rf"{ENERGY}|\bcast\b|\btarget|\b(?:sunlight|energy)", occasion))
    is_harmful = _TELLS_OF_HARM.search(entry.text) or mentions_effect(entry.text)
    return when != "near" or entry.section == "aura" or bool(is_harmful)


def _by_its_place(entry: Entry) -> When:
    """For a paragraph that names no moment."""
    forces_a_save = bool(re.search(r"\bdc \d+ (?:fort|ref|will)|\b(?:fort|ref|will)(?: save)? \(?dc", entry.text))
    if prints_affliction(entry):
        return "always" if re.search(r"\buse\b", entry.name) else "hit"
    if entry.section in ("weakness", "defense", "quality"):
        return "always"
    is_harmful = forces_a_save or mentions_effect(entry.text)
    if is_harmful and any(attack.name in entry.name for attack in attacks_of(entry.profile)):
        return "hit"
    if is_harmful and re.search(rf"(?:{SELF}'s|\bits) {LIMB}|\bwith both\b", entry.text):
        return "hit"
    return "use" if forces_a_save else "always"
