import pytest

from tests.systems.pathfinder.sparring import block, duel, swing

MONK = block(ac="15, touch 15, flat-footed 13 (+2 Dex, +1 monk, +2 Wis)")


def labels(game, stat):
    return [part["label"] for part in game.play(f"explain a {stat}").result["parts"]]


@pytest.mark.parametrize(
    ("first", "second", "ac"),
    [
        ("+2 luck", "+3 luck", 21),
        ("+2 luck", "+3 insight", 23),
        ("+2 dodge", "+3 dodge", 23),
        ("+2 untyped", "+3 untyped", 23),
        ("+3 luck", "-2 luck", 19),
        ("+3 armor", "+3 shield", 19),
    ],
)
def test_bonuses_stack_by_type(game, first, second, ac):
    assert game.add("a", "guard").play(f"bonus a {first} ac\nbonus a {second} ac")["a"]["ac"]["normal"] == ac


def test_explain_says_what_did_not_stack(game):
    game.add("a", "guard").play("bonus a +3 armor ac named ward\nexplain a ac")
    assert "   +3 ward (armor): does not stack with +4 chain shirt, of the same type" in game.transcript


def test_armor_caps_dexterity_for_ac_alone(game):
    guard = game.add("a", "guard").play("bonus a +8 enhancement dex")["a"]
    assert (guard["ac"]["normal"], guard["saves"]["ref"], guard["cmd"]) == (20, 7, 21)


def test_a_two_handed_weapon_gains_half_again_of_new_strength(game):
    assert game.add("a", "ogre").play("bonus a +2 enhancement str").stat("a", "damage") == 9


def test_a_penalty_never_takes_a_score_below_1(game):
    assert game.add("a", "guard").play("bonus a -30 untyped str")["a"]["abilities"]["str"] == 1
    assert game["a"]["conditions"] == []


def test_the_undead_live_on_charisma(game):
    game.add("a", block(kind="Medium undead", scores="Str 16, Dex 14, Con —, Int 10, Wis 14, Cha 10"))
    undead = game.play("bonus a +4 enhancement con\nbonus a +2 enhancement cha")["a"]
    assert (undead["hp"], undead["saves"]["fort"]) == (56, 7)


def test_wisdom_reaches_a_monks_ac_and_cmd_until_it_is_helpless(game):
    monk = game.add("a", MONK).play("bonus a +4 enhancement wis")["a"]
    assert (monk["ac"]["touch"], monk["cmd"]) == (17, 23)
    assert game.play("condition a helpless")["a"]["ac"]["normal"] == 5


def test_charisma_reaches_a_paladins_saves(game):
    game.add("a", block(career="Human paladin 6")).play("bonus a +4 enhancement cha")
    assert game["a"]["saves"] == {"fort": 8, "ref": 6, "will": 6}


def test_weapon_training_explains_a_line_and_reaches_a_spare_weapon(game):
    training = "weapon training (heavy blades +1)"
    game.add("a", block("longsword +10/+5 (1d8+4/19-20)", attacks=training, gear="longsword, scimitar"))
    assert labels(game, "damage") == ["Strength", "weapon training"]
    assert game.stat("a", "attack scimitar") == 10


def test_what_the_parts_do_not_explain_is_kept_as_printed(game):
    game.add("a", block("dagger +12 (1d4+4/19-20)"))
    assert (game.stat("a", "attack"), labels(game, "damage")) == (12, ["Strength", "as printed"])


def test_a_tower_shield_costs_2_to_hit_while_it_is_carried(game):
    ac = "16, touch 12, flat-footed 14 (+2 Dex, +4 shield)"
    game.add("a", block("longsword +7/+2 (1d8+3/19-20)", gear="longsword, tower shield", ac=ac))
    assert game.play("a drop tower shield").stat("a", "attack") == 9


def test_weapon_finesse_follows_dexterity_and_suffers_from_a_shield(game):
    scores = "Str 10, Dex 14, Con 12, Int 10, Wis 10, Cha 10"
    game.add("a", block("rapier +8/+3 (1d6/18-20)", feats="Weapon Finesse", scores=scores))
    assert game.play("bonus a +4 enhancement dex\ngive a heavy steel shield\na draw shield").stat("a", "attack") == 8


@pytest.mark.parametrize(("weapon", "die"), [("battleaxe", "2d6"), ("javelin", "1d6")])
def test_growing_enlarges_what_stays_in_the_hand(game, weapon, die):
    swing(duel(game, "guard"), f"bonus a +1 size size\na attack b with {weapon}")
    assert any(die in part for piece in game.reply.lines[-1].pieces for part in piece.parts)


def test_a_character_on_paper_joins_with_its_totals(game):
    pc = game.play("add pc ac 18 hp 30 touch 13 flat-footed 15 will 4 con 14\ncondition pc shaken\ndamage pc 43")["pc"]
    assert (pc["saves"]["will"], "dying" in pc["conditions"]) == (2, True)
