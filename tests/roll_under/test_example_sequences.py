"""The three sequences that the roll-under rules give as examples."""

SPENT = {"action": False, "bonus": False, "reaction": False}


def test_the_fighter_opens_with_weapon_charge_and_combat_charge(party):
    party.play("""
        dice d20 10 7 9
        dice d8 5
        dice d6 4
        dice d4 2
        bram use "Weapon Charge"
        bram use "Combat Charge" on ogre
    """)

    assert party.transcript == [
        "Bram uses Weapon Charge.",
        "Bram rolls 10 against 16: a success.",
        "Bram: the next weapon hit deals +1d6 (1 round).",
        "Bram uses Combat Charge on Ogre.",
        "Bram rolls 7 against 16: a success (margin 9).",
        "Ogre rolls 9 against 12: a success (margin 3).",
        "Bram wins the opposed check.",
        "Ogre takes 11 damage (29 hp left).",  # 5 + 1, + 4, + 2, less 1 armor
        "Ogre is shoved, and is now apart from everybody.",
    ]
    assert party["bram"]["actions"] == SPENT | {"reaction": True}
    assert (party["bram"]["uses_left"], party["bram"]["effects"], party["bram"]["engaged"]) == (2, [], [])


def test_the_mage_shapes_an_area_spell_and_counters_the_reply(party):
    party.play("""
        engage bram ogre
        next
        next
        dice d20 5 9 3 10
        dice d4 3 2
        isolde use "Shape Impact"
        isolde use "Grasping Frost" on ogre hexer
        next
    """)
    assert [party[who]["hp"] for who in ("ogre", "hexer", "bram")] == [36, 15, 30]
    assert [party[who]["conditions"] for who in ("ogre", "hexer", "bram")] == [["rooted"], ["rooted"], []]

    party.attended = True
    party.play("hexer cast isolde")
    assert party.reply.questions[0].text == "Hexer casts a spell. Does Isolde react?"
    party.play("Counter Window")

    assert party.transcript[-1] == "Counter Window counters Hexer's spell."
    assert (party["isolde"]["hp"], party["isolde"]["uses_left"], party["isolde"]["actions"]) == (15, 1, SPENT)


def test_the_cleric_blesses_the_striker_wards_a_hit_and_lays_on_hands(party):
    party.attended = True
    party.play("""
        damage bram 24
        initiative odo 18
        next
        dice d20 6 4 8 11
        dice d6 5 4 3 4
        dice d8 5
        odo use Blessing on bram
        next
        ogre attack bram
        No
    """)
    assert party["bram"]["stat"] == 18
    assert party.reply.questions[0].text == "Bram is hit for 7 (6 hp). Does Odo react?"

    party.play("Ward")
    assert (party["bram"]["hp"], party["odo"]["actions"]) == (4, SPENT | {"action": True})

    party.play('next\nnext\nnext\nnext\nodo use "Lay on Hands" on bram')
    assert (party["bram"]["hp"], party["odo"]["uses_left"]) == (11, 0)
