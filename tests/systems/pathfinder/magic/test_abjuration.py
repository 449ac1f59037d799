import pytest

from tests.systems.pathfinder.magic.spell_party import cast, join, rounds, save_bonus, stats


@pytest.fixture(autouse=True)
def party(game):
    join(game, "mage", "party")
    join(game, "pal", "party")


def hurts(game, attacker, roll, means="club"):
    before = game["pal"]["hp"]
    game.play(f"dice d20 {roll}\n{attacker} attack pal with {means}")
    return game["pal"]["hp"] < before


@pytest.mark.parametrize(
    ("spell", "cl", "expected", "lasts"),
    [
        ("resistance", 5, {"fort": 1, "ref": 1, "will": 1}, 10),
        ("shield", 5, {"ac": 14, "touch": 10}, 50),
        ("shield of faith", 5, {"ac": 12, "touch": 12}, 50),
        ("shield of faith", 6, {"ac": 13}, 60),
        ("shield of faith", 24, {"ac": 15}, 240),
    ],
)
def test_a_ward_gives_its_bonus_for_its_time(game, spell, cl, expected, lasts):
    cast(game, spell, "mage", cl)
    assert stats(game, "mage", expected) == expected
    assert rounds(game, "mage") == lasts


@pytest.mark.parametrize("spell", ["cloak of chaos", "holy aura", "shield of law", "unholy aura"])
def test_an_aura_gives_allies_four_on_ac_and_saves(game, spell):
    join(game, "foe")
    cast(game, spell, cl=15)
    assert stats(game, "pal", ["touch", "fort", "will"]) == {"touch": 14, "fort": 4, "will": 4}
    assert game.stat("foe", "ac") == 10


@pytest.mark.parametrize("ward", ["protection from", "magic circle against"])
@pytest.mark.parametrize(
    ("word", "alignment", "nature"),
    [("chaos", "CN", "chaotic"), ("evil", "NE", "evil"), ("good", "NG", "good"), ("law", "LN", "lawful")],
)
def test_an_alignment_ward_gives_two_against_that_alignment_alone(game, ward, word, alignment, nature):
    join(game, "foe", kind=f"{alignment} Medium humanoid (human)")
    join(game, "neutral")
    cast(game, f"{ward} {word}", "pal")
    assert [hurts(game, "foe", 11), hurts(game, "foe", 12), hurts(game, "neutral", 10)] == [False, True, True]
    assert (save_bonus(game, "pal", nature), game.stat("pal", "will")) == (2, 0)


@pytest.mark.parametrize(
    ("spell", "against", "bonus"),
    [("mind blank", "mind-affecting", 8), ("protection from spells", "spell", 8), ("remove fear", "fear", 4)],
)
def test_a_ward_helps_only_the_saves_that_it_names(game, spell, against, bonus):
    cast(game, spell, "pal")
    assert (save_bonus(game, "pal", against), save_bonus(game, "pal", "poison")) == (bonus, 0)


def test_remove_fear_calms_the_frightened(game):
    game.play("condition pal frightened")
    cast(game, "remove fear", "pal")
    assert game["pal"]["conditions"] == []


@pytest.mark.parametrize(
    ("energy", "cl", "stopped"),
    [("acid", 1, 10), ("cold", 6, 10), ("electricity", 7, 20), ("fire", 11, 30), ("sonic", 20, 30)],
)
def test_resist_energy_takes_its_share_off_every_hit(game, energy, cl, stopped):
    cast(game, "resist energy", f"choosing {energy} pal", cl)
    game.play(f"damage pal 40 {energy}\ndamage pal 40 {energy}\ndamage pal 5 force")
    assert game["pal"]["hp"] == 200 - 2 * (40 - stopped) - 5


@pytest.mark.parametrize(
    ("energy", "cl", "pool"),
    [("acid", 5, 60), ("cold", 6, 72), ("electricity", 9, 108), ("fire", 10, 120), ("sonic", 20, 120)],
)
def test_protection_from_energy_absorbs_twelve_a_level_up_to_120(game, energy, cl, pool):
    cast(game, "protection from energy", f"choosing {energy} pal", cl)
    game.play(f"damage pal 50 {energy}\ndamage pal {pool - 43} {energy}")
    assert (game["pal"]["hp"], game["pal"]["effects"]) == (193, [])


@pytest.mark.parametrize(("cl", "blows"), [(7, 7), (20, 15)])
def test_stoneskin_stops_ten_a_blow_until_it_is_spent(game, cl, blows):
    cast(game, "stoneskin", "pal", cl)
    game.play("damage pal 11 slashing\n" * blows)
    assert (game["pal"]["hp"], game["pal"]["effects"]) == (200 - blows, [])


def test_adamantine_cuts_through_stoneskin(game):
    cast(game, "stoneskin", "pal")
    assert game.play("damage pal 11 slashing adamantine")["pal"]["hp"] == 189


def test_shield_stops_magic_missiles(game):
    join(game, "foe")
    cast(game, "shield")
    assert game.play('force foe cast "magic missile" cl 9 mage')["mage"]["hp"] == 200


@pytest.mark.parametrize(("roll", "hp"), [(20, 200), (21, 197)])
def test_entropic_shield_spoils_one_shot_in_five(game, roll, hp):
    join(game, "foe")
    cast(game, "entropic shield")
    game.play(f"dice d20 15\ndice d100 {roll}\ndice d4 3\nfoe attack mage with sling")
    assert game["mage"]["hp"] == hp


def test_entropic_shield_is_no_help_in_melee(game):
    join(game, "foe")
    cast(game, "entropic shield")
    assert game.play("dice d20 15\ndice d100 1\ndice d6 3\nfoe attack mage with club")["mage"]["hp"] == 197


@pytest.mark.parametrize(("roll", "hp"), [(19, 200), (20, 196)])
def test_spell_resistance_is_twelve_and_the_caster_level(game, roll, hp):
    join(game, "foe")
    cast(game, "spell resistance", "pal", 9)
    game.play(f'dice d20 {roll}\ndice d4 3\nforce foe cast "magic missile" cl 1 pal')
    assert game["pal"]["hp"] == hp


@pytest.mark.parametrize(("roll", "strength"), [(10, 14), (11, 10)])
def test_dispel_magic_needs_eleven_and_the_caster_level(game, roll, strength):
    join(game, "foe")
    game.play(f"""force foe cast "bull's strength" cl 10 foe\ndice d20 {roll}""")
    cast(game, "dispel magic", "foe")
    assert game.stat("foe", "str") == strength


def test_greater_dispel_magic_ends_one_spell_for_four_levels(game):
    join(game, "foe")
    for spell in ("blur", "shield", "heroism", "fly"):
        game.play(f'force foe cast "{spell}" cl 5 foe')
    game.play("dice d20 10")
    cast(game, "greater dispel magic", "foe", 12)
    assert len(game["foe"]["effects"]) == 1


@pytest.mark.parametrize("condition", ["entangled", "paralyzed", "petrified", "stunned"])
def test_freedom_ends_what_hinders_movement(game, condition):
    game.play(f"condition pal {condition}")
    cast(game, "freedom", "pal")
    assert game["pal"]["conditions"] == []


def test_freedom_breaks_a_grapple(game):
    join(game, "foe")
    game.play("force foe grapple pal total 30")
    assert "grappled" in game["pal"]["conditions"]
    cast(game, "freedom", "pal")
    assert game["pal"]["conditions"] == game["foe"]["conditions"] == []


@pytest.mark.parametrize("spell", ["hold person", "slow", "entangle"])
def test_freedom_of_movement_both_ends_and_prevents_a_hindrance(game, spell):
    join(game, "foe")
    hinder = f'dice d20 2\nforce foe cast "{spell}" cl 5 dc 15 pal'
    assert game.play(hinder)["pal"]["conditions"]
    cast(game, "freedom of movement", "pal")
    assert game["pal"]["conditions"] == []
    assert game.play(hinder)["pal"]["conditions"] == []


@pytest.mark.parametrize(
    ("spell", "alignment"),
    [("cloak of chaos", "LN"), ("holy aura", "NE"), ("shield of law", "CN"), ("unholy aura", "NG")],
)
def test_an_aura_gives_spell_resistance_25_against_its_opposite(game, spell, alignment):
    join(game, "foe", kind=f"{alignment} Medium humanoid (human)")
    join(game, "neutral")
    cast(game, spell, cl=15)
    game.play("dice d20 14 15 2")
    assert [game.play("force foe cast slow cl 10 dc 15 pal")["pal"]["speed"] for _ in range(2)] == [30, 15]
    assert game.play('dice d4 3\nforce neutral cast "magic missile" cl 1 pal')["pal"]["hp"] == 196


@pytest.mark.parametrize(("cl", "shots"), [(3, 3), (20, 10)])
def test_protection_from_arrows_stops_ten_a_shot_until_it_is_spent(game, cl, shots):
    join(game, "foe")
    cast(game, "protection from arrows", "pal", cl)
    assert game.play("foe attack pal with club total 15 damage 11")["pal"]["hp"] == 189
    game.play("force foe attack pal with sling total 15 damage 11\n" * shots)
    assert (game["pal"]["hp"], game["pal"]["effects"]) == (189 - shots, [])


@pytest.mark.parametrize(("roll", "curses"), [(4, 1), (5, 0)])
def test_remove_curse_needs_a_caster_level_check_against_the_curses_dc(game, roll, curses):
    game.play(f'dice d20 2 {roll}\nafflict pal "bestow curse trap" dc 15')
    cast(game, "remove curse", "pal")
    assert len(game["pal"]["effects"]) == curses
