import pytest

from tests.characters.class_blocks import attack_bonuses, damage_taken, facing, npc, said


def ranger(enemies, level=6):
    return npc(
        "ranger", level=level, attacks=f"favored enemy ({enemies})", qualities="favored terrain (forest +4), quarry"
    )


def rogue(talents):
    return npc("rogue", attacks="sneak attack +3d6", qualities=f"rogue talents ({talents})")


@pytest.mark.parametrize(
    ("enemies", "kind", "bonus"),
    [
        ("elves +4, humans +2", "N Medium humanoid (elf, human)", 4),
        ("humanoids [human] +2", "N Medium humanoid (human)", 2),
        ("magical beasts +2", "N Medium magical beast", 2),
        ("monstrous humanoids +2", "N Medium humanoid (human)", 0),
        ("evil outsiders +6", "NE Medium outsider (evil)", 6),
        ("evil outsiders +6", "NE Medium humanoid (human)", 0),
    ],
)
def test_the_best_favored_enemy_that_fits_adds_to_attack_and_damage(game, enemies, kind, bonus):
    facing(game, ranger(enemies), npc("", kind=kind)).play("dice d20 10\ndice d8 4\na attack b")
    assert (attack_bonuses(game), damage_taken(game)) == ([9 + bonus], [7 + bonus])


def test_a_favored_enemy_is_easier_to_notice(game):
    facing(game, ranger("humans +4")).play("dice d20 10 10\na check perception against b stealth")
    assert game.result["total"] == 16


def test_favored_terrain_adds_to_initiative_until_the_ranger_leaves_it(game):
    assert game.add("a", ranger("humans +2")).play("a favored-terrain forest").stat("a", "init") == 6
    assert game.play("a favored-terrain none").stat("a", "init") == 2


def test_a_threat_against_the_quarry_is_a_critical_hit(game):
    facing(game, ranger("humans +2", 11)).play("a quarry b\nnext\nnext\ndice d20 19 1\ndice d8 1 1\na attack b")
    assert (attack_bonuses(game), damage_taken(game)) == ([13], [12])


def test_weapon_training_reaches_a_weapon_of_the_group_that_has_no_printed_line(game):
    fighter = npc("fighter", attacks="weapon training (heavy blades +2, axes +1)", gear="longsword, battleaxe")
    facing(game, fighter).play("dice d20 10\ndice d8 4\na attack b with battleaxe")
    assert (attack_bonuses(game), damage_taken(game)) == ([10], [8])


def test_bleeding_attack_bleeds_a_point_for_each_die_and_does_not_stack(game):
    facing(game, rogue("bleeding attack +3")).play("dice d20 10 10\na full-attack b flanking")
    assert damage_taken(game.play("next")) == [3]


def test_a_talent_needs_a_sneak_attack(game):
    assert facing(game, rogue("bleeding attack +3")).play("dice d20 10\na attack b")["b"]["conditions"] == []


def test_crippling_strike_deals_2_strength_damage(game):
    assert said(facing(game, rogue("crippling strike")).play("dice d20 10\na attack b flanking"), "2 Strength damage")


def test_slow_reactions_take_away_attacks_of_opportunity(game):
    facing(game, rogue("slow reactions"), npc("warrior")).play("dice d20 10\na attack b flanking")
    assert attack_bonuses(game.play("condition a prone\na stand")) == []


def test_stand_up_makes_standing_free(game):
    assert "full-round" in facing(game, rogue("stand up")).play("condition a prone\na stand")["a"]["actions"]


def test_surprise_attack_catches_a_foe_that_has_already_acted(game):
    game.add("b", npc("warrior")).add("a", rogue("surprise attack"), "side party").add("c", "dummy")
    assert said(game.start("surprise a b").play("next\na attack b"), "against AC 10")


def test_weapon_mastery_confirms_every_threat_with_that_weapon(game):
    facing(game, npc("fighter", attacks="weapon mastery (longsword)")).play("dice d20 19 1\ndice d8 1 1\na attack b")
    assert damage_taken(game) == [8]


def test_a_dwarf_hits_orcs_more_easily_and_dodges_giants(game):
    dwarf = npc(
        "warrior",
        attacks="+1 on attack rolls against goblinoid and orc humanoids",
        defenses="Defensive Abilities defensive training (+4 dodge bonus to AC vs. giants)",
    )
    facing(game, dwarf, npc("", kind="N Medium humanoid (giant, orc)"))
    assert attack_bonuses(game.play("a attack b")) == [10]
    assert said(game.play("next\nb attack a"), "against AC 16")
