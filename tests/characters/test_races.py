"""The seven Core races. Every base score is 10."""

import msgspec
import pytest

from roundkeeper.systems.pathfinder.builder.characters.build import Build, Level
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.stats.checks import skill_bonus
from roundkeeper.systems.pathfinder.stats.defenses import saving_bonus
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet, sheet_of


def born(race, class_name="warrior", **choices):
    document = {"race": race, "scores": {"method": "given"}, "levels": [{"class": class_name}], **choices}
    return Character(msgspec.convert(document, Build))


def skill(character, name):
    return skill_bonus(printed_sheet(character.profile), name).value


def will_against(character, *words):
    return saving_bonus(printed_sheet(character.profile), "will", frozenset(f"against:{each}" for each in words)).value


@pytest.mark.parametrize(
    ("race", "scores", "size", "speed", "languages", "senses"),
    [
        ("dwarf", (10, 10, 12, 10, 12, 8), "medium", 20, "Common Dwarven", ["darkvision 60 ft."]),
        ("elf", (10, 12, 8, 12, 10, 10), "medium", 30, "Common Elven", ["low-light vision"]),
        ("gnome", (8, 10, 12, 10, 10, 12), "small", 20, "Common Gnome Sylvan", ["low-light vision"]),
        ("half-elf", (10,) * 6, "medium", 30, "Common Elven", ["low-light vision"]),
        ("half-orc", (10,) * 6, "medium", 30, "Common Orc", ["darkvision 60 ft."]),
        ("halfling", (8, 12, 10, 10, 10, 12), "small", 20, "Common Halfling", []),
        ("human", (10,) * 6, "medium", 30, "Common", []),
    ],
)
def test_a_race_gives_scores_size_speed_languages_and_senses(race, scores, size, speed, languages, senses):
    profile = born(race).profile
    assert (profile.scores, profile.size, profile.speed) == (scores, size, speed)
    assert " ".join(profile.languages) == languages
    assert [f"{each.name} {each.detail}".strip() for each in profile.traits if each.section == "sense"] == senses


@pytest.mark.parametrize("race", ["human", "half-elf", "half-orc"])
def test_the_human_kindreds_raise_a_score_of_their_choice(race):
    assert born(race, picks={"ability": ["wis"]}).profile.scores == (10, 10, 10, 10, 12, 10)


def test_armor_does_not_slow_a_dwarf():
    assert born("dwarf", gear=[{"name": "full plate"}]).profile.speed == 20


def test_a_dwarf_is_hard_to_trip_or_push():
    profile = born("dwarf").profile
    assert profile.cmd == 11
    assert {note.when: note.value for note in profile.cmd_situational} == {"bull rush": 15, "trip": 15}


def test_a_dwarfs_hardiness_counts_once_against_a_poison_spell():
    dwarf = born("dwarf")
    assert [will_against(dwarf), will_against(dwarf, "spell"), will_against(dwarf, "poison", "spell")] == [1, 3, 3]


def test_a_halflings_luck_and_fearlessness_add_up():
    halfling = born("halfling")
    assert (will_against(halfling), will_against(halfling, "fear")) == (1, 3)


def test_a_halfling_is_small_and_sure_footed():
    halfling = born("halfling")
    assert (halfling.profile.ac, halfling.profile.cmb) == (12, -1)
    assert [skill(halfling, name) for name in ("stealth", "acrobatics", "climb", "perception")] == [5, 3, 1, 2]


def test_an_elf_cannot_be_put_to_sleep_and_resists_enchantment():
    elf = born("elf")
    assert (elf.profile.immune, will_against(elf, "enchantment")) == (("sleep",), 2)


def test_a_gnome_is_obsessed_with_one_craft():
    gnome = born("gnome", picks={"obsession": ["craft (locks)"]})
    assert (skill(gnome, "craft (locks)"), skill(gnome, "craft (ships)")) == (2, 0)


@pytest.mark.parametrize(("charisma", "spells"), [(9, 4), (8, 0)])
def test_a_gnomes_spells_take_charisma_11(charisma, spells):
    casting = born("gnome", scores={"method": "given", "assigned": {"cha": charisma}}).profile.casting
    assert sum(len(line.spells) for each in casting for line in each.lines) == spells


def test_a_dwarven_weapon_is_martial_to_a_dwarf():
    assert born("dwarf", "fighter").progress.is_proficient("dwarven urgrosh")
    assert not born("dwarf", "rogue").progress.is_proficient("dwarven urgrosh")
    assert not born("elf", "fighter").progress.is_proficient("dwarven urgrosh")


def test_an_elfs_bows_include_the_composite_ones():
    assert born("elf", "commoner").progress.is_proficient("composite longbow")


@pytest.mark.parametrize(("age", "body", "mind"), [(34, 10, 10), (35, 9, 11), (53, 7, 12), (70, 4, 13)])
def test_age_takes_from_the_body_and_gives_to_the_mind(age, body, mind):
    assert born("human", details={"age": age}).profile.scores == (body,) * 3 + (mind,) * 3


def test_a_language_outside_the_races_list_takes_linguistics():
    assert born("elf", languages=["Sylvan"]).is_legal
    assert not born("elf", languages=["Infernal"]).is_legal


@pytest.mark.parametrize(
    ("race", "career", "against", "bonus"), [("elf", "monk", "enchantment", 4), ("halfling", "fighter", "fear", 3)]
)
def test_a_racial_and_a_class_bonus_against_one_thing_are_listed_once_and_both_count(race, career, against, bonus):
    profile = Character(Build(race=race, levels=[Level(class_name=career)] * 3)).profile
    assert [(note.value, note.when) for note in profile.save_situational] == [(bonus, against)]
    sheet = sheet_of(profile, printed_sheet(profile).gear, (), ())
    assert saving_bonus(sheet, "will", frozenset({f"against:{against}"})).value == profile.will + bonus
