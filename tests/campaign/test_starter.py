import pytest

from roundkeeper.games.starter import starter_creatures
from roundkeeper.systems.pathfinder.builder.audit.audit import audit
from roundkeeper.systems.pathfinder.content.spells import summon_lists
from roundkeeper.systems.pathfinder.stats.arsenal import arsenal_of
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet

MAGE = """
    Mage CR 1
    {} Medium humanoid (human)
    Init +0
    AC 10, touch 10, flat-footed 10
    hp 20 (3d6+9)
    Fort +0, Ref +0, Will +0
    Speed 30 ft.
    Spell-Like Abilities (CL 5th)
    At will—summon monster I, summon monster II, summon nature's ally I
    Str 10, Dex 10, Con 16, Int 16, Wis 10, Cha 16
    Base Atk +1; CMB +1; CMD 11
"""


def test_a_goblin_is_there_on_the_first_run(game):
    game.play("add goblin")
    assert (game["goblin"]["hp"], game.stat("goblin", "ac")) == (6, 16)


def test_every_creature_of_the_summoning_lists_is_there():
    assert {name for each in summon_lists().values() for name in each.creatures} <= starter_creatures().keys()


def test_the_audit_explains_every_number_or_the_entry_says_why_not():
    for profile in starter_creatures().values():
        found, excuse = audit(profile), dict(profile.notes).get("Audit", "")
        assert not found.notes, profile.name
        assert bool(found.differences) == bool(excuse), profile.name
        for each in found.differences:
            assert f"{each.label} is kept at the book's {each.printed}; its parts come to {each.computed}" in excuse


def test_every_creature_joins_a_fight_and_uses_each_attack_and_power(game):
    game.play("add post ac -20 hp 9000 fort -20 ref -20 will -20 cmd 99 con 90").start()
    for name, profile in starter_creatures().items():
        arsenal = arsenal_of(profile, printed_sheet(profile).gear)
        weapons = {weapon.name for routine in arsenal.melee + arsenal.ranged for weapon in routine}
        lines = [f'attack post with "{weapon}"' for weapon in sorted(weapons)]
        lines += [
            f'use "{each.name}" post'
            for each in printed_sheet(profile).holdings
            if each.as_written and each.ability.use and not each.ability.use.engulfs
        ]
        game.play(f'add "{name}" as it')
        for line in lines:
            game.play(f"force it {line}\nundo")
        game.play("undo")


def summoned(game, alignment, words):
    game.add("mage", MAGE.format(alignment)).start().play(f"mage cast {words}\nnext")
    return [each.profile for each in game.campaign.state.creatures.values() if each.id != "mage"]


@pytest.mark.parametrize(
    ("alignment", "asked", "name"),
    [
        ("LG", "dire rat", "Celestial Dire Rat"),
        ("CE", "dire rat", "Fiendish Dire Rat"),
        ("N", "dog", "Celestial Dog"),
        ("LN", "fiendish dog", "Fiendish Dog"),
    ],
)
def test_a_summoned_animal_takes_after_its_summoner(game, alignment, asked, name):
    (animal,) = summoned(game, alignment, f"summon monster i summon {asked}")
    assert (animal.name, animal.alignment, animal.sr) == (name, alignment, 5)


def test_natures_ally_has_no_template(game):
    assert summoned(game, "NG", "summon nature's ally i summon dog")[0].name == "Dog"


def test_a_good_caster_summons_nothing_fiendish(game):
    game.add("mage", MAGE.format("LG"))
    assert "does not call fiendish" in game.refusal("mage cast summon monster i summon fiendish dog")


@pytest.mark.parametrize(("spell", "name"), [("ii", "dire wolf"), ("i", "goblin dog"), ("i", "advanced dog")])
def test_a_longer_name_does_not_pass_for_one_on_the_list(game, spell, name):
    game.add("mage", MAGE.format("LG"))
    assert "is not on the lists" in game.refusal(f"mage cast summon monster {spell} summon {name}")
