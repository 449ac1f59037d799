"""The parts of a profile in the words that books print them with."""

import re
from collections.abc import Iterable

from roundkeeper.systems.pathfinder.model.profile import (
    Attack,
    Belonging,
    Casting,
    Feat,
    ListedSpell,
    Profile,
    Situational,
    Skill,
    SpellLine,
    Trait,
)

BESIDE = {"fort": "Fort", "ref": "Ref", "will": "Will", "touch": "touch", "flat_footed": "flat-footed"}
DASH = "—"
_SMALL_WORDS = frozenset({"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"})
_NUMERAL = re.compile(r"\b(?:i{1,3}|iv|vi{0,3}|ix)$")
_BARE_DETAIL = re.compile(r"[+-]?\d+(?:d\d+|%| ft\.|/day \(.*\))?")
_COINS = ("cp", "sp", "gp", "pp")
_HEADINGS = {"prepared": "Spells Prepared", "known": "Spells Known", "spell-like": "Spell-Like Abilities"}


def signed(value: int | None) -> str:
    return DASH if value is None else f"{value:+d}"


def figure(value: int | None) -> str:
    return DASH if value is None else str(value)


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}" if number else "0"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def title(name: str) -> str:
    """`Shot on the Run`, `Two-Weapon Fighting`."""
    words = (word if word in _SMALL_WORDS else "-".join(map(capitalized, word.split("-"))) for word in name.split())
    return capitalized(" ".join(words))


def bracketed(text: str, remark: str) -> str:
    return f"{text} ({remark})" if remark else text


def _plural(name: str) -> str:
    head, joint, rest = (*re.split(r"( of | with | \()", name, maxsplit=1), "", "")[:3]
    if head in _COINS or (head.endswith("s") and not head.endswith(("ss", "us"))):
        return name
    for pattern, ending in ((r"(?<=hoo)f|(?<=kni)fe", "ves"), (r"(?<=[^aeiou])y", "ies"), (r"(?<=[cs]h|ss|ox)", "es")):
        if found := re.search(f"(?:{pattern})$", head):
            return head[: found.start()] + ending + joint + rest
    return name if head.endswith("s") else f"{head}s{joint}{rest}"


def race_and_classes(profile: Profile) -> str:
    classes = "/".join(f"{name} {level}" for name, level in profile.classes)
    return capitalized(f"{profile.race} {classes}".strip())


def kind(profile: Profile) -> str:
    return bracketed(f"{profile.size.capitalize()} {profile.type}", ", ".join(profile.subtypes))


def trait(each: Trait) -> str:
    is_bare = _BARE_DETAIL.fullmatch(each.detail) or each.detail.startswith("(")
    return f"{each.name} {each.detail}" if is_bare else bracketed(each.name, each.detail)


def ac_parts(profile: Profile) -> str:
    scores = ("str", "dex", "con", "int", "wis", "cha")
    return ", ".join(f"{value:+d} {name.capitalize() if name in scores else name}" for name, value in profile.ac_parts)


def _situations(listed: Iterable[Situational], form: str) -> str:
    text = ""
    for each in listed:
        if each.value is None:
            text += f"; {each.when}"
        else:
            text += ", " + (form.replace(" vs.", "") if "vs." in each.when else form).format(each.value, each.when)
    return text[2:]


def bonuses(listed: Iterable[Situational]) -> str:
    """`+2 vs. fear`. Those on one statistic alone are left to `beside`."""
    return _situations((each for each in listed if not each.only), "{:+d} vs. {}")


def beside(profile: Profile, statistic: str) -> str:
    """The totals in the brackets of one save, or of touch or flat-footed AC: `+6 vs. poison`."""
    is_save = statistic in ("fort", "ref", "will")
    usual: int = getattr(profile, statistic)

    def as_total(each: Situational) -> Situational:
        if each.value is None or "bonus" in each.when:
            return each
        if is_save and each.value < 0:  # a lower total would read as a bonus
            return Situational(value=each.value, when=f"penalty vs. {each.when}")
        return Situational(value=usual + each.value, when=each.when)

    own = (each for each in (*profile.save_situational, *profile.ac_situational) if each.only == statistic)
    return _situations(map(as_total, own), "{:+d} vs. {}" if is_save else "{} vs. {}")


def totals(listed: Iterable[Situational]) -> str:
    """`+11 grapple`."""
    return _situations(listed, "{:+d} {}")


def defenses(listed: Iterable[Situational]) -> str:
    """`23 vs. trip`."""
    return _situations(listed, "{} vs. {}")


def speeds(profile: Profile) -> str:
    land = [] if profile.speed is None else [f"{profile.speed} ft."]
    others = [
        bracketed(f"{mode} {feet} ft.", profile.maneuverability if mode == "fly" else "")
        for mode, feet in profile.other_speeds
    ]
    return ", ".join(land + others) or DASH


def attack_name(each: Attack) -> str:
    return f"{each.count} {_plural(each.name)}" if each.count > 1 else each.name


def attack_bonuses(each: Attack) -> str:
    return "/".join(map(signed, each.bonuses)) + (" touch" if each.touch and each.bonuses else "")


def attack(each: Attack) -> str:
    """`2 claws +7 (1d4+3/19–20 plus grab)`."""
    damage = f"{each.damage or ''} {each.damage_kind}".strip()
    critical = (f"/{each.threat}–20" if each.threat < 20 else "") + (f"/×{each.multiplier}" * (each.multiplier != 2))
    effect = " plus ".join((damage + critical, *each.riders)) if each.damage else " plus ".join(each.riders) + critical
    roll = f"{attack_name(each)} {attack_bonuses(each)}".strip()
    return bracketed(roll, effect or ("" if each.bonuses else "-"))


def routines(alternatives: tuple[tuple[Attack, ...], ...]) -> str:
    return " or ".join(", ".join(map(attack, routine)) for routine in alternatives)


def casting_title(casting: Casting) -> str:
    return f"{title(casting.source)} {_HEADINGS[casting.kind]}".strip()


def caster_figures(casting: Casting) -> str:
    level = [] if casting.caster_level is None else [f"CL {ordinal(casting.caster_level)}"]
    focus = [] if casting.concentration is None else [f"concentration {casting.concentration:+d}"]
    return "; ".join(level + focus)


def line_title(line: SpellLine) -> str:
    """`2nd (4/day)`, `At will`."""
    allowance = line.period if line.uses is None else f"{line.uses}/{line.period}"
    return capitalized(allowance or "at will") if line.level is None else bracketed(ordinal(line.level), allowance)


def spell_name(name: str) -> str:
    return _NUMERAL.sub(lambda numeral: numeral[0].upper(), name)


def spell(each: ListedSpell) -> str:
    """`empowered flame strikeD (2, DC 19)`."""
    name = " ".join((*each.metamagic, spell_name(each.name))) + ("D" if each.domain else "")
    dc = f"DC {each.dc}" if each.dc is not None and "DC" not in each.note else ""
    return bracketed(name, ", ".join(filter(None, (str(each.count) if each.count > 1 else "", dc, each.note))))


def feat(each: Feat) -> str:
    return bracketed(title(each.name), each.choice.replace("(", "[").replace(")", "]"))


def skill(each: Skill) -> str:
    return bracketed(f"{each.name} {each.total:+d}", totals(each.situational))


def belonging(each: Belonging) -> str:
    if each.count == 1:
        return bracketed(each.name, each.detail)
    if each.name[0].isalpha():
        return bracketed(f"{each.count:,} {_plural(each.name)}", each.detail)
    return bracketed(_plural(each.name), ", ".join(filter(None, (str(each.count), each.detail))))
