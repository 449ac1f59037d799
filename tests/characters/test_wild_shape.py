import pytest
from msgspec import structs

from roundkeeper.systems.pathfinder.abilities.wild_shape import shape_of
from roundkeeper.systems.pathfinder.content.shapes import forms
from roundkeeper.systems.pathfinder.formats.statblock import read_blocks
from roundkeeper.systems.pathfinder.model.profile import Trait
from tests.characters.class_blocks import attack_bonuses, damage_taken, facing, npc, said


def druid(level=8):
    return npc(
        "druid",
        level=level,
        attacks="wild shape 2/day",
        ac="16, touch 12, flat-footed 14 (+4 armor, +2 Dex)",
        gear="hide armor, longsword, potion of cure light wounds",
    )


def test_a_wolf_has_its_bite_its_speed_and_natural_armor_in_place_of_armor(game):
    facing(game, druid()).play("a wild-shape wolf\nnext\nnext\ndice d20 10 1\ndice d6 4\na attack b")
    assert (attack_bonuses(game), damage_taken(game)) == ([10], [10])  # Strength 18, one and a half times
    assert (game["a"]["ac"]["normal"], game["a"]["speed"]) == (14, 50)
    assert said(game, "tries to trip")


def test_a_large_form_changes_size_without_resizing_its_dice(game):
    facing(game, druid()).play("a wild-shape tiger\nnext\nnext\ndice d20 10 1 10 1 10 1\ndice d8 4 4\ndice d6 1 1")
    game.play("a full-attack b")
    assert (attack_bonuses(game), damage_taken(game)) == ([10, 10, 10], [9, 9, 7])
    assert game["a"]["ac"]["normal"] == 14  # 10 + 4 natural + 1 Dexterity - 1 size
    sheet = game.campaign.state.creatures["a"].sheet
    assert (sheet.space, sheet.reach) == (10, 5)


def test_a_low_druid_takes_small_and_medium_forms_without_their_tricks(game):
    assert "level 6" in facing(game, druid(4)).refusal("a wild-shape tiger")
    assert not said(game.play("a wild-shape wolf\nnext\nnext\ndice d20 15\na attack b"), "trip")


def test_a_stored_creature_lends_its_dice_and_not_its_strength(game):
    boar = npc("", kind="N Medium animal", melee="gore +20 (1d8+15)")
    facing(game, druid(), boar).play(f'a wild-shape "{boar.partition(" CR")[0]}"\nnext\nnext')
    game.play("dice d20 10\ndice d8 4\na attack b")
    assert (attack_bonuses(game), damage_taken(game)) == ([10], [10])


def test_a_humanoid_is_no_form(game):
    assert "no animal, plant or elemental" in facing(game, druid()).refusal('a wild-shape "Straw Hulk"')


def test_a_fire_elemental_resists_fire(game):
    assert facing(game, druid()).play("a wild-shape medium fire elemental\ndamage a 25 fire")["a"]["hp"] == 45


def test_melded_gear_cannot_be_used(game):
    facing(game, druid()).play("a wild-shape wolf\nnext\nnext")
    assert "cannot use its gear" in game.refusal("a drink potion of cure light wounds")


def test_the_old_body_returns_by_choice_or_after_an_hour_a_level(game):
    game.add("a", druid())
    before = game["a"]["ac"], game["a"]["speed"]
    game.play("a wild-shape eagle\na end-wild-shape")
    assert (game["a"]["ac"], game["a"]["speed"]) == before
    assert game.play("a wild-shape eagle\npass 7 hours")["a"]["speed"] == 10
    assert game.play("pass 1 hour")["a"]["speed"] == 30
    assert "no use of wild shape left" in game.refusal("a wild-shape eagle")


def test_every_bundled_form_is_one_that_wild_shape_allows():
    assert [name for name, form in forms().items() if shape_of(form) is None] == []


def test_a_tiger_that_grabs_with_one_attack_can_follow_up_with_the_others(game):
    facing(game, druid()).play("a wild-shape tiger\nnext\nnext\ndice d20 15 19\na attack b")
    assert "grappled" in game["b"]["conditions"]
    game.play("dice d20 2 2\na follow-up b\na follow-up b")
    assert "no such attack left" in game.refusal("a follow-up b")


def test_every_form_can_attack_charge_and_hold_while_its_numbers_change(game):
    facing(game, druid(level=20)).play("temp b 900")
    start = game.campaign.head
    for name in forms():
        game.play(f'a wild-shape "{name}"\nnext\nnext\ndice d20 19 19 19 19')
        for deed in ("attack b defensively", "follow-up b", "full-attack b defensively", "charge b", "maintain damage"):
            assert "Roundkeeper failed" not in (game.campaign.run(f"force a {deed}").error or ""), (name, deed)
        while game.campaign.head > start:
            game.play("undo")


def test_a_form_has_none_of_the_old_bodys_grab_constriction_or_swimming(game):
    (naga,) = read_blocks(druid()).profiles
    coils = (Trait(name="grab"), Trait(name="constrict", detail="1d6+2", section="attack"))
    game.campaign.shelf.store([structs.replace(naga, traits=naga.traits + coils, other_speeds=(("swim", 30),))])
    game.play(f'add "{naga.name}" as a')

    def body():
        creature = game.campaign.state.creatures["a"]
        return creature.has("grab"), "grappling" in creature.sheet.triggers, creature.sheet.rating("speed:swim")

    assert body() == (True, True, 30)
    game.play("a wild-shape wolf")
    assert body() == (False, False, 0)


@pytest.mark.parametrize("form", ["viper", "medium fire elemental"])
def test_a_form_brings_its_poison_or_burn_at_the_dc_of_the_spell(game, form):
    facing(game, npc("druid", level=8)).play(f"a wild-shape {form}\nnext\nnext\ndice d20 15 2\na attack b")
    assert said(game, "against DC 17, a failure")
