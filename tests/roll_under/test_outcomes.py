def test_an_ordinary_attack_costs_no_use_and_deals_its_dice_less_armor(party):
    party.play("dice d20 16\ndice d8 4\nbram attack ogre")
    assert (party["ogre"]["hp"], party["bram"]["uses_left"], party["bram"]["engaged"]) == (36, 4, ["ogre"])
    assert party.refusal("bram attack ogre") == "Bram's Action is spent."


def test_armor_never_heals(party):
    party.play("set bram armor 5\nnext\ndice d20 3\ndice d6 1 1\nogre attack bram")
    assert party["bram"]["hp"] == 30


def test_at_zero_a_creature_is_out_and_skipped_until_healed(party):
    party.play("damage ogre 99\nnext")
    assert (party["ogre"]["hp"], party.state["turn"]) == (0, "isolde")
    assert party.refusal("ogre attack bram") == "Ogre is out of the fight until healed."
    party.play("heal ogre 99\nnext\nnext\nnext\nnext")
    assert (party["ogre"]["hp"], party.state["turn"], party.state["round"]) == (40, "ogre", 2)


def test_a_one_adds_the_rider(party):
    party.play("damage bram 25\ncondition bram shaken\ndice d20 1\ndice d6 2 3 4\nforce odo use Lay on Hands on bram")
    assert (party["bram"]["hp"], party["bram"]["conditions"]) == (14, [])


def test_one_round_ends_as_the_users_next_turn_starts_even_if_the_user_is_out(party):
    party.play("next\nnext\nnext\nnext\ndice d20 5\nodo use Blessing on bram\nnext\ndamage odo 20\nnext\nnext\nnext")
    assert party["bram"]["effects"] == ["Blessing"]
    assert party.play("next")["bram"]["effects"] == []


def test_a_formation_covers_all_allies_and_falls_with_its_user(party):
    party.play("dice d20 5\nbram use Shield Line")
    assert [party[who]["armor"] for who in ("bram", "odo", "ogre")] == [4, 2, 1]
    assert party.play("damage bram 30")["odo"]["armor"] == 0


def test_a_skill_does_not_stack_with_itself(party):
    party.play("dice d20 5 5\nforce odo use Blessing on bram\nforce odo use Blessing on bram")
    assert party["bram"]["stat"] == 18


def test_a_no_stacking_note_works_both_ways(party):
    party.play("dice d20 5\nbram use Shield Line\nnext\nnext\nnext\nnext")
    assert "Sheltering Aura does not stack with Shield Line" in party.refusal("odo use Sheltering Aura")


def test_a_group_skill_passes_by_one_on_whom_it_would_not_stack(party):
    party.play("next\nnext\nnext\nnext\ndice d20 5 5\nodo use Blessing on bram\nodo use Battle Hymn")
    assert (party["bram"]["effects"], party["isolde"]["effects"]) == (["Blessing"], ["Battle Hymn"])


def test_an_unshaped_area_catches_an_engaged_ally_and_hurts_again_when_sustained(party):
    party.play("engage bram ogre\nnext\nnext\ndice d20 5\ndice d4 4 3\nisolde use Grasping Frost on ogre")
    assert [party[who]["hp"] for who in ("ogre", "bram", "hexer")] == [37, 28, 20]
    party.play("next\nnext\nnext\nnext")
    assert party.refusal("ogre attack odo") == "Ogre is rooted and cannot close in on Odo."
    assert party.play("next\nisolde sustain Grasping Frost")["ogre"]["hp"] == 35


def test_each_in_an_opposed_area_resists_for_itself(party):
    party.play("next\nnext\ndice d20 12 2 10\nisolde use Stilled Moment")
    assert (party["ogre"]["conditions"], party["hexer"]["conditions"]) == ([], ["dazed"])
    assert party.play("next").refusal("hexer cast odo") == "Hexer is dazed and cannot act."


def test_a_change_to_the_next_spell_is_used_up_by_a_miss(party):
    party.play("next\nnext\ndice d20 5 20\nisolde use Steady Hand\nisolde cast ogre")
    assert (party.result["target"], party["isolde"]["effects"]) == (21, [])


def test_targets_must_fit_the_tag(party):
    assert "works on its user alone" in party.refusal("bram use Weapon Charge on odo")
    assert "is for an enemy" in party.refusal("bram use Combat Charge on odo")
    assert "has one target" in party.refusal("bram use Combat Charge on ogre hexer")
    assert "Say whom" in party.refusal("bram use Combat Charge")
    assert "they are apart" in party.refusal("bram use Hamstring on ogre")
    assert "is for allies" in party.refusal("odo use Ward on ogre")


def test_reactions_to_a_hit_are_offered_in_initiative_order_before_the_damage(party):
    party.attended = True
    party.play("next\ndice d20 5 6\ndice d6 6 5\ndice d8 4\nogre attack bram")
    assert party.reply.questions[0].options == ("No", "Brace (80%)")
    party.play("No")
    assert party.reply.questions[0].text == "Bram is hit for 9 (30 hp). Does Odo react?"
    party.play("Ward")
    assert (party["bram"]["hp"], party["odo"]["uses_left"], party["bram"]["uses_left"]) == (25, 2, 4)
    party.play("undo")
    assert (party["bram"]["hp"], party["odo"]["uses_left"]) == (30, 3)


def test_a_miss_offers_a_riposte(party):
    party.attended = True
    party.play("next\ndice d20 15 6\ndice d8 4\nogre attack bram\nRiposte")
    assert party["ogre"]["hp"] == 36


def test_a_typed_hit_can_be_answered_as_its_victim_falls(party):
    party.attended = True
    party.play("dice d20 6\ndice d8 4\ndamage odo 2\ndamage isolde 50 hit\nNo\nNo\nNot Yet")
    assert party["isolde"]["hp"] == 4


def test_a_script_spends_nobodys_reaction(party):
    party.play("next\ndice d20 5\ndice d6 6 5\nogre attack bram")
    assert (party["bram"]["hp"], party["odo"]["uses_left"]) == (21, 3)


def test_a_house_rule_stops_the_offers(party):
    party.attended = True
    party.play("house offer-reactions off\nnext\ndice d20 5\nogre attack bram")
    assert not party.reply.questions


def test_removing_the_acting_creature_passes_the_turn(party):
    assert party.play("remove bram ogre").state["turn"] == "isolde"
    assert party.play("clear-table keeping party").state["creatures"].keys() == {"isolde", "odo"}
