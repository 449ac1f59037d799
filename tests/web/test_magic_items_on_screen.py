from playwright.sync_api import expect

from tests.systems.pathfinder.sparring import block

SAGE = block(gear="lesser maximize metamagic rod, pearl of power (1st), cloak of resistance +1 (stowed)").replace(
    "STATISTICS", "Wizard Spells Prepared (CL 5th)\n1st—magic missile\nSTATISTICS"
)


def test_a_rod_and_a_pearl_work_by_clicks(server, open_screen):
    server.api.post("/api/import", json={"text": SAGE})
    server.play(f"""
        add "{SAGE.partition(" CR")[0]}" as sage side party
        add orc ac 13 hp 40 side foes
        initiative sage 20
        initiative orc 2
        start alert
    """)
    screen = open_screen(server)
    screen.button("Rods", ".drawers").click()
    screen.button("maximized magic missile").click()
    screen.row("orc").click()
    screen.button("Go on, with 1").click()
    expect(screen.log).to_contain_text("takes 15")
    server.play("next\nnext")
    screen.button("Items", ".drawers").click()
    screen.button("Recall magic missile").click()
    expect(screen.log).to_contain_text("prepared again")
