from tests.characters.class_blocks import attack_bonuses, damage_taken, facing, npc, said

PALADIN = npc(
    "paladin",
    attacks="channel positive energy (DC 16, 3d6), smite evil 2/day (+3 attack and AC, +6 damage)",
    qualities="lay on hands (3d6, 3/day), mercies (diseased, sickened)",
    aura="courage (10 ft.)",
)
VILLAIN = npc("warrior", kind="NE Medium humanoid (human)", defenses="DR 5/—")
WIGHT = npc("", kind="NE Medium undead", scores="Str 16, Dex 14, Con —, Int 10, Wis 14, Cha 16")


def test_smite_adds_charisma_and_level_and_passes_damage_reduction(game):
    facing(game, PALADIN, VILLAIN).play("a smite b\ndice d20 10\ndice d8 4\na attack b")
    assert (attack_bonuses(game), damage_taken(game)) == ([12], [13])


def test_smite_guards_against_its_target_alone(game):
    facing(game, PALADIN, VILLAIN).play("a smite b\nnext\nb attack a")
    assert said(game, "against AC 15")
    assert game["a"]["ac"]["normal"] == 12


def test_the_first_hit_on_an_undead_adds_the_level_twice(game):
    facing(game, PALADIN, WIGHT).play("a smite b\ndice d20 10 10\ndice d8 4 4\na full-attack b")
    assert damage_taken(game) == [19, 13]


def test_a_smite_on_one_who_is_not_evil_is_wasted(game):
    facing(game, PALADIN).play("a smite b\nnext\nnext\na smite b\nnext\nnext")
    assert game["a"]["effects"] == []
    assert "no use of smite evil left" in game.refusal("a smite b")


def test_a_smite_ends_with_rest(game):
    assert facing(game, PALADIN, VILLAIN).play("a smite b\nend\nrest")["a"]["effects"] == []


def test_lay_on_hands_is_swift_on_oneself_and_brings_the_mercies(game):
    facing(game, PALADIN).play("damage a 20\ncondition a sickened\ndice d6 1 2 3\na lay-on-hands")
    assert (game["a"]["hp"], game["a"]["conditions"]) == (36, [])
    assert game["a"]["actions"] == ["full-round", "standard", "move"]


def test_a_mercy_cures_disease_on_a_caster_level_check(game):
    facing(game, PALADIN).play('dice d20 1 20\nafflict b "filth fever"\na lay-on-hands b')
    assert said(game, "B is rid of filth fever.")


def test_lay_on_hands_burns_the_undead_with_a_touch_and_no_save(game):
    facing(game, PALADIN, WIGHT).play("dice d20 10\ndice d6 4 5 6\na lay-on-hands b")
    assert said(game, "touch AC 12")
    assert game["b"]["hp"] == 35


def test_channeling_costs_a_paladin_two_uses_of_lay_on_hands(game):
    game.add("a", PALADIN).play("a channel heal\na lay-on-hands")
    assert "no use of lay on hands left" in game.refusal("a lay-on-hands")


def test_a_bare_paladin_has_its_features_by_level(game):
    facing(game, npc("paladin"), VILLAIN).play("a smite b\ndamage b 20\ndice d6 1 1 1 6\na lay-on-hands b")
    assert game["b"]["hp"] == 33


def test_the_aura_of_courage_reaches_allies_within_10_feet_while_the_paladin_is_conscious(game):
    game.add("a", PALADIN, "side party at 0,0").add("b", "dummy", "side party at 2,0")

    def save():
        return game.play("dice d20 10\nb save will dc 10 against fear").result["total"]

    assert save() == 14
    game.play("place b 3,0")
    assert save() == 10
    game.play("place b 1,0\ndamage a 52")
    assert save() == 10


def test_a_monster_with_a_paragraph_on_it_still_lays_on_hands(game):
    angel = npc("", qualities="lay on hands (8d6, 1/day, as a 17th-level paladin)")
    angel += "\nSPECIAL ABILITIES\nLay on Hands (Su) It heals as a paladin does."
    facing(game, angel).play("damage b 20\ndice d6 1 1 1 1 1 1 1 2\na lay-on-hands b")
    assert game["b"]["hp"] == 189


def test_a_block_that_prints_other_features_has_no_aura_by_its_level(game):
    game.add("a", npc("paladin", qualities="lay on hands (3d6, 3/day)"), "side party").add("b", "dummy", "side party")
    assert game.play("dice d20 10\nb save will dc 10 against fear").result["total"] == 10


def test_negative_levels_and_drain_weaken_a_smite(game):
    facing(game, PALADIN, VILLAIN).play("negative-levels a 2\nbonus a -2 untyped cha\na smite b")
    game.play("dice d20 10\ndice d8 4\na attack b")
    assert (attack_bonuses(game), damage_taken(game)) == ([9], [11])


def test_a_bond_with_a_mount_enchants_no_weapon(game):
    facing(game, npc("paladin", qualities="divine bond (heavy horse)")).play('a use "divine bond"')
    assert said(game, "its mount appears")
    assert game["a"]["effects"] == []
