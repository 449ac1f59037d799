"""A player's sheet: the one source of the text sheet, the PDF and the printable page."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from roundkeeper.engine.totals import Part, Total
from roundkeeper.systems.pathfinder.builder.characters.advancement import HIGHEST_LEVEL, xp_for
from roundkeeper.systems.pathfinder.builder.characters.build import Details
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.paper_parts import Figure, Paper, Paragraph, Section, Table
from roundkeeper.systems.pathfinder.builder.characters.paper_spells import spell_sections
from roundkeeper.systems.pathfinder.content.equipment import identify, naturals, weapons
from roundkeeper.systems.pathfinder.content.skills import family_of, skill_title, skills
from roundkeeper.systems.pathfinder.model.abilities import kind_in
from roundkeeper.systems.pathfinder.model.profile import Attack, Profile
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, SAVES
from roundkeeper.systems.pathfinder.stats import wording as words
from roundkeeper.systems.pathfinder.stats.burden import check_penalty
from roundkeeper.systems.pathfinder.stats.checks import initiative_bonus, skill_bonus
from roundkeeper.systems.pathfinder.stats.defenses import SAVE_NAMES, saving_bonus
from roundkeeper.systems.pathfinder.stats.holdings import Figures
from roundkeeper.systems.pathfinder.stats.sheet import ABILITY_NAMES, Sheet, printed_sheet

MOST_BOXES = 60
_USES = re.compile(r"(\d+)(?: rounds?| minutes?| feet)?/day|(\d+) (?:points?|charges?)")
_SHORT = {name: ability.capitalize() for ability, name in ABILITY_NAMES.items()}
_FAULT_TITLES = {"illegal": "Against the rules", "open": "Still to choose", "note": "Note"}


def paper(character: Character) -> Paper:
    profile = character.profile
    sheet = printed_sheet(profile)
    sections = (
        _scores(sheet),
        _hit_points(profile),
        _defense(sheet),
        _offense(sheet),
        Section(title="Uses", place="front", paragraphs=list(_uses(sheet))),
        _skills(character, sheet),
        _feats(character),
        _features(character),
        *spell_sections(character),
        *map(_companion, character.companions),
        _gear(character),
        _details(character),
        _faults(character),
    )
    kind = f"{profile.alignment} {words.kind(profile)}"
    subtitle = " · ".join(filter(None, (words.race_and_classes(profile), kind)))
    return Paper(profile.name, subtitle, _facts(character), [each for each in sections if not each.is_empty])


def _facts(character: Character) -> list[Figure]:
    build, level = character.build, character.progress.level
    goal = f"next at {xp_for(level + 1, build.track):,}" if level < HIGHEST_LEVEL else ""
    return [
        Figure("Player", build.details.player),
        Figure("Level", str(level)),
        Figure("XP", "" if build.xp is None else f"{build.xp:,}", goal),
    ]


def _parts(parts: Iterable[Part]) -> str:
    counted = (part for part in parts if part.value and not part.ignored)
    labelled = ((part.value, part.label.removesuffix(", as printed")) for part in counted)
    return ", ".join(f"{value:+d} {_SHORT.get(label, label)}" for value, label in labelled)


def _said(*pairs: tuple[str, str]) -> list[Paragraph]:
    return [Paragraph(title, text) for title, text in pairs if text]


def _scores(sheet: Sheet) -> Section:
    figures = [
        Figure(name, words.figure(sheet.score(ability)), words.signed(sheet.modifier(ability)))
        for ability, name in ABILITY_NAMES.items()
    ]
    return Section(title="Abilities", place="front", figures=figures)


def _hit_points(profile: Profile) -> Section:
    constitution = profile.scores[ABILITIES.index("con")]
    figures = [
        Figure("Maximum", str(profile.hp), profile.hit_dice),
        *(Figure(each, "") for each in ("Now", "Nonlethal")),
    ]
    return Section(title="Hit points", note=f"dead at {-(constitution or 0)}", place="front", figures=figures)


def _defense(sheet: Sheet) -> Section:
    profile = sheet.profile
    figures = [
        Figure("AC", str(profile.ac)),
        Figure("Touch", str(profile.touch)),
        Figure("Flat-footed", str(profile.flat_footed)),
        Figure("CMD", words.figure(profile.cmd)),
        *(Figure(SAVE_NAMES[save], words.signed(getattr(profile, save))) for save in SAVES),
    ]
    paragraphs = _said(
        ("AC", "; ".join(filter(None, (words.ac_parts(profile), words.bonuses(profile.ac_situational))))),
        ("CMD", words.defenses(profile.cmd_situational)),
        *((SAVE_NAMES[save], _parts(saving_bonus(sheet, save).parts)) for save in SAVES),
        *((f"{SAVE_NAMES[save]}, at times", words.beside(profile, save)) for save in SAVES),
        ("All saves", words.bonuses(profile.save_situational)),
        ("Damage reduction", ", ".join(f"{each.amount}/{each.bypass}" for each in profile.dr)),
        ("Resist", ", ".join(f"{energy} {amount}" for energy, amount in profile.resist)),
        ("Immune", ", ".join(profile.immune)),
        ("Spell resistance", str(profile.sr or "")),
    )
    return Section(title="Defense", place="front", figures=figures, paragraphs=paragraphs)


def _attack_row(attack: Attack, is_ranged: bool, follows: bool) -> tuple[str, ...]:
    weapon = weapons().get(identify("weapon", attack.name))
    facts = weapon or naturals().get(identify("natural", attack.name))
    damage = " plus ".join(filter(None, (f"{attack.damage or ''} {attack.damage_kind}".strip(), *attack.riders)))
    return (
        f"and {words.attack_name(attack)}" if follows else words.capitalized(words.attack_name(attack)),
        words.attack_bonuses(attack),
        damage or words.DASH,
        (f"{attack.threat}–20/" if attack.threat < 20 else "") + f"×{attack.multiplier}",
        "/".join(kind[0].upper() for kind in facts.types) if facts else "",
        "melee" if not is_ranged else f"{weapon.increment} ft." if weapon and weapon.increment else "ranged",
    )


def _offense(sheet: Sheet) -> Section:
    profile = sheet.profile
    rows = [
        _attack_row(attack, is_ranged, index > 0)
        for is_ranged, routines in ((False, profile.melee), (True, profile.ranged))
        for routine in routines
        for index, attack in enumerate(routine)
    ]
    figures = [
        Figure("Initiative", words.signed(profile.init), _parts(initiative_bonus(sheet).parts)),
        Figure(
            "Speed", f"{profile.speed or 0} ft.", ", ".join(f"{mode} {feet}" for mode, feet in profile.other_speeds)
        ),
        Figure("Base attack", words.signed(profile.bab)),
        Figure("CMB", words.signed(profile.cmb), words.totals(profile.cmb_situational)),
    ]
    table = Table(("Attack", "Bonus", "Damage", "Critical", "Type", "Range"), rows)
    return Section(title="Offense", place="front", figures=figures, table=table)


def _uses(sheet: Sheet) -> Iterator[Paragraph]:
    """All that runs out, other than spells."""
    profile = sheet.profile
    spell_like = {
        spell.name
        for casting in profile.casting
        if casting.kind == "spell-like"
        for line in casting.lines
        for spell in line.spells
    }
    own = (each for each in sheet.holdings if kind_in(each.key) == "homebrew" and each.ability.per == "day")
    counted = {each.name: (uses, f"{uses}/day") for each in own if (uses := Figures(sheet, each)["pool"])}
    details = [(each.name, each.detail) for each in profile.traits] + [(each.name, each.detail) for each in sheet.gear]
    for name, detail in details:
        if name not in spell_like and (found := _USES.search(detail)):
            counted[name] = (int(found[1] or found[2]), found[0])
    counted |= {
        item.name: (item.count, str(item.count)) for item in sheet.gear if item.kind == "ammunition" and item.count
    }
    for name, (count, note) in counted.items():
        yield Paragraph(words.capitalized(name), note=note, boxes=count if count <= MOST_BOXES else 0)


def _skills(character: Character, sheet: Sheet) -> Section:
    progress = character.progress
    trained = {skill.name.lower() for skill in sheet.profile.skills}
    families = set(map(family_of, trained))
    usable = {name for name, facts in skills().items() if not facts.trained_only and name not in families}
    rows: list[tuple[str, ...]] = [
        (
            skill_title(skill) + (" •" if progress.is_class_skill(skill) else ""),
            words.signed(skill_bonus(sheet, skill).value),
            skills()[family_of(skill)].ability.capitalize(),
            str(progress.ranks[skill] or ""),
        )
        for skill in sorted(trained | usable)
    ]
    penalty = Total.of(check_penalty(sheet)).value
    paragraphs = _said(
        ("Check penalty", f"{penalty}, counted in Str and Dex skills" if penalty else ""),
        ("Senses", ", ".join(words.trait(each) for each in sheet.profile.traits if each.section == "sense")),
        ("Languages", ", ".join(sheet.profile.languages)),
    )
    table = Table(("Skill", "Total", "Key", "Ranks"), rows)
    return Section(title="Skills", note="• class skill", place="side", table=table, paragraphs=paragraphs)


def _feats(character: Character) -> Section:
    known = character.progress.catalog.feats
    paragraphs = [
        Paragraph(
            words.title(feat.name),
            known[feat.name].summary if feat.name in known else "",
            ", ".join(filter(None, (feat.choice, f"{times} times" if times > 1 else ""))),
        )
        for feat, times in Counter(character.profile.feats).items()
    ]
    return Section(title="Feats", paragraphs=paragraphs)


def _features(character: Character) -> Section:
    profile = character.profile
    summaries = {special.name.lower(): special.text for special in profile.specials}
    paragraphs = _said(
        *((label, text) for label, text in profile.notes if label.lower() not in Details.__struct_fields__)
    )
    paragraphs += [
        Paragraph(
            words.capitalized(trait.name),
            summaries.pop(trait.name, ""),
            trait.detail.replace(" (", ", ").replace(")", ""),
        )
        for trait in profile.traits
        if trait.section != "sense" or trait.name in summaries
    ]
    paragraphs += _said(*((words.capitalized(name), text) for name, text in summaries.items()))
    return Section(title="Features", paragraphs=paragraphs)


def _companion(animal: Profile) -> Section:
    scores = (
        f"{ability.capitalize()} {words.figure(score)}" for ability, score in zip(ABILITIES, animal.scores, strict=True)
    )
    figures = [
        Figure("Hit points", str(animal.hp), animal.hit_dice),
        Figure("Now", ""),
        Figure("AC", str(animal.ac), f"touch {animal.touch}, flat {animal.flat_footed}"),
        Figure("Initiative", words.signed(animal.init)),
    ]
    paragraphs = _said(
        ("Saves", ", ".join(f"{SAVE_NAMES[save]} {getattr(animal, save):+d}" for save in SAVES)),
        ("Speed", words.speeds(animal)),
        ("Melee", words.routines(animal.melee)),
        ("Maneuvers", f"CMB {words.signed(animal.cmb)}, CMD {words.figure(animal.cmd)}"),
        ("Abilities", ", ".join(scores)),
        ("Feats", ", ".join(map(words.feat, animal.feats))),
        ("Skills", ", ".join(map(words.skill, animal.skills))),
        ("Features", ", ".join(map(words.trait, animal.traits))),
    )
    return Section(title=animal.name, note=words.kind(animal), figures=figures, paragraphs=paragraphs)


def _amount(number: float) -> str:
    return f"{number:,.2f}".rstrip("0").removesuffix(".")


def _gear(character: Character) -> Section:
    outfit, (light, medium, heavy) = character.outfit, character.load_limits
    load = next((name for name, most in (("light", light), ("medium", medium)) if outfit.weight <= most), "heavy")
    rows: list[tuple[str, ...]] = [
        (
            words.bracketed(
                words.capitalized(ware.name), ", ".join(filter(None, (ware.detail, "stowed" * each.stowed)))
            ),
            str(each.count) if each.count > 1 else "",
            _amount(ware.weight * each.count) if ware.weight else "",
            _amount(ware.cost * each.count) if ware.cost else "",
        )
        for each, ware in outfit.owned
    ]
    figures = [
        Figure("Carried", f"{_amount(outfit.weight)} lb.", f"{load} load"),
        Figure("Load limits", f"{light}/{medium}/{heavy}", "light/medium/heavy"),
        Figure("Gold", _amount(max(0, outfit.funds - outfit.spent)), f"{_amount(outfit.spent)} spent"),
    ]
    magic = {ware.name: ware.summary for _, ware in outfit.owned if ware.magic and ware.summary}
    return Section(
        title="Gear",
        figures=figures,
        table=Table(("Item", "Count", "lb.", "gp"), rows, key=0) if rows else None,
        paragraphs=_said(*((words.capitalized(name), summary) for name, summary in magic.items())),
    )


def _details(character: Character) -> Section:
    details = character.build.details
    age = "" if details.age is None else f"age {details.age}"
    return Section(
        title="Details",
        paragraphs=_said(
            ("Person", ", ".join(filter(None, (details.gender, age, details.height, details.weight)))),
            ("Deity", details.deity),
            ("Appearance", details.appearance),
            ("Personality", details.personality),
        ),
    )


def _faults(character: Character) -> Section:
    paragraphs = [Paragraph(_FAULT_TITLES[fault.kind], str(fault)) for fault in character.faults]
    return Section(title="To settle", paragraphs=paragraphs)
