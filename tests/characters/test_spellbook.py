"""Spells a day, known and prepared, against the Core tables."""

import pytest

from roundkeeper.systems.pathfinder.builder.characters.build import Possession
from roundkeeper.systems.pathfinder.builder.characters.spellbook import bonus_spells
from tests.characters.caster_builds import caster, levels_of, messages

EVOKER = {"arcane school": "evocation", "opposition school": "enchantment, necromancy"}


def book(character):
    return character.books[0]


def spell_faults(character, kind="illegal"):
    return [fault.message for fault in character.faults if (fault.step, fault.kind) == ("spells", kind)]


def printed(character):
    (casting,) = (each for each in character.profile.casting if each.kind != "spell-like")
    return {(line.level, spell.name): spell for line in casting.lines for spell in line.spells}


@pytest.mark.parametrize(
    ("score", "bonuses"),
    [(11, [0, 0, 0, 0, 0]), (12, [0, 1, 0, 0, 0]), (18, [0, 1, 1, 1, 1]), (20, [0, 2, 1, 1, 1]), (28, [0, 3, 2, 2, 2])],
)
def test_bonus_spells_follow_the_table(score, bonuses):
    assert [bonus_spells((score - 10) // 2, level) for level in range(5)] == bonuses


# A score of 19 adds one spell at each of levels 1 to 4.
@pytest.mark.parametrize(
    ("calling", "level", "slots"),
    [
        ("wizard", 1, [3, 2]),
        ("wizard", 11, [4, 5, 5, 5, 4, 2, 1]),
        ("wizard", 20, [4, 5, 5, 5, 5, 4, 4, 4, 4, 4]),
        ("cleric", 7, [4, 5, 4, 3, 2]),
        ("druid", 17, [4, 5, 5, 5, 5, 4, 4, 3, 2, 1]),
        ("sorcerer", 3, [0, 6]),
        ("sorcerer", 18, [0, 7, 7, 7, 7, 6, 6, 6, 5, 3]),
        ("bard", 4, [0, 4, 2]),
        ("bard", 16, [0, 6, 6, 6, 5, 3, 1]),
        ("adept", 4, [3, 3, 1]),
        ("adept", 16, [3, 4, 4, 4, 3, 0]),
    ],
)
def test_spells_a_day_are_the_table_plus_bonus_spells(calling, level, slots):
    assert list(book(caster(calling, level, score=19)).caster.slots.values()) == slots


@pytest.mark.parametrize(
    ("calling", "level", "known"),
    [("sorcerer", 1, [4, 2]), ("sorcerer", 10, [9, 5, 4, 3, 2, 1]), ("bard", 7, [6, 5, 4, 2])],
)
def test_spells_known_ignore_the_score(calling, level, known):
    assert list(book(caster(calling, level, score=19)).caster.most_known.values()) == known


def test_a_spell_level_needs_a_score_of_ten_more():
    dull = caster("cleric", 5, score=12, prepared="prayer")

    assert spell_faults(dull) == ["Prayer is of level 3, which this cleric cannot cast."]
    assert spell_faults(dull, "note") == ["Cleric spells of level 3 need Wis 13."]


def test_a_headband_gives_bonus_spells():
    wearer = caster("cleric", 1, score=18, gear=[Possession(name="headband of inspired wisdom +2")])

    assert book(wearer).caster.slots[1] == 1 + 2


def test_knowing_one_spell_too_many_is_a_fault():
    assert spell_faults(caster("sorcerer", 1, known="sleep, shield, grease")) == [
        "Sorcerer spells known at level 1: 3 of 2."
    ]


def test_a_misspelled_spell_gets_a_suggestion():
    (message,) = spell_faults(caster("sorcerer", 1, known="magic misile"))

    assert "magic missile" in message


def test_a_spell_of_another_list_is_a_fault_but_counts():
    healer = caster("sorcerer", 1, known="cure light wounds")

    assert spell_faults(healer) == ['"cure light wounds" is not on the sorcerer list.']
    assert (1, "cure light wounds") in printed(healer)


def test_a_sorcerer_prepares_nothing():
    assert spell_faults(caster("sorcerer", 1, prepared="sleep")) == [
        "A sorcerer prepares no spells: list them as known."
    ]


def test_bloodline_spells_come_at_odd_levels_and_are_not_counted():
    blessed = caster("sorcerer", 6, {"bloodline": "celestial"})

    assert set(printed(blessed)) == {(1, "bless"), (2, "resist energy")}
    assert book(blessed).used.total() == 0


def test_a_bloodline_spell_needs_the_score_too():
    assert set(printed(caster("sorcerer", 5, {"bloodline": "celestial"}, score=11))) == {(1, "bless")}


def test_new_arcana_is_one_more_spell_of_any_level():
    three = "ice storm, stoneskin, fear"

    assert spell_faults(caster("sorcerer", 9, {"bloodline": "arcane"}, known=three)) == []
    assert spell_faults(caster("sorcerer", 9, {"bloodline": "arcane"}, known=f"{three}, shout")) == [
        "Sorcerer spells known at level 4: 4 of 3."
    ]


def test_the_fey_bloodline_raises_the_dc_of_compulsions():
    spells = printed(caster("sorcerer", 1, {"bloodline": "fey"}, known="sleep, charm person"))

    assert (spells[1, "sleep"].dc, spells[1, "charm person"].dc) == (16, 14)


def test_a_wizard_prepares_only_from_the_book():
    assert spell_faults(caster("wizard", 1, known="shield", prepared="shield, sleep, light")) == [
        "Sleep is not in the spellbook."
    ]


def test_a_book_starts_with_three_spells_and_the_modifier_and_gains_two_a_level():
    assert "The spellbook holds 1 of its 10 free spells above level 0." in messages(
        caster("wizard", 3, known="shield, light"), "open"
    )


def test_a_book_may_hold_a_spell_that_is_out_of_reach():
    assert spell_faults(caster("wizard", 1, known="fireball")) == []


def test_an_opposition_spell_takes_two_slots():
    assert spell_faults(caster("wizard", 1, EVOKER, known="sleep, shield", prepared="sleep, shield")) == [
        "Wizard spells prepared at level 1: 3 of 2."
    ]


def test_opposition_cantrips_are_not_in_a_new_book():
    assert spell_faults(caster("wizard", 1, EVOKER, prepared="daze")) == ["Daze is not in the spellbook."]


def test_a_specialist_cannot_oppose_its_own_school():
    (message,) = messages(caster("wizard", 1, EVOKER | {"opposition school": "evocation, illusion"}))

    assert message.startswith("Evocation is not one of")


def test_the_school_slot_takes_only_spells_of_the_school():
    evoker = caster("wizard", 3, EVOKER, known="shield, magic missile", extra="shield, magic missile")

    assert spell_faults(evoker) == ['"shield" is no domain or school spell that it can cast.']
    assert "The domain or school slot is empty at level 2." in spell_faults(evoker, "open")


def test_a_universalist_has_no_school_slot():
    assert book(caster("wizard", 3, {"arcane school": "universalist"})).caster.extra == {}


def test_metamagic_takes_a_higher_slot_and_keeps_the_dc():
    picks = EVOKER | {"feat": "empower spell"}
    evoker = caster("wizard", 5, picks, known="burning hands", extra="empowered burning hands")

    assert spell_faults(evoker) == []
    assert printed(evoker)[3, "burning hands"].dc == 14


def test_metamagic_takes_its_feat():
    assert spell_faults(caster("cleric", 3, prepared="extended bless")) == [
        "Preparing extended bless takes Extend Spell."
    ]


def test_a_low_spell_may_fill_a_higher_slot():
    spells = printed(caster("cleric", 3, score=12, prepared="bless, bless, bless, bless"))

    assert (spells[1, "bless"].count, spells[2, "bless"].count) == (3, 1)


def test_a_domain_spell_of_another_list_fits_only_the_domain_slot():
    picks = {"domain": "fire, sun"}

    assert printed(caster("cleric", 1, picks, extra="burning hands"))[1, "burning hands"].domain
    assert spell_faults(caster("cleric", 1, picks, prepared="burning hands")) == [
        '"burning hands" is not on the cleric list.'
    ]


def test_a_spell_of_two_domains_takes_the_slot_that_is_free():
    spells = printed(caster("cleric", 9, {"domain": "fire, sun"}, extra="fire shield, wall of fire"))

    assert set(spells) == {(4, "wall of fire"), (5, "fire shield")}


def test_a_good_cleric_prepares_no_evil_spell():
    assert spell_faults(caster("cleric", 1, alignment="NG", prepared="protection from good, protection from law")) == [
        "Protection from good is evil, which this cleric's alignment forbids."
    ]


def test_a_mystic_theurge_advances_both_casters_and_no_feature():
    theurge = caster(
        "cleric", 3, {"channel energy": "positive"}, then=[*levels_of("wizard", 3), *levels_of("mystic theurge", 4)]
    )

    assert [(each.caster.caster_level, max(each.caster.slots)) for each in theurge.books] == [(7, 4), (7, 4)]
    assert any(trait.detail.endswith("2d6)") for trait in theurge.profile.traits)
