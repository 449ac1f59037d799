from pathlib import Path

import pytest
from playwright.sync_api import expect

CREATURES = Path(__file__).parent.parent / "creatures"
DUEL = """
add toll guard as guard side party {}
add mill ogre as ogre {}
initiative guard 20
initiative ogre 10
start alert
"""


def duel(server, guard="", ogre=""):
    server.shelve("guard", "ogre")
    server.play(DUEL.format(guard, ogre))


def test_a_pasted_block_is_fought_to_its_death_undone_and_found_again_after_a_restart(server, open_screen):
    server.play("add hero ac 18 hp 30 attack 10 damage 1d8+50\ninitiative hero 30")
    screen = open_screen(server)
    screen.page.keyboard.press("a")
    screen.page.get_by_label("Stat blocks").fill((CREATURES / "ogre.txt").read_text(encoding="utf-8"))
    screen.button("Add to the fight").click()
    expect(screen.row("mill-ogre")).to_contain_text("40/40")
    screen.button("Start").click()
    expect(screen.page.locator(".panel h2")).to_have_text("Hero")
    server.play("dice d20 10\ndice d8 4")

    screen.button("Attack", ".panel").click()
    screen.row("mill-ogre").click()
    expect(screen.log).to_contain_text("Mill Ogre takes 54 damage (-14 hp left).")
    expect(screen.row("mill-ogre")).to_contain_text("dead")

    screen.page.keyboard.press("u")
    expect(screen.row("mill-ogre")).to_contain_text("40/40")
    before = server.state
    screen.outlive_restart(server)
    assert server.state == before
    expect(screen.row("mill-ogre")).to_contain_text("40/40")
    screen.button("Redo").click()
    expect(screen.row("mill-ogre")).to_contain_text("dead")


@pytest.mark.quick_look
def test_an_attack_with_real_dice_takes_four_inputs_and_its_numbers_open(server, open_screen):
    duel(server)
    server.play("dice real all")
    screen = open_screen(server)
    screen.button("Battleaxe", ".panel").click()
    screen.row("ogre").click()
    screen.page.locator(".questions").get_by_role("button", name="12", exact=True).click()
    expect(screen.page.locator(".questions")).to_contain_text("1d8 + 2")
    screen.page.locator(".questions").get_by_role("button", name="5", exact=True).click()
    expect(screen.row("ogre")).to_contain_text("33/40")

    screen.log.get_by_role("button", name="17", exact=True).last.click()
    expect(screen.page.locator(".parts tr")).to_have_text(["+121d20 (12)", "+3base attack", "+2Strength"])


def test_a_toggle_goes_with_the_attack(server, open_screen):
    duel(server)
    server.play("dice d20 11\ndice d8 1")
    screen = open_screen(server)
    screen.button("power attack").click()
    screen.button("Battleaxe", ".panel").click()
    screen.row("ogre").click()
    expect(screen.row("ogre")).to_contain_text("35/40")  # 1 + 2 Strength + 2 Power Attack


def test_a_breach_goes_through_with_a_warning_and_an_undo(server, open_screen):
    duel(server)
    screen = open_screen(server)
    screen.type("ogre total-defense")
    expect(screen.page.locator(".notice")).to_contain_text("Toll Guard's turn")
    expect(screen.row("ogre")).to_contain_text("AC 19")
    screen.button("Undo", ".notice").click()
    expect(screen.row("ogre")).to_contain_text("AC 15")

    server.play("house strict on")
    screen.type("ogre total-defense")
    screen.button("Do it anyway").click()
    expect(screen.row("ogre")).to_contain_text("AC 19")


def test_the_command_bar_completes_and_remembers(server, open_screen):
    duel(server)
    screen = open_screen(server)
    bar = screen.page.get_by_label("Command", exact=True)
    screen.page.keyboard.press("/")
    screen.page.keyboard.type("damage og")
    expect(screen.page.get_by_role("listbox").get_by_role("option")).to_have_text(["ogre"])
    screen.page.keyboard.press("Tab")
    screen.page.keyboard.type("3\n")
    expect(screen.row("ogre")).to_contain_text("37/40")
    screen.page.keyboard.press("ArrowUp")
    expect(bar).to_have_value("damage ogre 3")


def test_a_dragged_token_provokes_and_the_move_outlives_a_restart(server, open_screen):
    duel(server, "at 4,2", "at 6,2")
    server.play("wall 0,0 12,6\ndice real all")
    screen = open_screen(server)
    screen.point_at(4, 2)
    screen.page.mouse.down()
    screen.point_at(1, 2)
    expect(screen.page.locator(".caption")).to_have_text("15 ft · provokes Mill Ogre")
    screen.page.mouse.up()
    screen.button("yes", ".questions").click()
    expect(screen.page.locator(".questions")).to_contain_text("1d20 + 8")

    screen.outlive_restart(server)
    screen.page.locator(".questions").get_by_role("button", name="10", exact=True).click()
    expect(screen.page.locator(".questions")).to_contain_text("2d8 + 7")
    screen.page.locator(".questions input").fill("1 2")
    screen.page.keyboard.press("Enter")
    expect(screen.log).to_contain_text("Toll Guard moves 15 feet to 1,2.")
    guard = server.state["creatures"]["guard"]
    assert (guard["hp"], guard["at"]) == (10, [1, 2])


def test_walls_are_painted_and_a_foe_is_attacked_with_a_click(server, open_screen):
    duel(server, "at 5,2", "at 6,2")
    server.play("wall 0,0 12,6\ndice d20 15\ndice d8 6")
    screen = open_screen(server)
    screen.click_square(6, 2)
    expect(screen.row("ogre")).to_contain_text("32/40")
    screen.click_square(6, 2)  # with the action spent, it is only looked at
    expect(screen.page.locator(".rulings .who")).to_have_text("Mill Ogre")
    screen.button("Wall").click()
    screen.click_square(4, 2)
    expect(screen.log).to_contain_text("Painted wall: 1 square.")
    assert "wall" in server.send("guard step 4,2").json()["error"]


def test_a_fireball_is_aimed_on_the_map_and_its_rolls_are_one_form(first_use, open_screen):
    first_use.play("next\nnext\nnext\ndice real all")
    screen = open_screen(first_use)
    screen.button("fireball", ".panel").click()
    screen.point_at(12, 5)
    expect(screen.page.locator(".aimed")).to_be_visible()
    screen.click_square(12, 5)
    expect(screen.page.locator(".questions form")).to_have_count(5)  # four saves and the damage
    screen.page.get_by_label("fireball, damage").fill("20")
    screen.page.keyboard.press("Enter")
    expect(screen.page.locator(".questions form")).to_have_count(4)
    screen.button("Roll the rest").click()
    expect(screen.log).to_contain_text("stops regenerating")
    assert first_use.state["creatures"]["brute"]["hp"] in (31, 41)


def test_any_command_has_a_form_with_pick_lists(server, open_screen):
    duel(server)
    server.play("dice d20 15")
    screen = open_screen(server)
    screen.button("All commands").click()
    screen.page.get_by_label("Find a command").fill("check")
    screen.button("Check", "dialog").click()
    screen.page.get_by_label("Skill or ability").select_option(label="Climb")
    screen.page.get_by_label("Task").select_option(label="Rough wall")
    screen.button("Roll", "dialog footer").click()
    expect(screen.log).to_contain_text("Toll Guard rolls Climb (rough-wall): 15 − 2 = 13 against DC")


def test_a_condition_opens_its_rule_and_the_search_forgives_typos(server, open_screen):
    duel(server)
    server.play("condition ogre sickened")
    screen = open_screen(server)
    screen.row("ogre").get_by_text("sickened").click()
    expect(screen.page.locator(".rules article")).to_contain_text("weapon damage")
    screen.page.get_by_label("Find a rule").fill("bul rush")
    expect(screen.page.locator(".rules h2")).to_have_text("bull rush", ignore_case=True)


def test_a_name_made_of_markup_stays_text(server, open_screen):
    name = "<img src=x onerror=alert(1)>{{1+1}}`${1}`</script>"
    server.play(f'add a ac 10 hp 5 named "{name}"')
    screen = open_screen(server)
    for place in (screen.row("a"), screen.log, screen.page.locator(".panel h2"), screen.page.locator(".sheet h2")):
        expect(place).to_contain_text(name)
    expect(screen.page.locator("img")).to_have_count(0)


def test_the_order_prints_alone(server, open_screen):
    duel(server)
    screen = open_screen(server)
    screen.page.emulate_media(media="print")
    expect(screen.page.locator(".screen")).to_be_hidden()
    expect(screen.page.locator(".tracker tr").nth(2).locator("> *")).to_have_text(
        ["10", "Mill Ogre", "15/9/15", "+7/+2/+2", "20", "40/40", "", ""]
    )


def test_a_command_typed_while_the_server_is_away_runs_once_when_it_is_back(first_use, open_screen):
    screen, before = open_screen(first_use), first_use.state["creatures"]["brute"]["hp"]
    screen.page.evaluate("window.isStale = true")
    first_use.kill()
    screen.type("damage brute 3")
    first_use.start()
    screen.wait_until_live()
    expect(screen.log).to_contain_text("takes 3 damage")
    assert first_use.state["creatures"]["brute"]["hp"] == before - 3


def test_a_lost_command_is_sent_again_before_later_ones_and_only_to_its_own_campaign(server, open_screen):
    server.play("add orc ac 10 hp 20")
    screen = open_screen(server)
    screen.page.clock.install()
    screen.page.evaluate("""() => {
        const emit = socket.emit;
        const isCommand = (sent) => JSON.stringify(sent).includes("run");
        socket.emit = (...sent) => (isCommand(sent) ? (socket.emit = emit) : emit.apply(socket, sent));
    }""")
    screen.type("damage orc 5")
    screen.type("heal orc 3")
    screen.page.clock.fast_forward(4000)
    expect(screen.log).to_contain_text("now 18 hp")

    screen.page.evaluate("""sessionStorage.setItem("unanswered", JSON.stringify(
        [{ command: "damage orc 7", id: "1", campaign: "Another", at: Date.now() }]))""")
    screen.page.reload()
    expect(screen.page.get_by_role("alert")).to_contain_text("damage orc 7: That was meant for Another")
    assert server.state["creatures"]["orc"]["hp"] == 18
