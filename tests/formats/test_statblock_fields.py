import pytest

from roundkeeper.systems.pathfinder.model.profile import (
    Attack,
    Belonging,
    ListedSpell,
    Reduction,
    Situational,
    SpellLine,
)
from tests.formats.statblock_samples import ABBESS, HOUND, hound_with, one


def melee(line):
    return hound_with("bite +6 (1d6+3/19–20 plus trip), 2 claws +6 (1d4+3)", line).melee


def spells(line):
    return hound_with("STATISTICS", f"Spells Known (CL 9th)\n{line}\nSTATISTICS").casting[0].lines[0]


def test_a_monster_has_its_printed_figures():
    hound = one(HOUND)
    assert (hound.name, hound.cr, hound.xp, hound.type) == ("Marl Hound", "2", 600, "magical beast")
    assert (hound.ac, hound.touch, hound.flat_footed, hound.hp, hound.level) == (14, 12, 12, 22, 3)
    assert (hound.fort, hound.ref, hound.will, hound.sr) == (5, 5, -1, 13)
    assert hound.scores == (16, 14, 15, None, 7, 6)
    assert hound.dr == (Reduction(amount=5, bypass="cold iron or good"),)
    assert hound.resist == (("acid", 5), ("fire", 10))
    assert hound.problems == ()


def test_a_character_has_a_race_and_classes():
    abbess = one(ABBESS)
    assert (abbess.race, abbess.classes) == ("half-elf", (("cleric", 4), ("arcane trickster", 1)))
    assert (abbess.hit_dice, abbess.level, abbess.problems) == ("4d8+1d6+7", 5, ())


def test_base_statistics_do_not_replace_the_printed_ones():
    abbess = one(ABBESS.replace("has AC 15", "has\nAC 15").replace("; hp 26", ";\nhp 26"))
    assert (abbess.ac, abbess.hp, abbess.scores[0], abbess.problems) == (16, 31, 12, ())


def test_a_trait_is_a_bare_name_and_its_figures():
    traits = {trait.name: (trait.detail, trait.section) for trait in one(ABBESS).traits}
    assert traits["channel positive energy"] == ("4/day (DC 12, 2d6)", "attack")
    assert traits["channel resistance"] == ("+4", "defense")
    assert traits["armor training"] == ("1", "quality")
    assert traits["calm waters"] == ("10 ft., DC 15", "aura")
    assert traits["fast healing"] == ("1", "hp")


def test_figures_that_count_only_sometimes_are_kept_apart():
    abbess = one(ABBESS)
    assert abbess.ac_parts == (("armor", 6),)
    assert abbess.ac_situational == (Situational(value=2, when="deflection vs. evil"),)
    assert [(each.value, each.when) for each in abbess.save_situational] == [(2, "enchantments"), (4, "poison")]
    assert [(each.value, each.when) for each in abbess.cmb_situational] == [(6, "bull rush"), (6, "trip")]
    assert abbess.cmd_situational == (Situational(value=None, when="can't be tripped"),)
    assert abbess.special_reach == (Situational(value=10, when="trident"),)


def test_a_save_total_in_brackets_becomes_a_bonus():
    assert hound_with("Will –1", "Will +2 (+3 vs. fear)").save_situational == (
        Situational(value=1, when="fear", only="will"),
    )


def test_a_creature_that_only_swims_has_no_land_speed():
    hound = hound_with("40 ft., burrow 10 ft.", "swim 60 ft.")
    assert (hound.speed, hound.other_speeds) == (None, (("swim", 60),))


@pytest.mark.parametrize("printed", ["2-1/2 ft.", "2 1/2 ft.", "2½ ft.", "2.5 feet"])
def test_half_a_square_has_many_spellings(printed):
    assert hound_with("STATISTICS", f"Space {printed}; Reach 0 ft.\nSTATISTICS").space == 2.5


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("2 hooves –1 (1d4–1)", Attack(name="hoof", count=2, bonuses=(-1,), damage="1d4-1")),
        ("pick +9/+4 (1d6/19-20/x4)", Attack(name="pick", bonuses=(9, 4), damage="1d6", threat=19, multiplier=4)),
        ("swarm (2d6 plus poison)", Attack(name="swarm", damage="2d6", riders=("poison",))),
        ("tongue +3 touch (grab)", Attack(name="tongue", bonuses=(3,), touch=True, riders=("grab",))),
        ("sap +2 (1d6 nonlethal)", Attack(name="sap", bonuses=(2,), damage="1d6", damage_kind="nonlethal")),
        ("kiss +2 (1d4 Wisdom drain)", Attack(name="kiss", bonuses=(2,), damage="1d4", damage_kind="wis drain")),
        ("jab +2 (1+1d6 cold and grab)", Attack(name="jab", bonuses=(2,), damage="1", riders=("1d6 cold", "grab"))),
        ("+1 ghost touch axe+4(1d6)", Attack(name="+1 ghost touch axe", bonuses=(4,), damage="1d6")),
        ("Sword, Long +3 (1d8/20/x2)", Attack(name="sword, long", bonuses=(3,), damage="1d8")),
    ],
)
def test_an_attack_is_read_with_all_its_parts(printed, expected):
    assert melee(printed) == ((expected,),)


def test_or_parts_alternatives_even_without_its_space():
    alternatives = melee("axe +4 (1d6) and bite +1 (1d4) or2 claws +4 (1d4) orspear +4 (1d8)")
    assert [[each.name for each in together] for together in alternatives] == [["axe", "bite"], ["claw"], ["spear"]]


def test_prepared_spells_have_copies_marks_and_metamagic():
    granted, prepared = one(ABBESS).casting
    assert (granted.kind, granted.source, granted.lines[0].uses) == ("spell-like", "domain", 6)
    assert (prepared.kind, prepared.caster_level, prepared.concentration) == ("prepared", 4, 7)
    assert prepared.lines[0].spells == (
        ListedSpell(name="bless", metamagic=("extended",)),
        ListedSpell(name="fog cloud", domain=True),
        ListedSpell(name="hold person", count=2, dc=15),
    )


def test_spell_names_are_put_in_spoken_order():
    expected = (ListedSpell(name="greater dispel magic"), ListedSpell(name="silent image"))
    assert spells("6th (3/day)—dispel magic, greater, silent image") == SpellLine(
        level=6, uses=3, period="day", spells=expected
    )


def test_a_letter_pushed_off_a_spell_is_put_back():
    assert [each.name for each in spells("2nd—fog clou dD, summon monster I VD").spells] == [
        "fog cloud",
        "summon monster iv",
    ]


def test_feats_and_skills_appear_once_for_each_choice():
    abbess = one(ABBESS)
    assert [(feat.name, feat.choice) for feat in abbess.feats][1:] == [
        ("spell focus", "enchantment"),
        ("spell focus", "conjuration"),
        ("toughness", ""),
    ]
    totals = {skill.name: skill.total for skill in abbess.skills}
    assert totals == {"Knowledge (nature)": 6, "Knowledge (religion)": 6, "Swim": 2, "Perception": 5}


def test_abbreviated_skills_get_their_names():
    hound = hound_with("Climb +7, Stealth +6", "S. Motive +3 Percep. +9")
    assert [(skill.name, skill.total) for skill in hound.skills] == [("Sense Motive", 3), ("Perception", 9)]


def test_per_is_perform_only_with_a_subject():
    hound = hound_with("Climb +7, Stealth +6", "Per. +9, Per. (sing) +2")
    assert [(skill.name, skill.total) for skill in hound.skills] == [("Perception", 9), ("Perform (sing)", 2)]


def test_an_abbreviation_that_fits_several_skills_is_a_problem():
    hound = hound_with("Climb +7, Stealth +6", "Climb +7, Dis. +6")
    assert [problem.partition(": ")[2] for problem in hound.problems] == ['not understood in Skills: "Dis. +6"']


def test_a_roll_without_a_name_is_the_second_of_two_weapons():
    (routine,) = melee("2 sickles +9/+4 (1d6+4) and +9/+4 (1d6+2)")
    assert [(each.name, each.count, each.bonuses, each.damage) for each in routine] == [
        ("sickle", 1, (9, 4), "1d6+4"),
        ("sickle", 1, (9, 4), "1d6+2"),
    ]


def test_an_attack_that_lost_its_roll_is_a_problem_and_spares_the_next():
    hound = hound_with("bite +6 (1d6+3/19–20 plus trip)", "+1 glaive 1d10+5/19-20/x3")
    assert [attack.name for attack in hound.melee[0]] == ["claw"]
    assert "+1 glaive 1d10+5/19-20/x3" in hound.problems[0]


def test_a_race_may_hold_a_comma_and_hit_dice_a_doubled_plus():
    abbess = one(ABBESS.replace("half-elf", "ghoul, marsh").replace("Half-elf", "Ghoul, marsh").replace("+7)", "++7)"))
    assert (abbess.race, abbess.classes[0], abbess.hit_dice) == ("ghoul, marsh", ("cleric", 4), "4d8+1d6+7")


def test_gear_is_counted():
    assert one(ABBESS).gear == (
        Belonging(name="potion of haste", count=2),
        Belonging(name="wand of shield", detail="CL 1st, 20 charges"),
        Belonging(name="sling"),
        Belonging(name="bullet", count=10),
        Belonging(name="gp", count=1100),
    )


def test_a_special_ability_may_start_with_a_label_word():
    assert [(each.name, each.kind) for each in one(ABBESS).specials] == [
        ("Calm Waters", "Su"),
        ("Speed of the Stream", "Ex"),
    ]


def test_a_mythic_block_keeps_its_rank_as_a_note():
    hound = one(HOUND.replace("CR 2", "CR 2/MR 1").replace("Init +2", "Init +3M/–17, dual initiative"))
    assert (hound.name, hound.cr, hound.init, dict(hound.notes)["Mythic Rank"]) == ("Marl Hound", "2", 3, "1")
