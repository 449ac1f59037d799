"""Random characters, "choose for me", and the ready-made ones."""

from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roundkeeper.systems.pathfinder.builder.characters.build import Build, Level, Possession, Scores, Spells
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.random_npc import NoSuchNpc, completed, random_build
from roundkeeper.systems.pathfinder.content.catalog import bundled
from roundkeeper.systems.pathfinder.content.loading import DATA
from roundkeeper.systems.pathfinder.content.spells import automations
from roundkeeper.systems.pathfinder.formats.character_file import read_character
from roundkeeper.systems.pathfinder.formats.creature_json import creature_json
from roundkeeper.systems.pathfinder.formats.statblock import read_blocks
from roundkeeper.systems.pathfinder.formats.statblock_writer import write_statblock

CLASSES = bundled().classes


def unsettled(character):
    return [str(fault) for fault in character.faults if fault.kind != "note"]


def printed(profile):
    """All but prose, and the order of traits. A caster with no spell to list gets no heading."""
    creature = creature_json(profile)
    del creature["notes"], creature["special_abilities"]
    creature["traits"].sort(key=lambda trait: (trait["section"], trait["name"]))
    creature["spells"] = [casting for casting in creature["spells"] if casting["lines"]]
    return creature


@pytest.mark.parametrize("class_name", CLASSES)
@settings(max_examples=2)
@given(data=st.data())
def test_a_random_character_is_legal_and_its_stat_block_reads_back_the_same(class_name, data):
    level = data.draw(st.integers(1, CLASSES[class_name].most_levels))
    race = data.draw(st.sampled_from(["", *bundled().races]))
    character = Character(
        random_build(class_name, level, race=race, seed=data.draw(st.integers()), npc=data.draw(st.booleans()))
    )
    assert unsettled(character) == []
    assert character.outfit.spent <= character.outfit.gold
    for profile in (character.profile, *character.companions):
        (again,) = read_blocks(write_statblock(profile)).profiles
        expected = printed(profile) | {"problems": []}
        assert printed(again) | {"problems": [each for each in again.problems if "gives no CR" not in each]} == expected


def test_a_seed_makes_the_same_character_again():
    assert random_build("cleric", 4, seed=7) == random_build("cleric", 4, seed=7) != random_build("cleric", 4, seed=8)


def test_a_prestige_class_gets_the_levels_that_lead_to_it():
    assert Character(random_build("assassin", 3, seed=1)).profile.classes == (("rogue", 5), ("assassin", 3))


def test_a_wizard_is_clever_and_prepares_what_the_rules_carry_out():
    build = random_build("wizard", 9, race="human", seed=1)
    assert Character(build).progress.own_scores()["int"] == 15 + 2 + 2
    assert set(build.spells["wizard"].prepared) <= automations().keys()


def test_an_npc_has_the_scores_and_the_gold_of_its_kind():
    basic, heroic = (random_build(name, 5, seed=1) for name in ("warrior", "fighter"))
    assert (sorted(basic.scores.assigned.values()), basic.gold) == ([8, 9, 10, 11, 12, 13], 2400)
    assert (sorted(heroic.scores.assigned.values()), heroic.gold) == ([8, 10, 12, 13, 14, 15], 3450)


@pytest.mark.parametrize(
    ("class_name", "level", "race", "message"),
    [
        ("wizzard", 1, "", 'No class is called "wizzard". Did you mean "wizard"?'),
        ("wizard", 1, "dwarrf", 'No race is called "dwarrf". Did you mean "dwarf"?'),
        ("duelist", 11, "", "Duelist has levels 1 to 10."),
    ],
)
def test_what_cannot_be_made_is_refused(class_name, level, race, message):
    with pytest.raises(NoSuchNpc) as refusal:
        random_build(class_name, level, race=race)
    assert str(refusal.value) == message


def test_completing_keeps_every_choice_made():
    begun = Build(
        name="Mira",
        race="dwarf",
        scores=Scores(assigned={"str": 16}),
        gear=[Possession(name="warhammer")],
        spells={"cleric": Spells(prepared=["bane"])},
        levels=[
            Level(class_name="fighter", picks={"bonus feat": ["weapon focus"]}),
            Level(class_name="cleric", ranks={"heal": 2}, picks={"domain": ["", "war"]}),
            Level(class_name="fighter", picks={"feat": ["power attack"]}),
        ],
    )
    before = deepcopy(begun)
    done = completed(begun, seed=1)
    assert begun == before
    assert unsettled(Character(done)) == []
    assert (done.name, done.race, done.scores.assigned["str"], done.gear) == ("Mira", "dwarf", 16, before.gear)
    assert done.levels[0].picks["bonus feat"] == ["weapon focus (warhammer)"]
    assert done.levels[1].picks["domain"][1] == "war"
    assert done.levels[2].picks["feat"] == ["power attack"]
    assert done.spells["cleric"].prepared[0] == "bane"


@pytest.mark.parametrize("method", ["purchase", "standard", "classic", "classic-in-order", "heroic", "pool", "given"])
def test_a_blank_character_is_completed_by_any_method(method):
    assert unsettled(Character(completed(Build(scores=Scores(method=method)), seed=1))) == []


@pytest.mark.parametrize("class_name", [name for name, facts in CLASSES.items() if facts.kind == "core"])
def test_a_ready_made_character_leaves_nothing_to_choose(class_name):
    character = read_character(DATA / "ready_made" / f"{class_name}.toml")
    assert character.faults == []
    assert character.profile.classes == ((class_name, 1),)
    assert character.outfit.weight <= character.load_limits[0]
    assert completed(character.build, seed=1).levels == character.build.levels
