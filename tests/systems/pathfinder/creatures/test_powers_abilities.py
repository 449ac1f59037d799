"""Holds, blows, auras, gazes and actions."""

import random

import pytest

from roundkeeper.systems.pathfinder.model.profile import Attack, Profile, SpecialAbility, Trait
from roundkeeper.systems.pathfinder.model.spell_facts import Area
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.stats.printed_powers import powers_of

CRUSHING = ("bludgeoning",)


def beast(name, detail="", text="", section="attack", riders=(), **printed):
    """Large, with 8 Hit Dice, Str 22, Con 16 and Cha 14."""
    attacks = (
        Attack(name="claw", count=2, damage="1d6+6", riders=riders),
        Attack(name="gore", damage="1d8+6"),
        Attack(name="slam", damage="2d6+6", riders=("grab",)),
    )
    profile = Profile(
        name="Tor Beast",
        size="large",
        level=8,
        scores=(22, 10, 16, 6, 10, 14),
        melee=(attacks,),
        traits=(Trait(name=name, detail=detail, section=section),),
        specials=(SpecialAbility(name=name.title(), text=text),) if text else (),
        **printed,
    )
    return powers_of(profile)


def power(name, *printed, **more):
    return beast(name, *printed, **more)[name]


def test_constrict_crushes_and_adds_its_energy():
    does = (Step(damage="2d6+4", kind=CRUSHING), Step(damage="1d6", kind=("acid",)))
    assert power("constrict", "tail, 2d6+4 plus 1d6 acid").does == does


def test_constrict_reminds_of_what_it_cannot_run():
    assert power("constrict", "1d8 plus soul rot").does[1] == Step(remind="It also brings soul rot.")


def test_constrict_with_a_figure_for_each_limb_is_left_to_the_gm():
    assert beast("constrict", "tail 1d6+5 or arms 1d8+9") == {}


def test_rend_names_its_attack_and_how_many_must_hit():
    rend = power("rend", "4 claws, 1d4+9")
    assert (rend.use, rend.attack, rend.hits, rend.does[0].damage) == ("rend", "claw", 4, "1d4+9")


@pytest.mark.parametrize(("name", "damage"), [("rend", "1d6+9"), ("trample", "2d6+9"), ("constrict", "2d6+6")])
def test_unprinted_damage_follows_the_universal_rule(name, damage):
    assert power(name).does[0].damage == damage


@pytest.mark.parametrize("detail", ["gore, 2d8+12", "gore +13, 2d8+12", "2d8+12", "gore, 2d8+12/19–20"])
def test_a_powerful_charge_belongs_to_one_attack(detail):
    charge = power("powerful charge", detail)
    assert (charge.use, charge.attack, charge.does) == ("charge", "gore", (Step(damage="2d8+12", kind=("piercing",)),))


def test_trample_allows_smaller_creatures_a_reflex_save_for_half():
    trample = power("trample", "2d6+9; DC 21")
    assert (trample.save, trample.dc, trample.on_save, trample.does[0].only) == ("ref", 21, "half", ("size<=medium",))


def test_swallow_whole_does_not_mistake_its_hit_points_for_damage():
    swallow = power("swallow whole", "3d6 acid damage, AC 15, 9 hp")
    assert (swallow.use, swallow.does) == ("swallow", (Step(damage="3d6", kind=("acid",)),))


def test_engulf_works_as_swallowing_or_allows_a_reflex_save():
    assert power("engulf", "2d6 damage, AC 13, hp 6").use == "swallow"
    engulf = power("engulf", "DC 14, 1d6 acid")
    assert (engulf.use, engulf.save, engulf.dc, engulf.does[0].damage) == ("engulf", "ref", 14, "1d6")


def test_blood_drain_harms_the_foe_held():
    drain = power("blood drain", "1d2 Constitution")
    assert (drain.use, drain.does) == ("drain", (Step(ability="con", ability_damage="1d2"),))


def test_a_web_is_a_ranged_touch_with_a_dc_to_get_free():
    web = power("web", "+7 ranged, DC 16, 8 hp")
    assert (web.touch, web.feet, web.save, web.dc, web.uses) == ("ranged", 50, None, 16, 8)


def test_frightful_presence_panics_the_weak_and_shakes_the_rest():
    presence = power("frightful presence", "DC 19, 90 ft.", section="aura")
    assert (presence.use, presence.feet, presence.dc, presence.once_saved) == ("presence", 90, 19, True)
    assert [(step.only, step.conditions, step.lasts) for step in presence.does] == [
        (("hd<=4",), ("panicked",), "5d6 rounds"),
        (("!hd<=4",), ("shaken",), "5d6 rounds"),
    ]


def test_stench_sickens_the_living_within_thirty_feet():
    stench = power("stench", "DC 15, 10 rounds", section="aura")
    assert (stench.feet, stench.save, stench.against) == (30, "fort", ("poison",))
    assert stench.does == (Step(only=("living",), conditions=("sickened",), lasts="10 rounds"),)


def test_a_universal_rule_that_its_paragraph_changes_is_left_to_the_gm():
    assert beast("stench", "DC 15, 10 rounds", "Victims are nauseated instead.", section="aura") == {}


def test_a_fear_cone_with_no_printed_effect_works_as_the_spell_and_says_so():
    cone = power("fear cone", "40 ft., DC 18")
    assert cone.area == Area(shape="cone", feet="40")
    assert [(step.on, step.lasts) for step in cone.does[:2]] == [("failed", "8 rounds"), ("saved", "1 round")]
    assert "fear spell" in cone.does[2].remind


def test_a_fear_aura_does_what_its_brackets_say():
    aura = power("fear aura", "10 ft., shaken for 1 minute, Will DC 16 negates", section="aura")
    assert (aura.use, aura.feet, aura.does) == ("aura", 10, (Step(conditions=("shaken",), lasts="1 minute"),))


def test_a_damaging_aura_needs_no_save():
    aura = power("cold", "5 ft., 2d6 cold damage", section="aura")
    assert (aura.feet, aura.save, aura.does) == (5, None, (Step(damage="2d6", kind=("cold",)),))


def test_an_aura_with_a_dc_but_no_kind_of_save_is_left_to_the_gm():
    assert beast("embers", "10 ft., 2d6 fire, DC 17", section="aura") == {}


def test_a_gaze_is_read_from_its_short_form():
    gaze = power("leaden gaze", text="Dazed for 1 round, range 60 feet, Will DC 17 negates. Fey are immune.")
    assert (gaze.use, gaze.feet, gaze.save, gaze.dc, gaze.against) == ("gaze", 60, "will", 17, ("gaze",))
    assert gaze.does == (Step(only=("!fey",), conditions=("dazed",), lasts="1 round"),)


def test_a_gaze_with_a_daily_limit_is_not_always_on():
    text = "Once per day it opens its eye. All within 30 feet must make a DC 17 Will save or be dazed for 1 round."
    assert beast("leaden gaze", text=text) == {}


@pytest.mark.parametrize(
    "detail",
    [
        "30-ft. cone, 6d6 fire damage, Reflex DC 17 for half, usable every 1d4 rounds",
        "once every 1d4 rounds; 30-foot cone of flame; 6d6 fire; Reflex half DC 17",
        "30-ft. cone, 6d6 fire, every 1d4 rounds",
    ],
)
def test_a_breath_weapon_lists_its_figures_in_any_order(detail):
    breath = power("breath weapon", detail)
    assert (breath.area, breath.does) == (Area(shape="cone", feet="30"), (Step(damage="6d6", kind=("fire",)),))
    assert (breath.save, breath.dc, breath.on_save, breath.recharge) == ("ref", 17, "half", "1d4 rounds")


def test_only_a_dragon_is_known_to_breathe_every_1d4_rounds():
    detail = "60-ft. line, DC 20, 8d6 acid"
    assert power("breath weapon", detail, type="dragon").recharge == "1d4 rounds"
    assert "how often" in power("breath weapon", detail).does[-1].remind


def test_a_choice_of_energies_gives_a_breath_for_each():
    breaths = beast("breath weapon", "20-ft. line, 2d6 cold or 2d6 fire, Reflex DC 14 half, 3/day")
    assert {name: breath.uses for name, breath in breaths.items()} == {
        "breath weapon (cold)": 3,
        "breath weapon (fire)": 3,
    }


def test_a_breath_of_unknown_energy_is_left_to_the_gm():
    assert beast("breath weapon", "20-ft. line, 4d6 energy damage, Reflex DC 14 half") == {}


def test_a_breath_can_carry_a_poison():
    text = "Breath—inhaled; save Fort DC 18; frequency 1/round for 4 rounds; effect 1d3 Con; cure 2 saves."
    breath = power("breath weapon", "30-ft. cone, poison, usable every 1d6 rounds", text)
    assert (breath.save, breath.recharge, breath.does[0].affliction.dc) == (None, "1d6 rounds", 18)


def test_a_plain_paragraph_becomes_an_action():
    bellow = power(
        "bellow",
        text="Three times per day as a move action, it can bellow. All creatures except giants within 40 feet must "
        "succeed at a DC 16 Fortitude saving throw or be stunned for 1 round and deafened for 1d4 minutes. "
        "On a successful save, the victim is deafened for 1 round. The save DC is Constitution-based.",
    )
    assert (bellow.action, bellow.uses, bellow.area) == ("move", 3, Area(shape="burst", feet="40", on_caster=True))
    assert bellow.does == (
        Step(only=("!giant",), conditions=("stunned",), lasts="1 round"),
        Step(only=("!giant",), conditions=("deafened",), lasts="1d4 minutes"),
        Step(on="saved", only=("!giant",), conditions=("deafened",), lasts="1 round"),
    )


def test_a_burst_at_range_is_not_centered_on_the_creature():
    text = (
        "As a standard action it can hurl a cinder with a range of 90 feet, dealing 4d6 points of fire damage "
        "in a 10-foot-radius burst. A DC 15 Reflex save halves the damage."
    )
    cinder = power("cinder", text=text)
    assert (cinder.feet, cinder.area, cinder.on_save) == (90, Area(shape="burst", feet="10"), "half")


def test_a_limit_on_a_second_use_of_an_ability_is_not_given_to_the_first():
    text = (
        "It can jolt a single foe within 5 feet, dealing 1d8 points of electricity damage (Reflex DC 12 half). "
        "A pack can make a storm once every 1d4 rounds."
    )
    assert power("jolt", text=text).recharge == ""


@pytest.mark.parametrize(
    "text",
    [
        "When killed, it bursts. All within 20 feet take 4d6 points of fire damage (Reflex DC 15 half).",
        "As a free action, all within 20 feet must make a DC 15 Will save or be dazed as long as it sings.",
        "As a free action, all within 20 feet take 2d6 cold damage and must make a DC 15 Will save or be dazed "
        "for 1 round.",
        "As a free action, all within 20 feet take 8d6 damage, half cold and half fire (Reflex DC 15 half).",
        "As a free action, all within 20 feet must make a DC 15 Will save or take 1d6 fire damage each round.",
        "As a free action, all within 20 feet must make a DC 15 Will save or be dazed for 1 round. "
        "Success still costs 1d6 hit points.",
        "Any creature that strikes it must make a DC 15 Reflex save or take 1d6 points of acid damage.",
    ],
)
def test_a_paragraph_that_is_not_plain_is_left_to_the_gm(text):
    assert beast("oddity", text=text) == {}


def test_no_jumble_of_rules_words_raises():
    names = ["poison", "breath weapon", "gaze", "burn", "rend", "trample", "fear", "bleed", "paralysis", "", "(", "1d"]
    words = (
        "; save Fort DC 14|save Will|; effect|; frequency 1/round|; onset|; cure|1d6|0d0|007|٣d٦|1d4+1 rounds|fire|Con"
        "|drain|damage|or|and|plus|,|.|(|)|30-ft. cone|within 10 feet|Reflex DC 15 half|DC 12 Will save or|take"
        "|stunned for 1 round|bleed|negative level|once per day|all creatures|2 claws|\\|—"
    )
    chance = random.Random(1)

    def jumble(most):
        return " ".join(chance.choices(words.split("|"), k=chance.randrange(most)))

    for _ in range(1000):
        name, section = chance.choice(names), chance.choice(["attack", "aura"])
        riders = chance.choice([(), (name,), (jumble(4).lower(),)])
        for key, found in beast(name, jumble(5), jumble(12), section, riders).items():
            assert found.name == key
            assert found.does


def test_a_new_save_each_round_can_end_a_condition():
    text = "Each round, a victim can attempt a new DC 18 Fortitude save to recover."
    breath = power("breath weapon", "30-ft. cone, turn to stone, Fortitude DC 18 negates, 1/day", text)
    assert breath.does[0] == Step(conditions=("petrified",), lasts="permanent", save_ends=True)
