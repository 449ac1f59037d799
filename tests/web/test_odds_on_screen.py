from playwright.sync_api import expect


def test_an_armed_attack_shows_each_foes_odds_and_follows_the_switches(server, open_screen):
    server.shelve("guard", "ogre")
    server.play("""
        add "Toll Guard" as guard side party
        add "Mill Ogre" as ogre
        initiative guard 20
        initiative ogre 10
        start alert
    """)
    screen = open_screen(server)
    figures = screen.row("ogre").locator(".odds .num")

    screen.button("Battleaxe", ".panel").click()
    expect(figures).to_have_text(["55%", "3.9"])
    expect(screen.row("guard").locator(".odds")).to_have_count(0)

    screen.button("power attack", ".steps").click()
    expect(figures).to_have_text(["50%", "4.7"])
    figures.last.click()
    expect(screen.page.locator(".parts")).to_contain_text("Power Attack pays")

    screen.row("ogre").locator(".name").click()
    expect(screen.log).to_contain_text("Toll Guard attacks Mill Ogre")
    expect(figures).to_have_count(0)


def test_an_armed_power_and_the_save_that_it_asks_for_show_their_odds(server, open_screen):
    server.shelve("guard")
    server.play("""
        add "Toll Guard" as guard side party
        add rat ac 10 hp 30 ref 3 side foes
        define spark damage 1d2 fire save ref dc 15
        initiative guard 20
        initiative rat 10
        start alert
        dice real all
    """)
    screen = open_screen(server)

    screen.button("Spark", ".panel").click()
    expect(screen.row("rat").locator(".odds .num")).to_have_text(["55%", "0.8"])

    screen.row("rat").locator(".name").click()
    screen.button("Go on, with 1").click()
    expect(screen.page.locator(".questions")).to_contain_text("45% to succeed")
    server.play("cancel")
