"""`odds` against a twin that throws every face of every die through the real commands."""

from collections import Counter
from fractions import Fraction

import pytest

from roundkeeper.engine.language import split
from roundkeeper.engine.table import Table
from roundkeeper.systems.pathfinder.state.events import Damaged

BLOCK = """
    {name} CR 1
    N Medium humanoid (human)
    Init +0; Senses Perception +0
    DEFENSE
    AC {ac}, touch 10, flat-footed {ac}
    hp {hp} (1d8)
    Fort +0, Ref +0, Will +0
    {defenses}
    OFFENSE
    Speed 30 ft.
    {attacks}
    STATISTICS
    Str 10, Dex 10, Con 10, Int 10, Wis 10, Cha 10
    Base Atk +1; CMB +1; CMD 11
    Feats {feats}
"""


def duel(game, attacks="Melee dagger +1 (1d3/19–20)", feats="Endurance", foe_feats="Endurance", foe_offense="", **foe):
    game.add("a", BLOCK.format(name="Ann", ac=10, hp=9, defenses="", attacks=attacks, feats=feats), "side party")
    foe = {"ac": 18, "hp": 3, "defenses": "", "feats": foe_feats} | foe
    game.add("b", BLOCK.format(name="Bob", attacks=foe_offense, **foe))
    return game.start()


class ShortOfDice(Exception):
    pass


class Scripted(Table):
    """Its dice are real ones that run out."""

    def _drawer(self, key, taped):
        def draw(sides):
            if (face := next(self.faces, None)) is None:
                raise ShortOfDice(sides)
            return face

        return draw


def recast(group, cast):
    return tuple(recast(each, cast) if isinstance(each, tuple) else cast[each.id] for each in group)


def every_throw(game, command):
    campaign, pending = game.campaign, [((), Fraction(1))]
    usage, given = campaign.language.parse(split(command), campaign.state, campaign.shelf)
    while pending:
        faces, chance = pending.pop()
        table = Scripted(campaign.state.fork(), campaign.shelf, seed="")
        table.faces, cast = iter(faces), table.state.creatures
        forked = {name: cast[given[name].id] for name in ("actor", "target") if name in given}
        forked |= {name: recast(given[name], cast) for name in ("targets", "who") if name in given}
        try:
            usage.run(table, given | forked)
        except ShortOfDice as short:
            (sides,) = short.args
            pending += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
        else:
            yield table, chance


def assert_twin_agrees(game, command):
    counted = Counter()
    for table, chance in every_throw(game, command):
        confirmed = any("confirm" in getattr(each, "doing", "") and each.verdict == "a hit" for each in table.events)
        counted["chance"] += chance * table.result["success"]
        counted["critical"] += chance * (confirmed or table.result.get("critical", False))
        counted["drop"] += chance * table.state.creatures["b"].is_down
        counted["damage"] += chance * table.result.get("damage", 0)
    told = game.play(f"odds {command}").result
    assert 0 < counted["chance"] < 1
    assert {name: Fraction(told.get(name, 0)) for name in counted} == dict(counted)


@pytest.mark.parametrize("options", ["", "power-attack flanking", "nonlethal bonus 4", "cover defensively"])
def test_an_attack_agrees_with_every_face(game, options):
    assert_twin_agrees(duel(game, feats="Power Attack"), f"a attack b {options}")


def test_damage_reduction_and_a_sneak_attack_agree_with_every_face(game):
    duel(game, "Melee dagger +1 (1d2)\n    Special Attacks sneak attack +1d3", defenses="DR 2/bludgeoning", hp=2)
    assert_twin_agrees(game, "a attack b flanking")


def test_resistance_to_a_fiery_touch_agrees_with_every_face(game):
    assert_twin_agrees(duel(game, "Melee touch +0 (1d4 fire)", defenses="Resist fire 2"), "a attack b")


RIDERS = """
[ability."feat:frost"]
triggers = [{ on = "hit", when = ["wounding"], does = [{ damage = "1d2", kind = ["cold"] }] }]

[ability."feat:jolt"]
triggers = [{ on = "hit", save = { of = "ref", dc = 20, on_save = "half" }, does = [{ damage = 3, kind = ["sonic"] }] }]

[ability."feat:doom"]
triggers = [{ on = "hit", does = [{ damage = 14 }] }, { on = "hit", does = [{ damage = 1, conditions = ["shaken"] }] }]

[ability."monster:slime"]
triggers = [{ on = "hit", does = [{ damage = "1d2", kind = ["acid"] }] }]

[ability."feat:zap"]
use = { targets = 1, save = { of = "ref", dc = 12, on_save = "half" }, does = [{ damage = "1d4", kind = ["cold"] }] }
"""


@pytest.mark.parametrize(
    ("feats", "attacks", "command"),
    [
        ("Frost, Jolt", "Melee bite +0 (1d2)", "a attack b"),
        ("Doom", "Melee bite +0 (1d2)", "a attack b"),
        ("Frost", "Melee bite +0 (1d2 plus slime), claw +0 (2)", "a full-attack b"),
        ("Zap", "", "a use zap b"),
    ],
)
def test_the_damage_of_records_agrees_with_every_face(game, data_folder, feats, attacks, command):
    (data_folder / "homebrew").mkdir()
    (data_folder / "homebrew" / "riders.toml").write_text(RIDERS, encoding="utf-8")
    duel(game, attacks, feats, ac=20, hp=3, defenses="DR 1/magic; Resist cold 1").play("house confirm-criticals off")
    drop = damage = 0
    for table, chance in every_throw(game, command):
        drop += chance * table.state.creatures["b"].is_down
        damage += chance * sum(each.amount.value for each in table.events if isinstance(each, Damaged))
    told = game.play(f"odds {command}").result
    assert damage > 0
    assert (Fraction(told["drop"]), Fraction(told["damage"])) == (drop, damage)
    assert told["left_out"][1:] == ["doom, but for its damage"] * (feats == "Doom")


def test_concealment_agrees_with_every_face(game):
    duel(game, "Melee bite +0 (1d2)", ac=19, hp=1).play("house confirm-criticals off")
    assert_twin_agrees(game, "a attack b concealment")


def test_a_full_attack_that_stops_when_the_foe_drops_agrees_with_every_face(game):
    assert_twin_agrees(duel(game, "Melee bite +0 (1d2-1), claw +0 (1)", ac=19, hp=1), "a full-attack b")


def test_a_deflection_that_serves_once_agrees_with_every_face(game):
    duel(game, "Ranged longbow +0/+0 (1d2)", foe_feats="Deflect Arrows", hp=1, ac=19)
    assert_twin_agrees(game, "a full-attack b")


def test_mirror_images_that_wear_away_agree_with_every_face(game):
    spells = "Wizard Spells Prepared (CL 2nd; concentration +2)\n    2nd—mirror image"
    duel(game, "Melee 2 claws +0 (1)", foe_offense=spells, ac=19, hp=2).play("house confirm-criticals off")
    game.play('dice d4 1\nforce b cast "mirror image"')
    throws = list(every_throw(game, "a full-attack b"))
    told = game.play("odds a full-attack b").result
    assert Fraction(told["damage"]) == sum(chance * table.result["damage"] for table, chance in throws)
    assert told["blows"][0]["hit"] == "1/20"  # 19 or 20, and then one of two figures
    assert Fraction(told["blows"][1]["hit"]) > Fraction(1, 20)


def test_the_two_arrows_of_manyshot_agree_with_every_face(game):
    assert_twin_agrees(
        duel(game, "Ranged longbow +0 (1d2)", "Manyshot", defenses="DR 1/magic", hp=1), "a full-attack b"
    )


@pytest.mark.parametrize(
    "command",
    [
        "a trip b concealment bonus -8",
        "a grapple b",
        "a bull-rush b",
        "a feint b",
        "a save will dc 30",
        "a check climb dc 12",
    ],
)
def test_a_maneuver_save_or_check_agrees_with_every_face(game, command):
    assert_twin_agrees(duel(game), command)


def test_the_odds_of_a_blow_read_as_worked_by_hand(game):
    # +4 against AC 15 hits on 11 to 20, and 1d8+4 averages 8.5. A 20 is confirmed half the time, for two lots more.
    game.add("guard", "guard", "side party").add("ogre", "ogre").play("odds guard attack ogre power-attack")
    assert game.transcript == [
        "Hit 50% (1/2), critical 3% (1/40), drop Mill Ogre 0%. Expected damage 4.68.",
        "   battleaxe +4 against AC 15",
        "Power Attack pays: 4.68 damage with it, 3.93 without.",
        "Left out: attacks of opportunity and readied actions.",
    ]
    assert Fraction(game.result["damage"]) == Fraction(17, 2) * (Fraction(1, 2) + 2 * Fraction(1, 40))


def test_power_attack_does_not_pay_for_a_heavy_blow_that_seldom_lands(game):
    duel(game, "Melee club +1 (1d6+20)", "Power Attack", hp=99).play("odds a attack b")
    assert [(each["name"], each["pays"]) for each in game.result["choices"]] == [("Power Attack", False)]


def test_an_archer_is_told_of_deadly_aim_and_of_a_full_attack(game):
    duel(game, "Ranged longbow +11/+6 (1d8)", "Deadly Aim", hp=99).play("odds a attack b")
    assert [(each["name"], each["pays"]) for each in game.result["choices"]] == [
        ("Deadly Aim", True),
        ("A full attack", True),
    ]


def test_asking_changes_nothing_and_spends_no_real_die(game):
    duel(game).play("dice d20 1")
    before, head = game.campaign.state.fork(), game.campaign.head
    assert game.play("odds a attack b").result["chance"] == "1/5"
    assert (game.campaign.state, game.campaign.head) == (before, head)


def test_odds_out_of_turn_name_the_objection_and_the_riders_left_out(game):
    game.add("guard", "guard", "side party").add("walker", "crypt_walker").start().play("odds walker attack guard")
    assert game.result["objections"] == ["It is Toll Guard's turn, not Crypt Walker's."]
    assert "energy drain" in game.result["left_out"]


def test_an_attack_of_opportunity_is_left_out_of_a_trip(game):
    game.add("guard", "guard", "side party").add("ogre", "ogre").start()
    assert game.play("odds guard trip ogre").result["chance"] == "3/10"  # +5 against CMD 20


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("a save will", "need a DC"),
        ("a attack b total 12", "nothing to chance"),
        ("mira attack b", "on paper"),
        ("a atack b", 'Did you mean "attack"?'),
        ("a check str against b", "too many rolls"),
        ("a attack b" + " x" * 390, "Usage"),
    ],
    ids=lambda text: text[:24],
)
def test_what_has_no_odds_is_refused_with_its_cause(game, command, cause):
    duel(game).play("add mira ac 16 hp 12 side party")
    assert cause in game.refusal(f"odds {command}")


def test_the_command_after_odds_is_completed(game):
    assert duel(game).campaign.completions("odds a attack b pow") == ["odds a attack b power-attack"]


def spell_duel(game, spells, level=1, **foe):
    listed = f"Spell-Like Abilities (CL {level}th)\n    At will—{spells}"
    return duel(game, listed, **foe).play("opportunities b never")


def assert_spell_twin_agrees(game, command):
    counted = Counter()
    for table, chance in every_throw(game, command):
        verdicts = {each.topic: each.verdict for each in reversed(table.events) if hasattr(each, "verdict")}
        wounds = [each.amount.value for each in table.events if isinstance(each, Damaged) and each.who == "b"]
        counted["chance"] += chance * (bool(wounds) and verdicts.get("saving throw") != "a success")
        counted["drop"] += chance * table.state.creatures["b"].is_down
        counted["damage"] += chance * sum(wounds)
    told = game.play(f"odds {command}").result
    assert 0 < counted["chance"] < 1
    assert {name: Fraction(told[name]) for name in counted} == dict(counted)


def test_a_save_for_half_behind_spell_resistance_agrees_with_every_face(game):
    spell_duel(game, "burning hands (DC 12)", defenses="Resist fire 1; SR 18", hp=1)
    assert_spell_twin_agrees(game, "a cast burning hands b")


@pytest.mark.parametrize("spell", ["ray of frost", "shocking grasp"])
def test_a_spells_touch_attack_agrees_with_every_face(game, spell):
    assert_spell_twin_agrees(spell_duel(game, spell, hp=2), f"a cast {spell} b")


def test_several_rays_share_one_check_against_spell_resistance(game):
    spell_duel(game, "scorching ray", level=7, defenses="SR 18", hp=200).play("odds a cast scorching ray b")

    hit, overcome = Fraction(12, 20), Fraction(1, 2)  # +1 against touch AC 10, and +7 against 18
    assert Fraction(game.result["chance"]) == overcome * (1 - (1 - hit) ** 2)
    assert Fraction(game.result["damage"]) == overcome * 2 * 14 * (hit + hit / 20)


def test_two_rays_add_up_to_drop_a_foe(game):
    spell_duel(game, "scorching ray", level=7, hp=95).play("odds a cast scorching ray b")

    assert Fraction(game.result["drop"]) == Fraction(3, 100) ** 2 / 6**16  # two criticals, and sixteen sixes


def test_an_area_has_odds_for_each_creature_in_it(game):
    spell_duel(game, "fireball (DC 15)", level=5, hp=99).play("add c ac 10 hp 99 ref 9 side foes")

    targets = game.play("odds a cast fireball b c").result["targets"]

    assert [each["chance"] for each in targets.values()] == ["7/10", "1/4"]
    assert Fraction(targets["c"]["damage"]) == Fraction(35, 2) / 4 + Fraction(17, 2) * 3 / 4


def test_a_spell_that_only_fills_a_place_has_no_odds(game):
    reply = spell_duel(game, "fog cloud").campaign.run("odds a cast fog cloud b")

    assert "no odds" in reply.error


@pytest.mark.parametrize(("defenses", "stopped"), [("", 0), ("Resist fire 3", 3)])
def test_flame_strike_has_odds_at_its_most_dice(game, defenses, stopped):
    spell_duel(game, "flame strike (DC 15)", level=15, defenses=defenses, hp=200).play("odds a cast flame strike b")

    assert Fraction(game.result["damage"]) == Fraction(105, 2) * 7 / 10 + 26 * Fraction(3, 10) - stopped
