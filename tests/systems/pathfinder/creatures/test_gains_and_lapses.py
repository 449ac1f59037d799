from roundkeeper.systems.pathfinder.play.coverage import abilities_of


def test_a_composite_bow_found_in_play_adds_no_more_strength_than_it_is_built_for(game):
    game.play('add orc side party\nloot "composite longbow (+1 Str)"\ngive composite longbow to orc')
    assert game["orc"]["abilities"]["str"] == 17
    assert game.stat("orc", "damage composite longbow") == 1


def test_the_log_says_when_one_of_two_like_effects_goes_on(game):
    game.play("add orc\ncondition orc dazzled 1 round\ncondition orc dazzled 3 rounds")
    assert "Orc: one dazzled ends, and another goes on." in game.play("pass 1 round").transcript
    assert "Orc: dazzled ends." in game.play("pass 2 rounds").transcript


def test_a_vulnerability_to_energy_is_listed_as_played(game):
    game.play("add winter wolf as wolf\ndamage wolf 10 fire")
    wolf = game.campaign.state.creatures["wolf"]
    assert wolf.wounds == 15
    assert {each.name: each.status for each in abilities_of(wolf.profile)}["vulnerability to fire"] == "automated"
