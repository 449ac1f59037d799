"""What comes with a hit."""

import pytest

from roundkeeper.systems.pathfinder.model.profile import Attack, Feat, Profile, SpecialAbility, Trait
from roundkeeper.systems.pathfinder.model.steps import Affliction, Step
from roundkeeper.systems.pathfinder.stats.printed_powers import powers_of


def biter(*riders, traits=(), specials=(), name="bite", **printed):
    """6 Hit Dice, Con 16 and Cha 12, so a universal DC is 16 by Constitution and 14 by Charisma."""
    profile = Profile(
        name="Mire Hound",
        level=6,
        scores=(18, 10, 16, 2, 10, 12),
        melee=((Attack(name=name, damage="1d8+6", riders=riders),),),
        traits=tuple(Trait(name=title, detail=detail, section="attack") for title, detail in traits),
        specials=tuple(SpecialAbility(name=title, text=text) for title, text in specials),
        **printed,
    )
    return powers_of(profile)


def affliction(text, rider="poison", title="Poison"):
    return biter(rider, specials=[(title, text)])[rider].does[0].affliction


@pytest.mark.parametrize(
    ("rider", "step"),
    [
        ("1d6 fire", Step(damage="1d6", kind=("fire",))),
        ("2d6 negative energy", Step(damage="2d6", kind=("negative",))),
        ("2d6 vs. good", Step(damage="2d6", only=("good",))),
        ("1d4 str", Step(ability="str", ability_damage="1d4")),
        ("1 wis drain", Step(ability="wis", ability_drain="1")),
        ("1 negative level", Step(negative_levels="1")),
        ("dazed for 1 round", Step(conditions=("dazed",), lasts="1 round")),
    ],
)
def test_a_rider_that_states_its_figures_needs_no_save(rider, step):
    power = biter(rider)[rider]
    assert (power.use, power.save, power.does) == ("rider", None, (step,))


@pytest.mark.parametrize(
    "rider", ["grab", "2d6", "1d6 energy", "1d6 fire or cold", "1 fire [if dry]", "poison", "burn"]
)
def test_a_rider_in_doubt_is_left_to_the_gm(rider):
    assert biter(rider) == {}


def test_a_condition_beside_a_rider_keeps_it_from_being_run():
    assert biter("1d6 fire", "vs. trolls") == {}


def test_a_paragraph_can_allow_a_save_against_ability_drain():
    text = "Whoever it bites must succeed at a DC 17 Fortitude save or take 1d4 points of Wisdom drain."
    power = biter("1d4 wis drain", specials=[("Mind Sip", text)])["1d4 wis drain"]
    assert (power.save, power.dc, power.does) == ("fort", 17, (Step(ability="wis", ability_drain="1d4"),))


def test_a_save_can_lessen_ability_drain():
    text = "Its bite deals 1d6 points of Wisdom drain. A DC 17 Will save reduces the Wisdom drain to 1 point."
    power = biter("1d6 wis drain", specials=[("Mind Sip", text)])["1d6 wis drain"]
    assert power.does[1] == Step(on="saved", ability="wis", ability_drain="1")


def test_ability_drain_with_a_save_that_is_not_understood_is_left_out():
    text = "The Wisdom drain is lessened by luck, with a DC 17 Will save on moonless nights."
    assert biter("1d4 wis drain", specials=[("Mind Sip", text)]) == {}


@pytest.mark.parametrize(("rider", "traits"), [("1d4 bleed", []), ("bleed 1d4", []), ("bleed", [("bleed", "1d4")])])
def test_bleed_goes_on_until_it_is_stopped(rider, traits):
    wound = Step(conditions=("bleed",), each_turn=(Step(on="always", damage="1d4"),), lasts="permanent")
    assert biter(rider, traits=traits)[rider].does == (wound,)


def test_burn_scorches_at_once_and_sets_alight_on_a_failed_reflex_save():
    power = biter("burn", traits=[("burn", "1d8, DC 15")])["burn"]
    flames = Step(on="always", damage="1d8", kind=("fire",))
    assert power.does == (flames, Step(each_turn=(flames,), lasts="1d4 rounds"))
    assert (power.save, power.dc, power.retaliates) == ("ref", 15, True)


def test_a_special_attack_that_no_attack_names_is_no_rider():
    assert biter(traits=[("burn", "1d8, DC 15")]) == {}


def test_energy_drain_allows_no_save_but_keeps_the_dc_for_later():
    power = biter("energy drain", traits=[("energy drain", "2 levels, DC 18")])["energy drain"]
    assert (power.save, power.dc, power.does[0].negative_levels) == (None, 18, "2")


def test_paralysis_spares_those_whom_its_brackets_name():
    power = biter("paralysis", traits=[("paralysis", "1d4+1 rounds, DC 13, dwarves are immune")])["paralysis"]
    assert power.does == (Step(only=("!dwarf",), conditions=("paralyzed",), lasts="1d4+1 rounds"),)
    assert (power.save, power.dc, power.against) == ("fort", 13, ("paralysis",))


@pytest.mark.parametrize(
    ("printed", "dc"),
    [
        ({}, 16),
        ({"type": "undead"}, 14),
        ({"classes": (("rogue", 4),)}, 14),
        ({"feats": (Feat(name="ability focus", choice="paralysis"),)}, 18),
    ],
)
def test_an_unprinted_dc_is_ten_plus_half_racial_hit_dice_plus_the_modifier(printed, dc):
    assert biter("paralysis", traits=[("paralysis", "1 round")], **printed)["paralysis"].dc == dc


def test_entrap_entangles_first_and_then_leaves_helpless():
    power = biter("entrap", traits=[("entrap", "DC 14, 1d10 minutes, hardness 5, hp 10")])["entrap"]
    assert power.does[:2] == (
        Step(only=("has:encased",), conditions=("entangled", "helpless"), grants=("encased",), lasts="1d10 minutes"),
        Step(only=("!has:encased",), conditions=("entangled",), grants=("encased",), lasts="1d10 minutes"),
    )


def test_lycanthropy_takes_humanoids_within_one_size():
    (step,) = biter("curse of lycanthropy")["curse of lycanthropy"].does
    assert step.only == ("humanoid", "size<=large", "size>=small")
    assert (step.affliction.kind, step.affliction.save, step.affliction.dc) == ("curse", "fort", 15)


def test_a_swarm_distracts_and_poisons_though_its_attack_line_is_silent():
    venom = "Swarm—injury; save Fort DC 12; frequency 1/round for 2 rounds; effect 1 Dex; cure 1 save."
    powers = biter(name="swarm", subtypes=("swarm",), specials=[("Poison", venom)])
    assert {name: power.use for name, power in powers.items()} == {"distraction": "rider", "poison": "rider"}
    assert powers["distraction"].dc == 16


def test_a_poison_is_read_field_by_field():
    text = (
        "Bite—injury; save Fort DC 15; frequency 1/round for 6 rounds; effect 1d3 Con plus staggered for 1 round; "
        "cure 2 consecutive saves. The save DC is Constitution-based."
    )
    does = (Step(ability="con", ability_damage="1d3"), Step(conditions=("staggered",), lasts="1 round"))
    venom = Affliction(name="mire hound poison", dc=15, every="1 round", times=6, does=does, cure=2)
    power = biter("poison", specials=[("Poison", text)])["poison"]
    assert (power.save, power.against, power.does) == (None, ("poison",), (Step(affliction=venom),))


@pytest.mark.parametrize("heading", ["Bog Ague: Bite—injury", "Bite: Bog Ague—injury", "Bog Ague: Bite - injury"])
def test_a_disease_keeps_its_name_wherever_the_heading_puts_it(heading):
    text = f"{heading}; save Fortitude DC 13, onset 1d3 days, frequency 1 day, effect 1 Str damage, cure 1 save"
    ague = affliction(text, "disease", "Disease")
    assert (ague.name, ague.kind, ague.onset, ague.every, ague.times) == ("bog ague", "disease", "1d3 days", "1 day", 0)


def test_a_rider_finds_its_affliction_by_name_under_another_title():
    text = "Bog Ague: Bite—injury; save Fort DC 13; frequency 1/day; effect 1 Str damage; cure 1 save."
    assert affliction(text, "bog ague", "Disease").dc == 13


def test_a_secondary_effect_comes_later():
    venom = affliction(
        "Bite—injury; save Fort DC 13; frequency 1/minute for 2 minutes; initial effect 1 Wis drain; "
        "secondary effect unconsciousness for 1d3 hours; cure 1 save."
    )
    assert venom.later == (Step(conditions=("unconscious",), lasts="1d3 hours"),)


def test_a_choice_of_poisons_is_left_to_the_gm():
    venom = "Bite—injury; save Fort DC 13; frequency 1/round for 2 rounds; effect 1 {}; cure 1 save."
    assert biter("poison", specials=[("Poison", f"{venom.format('Str')} {venom.format('Dex')}")]) == {}


def test_a_common_disease_is_known_by_name_and_takes_the_printed_dc():
    fever = biter("disease", traits=[("disease", "filth fever, DC 19")])["disease"].does[0].affliction
    assert (fever.name, fever.dc, fever.onset, fever.cure) == ("filth fever", 19, "1d3 days", 2)


def test_a_rider_with_a_plain_paragraph_is_read_from_it():
    text = "A living creature it bites must make a DC 14 Will save or be shaken for 1d4 rounds. Its jaws then glow."
    power = biter("dread", specials=[("Dread", text)])["dread"]
    assert power.does[0] == Step(only=("living",), conditions=("shaken",), lasts="1d4 rounds")
    assert power.does[1].remind == "See its Dread entry for the rest."
    assert power.against == ("fear", "mind-affecting")


@pytest.mark.parametrize("proviso", ["If it hits twice in a round", "On a critical hit", "While it is grappling"])
def test_a_rider_with_a_proviso_is_left_to_the_gm(proviso):
    text = f"{proviso}, the victim must make a DC 14 Fortitude save or be stunned for 1 round."
    assert biter("stun", specials=[("Stun", text)]) == {}


def test_a_rider_may_be_described_under_the_name_of_its_attack():
    text = "It spits at a foe within 20 feet. The target must make a DC 14 Will save or fall asleep for 3 rounds."
    power = biter("sleep", name="spittle", specials=[("Spittle", text)])["sleep"]
    assert power.does == (Step(conditions=("unconscious",), ends_on=("damage",), lasts="3 rounds"),)
