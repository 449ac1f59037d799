import pytest


@pytest.fixture
def table(game):
    return game.play("system roll-under")


@pytest.fixture
def party(table):
    """Bram's turn. Then come the ogre, Isolde, the hexer and Odo."""
    return table.play("""
        add bram fighter level 9 str 16 hp 30 damage 1d8+1 armor 2
        add ogre foe attack 12 hp 40 damage 2d6 armor 1
        add isolde mage level 9 int 17 hp 15
        add hexer foe attack 11 hp 20 damage 1d8
        add odo cleric level 9 wis 15 hp 20
        dice d20 20 16 12 8 4
        start
    """)
