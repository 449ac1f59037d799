import pytest

from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.random_npc import random_build
from roundkeeper.systems.pathfinder.play.menu import offers
from tests.characters.class_blocks import facing, npc


def menu(game):
    fight = game.campaign.state
    return {offer.label: offer for offer in offers(fight, fight.creatures["a"])}


@pytest.mark.parametrize("career", ["barbarian", "bard", "druid", "monk", "paladin"])
def test_every_class_offer_is_a_command_that_the_table_accepts_and_can_undo(game, career):
    facing(game, npc(career, level=20))
    before = game.state
    ready = [offer for offer in menu(game).values() if offer.group == "Class" and offer.needs != "steps"]
    assert ready
    for offer in ready:
        game.play(f"a {offer.command.replace('{}', 'b')}\nundo")
        assert game.state == before


def test_an_offer_shows_its_uses_left_and_is_spent_with_the_last(game):
    facing(game, npc("paladin", attacks="smite evil 1/day (+3 attack and AC, +6 damage)"))
    assert menu(game)["Smite evil"].detail == "×1, +3 to hit, +6 damage, swift"
    assert menu(game.play("a smite b"))["Smite evil"].spent


def test_the_menu_offers_what_only_some_creatures_can_do(game):
    facing(game, npc("", melee="bite +9 (1d6+4 plus grab)", defenses="SR 15")).play("condition b invisible")
    for label in ("Grab with one limb", "Grab bodily", "Lower resistance", "Grope"):
        game.play(f"a {menu(game)[label].command.replace('{}', 'b')}\nnext\nnext")


@pytest.mark.parametrize(
    ("career", "label", "detail"),
    [("druid", "Wild shape…", "×3"), ("monk", "Stunning Fist", "×8,"), ("paladin", "Smite evil", "×3,")],
)
def test_a_built_character_has_the_uses_of_its_level(game, career, label, detail):
    profile = Character(random_build(career, 8, seed=8)).profile
    game.campaign.shelf.store([profile])
    assert menu(game.play(f'add "{profile.name}" as a'))[label].detail.startswith(detail)


@pytest.mark.parametrize(
    ("career", "begin", "label"),
    [("barbarian", "use rage", "End rage"), ("bard", 'use "inspire courage"', "End inspire courage")],
)
def test_what_goes_on_by_the_round_shows_its_rounds_left(game, career, begin, label):
    facing(game, npc(career, level=1))
    before = next(offer for offer in menu(game).values() if offer.command == begin)
    rounds = int(before.detail.split(",")[0].removeprefix("×"))
    assert menu(game.play(f"a {begin}"))[label].detail == f"{rounds - 1} rounds left"


def test_a_weapon_that_is_also_thrown_has_two_names(game):
    profile = Character(random_build("bard", 8, seed=8)).profile
    game.campaign.shelf.store([profile])
    offered = menu(game.play(f'add "{profile.name}" as a'))
    assert offered["Dagger"].command == "attack {} with dagger"
    assert offered["Thrown dagger"].command == 'attack {} with "thrown dagger"'
