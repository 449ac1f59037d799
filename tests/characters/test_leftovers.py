"""A changed choice takes along what depended on it, and no fault is left that cannot be cleared."""

from copy import deepcopy

import pytest

from roundkeeper.systems.pathfinder.builder.characters.boon_words import in_words
from roundkeeper.systems.pathfinder.builder.characters.build import Build, Level, Scores, Spells
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.leftovers import tidied, without_faults
from roundkeeper.systems.pathfinder.builder.characters.random_npc import completed
from roundkeeper.systems.pathfinder.content.build_options import Boon
from roundkeeper.systems.pathfinder.content.catalog import bundled
from roundkeeper.systems.pathfinder.model.steps import Modifier


def built(class_name, levels=1, race="human", favored=(), **picks):
    first = Level(class_name=class_name, picks={name.replace("_", " "): chosen for name, chosen in picks.items()})
    rest = [Level(class_name=class_name) for _ in range(levels - 1)]
    return completed(Build(race=race, alignment="N", favored=list(favored), levels=[first, *rest], npc=True), seed=1)


def illegal(build):
    return [fault for fault in Character(build).faults if fault.kind == "illegal"]


def changed(build, change):
    change(edited := deepcopy(build))
    return tidied(edited, build, bundled())


def test_a_new_domain_takes_the_old_ones_spells_and_leaves_the_others():
    cleric = built("cleric", 3, domain=["fire", "healing"])
    cleric.spells["cleric"].extra = ["burning hands", "cure moderate wounds"]
    after = changed(cleric, lambda build: build.levels[0].picks.update(domain=["water", "healing"]))
    assert after.spells["cleric"].extra == ["cure moderate wounds"]
    assert after.spells["cleric"].prepared == cleric.spells["cleric"].prepared
    assert illegal(after) == []


@pytest.mark.parametrize(
    ("before", "change"),
    [
        (lambda: built("wizard", 3, arcane_school=["evocation"]), {"arcane school": ["universalist"]}),
        (lambda: built("sorcerer", 3, bloodline=["draconic"]), {"bloodline": ["fey"]}),
        (lambda: built("druid", nature_bond=["domain"]), {"nature bond": ["animal companion"]}),
    ],
)
def test_a_new_school_bloodline_or_bond_leaves_no_fault(before, change):
    build = before()
    assert illegal(build) == []
    assert illegal(changed(build, lambda build: build.levels[0].picks.update(change))) == []


def test_a_new_class_drops_the_old_ones_picks_and_spells():
    after = changed(built("cleric"), lambda build: setattr(build.levels[0], "class_name", "rogue"))
    assert not after.spells
    assert "domain" not in after.levels[0].picks


def test_a_new_race_drops_the_second_favored_class_and_the_old_races_picks():
    after = changed(
        built("fighter", race="half-elf", favored=["fighter", "rogue"]), lambda b: setattr(b, "race", "elf")
    )
    assert (after.favored, after.picks) == (["fighter"], {})


def test_what_was_written_by_hand_or_waived_stays():
    fighter = built("fighter")
    fighter.levels[0].picks["gift"] = ["alertness"]
    assert changed(fighter, lambda build: setattr(build, "name", "Edda")).levels == fighter.levels


def test_spells_that_a_lower_score_puts_out_of_reach_wait_to_be_removed():
    spells = Spells(known=["shield", "web"], prepared=["shield", "web", "empowered shield"])
    levels = [Level(class_name="wizard", ranks={"juggling": 1}) for _ in range(3)]
    wizard = Build(race="dwarf", scores=Scores(assigned={"int": 12}), levels=levels, spells={"Wizard": spells})
    after = changed(wizard, lambda build: build.scores.assigned.update(int=11))
    assert after.spells == wizard.spells
    cleared = without_faults(after, bundled(), [fault.key for fault in illegal(after)])
    assert cleared.spells == {"Wizard": Spells(known=["shield", "web"], prepared=["shield"])}
    assert illegal(cleared) == []


def test_traits_are_told_in_words():
    told = {name: dict(in_words(boon) for boon in race.boons) for name, race in bundled().races.items()}
    assert "Darkvision 60 ft." in told["dwarf"]
    assert "+1 bonus on attack rolls against goblinoid and orc humanoids" in told["dwarf"]
    assert told["elf"]["Keen senses"] == "+2 on Perception."
    modifiers = (Modifier(to="speed:swim", value="10 + 10"), Modifier(to="will", value=2, when=("against:fear",)))
    own = Boon(name="swimmer", modifiers=modifiers, grants=("immune:sleep",))
    assert in_words(own) == ("Swimmer", "Swim speed 20 ft.; +2 to Will saves (against fear); immune to sleep.")
