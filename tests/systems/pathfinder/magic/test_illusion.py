import pytest

from tests.systems.pathfinder.magic.spell_party import cast, join, rounds


@pytest.fixture(autouse=True)
def party(game):
    join(game, "mage", "party")
    join(game, "pal", "party")


def conditions(game, who="foe"):
    return set(game[who]["conditions"]) - {"helpless"}


@pytest.mark.parametrize(
    ("spell", "chance", "lasts"),
    [
        ("blur", 20, 100),
        ("displacement", 50, 10),
        ("greater invisibility", 50, 10),
        ("invisibility", 50, 100),
        ("invisibility sphere", 50, 100),
        ("mass invisibility", 50, 100),
        ("mislead", 50, 10),
    ],
)
def test_a_veil_gives_its_miss_chance(game, spell, chance, lasts):
    join(game, "foe")
    cast(game, spell, "mage")
    game.play(f"dice d20 15 15\ndice d100 {chance} {chance + 1}\ndice d6 4")
    assert [game.play("foe attack mage with club")["mage"]["hp"] for _ in range(2)] == [200, 196]
    assert rounds(game, "mage") == lasts


@pytest.mark.parametrize(
    ("spell", "left"),
    [
        ("invisibility", set()),
        ("invisibility sphere", set()),
        ("mass invisibility", set()),
        ("greater invisibility", {"invisible"}),
        ("mislead", {"invisible"}),
    ],
)
def test_an_attack_ends_all_but_greater_invisibility(game, spell, left):
    join(game, "foe")
    cast(game, spell, "mage")
    game.play("dice d20 2\nmage attack foe with club")
    assert conditions(game, "mage") == left


@pytest.mark.parametrize(("cl", "die", "images"), [(3, 2, 3), (12, 4, 8), (20, 4, 8)])
def test_each_near_miss_takes_one_mirror_image(game, cl, die, images):
    join(game, "foe")
    game.play(f"dice d4 {die}")
    cast(game, "mirror image", cl=cl)
    miss = "dice d20 5\nfoe attack mage with club\n"
    assert game.play(miss * (images - 1))["mage"]["effects"]
    assert game.play(miss)["mage"]["effects"] == []


def test_a_hit_may_fall_on_a_mirror_image(game):
    join(game, "foe")
    game.play("dice d4 2 3")  # three images, and the blow finds one of them
    cast(game, "mirror image", cl=3)
    assert game.play("dice d20 15\nfoe attack mage with club")["mage"]["hp"] == 200


@pytest.mark.parametrize(
    ("spell", "hd", "stages"),
    [
        ("color spray", 2, [(4, "unconscious blinded stunned"), (2, "blinded stunned"), (1, "stunned")]),
        ("color spray", 3, [(2, "blinded stunned"), (1, "stunned")]),
        ("color spray", 4, [(2, "blinded stunned"), (1, "stunned")]),
        ("color spray", 5, [(1, "stunned")]),
        ("scintillating pattern", 6, [(2, "unconscious"), (2, "stunned"), (2, "confused")]),
        ("scintillating pattern", 7, [(2, "stunned"), (2, "confused")]),
        ("scintillating pattern", 12, [(2, "stunned"), (2, "confused")]),
        ("scintillating pattern", 13, [(2, "confused")]),
    ],
)
def test_dazzling_colors_wear_off_in_stages_by_hit_dice(game, spell, hd, stages):
    join(game, "foe", hd=hd)
    game.play("dice d20 14\ndice d4 2 2 2")
    cast(game, spell, "foe", 15)
    for lasts, expected in stages:
        assert (rounds(game, "foe"), conditions(game)) == (lasts, set(expected.split()))
        game.play(f"pass {lasts} rounds")
    assert conditions(game) == set()


@pytest.mark.parametrize("spell", ["color spray", "hypnotic pattern", "rainbow pattern", "scintillating pattern"])
def test_colors_do_nothing_to_the_blind(game, spell):
    join(game, "foe")
    game.play("condition foe blinded\ndice d20 1")
    cast(game, spell, "foe")
    assert conditions(game) == {"blinded"}


@pytest.mark.parametrize(
    ("spell", "cl", "hd", "expected"),
    [
        ("hypnotic pattern", 3, 7, {"fascinated"}),
        ("hypnotic pattern", 3, 8, set()),
        ("hypnotic pattern", 20, 14, {"fascinated"}),
        ("hypnotic pattern", 20, 15, set()),
        ("rainbow pattern", 7, 24, {"fascinated"}),
        ("rainbow pattern", 7, 25, set()),
        ("scintillating pattern", 25, 20, {"confused"}),
        ("scintillating pattern", 25, 21, set()),
    ],
)
def test_a_pattern_holds_only_so_many_hit_dice(game, spell, cl, hd, expected):
    join(game, "foe", hd=hd)
    game.play("dice d20 2\ndice d4 2 2")
    cast(game, spell, "foe", cl)
    assert conditions(game) == expected


@pytest.mark.parametrize("spell", ["phantasmal killer", "weird"])
@pytest.mark.parametrize(("saves", "expected"), [("15", set()), ("14 14", {"dead"})])
def test_a_phantasm_kills_only_after_two_failed_saves(game, spell, saves, expected):
    join(game, "foe")
    game.play(f"dice d20 {saves}\ndice d4 1")
    cast(game, spell, "foe")
    assert conditions(game) == expected


@pytest.mark.parametrize(("spell", "expected", "attack"), [("phantasmal killer", set(), 0), ("weird", {"stunned"}, -2)])
def test_whoever_survives_a_phantasm_is_still_hurt(game, spell, expected, attack):
    join(game, "foe")
    game.play("dice d20 14 15\ndice d6 1 2 3\ndice d4 4")
    cast(game, spell, "foe")
    assert (game["foe"]["hp"], conditions(game), game.stat("foe", "cmb")) == (194, expected, attack)


def test_silence_stops_spoken_spells_round_after_round_with_no_save(game):
    game.play("add priest ac 10 hp 10 side foes\ndice d20 20 20")
    cast(game, "silence", "priest")
    game.start().play("next\n" * 5)
    assert "silence" in game.refusal("priest cast bless")


def test_silence_shuts_out_sonic_damage(game):
    cast(game, "silence", "pal")
    assert game.play("damage pal 10 sonic")["pal"]["hp"] == 200
