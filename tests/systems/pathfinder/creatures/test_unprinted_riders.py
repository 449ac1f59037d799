"""A special attack that comes with a hit, though the Melee line does not say so."""

from tests.systems.pathfinder.sparring import block, duel

PARALYSIS = (
    "Paralysis (Ex) A target hit by its melee or engulf attack must succeed on a DC 20 Fortitude save "
    "or be paralyzed for 3d6 rounds."
)
ENGULF = "Engulf (Ex) It can move over foes, who may attempt a DC 12 Reflex save. Those engulfed suffer its paralysis."


def ooze(attacks, *paragraphs):
    return "\n".join([block("slam +9 (1d6)", attacks=attacks), "SPECIAL ABILITIES", *paragraphs])


def test_a_hit_brings_what_the_paragraph_says_that_it_brings(game):
    duel(game, ooze("paralysis", PARALYSIS)).play("dice d20 10 2\na attack b")
    assert "paralyzed" in game["b"]["conditions"]


def test_being_engulfed_brings_it_too(game):
    duel(game, ooze("engulf, paralysis", ENGULF, PARALYSIS)).play("dice d20 2 2\na use engulf b")
    assert {"paralyzed", "pinned"} <= set(game["b"]["conditions"])


def test_one_that_is_not_understood_is_a_reminder(game):
    duel(game, ooze("woe", "Woe (Su) A creature struck by its slam must weep.")).play("dice d20 10\na attack b")
    assert any("also brings: woe" in line for line in game.transcript)


def test_one_that_belongs_to_another_attack_stays_out(game):
    duel(game, ooze("woe", "Woe (Su) A creature struck by its ray must weep.")).play("dice d20 10\na attack b")
    assert not any("woe" in line for line in game.transcript)
