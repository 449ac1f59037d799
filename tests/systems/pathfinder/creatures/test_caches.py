"""What is worked out once and kept is never stale, and never another creature's."""

import pytest
from msgspec import structs

from roundkeeper.systems.pathfinder.play.menu import offers
from roundkeeper.systems.pathfinder.play.view import view
from roundkeeper.systems.pathfinder.stats.burden import speed
from roundkeeper.systems.pathfinder.stats.defenses import armor_class, saving_bonus
from roundkeeper.systems.pathfinder.stats.sheet import Sheet

CHANGES = [
    "bonus g1 +2 untyped ac 3 rounds\nbonus g1 +2 untyped ac 5 rounds\nbonus g2 +2 untyped ac",
    "ability-damage g1 dex 2\nability-damage g2 dex 6\nnegative-levels g2 1",
    "condition g1 shaken\ncondition g1 shaken\ncondition g2 shaken 1 round\npass 2 rounds",
    "condition g1 prone\nundo\ncondition g2 entangled\ndamage g1 100",
    "give g1 longspear\ngive g2 potion of haste\nplace g1 3,3\nplace g1 4,4 height 10",
    "update g1 from ogre",
]


def figures(sheet):
    return armor_class(sheet), saving_bonus(sheet, "ref"), speed(sheet), sheet.max_hp, sheet.conditions


@pytest.fixture
def twins(game):
    return game.play("add orc as g count 2")


@pytest.mark.parametrize("script", CHANGES)
def test_what_is_kept_is_what_a_fresh_creature_would_work_out(twins, script):
    for command in script.splitlines():
        fight = twins.play(command).campaign.state
        for kept in fight.creatures.values():
            fresh = structs.replace(kept, profile=structs.replace(kept.profile))
            assert figures(kept.sheet) == figures(Sheet(fresh.profile, fresh.gear, fresh.effects, fresh.health))
            assert (kept.box, kept.can_act, kept.arsenal) == (fresh.box, fresh.can_act, fresh.arsenal)
            assert offers(fight, kept) == offers(fight, fresh)


def test_changing_a_view_changes_no_other(twins):
    fight = twins.campaign.state
    shown = view(fight)["creatures"]
    shown["g1"]["conditions"].append("blinded")
    assert shown["g2"]["conditions"] == view(fight)["creatures"]["g1"]["conditions"] == []
