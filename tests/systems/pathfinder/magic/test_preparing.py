from pathlib import Path

import pytest

from roundkeeper.systems.pathfinder.content.loading import DATA
from roundkeeper.systems.pathfinder.formats.character_file import read_character
from roundkeeper.systems.pathfinder.rules.magic.repertoire import repertoire, uses_left

# Intelligence 16 at level 5: slots of 4, 4, 3 and 2, and one more of each level for an evocation.
EVOKER = """
    Ash Evoker CR 4
    Human evoker 5
    N Medium humanoid (human)
    Init +0; Senses Perception +0
    AC 10, touch 10, flat-footed 10
    hp 20 (5d6)
    Fort +1, Ref +1, Will +4
    Speed 30 ft.
    Evoker Spells Prepared (CL 5th; concentration +8)
    3rd—fireball (2, DC 17), haste
    1st—shield
    Opposition Schools enchantment, necromancy
    Str 10, Dex 10, Con 10, Int 16, Wis 10, Cha 10
    Base Atk +2; CMB +2; CMD 12
    Feats Empower Spell, Heighten Spell, Spell Focus (evocation)
"""


def left(game, who, slot):
    creature = game.campaign.state.creatures[who]
    held = (each for each in repertoire(creature) if each.kind == "prepared" and each.slot == slot)
    return {" ".join((*each.metamagic, each.spell)) + "*" * each.domain: uses_left(creature, each) for each in held}


@pytest.fixture
def evoker(game):
    return game.add("a", EVOKER, "side party").add("b", "dummy")


@pytest.fixture
def priest(game):
    """Wisdom 16 at level 5, with Good and Luck: two slots of level 3, and the domains'."""
    return game.add("a", "shrine_priest", "side party")


def test_it_replaces_the_levels_named_and_undo_brings_them_back(evoker):
    evoker.play('a prepare "lightning bolt" "lightning bolt" fly')
    assert evoker.transcript == ["Ash Evoker prepares, at level 3: lightning bolt ×2, fly."]
    assert (left(evoker, "a", 3), left(evoker, "a", 1)) == ({"lightning bolt": 2, "fly": 1}, {"shield": 1})
    assert evoker.play('a cast "lightning bolt" b').result["dc"] == 17
    assert left(evoker.play("undo\nundo"), "a", 3) == {"fireball": 2, "haste": 1}


@pytest.mark.parametrize(
    ("said", "why"),
    [
        ("fly haste slow", "2 slots of level 3, and one for evocation, and those spells take 3"),
        ('"hold person" fly', "opposition school takes two"),
        ("bless", "not on the wizard list"),
        ('"ice storm"', "slot of level 4"),
        ('"extended shield"', "Extend Spell"),
        ('"fireball in 2"', "needs a slot of level 3"),
        ('"heightened grease"', "Say how high"),
        ("firebal", "fireball"),
    ],
)
def test_what_the_rules_forbid_is_refused(evoker, said, why):
    assert why in evoker.refusal(f"a prepare {said}")


def test_metamagic_and_a_higher_slot(evoker):
    evoker.play('a prepare "empowered magic missile" "grease in 3" "heightened burning hands in 3"')
    assert left(evoker, "a", 3) == {"empowered magic missile": 1, "grease": 1, "burning hands": 1}
    assert evoker.play("a cast grease b").result["dc"] == 14
    assert evoker.play('a cast "burning hands" b').result["dc"] == 17


@pytest.mark.parametrize("night", ["rest", "pass 8 hours"])
def test_a_spent_slot_stays_spent_for_eight_hours(evoker, night):
    evoker.play("a cast haste a")
    assert "until it rests" in evoker.refusal("a prepare fly fly fireball")
    assert left(evoker.play("a prepare fly fireball"), "a", 3) == {"haste": 0, "fly": 1, "fireball": 1}
    assert left(evoker.play(f"{night}\na prepare fly fly fireball"), "a", 3) == {"fly": 2, "fireball": 1}


def test_going_back_to_the_sheet_refills_nothing(evoker):
    evoker.play("a cast haste a\na prepare fly")
    assert "must rest" in evoker.refusal("a prepare anew")
    assert left(evoker.play("rest\na prepare anew"), "a", 3) == {"fireball": 2, "haste": 1}


def test_nobody_prepares_in_an_encounter(evoker):
    assert "encounter" in evoker.start().refusal("a prepare fly")
    assert "prepares no spells" in evoker.refusal("b prepare fly")


def test_a_domain_slot_holds_only_a_domain_spell(priest):
    assert "those spells take 3" in priest.refusal("a prepare prayer prayer prayer")
    priest.play('a prepare prayer prayer "protection from energy"')
    assert left(priest, "a", 3) == {"prayer": 2, "protection from energy*": 1}
    assert left(priest.play('a prepare "true strike"'), "a", 1) == {"true strike*": 1}
    assert "one domain slot" in priest.refusal('a prepare "true strike" "true strike"')
    assert "alignment" in priest.refusal('a prepare "animate dead"')


def test_a_built_wizard_keeps_to_its_book_and_its_spells_outlast_a_level(game, data_folder):
    file = Path(data_folder, "characters", "mage.toml")
    file.parent.mkdir()
    file.write_text((DATA / "ready_made" / "wizard.toml").read_text(encoding="utf-8"), encoding="utf-8")
    character = read_character(file)
    game.campaign.shelf.store([character.profile])
    game.play(f'add "{character.profile.name}" as a side party')
    assert "not in the spellbook" in game.refusal('a prepare "hold portal"')
    game.play('a prepare "mage armor" "mage armor"\nxp 2000\nlevel-up')
    assert (game.campaign.state.creatures["a"].profile.level, left(game, "a", 1)) == (2, {"mage armor": 2})


def test_they_come_back_with_one_who_rejoins(evoker):
    evoker.play("a prepare fly fly\na cast fly a\nremove a\nrejoin a")
    assert left(evoker, "a", 3) == {"fly": 2}


def test_a_saved_encounter_keeps_them(game):
    game.add("a", EVOKER).play("a prepare fly fly\na cast fly a\nencounter save tower\nremove a\nencounter load tower")
    assert left(game, "a", 3) == {"fly": 1}


def test_a_new_sheet_takes_back_only_the_levels_that_it_has_no_room_for(evoker):
    evoker.play('a prepare fly fly "mage armor"')
    lower = EVOKER.replace("Ash", "Young").replace("evoker 5", "evoker 4").replace("CL 5th", "CL 4th")
    evoker.add("c", lower.replace("    3rd—fireball (2, DC 17), haste\n", "")).play('update a from "Young Evoker"')
    assert (left(evoker, "a", 3), left(evoker, "a", 1)) == ({}, {"mage armor": 1})
    assert "what it prepared at level 3 (fly ×2)" in " ".join(evoker.transcript)
