import pytest
from msgspec.structs import replace

from roundkeeper.games.starter import starter_creatures
from roundkeeper.systems.pathfinder.builder.audit.audit import audit
from roundkeeper.systems.pathfinder.content.abilities import deeds_of
from roundkeeper.systems.pathfinder.content.spells import summon_lists
from roundkeeper.systems.pathfinder.play.coverage import abilities_of, holdings_behind
from roundkeeper.systems.pathfinder.stats.arsenal import arsenal_of
from roundkeeper.systems.pathfinder.stats.cue_records import paragraphs_of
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


def test_each_ability_is_played_or_cued_or_stands_with_a_summary():
    lost = []
    for profile in starter_creatures().values():
        sheet = printed_sheet(profile)
        for each in abilities_of(profile):
            if each.kind == "ability" and each.status == "reminder" and each.name != "telepathy":  # a language
                held = holdings_behind(sheet, each.name, "ability")
                lost += [(profile.name, each.name)] * (not any(holding.ability.summary for holding in held))
    assert lost == []


def test_no_summary_is_left_for_the_reader_of_paragraphs_to_give_a_moment():
    """The reader knows the books' phrases, and could only guess at ours."""
    guessed = [
        (profile.name, each.name)
        for profile in starter_creatures().values()
        for each in printed_sheet(profile).holdings
        if paragraphs_of(profile).get(each.name) == each.ability.summary
        and (deeds_of(each.ability) or each.ability.dice)
        and all(cue.name != each.name for cue in profile.cues)
    ]
    assert guessed == []


def test_a_dragons_gas_follows_its_age_and_shares_the_wait_of_its_breath(game):
    game.play('add "adult silver dragon" as it\nadd ogre\ndice d20 2\ndice d6 3')
    assert "9 rounds" in " ".join(line.text for line in game.campaign.run('it use "paralyzing breath" ogre').lines)
    assert "has not recharged" in game.refusal('it use "breath weapon" ogre')


def test_a_power_of_a_family_is_not_given_to_a_stranger_that_names_it():
    dragon = starter_creatures()["ancient green dragon"]
    assert printed_sheet(dragon).holding("monster:miasma")
    assert not printed_sheet(replace(dragon, type="plant")).holding("monster:miasma")


def test_the_flesh_golems_summary_says_enough_for_its_reactions_to_play(game):
    game.play('add "flesh golem" as it\nadd lich\nlich cast fireball it')
    assert "staggered" in game["it"]["conditions"]


def test_a_constant_unholy_aura_strikes_back_once(game):
    game.play('add nalfeshnee as it\nadd "hound archon" as hound side party\ndice d20 20 2')
    log = " ".join(line.text for line in game.campaign.run("hound attack it").lines)
    assert log.count("rolls Fortitude (unholy aura)") == 1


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
