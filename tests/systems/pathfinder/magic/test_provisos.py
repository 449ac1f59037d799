"""The delays, limits and exceptions that come with a spell or a power."""

import pytest

GOLEM = """
    Golem CR 10
    N Large construct
    Init +0; Senses Perception +0
    AC 10, touch 10, flat-footed 10
    hp 100 (13d10+30)
    Fort +4, Ref +3, Will +4
    Immune construct traits, magic
    Speed 20 ft.
    Melee slam +19 (2d10+7)
    Str 24, Dex 10, Con —, Int —, Wis 11, Cha 1
    Base Atk +13; CMB +21; CMD 31
    SPECIAL ABILITIES
    Immunity to Magic (Ex) It is immune to any spell that allows spell resistance. A stone to flesh spell negates its \
damage reduction for 1 round. A magical attack that deals cold damage slows it for 3 rounds. A magical attack that \
deals fire damage {}heals 1 point of damage for every 3 points of damage it would otherwise deal.
"""


def join(game, where=""):
    return game.play(f"add mira ac 10 hp 300 fort 0 ref 0 will 0 side party {where}")


def test_a_dance_of_ruin_strikes_whoever_is_there_after_three_rounds(game):
    join(game.play("add vrock as v at 0,0"), "at 40,0").start()
    game.play('v use "dance of ruin"\nplace mira 5,0' + "\nnext" * 5)
    assert game["mira"]["hp"] == 300
    assert game.play("next")["mira"]["hp"] < 300


def test_a_stunned_dancer_loses_the_dance(game):
    join(game.play("add vrock as v")).start()
    game.play('v use "dance of ruin"\ncondition v stunned 1 round' + "\nnext" * 8)
    assert game["mira"]["hp"] == 300


def test_an_unholy_nimbus_bursts_a_round_later(game):
    join(game.play("add nalfeshnee as n")).start().play('n use "unholy nimbus"\nnext')
    assert "dazed" not in game["mira"]["conditions"]
    assert "dazed" in game.play("dice d20 2\nnext")["mira"]["conditions"]


def test_a_caster_on_paper_heightens_a_spell(game):
    join(game).play("add ogre\nmira cast fireball ogre heightened 5 cl 9")
    assert game.result["dc"] == 15


def test_a_prepared_caster_is_offered_the_heightened_copy_and_casts_it(game):
    join(game).play('add lich as l\ngrant l "heighten spell"\nl prepare "heightened fireball in 5" fireball')
    assert any("fireball heightened 5" in line for line in game.play("actions l fireball").transcript)
    heightened = game.play("l cast fireball heightened 5 mira").result["dc"]
    assert heightened == game.play("l cast fireball mira").result["dc"] + 2


def test_antimagic_keeps_out_an_aura_and_refuses_a_breath(game):
    join(game.play('add "ancient red dragon" as d at 0,0'), "at 4,1")
    game.play('mira cast "antimagic field" cl 11').start()
    assert "antimagic field" in game.refusal('d use "breath weapon" 6,1')
    assert game.play("next\nnext")["mira"]["hp"] == 300


def test_a_golem_reacts_to_a_spell_that_has_nothing_else_to_do(game):
    join(game).add("g", GOLEM.format("")).play('mira cast "stone to flesh" g cl 12 dc 20')
    assert "negates its damage reduction" in game.transcript[-1]


@pytest.mark.parametrize(("words", "is_slowed"), [("", True), ("breaks any slow effect on the golem and ", False)])
def test_mending_ends_a_slowing_only_where_the_paragraph_says_so(game, words, is_slowed):
    join(game).add("g", GOLEM.format(words))
    game.play('mira cast "cone of cold" g cl 9 dc 20\nmira cast fireball g cl 9 dc 20')
    assert ("staggered" in game["g"]["conditions"]) == is_slowed


def test_a_summoned_creature_does_not_teleport(game):
    join(game).play('mira cast "summon monster v" summon babau cl 9')
    assert "was summoned" in game.refusal('babau cast "greater teleport"')


@pytest.mark.parametrize("spell", ["phantasmal killer", "weird"])
def test_one_who_dies_of_fright_takes_no_damage(game, spell):
    join(game).play(f'add ogre\ndice d20 2 2\nmira cast "{spell}" ogre cl 17 dc 30')
    assert "dead" in game["ogre"]["conditions"]
    assert not any("damage" in line for line in game.transcript)


def test_a_vampire_is_healed_by_the_blood_that_it_drains(game):
    join(game.play("add vampire as v")).start().play("dice d20 20\nv grapple mira\nnext\nnext")
    hp = game.play("damage v 40 fire\ndice d20 20\nv maintain pin")["v"]["hp"]
    assert game.play("next")["v"]["hp"] == hp + 5


def test_a_character_on_paper_may_be_untrained_in_knowledge(game):
    join(game).play("add vrock as v\ndice d20 20")
    game.attended = True
    game.play("knowledge v")
    for answer in ("untrained", "18"):
        game.play(f"answer {game.reply.questions[0].id} {answer}")
    assert game.result["checks"]["mira"] == {"total": 24, "facts": 0}
