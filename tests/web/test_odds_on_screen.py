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

    screen.button("power attack", ".panel").click()
    expect(figures).to_have_text(["50%", "4.7"])
    figures.last.click()
    expect(screen.page.locator(".parts")).to_contain_text("Power Attack pays")

    screen.row("ogre").locator(".name").click()
    expect(screen.log).to_contain_text("Toll Guard attacks Mill Ogre")
    expect(figures).to_have_count(0)
