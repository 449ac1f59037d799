"""Paragraphs written for these tests: a card comes at its moment and no other, and reaches the right creatures."""

import pytest

from roundkeeper import Campaign
from roundkeeper.systems.pathfinder.formats.statblock import read_blocks

BLOCK = """Mirekin CR 2
N Medium magical beast
Init +1; Senses Perception +7
DEFENSE
AC 15, touch 11, flat-footed 14 (+1 Dex, +4 natural)
hp 30 (4d10+8)
Fort +0, Ref +0, Will +0
{defenses}
OFFENSE
Speed 30 ft.
Melee {melee}
Special Attacks {attacks}
STATISTICS
Str 14, Dex 12, Con 14, Int 2, Wis 10, Cha 10
Base Atk +4; CMB +30; CMD 17
SPECIAL ABILITIES
Knack (Su) {text}
"""


class Fight:
    def __init__(self, text="It hums.", melee="2 claws +30 (1)", attacks="knack", defenses="", more="", title="Knack"):
        block = BLOCK.format(text=text, melee=melee, attacks=attacks, defenses=defenses).replace("Knack", title)
        self.campaign = Campaign(seed=1)
        self.campaign.shelf.store(read_blocks(block).profiles)
        self.play(f"""
            add campaign:mirekin as kin side foes at 1,1
            add mira ac 10 hp 50 fort 0 ref 0 will 0 cmd 5 con 10 side party at 1,0
            initiative kin 20
            initiative mira 10
            {more}
            start alert""")

    def play(self, script):
        said = []
        for line in filter(str.strip, script.splitlines()):
            reply = self.campaign.run(line)
            assert reply.ok, f"{line}: {reply.error}"
            said += [each.text for each in reply.lines]
        return " ".join(said)

    def state(self, who):
        return self.campaign.view()["creatures"][who]

    @property
    def cards(self):
        return [each["targets"] for each in self.campaign.run("cues").result["cues"]]


ANOTHER = "add campaign:mirekin as twin side foes at 2,1\ninitiative twin 5"
STARE = "Any creature within 30 feet must succeed on a DC 14 Will save or lose its way. "


@pytest.mark.parametrize(("roll", "is_sick"), [(13, True), (14, False)])
def test_a_save_that_is_its_holders_own_is_rolled_by_its_holder(roll, is_sick):
    fight = Fight(
        "Whenever a mirekin kills a foe, it must make a DC 14 Will save to keep its head. "
        "If it fails this save, the mirekin becomes sickened for 2 rounds.",
        melee="bite +30 (90)",
    )
    fight.play(f"dice d20 10 {roll}\nkin attack mira\ncue 1 play")
    assert ("sickened" in fight.state("kin")["conditions"]) == is_sick


def test_its_own_kind_is_spared():
    fight = Fight(
        "As a standard action, a mirekin can wail. All creatures other than mirekins within 30 feet must succeed on "
        "a DC 30 Will save or be dazed for 1 round.",
        more=ANOTHER,
    )
    fight.play("dice d20 2 2\nkin use knack")
    assert ["dazed" in fight.state(who)["conditions"] for who in ("mira", "twin")] == [True, False]


@pytest.mark.parametrize(
    ("sequel", "roll", "comes_again"),
    [
        ("A creature that saves is immune to that mirekin's knack for 24 hours.", 19, False),
        ("A creature that saves is immune to that mirekin's knack for 24 hours.", 2, True),
        ("Whether or not the save succeeds, it cannot be affected again for 24 hours.", 2, False),
    ],
)
def test_no_card_comes_for_one_who_is_safe_for_the_day(sequel, roll, comes_again):
    fight = Fight(STARE + sequel)
    fight.play(f"next\ndice d20 {roll}\ncue 1 play\nnext\nnext")
    assert bool(fight.cards) == comes_again


def test_a_burst_that_comes_a_round_later_waits_for_it():
    fight = Fight(
        "As a free action a mirekin can begin to glow. One round later, the glow bursts in a 20-foot radius. "
        "Any creature caught within this area must succeed on a DC 14 Will save or be dazed for 1 round."
    )
    fight.play("kin use knack\nnext")
    assert fight.cards == []
    fight.play("next")
    assert fight.cards == [["mira"]]
    fight.play("cue 1 skip\nnext\nnext")
    assert fight.cards == []


def test_a_power_of_both_claws_waits_for_the_second():
    fight = Fight("If a mirekin hits one foe with both claws, the foe must make a DC 14 Will save or forget its name.")
    fight.play("dice d20 10 1\nkin full-attack mira")
    assert fight.cards == []
    fight.play("next\nnext\ndice d20 10 10\nkin full-attack mira")
    assert fight.cards == [["mira"]]


def test_a_turn_that_starts_with_a_foe_in_its_grip_names_that_foe():
    fight = Fight("If a mirekin begins a round with a grabbed foe, it chews.", melee="bite +30 (1 plus grab)")
    assert fight.cards == []
    fight.play("dice d20 10 10\nkin attack mira\nnext\nnext")
    assert fight.cards == [["mira"]]


def test_a_weakness_to_one_spell_ignores_the_others():
    fight = Fight("A doom spell cast on a mirekin melts it.", attacks="grab", defenses="Weaknesses knack")
    fight.play("opportunities kin never\nforce mira cast bane cl 1 dc 0")
    assert fight.cards == []
    fight.play("force mira cast doom kin cl 1 dc 0")
    assert len(fight.cards) == 1


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("In areas of bright light, a mirekin is hard to make out.", "light bright"),
        ("A deaf mirekin is lost.", "condition kin deafened"),
        ("Two mirekins that are adjacent fight as one.", ANOTHER),
        ("While underwater, a mirekin is hard to make out.", "underwater on"),
    ],
)
def test_a_standing_ability_comes_up_once_when_it_counts(text, change):
    fight = Fight(text)
    assert fight.cards == []
    assert fight.play(f"{change}\n" + "next\n" * 7).count(text) == 1


def test_what_clings_to_one_who_leaves_a_swarm_comes_with_its_hit():
    fight = Fight("If a creature leaves a mirekin's square, burrs stay on it until it makes a DC 14 Reflex save.")
    fight.play("dice d20 10\nkin attack mira")
    assert fight.cards == [["mira"]]


@pytest.mark.parametrize(("roll", "hp"), [(13, 30), (14, 40)])
def test_a_save_on_an_attack_line_halves_the_blow(roll, hp):
    fight = Fight(melee="withering touch +30 (20, Fort. DC 14 half)")
    fight.play(f"dice d20 10 {roll}\nkin attack mira")
    assert fight.state("mira")["hp"] == hp


def test_it_swallows_one_of_its_own_size_if_its_paragraph_says_so():
    fight = Fight(
        "It can swallow a foe of its size or smaller.",
        melee="bite +30 (1 plus grab)",
        attacks="swallow whole (1d4 acid damage, AC 12, 3 hp)",
        title="Swallow Whole",
    )
    assert "swallows Mira" in fight.play("dice d20 10 10 10\nkin attack mira\nnext\nnext\nkin maintain swallow")


def test_a_shortened_breath_weapon_is_one():
    fight = Fight(attacks="b. weapon (30-ft. line, DC 14, 2d6 acid)")
    assert "acid damage" in fight.play('kin use "breath weapon" 1,0')


def test_hardness_comes_off_force():
    fight = Fight(defenses="Defensive Abilities hardness 5")
    fight.play("damage kin 8 force")
    assert fight.state("kin")["hp"] == 27


def test_a_special_attack_that_is_only_named_comes_up_once_and_has_a_button():
    fight = Fight(attacks="bog light (DC 14)")
    assert len(fight.cards) == 1
    assert "names this" not in fight.play("cue 1 skip\nnext\nnext")
    assert 'kin use "bog light"' in fight.play("actions kin")


@pytest.mark.parametrize(("text", "is_held"), [("It can grab a foe of any size.", True), ("Its grip is wet.", False)])
def test_a_grab_paragraph_sets_the_largest_size(text, is_held):
    fight = Fight(text, melee="bite +30 (1 plus grab)", attacks="grab", title="Grab", more="add ogre as ogre at 2,1")
    fight.play("dice d20 10 10\nforce kin attack ogre")
    assert ("grappled" in fight.state("ogre")["conditions"]) == is_held


@pytest.mark.parametrize(("damage", "cards"), [(5, 0), (6, 1)])
def test_a_power_of_being_damaged_needs_a_wound(damage, cards):
    fight = Fight("Every time a mirekin is damaged by a slashing weapon, it spurts.", defenses="DR 5/magic")
    fight.play(f"add skeleton as bones at 2,1\nforce bones attack kin with claw total 30 damage {damage} slashing")
    assert len(fight.cards) == cards


def test_double_damage_to_one_type_comes_up_against_that_type():
    fight = Fight("The bite deals double damage to undead.", melee="bite +30 (1)", more="add skeleton as bones at 2,1")
    fight.play("dice d20 10 10\nforce kin attack mira\nforce kin attack bones")
    assert fight.cards == [["bones"]]


def test_a_defense_against_one_school_waits_for_it():
    fight = Fight("Necromancy effects make a mirekin wilt, but it recovers as a free action.")
    fight.play("opportunities kin never\nforce mira cast bane cl 1 dc 0")
    assert fight.cards == []
    fight.play("force mira cast doom kin cl 1 dc 0")
    assert len(fight.cards) == 1


def test_a_save_for_the_creature_charged_comes_on_a_miss():
    fight = Fight("When a mirekin charges, it hisses. The creature charged must make a DC 13 Will save or gape.")
    fight.play("place mira 1,5\ndice d20 1\nkin charge mira")
    assert fight.cards == [["mira"]]


def test_a_choice_that_comes_on_a_foes_turn_has_its_card():
    fight = Fight("When a spell targets a mirekin, it can soak up some of the magic.")
    fight.play("opportunities kin never\nnext\nforce mira cast doom kin cl 1 dc 0")
    assert len(fight.cards) == 1


@pytest.mark.parametrize(("rolls", "cards"), [("10", 0), ("20 20", 1)])
def test_a_kill_by_a_critical_hit_is_told_from_another(rolls, cards):
    fight = Fight("If a mirekin kills a foe with a critical hit, it crows.", melee="bite +30 (90)")
    fight.play(f"dice d20 {rolls}\nkin attack mira")
    assert len(fight.cards) == cards


def test_a_power_of_bright_light_waits_for_it():
    fight = Fight("A mirekin in bright light glitters, and any creature within 30 feet must make a DC 14 Will save.")
    fight.play("next")
    assert fight.cards == []
    fight.play("light bright\nnext\nnext")
    assert fight.cards == [["mira"]]


@pytest.mark.parametrize(("attack", "is_grappled"), [("tongue", False), ("bite", True)])
def test_a_limb_that_holds_freely_leaves_it_ungrappled(attack, is_grappled):
    fight = Fight(
        "A mirekin does not gain the grappled condition while using its tongue.",
        melee="bite +30 (1 plus grab) or tongue +30 touch (grab)",
    )
    fight.play(f"dice d20 10 10\nkin attack mira with {attack}")
    assert "grappled" in fight.state("mira")["conditions"]
    assert ("grappled" in fight.state("kin")["conditions"]) == is_grappled


def test_an_extra_action_is_mentioned_once():
    fight = Fight("A mirekin can take an extra move action each round.")
    assert len(fight.cards) == 1
    assert "extra move" not in fight.play("next\nnext")


def test_a_power_of_two_blows_with_a_weapon_comes_once_after_the_second():
    fight = Fight(
        "If a mirekin strikes a foe twice in one round with its club, the foe must make a DC 14 Will save or gape.",
        melee="club +30/+30/+30 (1 plus knack)",
    )
    assert "nack" not in fight.play("dice d20 10\nkin attack mira")
    fight.play("next\nnext\ndice d20 10 10 10\nkin full-attack mira")
    assert [len(each.reached) for each in fight.campaign.state.cards.waiting] == [1]


def test_a_power_of_pinning_waits_for_the_pin():
    fight = Fight("A mirekin that pins a foe licks it.", melee="bite +30 (1 plus grab)")
    assert "constricts" not in fight.play("dice d20 10 10 10\nkin attack mira")
    assert fight.cards == []
    fight.play("next\nnext\nkin maintain pin")
    assert fight.cards == [["mira"]]


def test_a_power_of_grabbing_needs_the_grab_and_may_take_any_size():
    fight = Fight(
        "A mirekin can use its grab ability against a foe of any size. When it grabs a foe, it oozes over it.",
        melee="bite +30 (1 plus grab), claw +30 (1)",
        more="add ogre as ogre at 2,1",
    )
    fight.play("dice d20 10\nforce kin attack ogre with claw")
    assert fight.cards == []
    fight.play("dice d20 10 10\nforce kin attack ogre with bite")
    assert fight.cards == [["ogre"]]


def test_one_that_hangs_on_is_offered_its_damage_each_round():
    fight = Fight("It deals automatic bite damage each round.", "bite +30 (3 plus attach)", "attach", title="Attach")
    fight.play("dice d20 10\nkin attack mira\nnext\nnext\ncue 1 play")
    assert fight.state("mira")["hp"] == 44


def test_a_burst_after_several_rounds_waits_for_the_last():
    fight = Fight(
        "A mirekin can spin as a full-round action—at the end of 3 rounds, mud flies from it, dealing 2d6 points of "
        "acid damage to all creatures within 20 feet."
    )
    fight.play("kin use knack\nnext\nnext\nkin use knack\nnext\nnext\nkin use knack\nnext")
    assert fight.cards == []
    fight.play("next")
    assert fight.cards == [["mira"]]


def test_what_befalls_a_slain_one_comes_at_its_death():
    fight = Fight("A slain mirekin remains dead for only a day.")
    fight.play("damage kin 500")
    assert len(fight.cards) == 1


def test_a_blow_against_the_hindered_waits_for_such_a_foe():
    fight = Fight("A mirekin can gulp quickly. Against prone or stunned targets, a mirekin deals 4d6 points of damage.")
    fight.play("dice d20 10\nkin attack mira")
    assert fight.cards == []
    fight.play("condition mira prone\ndice d20 10\nforce kin attack mira")
    assert fight.cards == [["mira"]]


def test_a_poison_comes_with_the_power_that_its_line_names():
    fight = Fight(
        "A mirekin can nip whenever it makes a successful grapple check.\n"
        "Poison (Ex) Knack: Bog Venom—injury; save Fort DC 14; frequency 1/round; effect 1 Str; cure 1 save."
    )
    fight.play("dice d20 10\nkin attack mira")
    assert fight.cards == []
    fight.play("dice d20 10\nforce kin grapple mira")
    assert fight.cards == [["mira"], ["mira"]]


@pytest.mark.parametrize(
    ("aura", "text"),
    [
        ("gloom", "It hums."),
        ("knack (20 ft., DC 14)", "It can flare as a free action. Foes in reach must save each round or blink."),
    ],
)
def test_an_aura_comes_up_though_it_is_only_named_or_is_switched_on_freely(aura, text):
    fight = Fight(text, attacks="grab", defenses=f"Aura {aura}")
    fight.play("next")
    assert len(fight.cards) == 1


def test_a_note_on_its_spells_has_no_button():
    fight = Fight("A mirekin can cast spells as a 3rd-level druid.", attacks="grab", title="Spells")
    assert "use spells" not in fight.play("actions kin")


def test_a_power_of_the_surprise_round_comes_up_in_it():
    fight = Fight("During a surprise round, a mirekin is very quick.")
    assert fight.cards == []
    fight.play("end\nstart surprise kin")
    assert len(fight.cards) == 1


@pytest.mark.parametrize(("rolls", "cards"), [("19", 0), ("20 20", 1)])
def test_a_chance_to_negate_a_critical_hit_comes_with_one(rolls, cards):
    fight = Fight("A mirekin has a 50% chance to treat any critical hit as a normal hit.", more="add wolf as w at 2,1")
    fight.play(f"dice d20 {rolls} 1\nforce w attack kin")
    assert len(fight.cards) == cards


def test_a_rider_is_found_though_its_line_shortens_the_score():
    text = "Its teeth sap. A DC 14 Fortitude save reduces the loss to 1 point."
    fight = Fight(text, "bite +30 (1 plus 1d4 Dex drain)", "grab", title="Dexterity Drain")
    assert 'use "dexterity drain"' not in fight.play("actions kin")
    fight.play("dice d20 10\nkin attack mira")
    assert fight.cards == [["mira"]]


def test_a_rend_on_an_attack_line_is_not_announced_with_each_claw():
    fight = Fight(melee="2 claws +30 (1 plus rend)", attacks="rend (2 claws, 1d4)")
    assert "rend" not in fight.play("dice d20 10\nkin attack mira")


@pytest.mark.parametrize("attacks", ["knacks", "rock-throwing (60 ft.)"])
def test_an_odd_spelling_is_not_taken_for_an_undescribed_attack(attacks):
    assert Fight(attacks=attacks).cards == []


def test_a_breath_is_a_use_though_its_paragraph_first_tells_of_a_bite():
    fight = Fight(
        "Its spittle stings when a mirekin bites a foe. As a standard action, a mirekin can spew it as a breath weapon "
        "in a 15-foot cone, dealing 2d6 points of acid damage (DC 14 Reflex half).",
        melee="bite +30 (1)",
    )
    assert "use knack" in fight.play("actions kin")
    fight.play("dice d20 10\nkin attack mira")
    assert fight.cards == []


def test_a_grapple_that_a_hit_allows_comes_with_the_hit():
    fight = Fight("If a mirekin strikes a foe with its claw, it can attempt a grapple check.")
    fight.play("dice d20 10\nkin attack mira")
    assert fight.cards == [["mira"]]


def test_a_save_for_later_hits_is_not_rolled_as_the_mark_is_made():
    fight = Fight(
        "As a free action, a mirekin can make a ranged touch attack to mark a foe. Once it has done so, every time the "
        "mirekin hits that target, the creature must make a DC 13 Will save or become frightened for 1 round.",
        melee="bite +30 (1)",
    )
    assert "Will" not in fight.play("dice d20 15\nkin use knack mira").rpartition("1 round.")[2]
    assert not fight.campaign.run("cue 1 play").ok
    assert "DC 13" in fight.play("dice d20 10\nkin attack mira\ncue 2 play").rpartition("1 round.")[2]


def test_a_paragraph_with_a_button_also_comes_up_at_its_second_moment():
    fight = Fight(
        "A mirekin can throw burrs as a ranged touch attack. A creature struck must make a DC 22 Fort save or be "
        "nauseated for 1d6 rounds. A creature that attacks a mirekin with a non-reach melee weapon must make a DC 22 "
        "Reflex save to avoid the burrs.",
        more="add campaign:mirekin as twin side party at 2,1\ninitiative twin 30",
    )
    fight.play("dice d20 10\ntwin attack kin")
    assert fight.cards == [["twin"]]
    assert "Ref" in fight.play("dice d20 2\ncue 1 play")
    assert not fight.state("twin")["conditions"]


@pytest.mark.parametrize(("square", "cards"), [("1,1", [["mira"]]), ("1,0", [])])
def test_a_drain_on_those_in_its_space_comes_as_their_turn_starts(square, cards):
    text = "Any living creature that begins its turn with a mirekin in its space takes 1d3 points of Str damage."
    fight = Fight(text, attacks="blood drain", title="Blood Drain")
    fight.play(f"place mira {square}\nnext")
    assert fight.cards == cards


@pytest.mark.parametrize(
    ("text", "melee", "command"),
    [
        ("If a mirekin wins a bull rush check, the target sinks.", "bite +30 (1)", "bull-rush"),
        ("It has roots. If the mirekin uses its pull on a foe, it gloats.", "bite +30 (1 plus pull)", "attack"),
    ],
)
def test_a_card_waits_for_a_bull_rush_or_a_pull(text, melee, command):
    fight = Fight(text, melee=melee)
    fight.play(f"dice d20 10 10 10\nkin {command} mira")
    assert fight.cards == [["mira"]]
    fight = Fight(text)
    fight.play("dice d20 10\nkin attack mira")
    assert not fight.cards


@pytest.mark.parametrize(
    ("attacks", "level", "conditions"),
    [("paralyzing touch", 4, ["frightened"]), ("paralyzing touch", 5, ["shaken"]), ("knack", 4, [])],
)
def test_the_bare_fear_aura_of_an_undead_is_not_the_spell(attacks, level, conditions):
    block = BLOCK.format(text="It hums.", melee="bite +30 (1)", attacks=attacks, defenses="")
    dread = block.replace("Mirekin", "Dread").replace("magical beast", "undead")
    dread = dread.replace("DEFENSE", "Aura fear (60-ft. radius, DC 18)\nDEFENSE")
    victim = block.replace("Mirekin", "Victim").replace("4d10", f"{level}d10")
    fight = Fight()
    fight.campaign.shelf.store(read_blocks(f"{dread}\n{victim}").profiles)
    fight.play("""
        add campaign:dread as dread side foes at 5,5
        add campaign:victim as victim side party at 6,6
        initiative dread 1
        initiative victim 15
        dice d20 2 2 2 2
        next""")
    assert fight.state("victim")["conditions"] == conditions


def test_a_ward_keeps_off_one_that_counts_as_summoned():
    text = "A mirekin is treated as a summoned creature by that spell."
    block = BLOCK.format(text=text, melee="bite +30 (1)", attacks="hum", defenses="").replace("N Medium", "CE Medium")
    block = block.replace("Mirekin", "Lurker").replace("Knack", "Vulnerable to Protection from Evil")
    fight = Fight()
    fight.campaign.shelf.store(read_blocks(block).profiles)
    fight.play("add campaign:lurker as lurker side foes at 2,0\ninitiative lurker 15\nnext")
    assert "recoils" in fight.play('apply "protection from evil" to mira cl 5\ndice d20 10\nlurker attack mira')


def test_a_spell_that_a_body_answers_to_is_not_spent_on_its_opposite():
    fight = Fight(
        "A mirekin is immune to any spell that allows spell resistance. A transmute rock to mud spell slows a mirekin "
        "for 2d6 rounds, while transmute mud to rock heals all of its lost hit points.",
        title="Immunity to Magic",
        defenses="Immune magic",
    )
    fight.play('damage kin 9\napply "transmute rock to mud" to kin cl 9\napply "transmute mud to rock" to kin cl 9')
    assert fight.state("kin")["hp"] == 30
