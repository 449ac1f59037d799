"""The entries that are built from the engine's own data."""

from collections.abc import Iterator

from roundkeeper.engine.rulebook import Entry, EntryTable
from roundkeeper.systems.pathfinder.content.afflictions import afflictions
from roundkeeper.systems.pathfinder.content.conditions import conditions
from roundkeeper.systems.pathfinder.content.equipment import Equipment, armors, weapons
from roundkeeper.systems.pathfinder.content.spells import Automation, automations, spells, summon_lists
from roundkeeper.systems.pathfinder.content.terrains import terrains
from roundkeeper.systems.pathfinder.content.world import hazards
from roundkeeper.systems.pathfinder.model.sizes import resized
from roundkeeper.systems.pathfinder.model.spell_facts import SpellFacts
from roundkeeper.systems.pathfinder.play.digest import phrases
from roundkeeper.systems.pathfinder.play.digest.entry import Draft
from roundkeeper.systems.pathfinder.play.digest.phrases import formula, left_to_the_gm, paragraph, spaced
from roundkeeper.systems.pathfinder.stats.defenses import SAVE_NAMES


def condition_drafts() -> Iterator[Draft]:
    for name, condition in conditions().items():
        text = paragraph(
            condition.summary,
            f"It also counts as {' and '.join(condition.implies)}" if condition.implies else "",
            f"It takes the place of {' and '.join(condition.replaces)}" if condition.replaces else "",
            left_to_the_gm(condition.reminder),
        )
        commands = (f"condition WHO {name}", f"clear CREATURE {name}")
        yield Draft(Entry(name, text, commands, see=(*condition.implies, *condition.replaces, "conditions")))


def _as_an_object(item: Equipment) -> str:
    return f"Hardness {item.hardness}, {item.hp} hp; {item.cost:g} gp, {item.weight:g} lb"


def weapon_drafts() -> Iterator[Draft]:
    for name, weapon in weapons().items():
        is_flask = "splash" in weapon.features
        damage = f"{phrases.weapon_damage(weapon)} {' or '.join(weapon.types)} damage"
        if not is_flask:
            damage += f" ({resized(weapon.damage, -1)} if Small), critical {phrases.critical(weapon)}"
        handling = [f"range increment {weapon.increment} feet"] * bool(weapon.increment)
        handling += [f"a {weapon.loading} action to load"] * bool(weapon.loading)
        handling += [f"features: {features}" for features in [phrases.weapon_features(weapon)] if features]
        kind = f"{weapon.proficiency} {weapon.grip} weapon".removeprefix("none ")
        text = paragraph("; ".join([kind, *[damage] * bool(weapon.damage), *handling]), _as_an_object(weapon))
        see = ("splash weapon",) if is_flask else ("weapons",)
        yield Draft(Entry(name, text, (f"ID attack TARGET with {name}",), see=see), weapon.also)


def armor_drafts() -> Iterator[Draft]:
    for name, armor in armors().items():
        is_shield = armor.category == "shield"
        figures = [f"{armor.bonus:+d} AC", *[f"Dexterity bonus at most +{armor.max_dex}"] * (armor.max_dex is not None)]
        figures += [f"check penalty {armor.check_penalty}", f"arcane spell failure {armor.spell_failure}%"]
        kind = "Shield" if is_shield else f"{armor.category} armor"
        text = paragraph(f"{kind}: {', '.join(figures)}", _as_an_object(armor))
        yield Draft(Entry(name, text, ("explain CREATURE ac",), see=("shield" if is_shield else "armor",)), armor.also)


def affliction_drafts() -> Iterator[Draft]:
    for name, affliction in afflictions().items():
        course = f"{phrases.affliction_save(affliction)}; {phrases.affliction_course(affliction)}"
        effect = phrases.affliction_effect(affliction)
        text = paragraph(
            f"{affliction.kind} ({affliction.delivery}): {course}",
            effect and f"A failed save brings: {effect}",
            left_to_the_gm(phrases.reminders(affliction.does + affliction.later)),
        )
        command = f"afflict WHO {name}" if affliction.dc else f"afflict WHO {name} dc DC"
        yield Draft(Entry(name, text, (command,), see=(affliction.kind, "afflictions")))


def terrain_drafts() -> Iterator[Draft]:
    for name, terrain in terrains().items():
        counted = ["movement cost"] * (terrain.cost > 1) + ["cover"] * bool(terrain.cover or terrain.shelter)
        counted += ["miss chance"] * bool(terrain.concealment) + ["skill DCs"] * bool(terrain.skills)
        counted += ["light"] * (name in ("dim", "dark"))
        played = f"The map counts its {', '.join(counted)}; anything else is" if counted else "All of this is"
        text = paragraph(terrain.summary, f"{played} left to the GM")
        see = ("cover", "terrain") if "cover" in counted else ("terrain",)
        # An adjective alone is no title.
        title = f"{name} terrain" if name in ("difficult", "dim", "dark") else spaced(name)
        yield Draft(Entry(title, text, (f"terrain {name} SQUARES",), see=see), (name,))


def hazard_drafts() -> Iterator[Draft]:
    for name, hazard in hazards().items():
        exposure = f"Every {hazard.every.removeprefix('1 ')}" if hazard.every else "One exposure"
        text = paragraph(
            f"{exposure}: {phrases.hazard_effect(hazard)}",
            f"Save: {phrases.hazard_save(hazard) or 'none'}",
            left_to_the_gm(phrases.reminders(hazard.does)),
        )
        kin = [spaced(other) for other in hazards() if other != name and name in other.split("-")]
        yield Draft(Entry(spaced(name), text, (f"hazard WHO {name}",), see=(*kin, "hazards")))


def spell_draft(name: str, spell: SpellFacts, automation: Automation | None) -> Draft:
    text = paragraph(spell.summary, _automated(automation))
    tables = [_header(spell)]
    if name in summon_lists():
        tables.append(EntryTable("Its own list", ("Creature",), tuple(zip(summon_lists()[name].creatures))))
    see = ("summoning",) if name in summon_lists() else ("casting",)
    return Draft(Entry(name, text, (_casting(name, spell, automation or Automation()),), tuple(tables), see))


def spell_drafts() -> Iterator[Draft]:
    return (spell_draft(name, spell, automations().get(name)) for name, spell in spells().items())


def _automated(automation: Automation | None) -> str:
    if automation is None:
        return "Its effect is not automated: the casting is played, and the result is left to the GM."
    steps = (*automation.does, *automation.to_caster, *(automation.zone.does if automation.zone else ()))
    reminders = dict.fromkeys(filter(None, (automation.remind, *(step.remind for step in steps))))
    return paragraph("Its effect is automated", left_to_the_gm(paragraph(*reminders)))


def _casting(name: str, spell: SpellFacts, automation: Automation) -> str:
    area = automation.area or spell.area
    words = [f"ID cast {name}"]
    words += [f"choosing {'|'.join(automation.choices)}"] * bool(automation.choices)
    if automation.summons:
        words.append("summon CREATURE")
    elif automation.teleports or (area and not area.on_caster):
        words.append("at SQUARE")
    elif not area and spell.range != "personal" and (spell.targets or automation.does):
        words.append("TARGETS")
    return " ".join(words)


def _header(spell: SpellFacts) -> EntryTable:
    school = (
        spell.school + f" ({spell.subschool})" * bool(spell.subschool)
    ) + f" [{', '.join(spell.descriptors)}]" * bool(spell.descriptors)
    is_distance = not spell.range.isalpha() or spell.range == "cl"
    lasts = formula(spell.lasts)
    if spell.concentration and lasts != "concentration":
        lasts = f"concentration, then {lasts}"
    save = f"{SAVE_NAMES[spell.save]} {spell.on_save}" if spell.save else "none"
    rows = {
        "Level": ", ".join(f"{caster} {level}" for caster, level in spell.levels.items()),
        "Casting time": formula(spell.time),
        "Components": ", ".join(spell.components),
        "Range": f"{formula(spell.range)} feet" if is_distance else spell.range,
        "Area": f"{spell.area.shape}, {formula(spell.area.feet)} feet" if spell.area else "",
        "Most targets": formula(spell.targets) + f", within {spell.spread} feet of each other" * bool(spell.spread),
        "Duration": lasts + ", dismissible" * spell.dismissible,
        "Save": save + " (harmless)" * spell.harmless + " (object)" * spell.objects,
        "Spell resistance": "yes" if spell.resistance else "no",
    }
    return EntryTable("Spell", ("School", school), tuple((label, value) for label, value in rows.items() if value))
