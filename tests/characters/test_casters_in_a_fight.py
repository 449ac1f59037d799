"""Built casters at the table: slots, channeling and granted powers."""

from msgspec import structs

from tests.characters.caster_builds import caster, levels_of, seat

EVOKER = {"arcane school": "evocation", "opposition school": "enchantment, necromancy"}
PRINTED_PRIEST = """
    Ash Priest CR 3
    XP 800
    Human cleric 4
    N Medium humanoid (human)
    Init +0; Senses Perception +3
    AC 10, touch 10, flat-footed 10
    hp 21 (4d8)
    Fort +4, Ref +1, Will +7
    Speed 30 ft.
    Domain Spell-Like Abilities (CL 4th; concentration +7)
    6/day—fire bolt, dazing touch, touch of good
    Str 10, Dex 10, Con 10, Int 10, Wis 16, Cha 10
    Base Atk +3; CMB +3; CMD 13
"""


def meet(game, character, foe="dummy"):
    """Out of a fight, so that no turn limits the actions. The dummy has 200 hit points and AC 10."""
    seat(game, "mira", character.profile, "side party")
    return game.add("foe", foe, "side foes")


def hp(game, who="foe"):
    return game.campaign.state.creatures[who].hp


def has(game, who, feature):
    return game.campaign.state.creatures[who].has(feature)


def test_a_prepared_spell_is_cast_once_and_a_cantrip_at_will(game):
    meet(game, caster("cleric", 1, prepared="divine favor, guidance"))
    game.play("mira cast divine favor\nmira cast guidance\nmira cast guidance")

    assert "no divine favor left" in game.refusal("mira cast divine favor")


def test_a_sorcerers_spells_share_their_slots(game):
    meet(game, caster("sorcerer", 1, known="shield, magic missile"))
    game.play("mira cast shield\n" + "mira cast magic missile foe\n" * 3)

    assert "no shield left" in game.refusal("mira cast shield")


def test_a_cleric_trades_a_spell_for_a_cure_but_not_a_domain_spell(game):
    picks = {"channel energy": "positive", "domain": "fire"}
    meet(game, caster("cleric", 1, picks, prepared="bless", extra="burning hands"))
    game.play("damage foe 20\ndice d8 4\nmira cast cure light wounds foe")

    assert hp(game) == 180 + 5
    assert "cure light wounds" in game.refusal("mira cast cure light wounds foe")


def test_a_neutral_cleric_of_negative_energy_trades_for_inflict_spells(game):
    meet(game, caster("cleric", 1, {"channel energy": "negative"}, prepared="bless"))
    game.play("dice d20 15 2\ndice d8 4\nmira cast inflict light wounds foe")

    assert hp(game) == 200 - 5


def test_channeling_is_counted(game):
    meet(game, caster("cleric", 3, {"channel energy": "positive"}, score=12))
    game.play("damage foe 50\n" + "dice d6 2 3\nmira channel heal on foe\n" * 4)

    assert hp(game) == 150 + 4 * 5
    assert "no use" in game.refusal("mira channel heal on foe")


def test_sun_and_glory_sear_undead(game):
    meet(game, caster("cleric", 3, {"channel energy": "positive", "domain": "sun, glory"}), "crypt_walker")
    game.play("dice d20 11\ndice d6 2 3\nmira channel harm on foe")  # Will +4, and no channel resistance, against 16

    assert hp(game) == 30 - (5 + 3)


def test_deaths_embrace_is_healed_by_harmful_negative_energy(game):
    meet(game, caster("cleric", 1, {"channel energy": "negative"}))
    seat(game, "mort", structs.replace(caster("cleric", 8, {"domain": "death"}).profile, name="Mort"))
    game.play("damage mort 10")
    before = hp(game, "mort")
    game.play("dice d6 4\nmira channel harm on mort")

    assert hp(game, "mort") == before + 4


def test_a_necromancer_channels_only_for_the_feat(game):
    meet(game, caster("wizard", 1, {"arcane school": "necromancy", "power over undead": "turn undead"}), "crypt_walker")
    game.play("dice d20 1\nmira channel turn on foe")

    assert has(game, "foe", "no-attacks")
    assert "only to command or turn" in game.refusal("mira channel harm on foe")


def test_a_fire_bolt_adds_half_the_level_and_runs_out(game):
    meet(game, caster("cleric", 4, {"domain": "fire"}, score=12))
    game.play("dice d20 15\ndice d6 3\nmira use fire bolt foe\n" * 4)

    assert hp(game) == 200 - 4 * 5
    assert "no use of fire bolt" in game.refusal("mira use fire bolt foe")


def test_a_dazing_touch_goes_by_the_class_level(game):
    meet(game, caster("cleric", 3, {"domain": "charm"}, then=levels_of("fighter", 5)))
    game.play("dice d20 15\nmira use dazing touch foe")  # 4 Hit Dice

    assert not has(game, "foe", "dazed")


def test_a_second_grave_touch_frightens(game):
    meet(game, caster("sorcerer", 6, {"bloodline": "undead"}))
    game.play("dice d20 15\nmira use grave touch foe")
    assert not has(game, "foe", "frightened")

    game.play("dice d20 15\nmira use grave touch foe")
    assert has(game, "foe", "frightened")


def test_a_bleeding_touch_bleeds_until_a_cure(game):
    meet(game, caster("cleric", 8, {"domain": "death"})).start()
    game.play("dice d20 15\nmira use bleeding touch foe\ndice d6 4\nnext")
    assert hp(game) == 196

    game.play("heal foe 1\nnext\nnext")
    assert hp(game) == 197


def test_a_protective_ward_helps_allies_only(game):
    meet(game, caster("wizard", 5, {"arcane school": "abjuration"})).play("mira use protective ward")

    assert (game.stat("mira", "ac"), game.stat("foe", "ac")) == (12, 10)


def test_a_breath_weapon_deals_a_die_a_level_once_a_day(game):
    meet(game, caster("sorcerer", 9, {"bloodline": "draconic", "dragon type": "red"}))
    game.play(f"dice d20 16\ndice d6 {'2 ' * 9}\nmira use breath weapon foe")  # against DC 17

    assert hp(game) == 200 - 18
    assert "no use" in game.refusal("mira use breath weapon foe")


def test_draconic_arcana_adds_a_point_a_die_of_its_energy(game):
    meet(game, caster("sorcerer", 3, {"bloodline": "draconic", "dragon type": "red"}, known="burning hands"))
    game.play("dice d20 1\ndice d4 2 2 2\nmira cast burning hands foe")

    assert hp(game) == 200 - 9


def test_intense_spells_count_once_for_all_the_rays(game):
    meet(game, caster("wizard", 8, EVOKER, known="scorching ray", prepared="scorching ray"))
    game.play(f"dice d20 15 15\ndice d6 {'1 ' * 8}\nmira cast scorching ray foe")

    assert hp(game) == 200 - (8 + 4)


def test_healers_blessing_empowers_a_cure(game):
    meet(game, caster("cleric", 6, {"domain": "healing"}, prepared="cure light wounds"))
    game.play("damage foe 50\ndice d8 5\nmira cast cure light wounds foe")

    assert hp(game) == 150 + 15


def test_a_conjurers_summons_stay_longer(game):
    conjurer = caster(
        "wizard", 4, {"arcane school": "conjuration"}, known="summon monster i", prepared="summon monster i"
    )
    meet(game, conjurer).add("dog", PRINTED_PRIEST.replace("Ash Priest", "Dog"))
    game.play("mira cast summon monster i summon dog")
    state = game.campaign.state
    (effect,) = (each for creature in state.order for each in creature.effects if "summoned" in each.grants)

    assert effect.ends == state.after(4 + 2)


def test_an_imported_priests_domain_powers_work_too(game):
    game.add("ash", PRINTED_PRIEST, "side party").add("foe", "dummy", "side foes")
    game.play("dice d20 15\ndice d6 3\nash cast fire bolt foe\ndice d20 15\nash cast dazing touch foe")
    game.play("ash cast touch of good ash")

    assert (hp(game), has(game, "foe", "dazed"), game.stat("ash", "will")) == (195, True, 9)


def test_a_built_abjurer_and_transmuter_trade_their_choice_for_another(game):
    opposed = {"opposition school": "enchantment, necromancy"}
    abjurer = caster("wizard", 5, opposed | {"arcane school": "abjuration", "energy resistance": "fire"})
    transmuter = caster("wizard", 5, opposed | {"arcane school": "transmutation", "physical enhancement": "str"})
    seat(game, "mira", abjurer.profile)
    seat(game, "odo", structs.replace(transmuter.profile, name="Odo"))
    mira, odo = (lambda who=who: game.campaign.state.creatures[who].sheet for who in ("mira", "odo"))
    assert (mira().ratings("resist"), odo().score("str"), odo().score("dex")) == ({"fire": 5}, 12, 10)

    game.play("mira use resistance choosing cold")
    game.play('odo use "physical enhancement" choosing dex')

    assert (mira().ratings("resist"), odo().score("str"), odo().score("dex")) == ({"cold": 5}, 10, 12)
