"""Expected figures are those of the Core Rulebook's sample traps."""

import pytest

from roundkeeper.engine.table import Homebrew
from roundkeeper.systems.pathfinder.content.homebrew import traps_in
from roundkeeper.systems.pathfinder.content.traps import sample_traps

ROGUE = """
    Mira CR 3
    XP 800
    Human rogue 4
    N Medium humanoid (human)
    Init +3; Senses Perception +5
    DEFENSE
    AC 13, touch 13, flat-footed 10 (+3 Dex)
    hp 300 (4d8)
    Fort +1, Ref +7, Will +1
    Defensive Abilities trap sense +1
    OFFENSE
    Speed 30 ft.
    Melee dagger +3 (1d4/19-20)
    STATISTICS
    Str 10, Dex 16, Con 10, Int 10, Wis 10, Cha 10
    Base Atk +3; CMB +3; CMD 16
    Skills Disable Device +10, Knowledge (local) +6, Perception +5
    SQ rogue talents (trap spotter), trapfinding +2
"""
VICTIM = "add t ac 10 hp 500 touch 10 fort 0 ref 0 will 0 level 20 con 10 side party"


def faces(d20="10"):
    return "\n".join([f"dice d20 {d20}", *(f"dice d{sides} {'2 ' * 60}" for sides in (3, 4, 6, 8))])


# With every d20 at 10 and every other die at 2.
DAMAGE = {
    "arrow": 3,
    "pit": 4,
    "poisoned dart": 2,
    "swinging axe": 3,
    "burning hands": 4,
    "javelin": 8,
    "spiked pit": 10,
    "acid arrow": 4,
    "camouflaged pit": 6,
    "electricity arc": 8,
    "wall scythe": 10,
    "falling block": 12,
    "fireball": 12,
    "flame strike": 16,
    "wyvern arrow": 22,
    "frost fangs": 6,
    "summon monster vi": 0,
    "camouflaged spiked pit": 24,
    "insanity mist": 0,
    "hail of arrows": 12,
    "shocking floor": 8,
    "energy drain": 20,
    "chamber of blades": 9,
    "cone of cold": 30,
    "poisoned pit": 24,
    "maximized fireball": 60,
    "harm": 130,
    "crushing stone": 32,
    "empowered disintegrate": 90,
    "lightning bolt gallery": 16,
    "deadly spear": 8,
    "meteor swarm": 52,
    "destruction": 190,
}


def test_each_sample_deals_what_the_book_prints(game):
    assert {f"{name} trap" for name in DAMAGE} == set(sample_traps())
    dealt = {}
    for name in DAMAGE:
        game.play(f"clear-table\ndice clear\n{VICTIM.replace('add t', f'add t{len(dealt)}')}")
        game.play(f'trap "{name} trap" as x\n{faces("10 " * 9)}\nspring x t{len(dealt)}')
        dealt[name] = 500 - game[f"t{len(dealt)}"]["hp"]
    assert dealt == DAMAGE


def test_a_critical_hit_and_trap_sense(game):
    game.add("mira", ROGUE, "side party").play(f'trap "wall scythe" as a\n{faces("20 10")}\nspring a mira')
    assert game["mira"]["hp"] == 300 - 4 * 10
    game.play('trap "poisoned dart" as b\ntrap pit as c\ndice d20 3 12\nspring b mira\nspring c mira')
    assert game["mira"]["hp"] == 260
    assert "sprung" in game.refusal("spring c mira")
    assert "no reset" in game.refusal("reset-trap b")
    game.play("reset-trap c\nspring a mira")


def test_lasting_and_delayed_traps_strike_as_rounds_pass(game):
    game.play(f'{VICTIM} at 1,1\ntrap "frost fangs" as a at 0,0\n{faces("1 1 1 1")}\nspring a\npass 1 minute')
    assert game["t"]["hp"] == 500 - 3 * 6
    game.play('trap "insanity mist" as b at 1,1').start().play("spring b")
    assert not game["t"]["effects"]
    assert "insanity mist" in [each["name"] for each in game.play("next")["t"]["effects"]]


def test_walking_onto_a_trap_asks_the_gm_and_a_fall_ends_the_move(game):
    game.play(f"{VICTIM} speed 30 at 0,0\ntrap pit at 2,0\n{faces()}")
    game.attended = True
    (question,) = game.play("t move 5,0").reply.questions
    game.play(f"answer {question.id} yes")
    assert (game["t"]["at"], game["t"]["hp"]) == ([2, 0], 496)


def test_a_foe_that_is_pushed_into_a_pit_stays_there(game):
    game.add("ogre", "ogre", "side party at 0,0").add("guard", "guard", "at 2,0").play("trap pit at 3,0").start()
    game.attended = True
    (question,) = game.play(f"opportunities guard never\n{faces('20 1')}\nogre bull-rush guard").reply.questions
    game.play(f"answer {question.id} yes")
    assert (game["guard"]["at"], "prone" in game["guard"]["conditions"]) == ([3, 0], True)
    assert not game.campaign.state.ledger.owed


def test_a_spell_trap_meets_resistance_and_a_summons_leaves_in_time(game):
    game.play(f"{VICTIM} at 0,0\nadd erinyes as e side party at 5,5\ntrap harm as a\ndice d20 19 5\nspring a e")
    assert game["e"]["hp"] == game["e"]["max_hp"]  # 5 + 13 against SR 19
    game.play('trap "summon monster vi" as b at 0,0\nspring b t\npass 10 rounds')
    assert "Huge Air Elemental" in [each["name"] for each in game.state["creatures"].values()]
    assert list(game.play("pass 1 round").state["creatures"]) == ["t", "e"]


def test_a_creature_may_have_the_id_of_a_trap_command(game):
    for who in ("trap", "spring", "search", "knowledge"):
        assert game.play(f"add {who} ac 10 hp 5 will 2\ndice d20 9\n{who} save will").result["total"] == 11


def test_searching_and_the_trap_spotter(game):
    game.add("mira", ROGUE, "side party at 0,0").play("trap pit as far at 6,0\ntrap arrow as near at 0,1")
    assert game.play("dice d20 13\nsearch").result["found"] == ["near"]  # 13 + 5 + 2, and the pit is 30 feet off
    game.play("dice d20 14\nmira move 6,0")
    assert game["mira"]["at"] == [4, 0]
    assert game.play("traps").result["far"]["known"]


@pytest.mark.parametrize(
    ("face", "state", "hp", "xp"), [(10, "disabled", 300, 1), (6, "armed", 300, 0), (5, "sprung", 297, 1)]
)
def test_disabling(game, face, state, hp, xp):
    game.add("mira", ROGUE, "side party").play(f"trap arrow as a\n{faces(f'{face} 10')}\nmira disable a")
    assert (game.play("traps").result["a"]["state"], game["mira"]["hp"]) == (state, hp)
    assert game.campaign.state.ledger.owed == (("Arrow trap", 400),) * xp


def test_a_magic_trap_takes_trapfinding_and_a_fight_takes_rounds(game):
    game.add("mira", ROGUE, "side party").play(f"{VICTIM}\ntrap fireball as a")
    assert "trapfinding" in game.refusal("t disable a")
    game.start().play("dice d4 1 1\ndice d20 18\nmira disable a")
    assert game.play("traps").result["a"]["state"] == "armed"
    assert game.play("next\nnext\nmira disable a\ntraps").result["a"]["state"] == "disabled"


def test_an_encounter_keeps_its_traps_as_new(game):
    game.play(f"{VICTIM}\ntrap fireball as a at 3,3\nspring a t\nencounter save hall")
    assert game.result["hall"]["xp"] == game.play("difficulty").result["xp"] == 1600
    assert not game.play("clear-table\ntraps").result
    listed = game.play("encounter load hall\ntraps").result["a"]
    assert (listed["state"], listed["known"]) == ("armed", False)


def test_a_tables_own_trap(game):
    game.play(f'{VICTIM}\ndefine-trap "gas" damage 2d6 of acid save fort dc 15 half condition sickened lasts 2')
    game.play(f"trap gas\n{faces()}\nspring gas t")
    assert (game["t"]["hp"], game["t"]["conditions"]) == (496, ["sickened"])
    assert "does nothing" in game.refusal("define-trap dud")
    assert "between 1 and" in game.refusal("define-trap long damage 1 rounds 500")
    text = (
        '[trap.vent]\nspell = "scorching ray"\n[trap.bad]\npoison = "wyvern poisson"\n[trap.worse]\ncr = 99\npit = 10'
    )
    traps, faults = traps_in(Homebrew((("mine.toml", text),)))
    assert list(traps) == ["vent"]
    assert ("wyvern poison" in faults[0], "no CR" in faults[1]) == (True, True)


def test_the_party_has_one_try_to_know_a_kind_of_creature(game):
    game.add("mira", ROGUE, "side party").add("guard", "guard", "side party").add("ogre", "ogre", "count 2")
    game.play("dice d20 12 20\nmira recall ogre1")
    known = {
        "mira": {"total": 18, "facts": 2},
        "guard": {"total": game.play("knowledge ogre2").result["checks"]["guard"]["total"], "facts": 0},
    }
    assert (game.result["dc"], game.result["checks"]) == (13, known)
    checks = game.play("knowledge ogre2 common").result["checks"]
    assert (checks["mira"]["facts"], checks["guard"]["facts"]) == (3, 3)  # DC 8 is open to the untrained
