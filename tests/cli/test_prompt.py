from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from roundkeeper.cli.prompt import run_prompt


def type_in(game, *lines):
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        keyboard.send_text("\r".join([*lines, "quit", ""]))
        run_prompt(game.campaign, stored=True)


def test_the_prompt_asks_for_real_dice_and_tells_each_line_once(game, capsys):
    game.add("guard", "guard", "side party").add("ogre", "ogre").start()
    type_in(game, "dice real all", "guard attack ogre", "10", "help undo", "6")
    printed = capsys.readouterr().out
    assert "1d20+5 [what the dice show, total N, or roll]" in printed
    assert printed.count("10 + 5 = 15") == 1
    assert game["ogre"]["hp"] == 32


def test_a_breach_is_refused_with_the_way_to_overrule_it(game, capsys):
    game.add("guard", "guard", "side party").add("ogre", "ogre").start()
    type_in(game, "ogre attack guard")
    assert "To overrule, put force before the command." in capsys.readouterr().out


def test_pasted_lines_run_one_by_one_until_one_is_refused(game):
    type_in(game, "\x1b[200~add a ac 9 hp 9\ndamage a 2\nnonsense\ndamage a 3\x1b[201~")
    assert game["a"]["hp"] == 7


def test_a_question_mark_lists_the_commands(game, capsys):
    type_in(game, "?")
    assert "Turns: initiative, start" in capsys.readouterr().out


def test_a_newcomer_is_told_with_its_side_and_with_its_id_only_where_that_is_news(game, capsys):
    type_in(game, "add mira ac 9 hp 9", "add orc ac 9 hp 9 side foes count 2", "add fox ac 9 hp 9 side wild")
    assert [line for line in capsys.readouterr().out.splitlines() if "joins" in line] == [
        "Mira joins the party.",
        "Orc 1 joins the foes as orc1.",
        "Orc 2 joins the foes as orc2.",
        "Fox joins the wild side.",
    ]


def test_control_c_clears_the_line_and_stays(game):
    type_in(game, "nonsense\x03add a ac 9 hp 9")
    assert game["a"]["hp"] == 9
