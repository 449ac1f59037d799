import pytest


@pytest.fixture
def table(game):
    """Two characters, and a level 4 opponent with 30 health that deals 6."""
    return game.play("""
        system cypher
        add a might 10 speed 10 intellect 10 effort 3
        add b might 10 speed 10 intellect 10
        add foe level 4 health 30 damage 6
    """)


@pytest.fixture
def fight(table):
    """Round 1, in the order a, foe, b."""
    return table.play("dice d20 12 11\nstart")
