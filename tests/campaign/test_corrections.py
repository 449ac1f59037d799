import pytest

from roundkeeper.games.archive import import_campaign
from roundkeeper.games.campaign import Campaign

FIGHTER = """
    {name} CR 1
    N Medium humanoid (human)
    Init +0; Senses Perception +0
    DEFENSE
    AC 15, touch 10, flat-footed 15 (+5 natural)
    hp 8 (1d8+4)
    Fort +2, Ref +0, Will +0
    OFFENSE
    Speed 30 ft.
    Melee club +4 (1d6+3)
    STATISTICS
    Str 16, Dex 10, Con 10, Int 10, Wis 10, Cha 10
    Base Atk +1; CMB +4; CMD 14
"""


@pytest.fixture
def fight(game):
    game.add("mira", FIGHTER.format(name="Mira"), "side party")
    game.add("orc", FIGHTER.format(name="Orc"))
    game.add("bram", FIGHTER.format(name="Bram"), "side party")
    return game.start()


def attack(game, dice, command="mira attack orc"):
    """The number of the attack's command."""
    return game.play(f"{dice}\n{command}").campaign.head


def test_a_forgotten_bonus_turns_a_miss_into_a_hit_once_accepted(fight):
    number = attack(fight, "dice d20 10")
    fight.play(f"correct {number} before bonus mira +1 morale attack\ncorrect {number} roll 2 2")
    assert "Orc hp: 8 → 3" in fight.result["outcome"]
    assert fight["orc"]["hp"] == 8
    fight.play("correct accept")
    assert fight["orc"]["hp"] == 3


def test_later_commands_keep_their_dice(fight):
    number = attack(fight, "dice d20 2")
    attack(fight, "next\ndice d20 15\ndice d6 4", "orc attack bram")
    fight.play(f"dice d20 7\ncorrect {number} roll 1 15\ncorrect {number} roll 2 1\ncorrect accept")
    assert (fight["orc"]["hp"], fight["bram"]["hp"]) == (4, 1)
    assert fight.play("roll 1d20").result["total"] == 7


def test_one_undo_takes_each_correction_back(fight):
    number = attack(fight, "dice d20 2")
    first, log = fight.state, fight.campaign.log(50)
    second = fight.play(f"correct {number} to damage orc 3\ncorrect accept").state
    assert fight.play(f"correct {number} to damage orc 4\ncorrect accept")["orc"]["hp"] == 4
    assert fight.play("undo").state == second
    assert (fight.play("undo").state, fight.campaign.log(50)) == (first, log)


def test_redo_brings_back_corrections_and_what_followed_them(fight):
    number = attack(fight, "dice d20 2")
    steps = [(fight.state, fight.campaign.log(50))]
    for step in (
        f"correct {number} to damage orc 3\ncorrect accept",
        f"correct {number} before damage orc 1\ncorrect accept",
        "damage mira 2",
    ):
        steps.append((fight.play(step).state, fight.campaign.log(50)))
    for _ in range(2):
        fight.play("undo\n" * 5 + "redo\nredo")
        assert [(fight.play("redo").state, fight.campaign.log(50)) for _ in range(3)] == steps[1:]
        assert fight.refusal("redo") == "There is nothing to redo."
    assert fight.play("undo\nundo\nundo\nnote instead").refusal("redo") == "There is nothing to redo."


def test_a_foe_that_now_dies_loses_its_turn_and_the_others_keep_theirs(fight):
    number = attack(fight, "dice d20 2")
    attack(fight, "next\ndice d20 15\ndice d6 4", "orc attack bram")
    attack(fight, "next\ndice d20 15\ndice d6 1", "bram attack mira")
    fight.play(f"correct {number} to damage orc 30\ncorrect accept")
    assert (fight["bram"]["hp"], fight["mira"]["hp"], fight.state["turn"]) == (8, 4, "bram")


def test_a_foe_that_now_lives_lets_its_turn_pass(fight):
    number = fight.play("damage orc 30").campaign.head
    attack(fight, "next\ndice d20 15\ndice d6 1", "bram attack mira")
    fight.play(f"correct {number} drop\ncorrect accept")
    assert (fight["orc"]["hp"], fight["mira"]["hp"], fight.state["turn"]) == (8, 4, "bram")


def test_an_overruled_attack_stands_unless_the_attacker_is_now_dead(fight):
    number = fight.play("damage orc 1").campaign.head
    attack(fight, "dice d20 15\ndice d6 4", "force orc attack bram")
    assert fight.play(f"correct {number} to damage orc 2\ncorrect accept")["bram"]["hp"] == 1
    assert fight.play(f"correct {number} to damage orc 30\ncorrect accept")["bram"]["hp"] == 8


def test_a_later_command_keeps_the_answers_that_it_had(fight):
    number = fight.play("dice d20 2\nmira attack orc").campaign.head
    fight.attended = True
    assert fight.play("mira move").reply.questions
    while fight.reply.questions:
        fight.play(f"answer all {next(each for each in fight.reply.questions[0].options if each.startswith('no'))}")
    fight.play(f"correct {number} before note forgotten")
    assert [each["command"] for each in fight.result["differences"]] == ["note forgotten"]


def test_new_dice_are_generated_even_for_one_who_rolls_real_ones(fight):
    fight.attended = True
    number = fight.play("dice real all\nmira attack orc\n2").campaign.head
    fight.play(f"correct {number} roll 1 15")
    assert fight.result["differences"][0]["remark"] == "Newly rolled: Mira: damage to Orc."


def test_a_creature_that_joined_later_is_not_fetched_again(fight):
    number = fight.play("damage orc 1").campaign.head
    fight.play("add orc as second").campaign.shelf.stored.remove("orc")
    assert fight.play(f"correct {number} drop\ncorrect accept")["second"]["hp"] == 8


def test_a_proposal_lapses_when_the_game_goes_on(fight):
    fight.play(f"correct {attack(fight, 'dice d20 2')} drop\nnext")
    assert "No correction is proposed" in fight.refusal("correct accept")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("correct 1 drop", "within this encounter"),
        ("correct 9 roll 1 21", "A d20 cannot show 21"),
        ("correct 9 roll 4 2", "no roll 4"),
        ("correct 9 before undo", "no place in a correction"),
        ("correct 9 before dice d20 4", "queues no dice"),
        ("correct 9 before orc attack mira", "force orc attack mira"),
    ],
)
def test_a_correction_that_cannot_be_made_says_why(fight, line, cause):
    assert attack(fight, "dice d20 2") == 9
    assert cause in fight.refusal(line)


def test_a_correction_can_be_undone_in_an_imported_campaign(fight, tmp_path):
    number = fight.play("damage orc 1").campaign.head
    fight.play(f"correct {number} to damage orc 5\ncorrect accept")
    import_campaign(fight.campaign.exported(), "text", tmp_path / "copy")
    with Campaign(tmp_path / "copy") as copy:
        assert copy.run("undo").ok
        assert copy.view()["creatures"]["orc"]["hp"] == 7


@pytest.mark.parametrize(
    ("system", "foe", "health"), [("cypher", "level 3", "health"), ("roll-under", "foe attack 9 hp 9 damage 1d4", "hp")]
)
def test_every_game_can_be_corrected(game, system, foe, health):
    game.play(f"system {system}\nadd rat {foe}\ndamage rat 1\ncorrect 3 to damage rat 4\ncorrect accept")
    assert game["rat"][health] == 5
