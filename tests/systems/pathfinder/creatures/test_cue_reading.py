"""Paragraphs in the books' manner, written for these tests: what each is read to say, and how it then plays."""

import pytest
from msgspec import structs

from roundkeeper import Campaign
from roundkeeper.systems.pathfinder.formats.statblock import read_blocks
from roundkeeper.systems.pathfinder.play.power_wording import word_steps
from roundkeeper.systems.pathfinder.stats.cue_records import cue_of

BLOCK = """Horror, Bog CR 2
N Medium magical beast
Init +1; Senses Perception +7
DEFENSE
AC 15, touch 11, flat-footed 14 (+1 Dex, +4 natural)
hp 30 (4d10+8)
Fort +6, Ref +5, Will +1
OFFENSE
Speed 30 ft.
Melee {melee}
Special Attacks knack
STATISTICS
Str 14, Dex 12, Con 14, Int 2, Wis 10, Cha 10
Base Atk +4; CMB +6; CMD 17
SPECIAL ABILITIES
Knack (Su) {text}
"""


def horror(text, melee="bite +30 (1), claw +30 (1)"):
    (profile,) = read_blocks(BLOCK.format(text=text, melee=melee)).profiles
    return profile


def read(text):
    return cue_of(horror(text), "knack")


@pytest.mark.parametrize(
    ("text", "when", "action"),
    [
        ("A bog horror can hold its breath for an hour, and has a +4 bonus on Swim checks.", "always", None),
        ("A bog horror does not gain the grappled condition if it grapples a foe.", "always", None),
        ("A bog horror can sense any creature within 60 feet.", "always", None),
        ("A bog horror can sink into mud as a move action.", "use", "move"),
        ("A bog horror can spit glue. A creature can tear itself free as a full-round action.", "use", None),
        ("A bog horror is immune to any spell that allows spell resistance.", "targeted", None),
        ("A creature that strikes a mirekin with a weapon loses that weapon.", "was-hit", None),
        ("When it is hit by an arrow, a bog horror can sink as an immediate action.", "was-hit", "immediate"),
        ("A humanoid slain by a bog horror rises as one.", "hit", None),
        ("In a fight there is a 5% chance each round that a bog horror flees.", "turn", None),
    ],
)
def test_the_moment_and_the_action_are_the_creatures_own(text, when, action):
    cue = read(text)
    assert (cue.when, cue.action, cue.is_whole) == ((when,), action, False)


def test_the_dc_of_a_check_is_no_save():
    cue = read("A DC 15 Perception check is required to notice a bog horror.")
    assert (cue.save, cue.dc) == (None, None)


@pytest.mark.parametrize(
    ("text", "does"),
    [
        (
            "Twice per day, a bog horror can let out a roar as a move action. Every other creature within 20 feet "
            "takes 2d6 points of sonic damage and is deafened for 2 rounds. A successful DC 15 Fortitude save halves "
            "the damage and negates the deafness.",
            "2d6 sonic; deafened for 2 rounds",
        ),
        (
            "As a standard action, a bog horror can blast sand in a 15-foot cone. Each creature in the area must "
            "attempt a DC 14 Reflex save. On a failure, it takes 2d6 points of slashing damage and is blinded for "
            "1 round. On a success, it takes half damage and is not blinded.",
            "2d6 slashing; blinded for 1 round",
        ),
        (
            "As a standard action once per hour, a bog horror can flash its scales, blinding all creatures within "
            "20 feet for 1d4 rounds (Fortitude DC 14 negates).",
            "blinded for 1d4 rounds",
        ),
        (
            "If a bog horror hits with a charge attack, the target takes an additional 2d6 points of damage and must "
            "succeed at a DC 15 Fortitude save or be stunned for 1 round.",
            "either way: 2d6 damage; stunned for 1 round",
        ),
        (
            "Once per day as a free action, a bog horror can work itself into a fury. It gains a +2 morale bonus on "
            "attack and damage rolls and takes a -2 penalty to AC for 5 rounds.",
            "+2 attack, +2 damage, -2 ac for 5 rounds",
        ),
        (
            "As a swift action, a bog horror can cool its skin, gaining resist fire 10 for 1 minute.",
            "+10 resist:fire for 1 minute",
        ),
        ("Whenever a bog horror takes cold damage, it is staggered for 1 round.", "staggered for 1 round"),
    ],
)
def test_a_plain_paragraph_is_read_whole(text, does):
    cue = read(text)
    assert (word_steps(cue.does), cue.is_whole) == (does, True)


BURNS = "Any creature that hits a bog horror with a melee attack takes 1d6 points of fire damage."


@pytest.mark.parametrize(
    "text",
    [
        f"While it is in sunlight, a bog horror glows. {BURNS}",
        f"{BURNS} Its weapon rusts away.",
        f"{BURNS} The victim is then pushed away.",
        BURNS.replace("a melee attack", "a metal melee weapon"),
        BURNS.replace("Any creature", "Any Small creature"),
        "If a bog horror hits with both claws, the target takes 1d6 points of fire damage.",
    ],
)
def test_a_word_that_is_not_understood_leaves_it_to_the_gm(text):
    cue = read(text)
    assert (word_steps(cue.does), cue.is_whole) == ("1d6 fire", False)


@pytest.mark.parametrize(
    "text",
    [
        "A creature that strikes a bog horror must make a DC 14 Reflex save or the weapon takes 1d6 acid damage.",
        "A creature that strikes a bog horror takes 1d6 acid, cold, or fire damage.",
        "A creature hit by a bog horror's bite takes 1d6 points of acid damage per round.",
        "A creature hit by a bog horror's bite takes 1d6 points of acid damage. A Reflex save may help.",
    ],
)
def test_doubtful_dice_are_left_out(text):
    assert read(text).does == ()


class Fight:
    """Mira acts first, and stands beside the horror. Bram is 25 feet away."""

    def __init__(self, text, **block):
        self.campaign = Campaign(seed=1)
        self.campaign.shelf.store([horror(text, **block)])
        self.play("""
            add "horror, bog" as bog side foes at 1,1
            add mira ac 10 hp 50 fort 0 ref 0 will 0 attack 30 damage 5 side party at 1,0
            add bram ac 10 hp 50 ref 0 side party at 6,1
            initiative mira 20
            initiative bog 10
            initiative bram 1
            start alert
            dice d20 5 5 5 5
            dice d6 3 3 3 3""")

    def play(self, script):
        for line in script.strip().splitlines():
            reply = self.campaign.run(line)
            assert reply.ok, f"{line}: {reply.error}"
        return [self.campaign.view()["creatures"][who]["hp"] for who in ("bog", "mira", "bram")]

    @property
    def cards(self):
        return len(self.campaign.state.cards.waiting)


EXPLODES = "A bog horror explodes when it is killed, dealing 2d6 cold damage to all creatures within 15 feet."


def test_what_its_death_sets_off_waits_for_its_death():
    fight = Fight(EXPLODES)
    assert (fight.play("damage bog 32"), fight.cards) == ([-2, 50, 50], 1)
    assert fight.play("damage bog 20")[1:] == [44, 50]
    assert fight.play("damage bog 20")[1:] == [44, 50]


@pytest.mark.parametrize("text", [EXPLODES, EXPLODES.replace("killed", "reduced to 0 hit points")])
def test_sleep_does_not_set_it_off(text):
    fight = Fight(text)
    assert (fight.play("condition bog unconscious"), fight.cards) == ([30, 50, 50], 0)


def test_a_death_curse_falls_on_the_killer_and_asks_if_nobody_is_known_to_be():
    text = "The creature that kills a bog horror must succeed at a DC 15 Will save or take 2d6 points of fire damage."
    assert Fight(text).play("damage bog 50")[1:] == [44, 50]
    fight = Fight(text)
    assert (fight.play("next\ndamage bog 50")[1:], fight.cards) == ([50, 50], 1)


@pytest.mark.parametrize(
    ("moment", "hp_by_turn"),
    [
        ("At the start of each of a bog horror's turns, each creature adjacent to it", [47, 47, 47]),
        ("At the end of each of a bog horror's turns, each creature adjacent to it", [50, 47, 47]),
        ("Any creature that begins its turn within 5 feet of a bog horror", [50, 50, 47]),
        ("Any creature that ends its turn within 5 feet of a bog horror", [47, 47, 47]),
    ],
)
def test_an_aura_acts_when_its_paragraph_says(moment, hp_by_turn):
    fight = Fight(f"{moment} takes 1d6 points of fire damage.")
    fight.play("heal mira 50")
    assert [fight.play("next")[1:] for _ in range(3)] == [[hp, 50] for hp in hp_by_turn]


def test_a_draining_bite_feeds_it_and_its_claw_does_not():
    fight = Fight(
        "Whenever a bog horror hits with its bite, it deals an additional 1d6 points of negative energy damage and "
        "heals the same amount."
    )
    assert fight.play("damage bog 10\nnext\nbog full-attack mira") == [23, 45, 50]


def test_what_the_attack_line_deals_is_not_dealt_twice():
    text = "A bog horror's bite deals an additional 1d6 points of fire damage."
    fight = Fight(text, melee="bite +30 (1 plus 1d6 fire)")
    assert (fight.play("next\nbog attack mira")[1], fight.cards) == (46, 0)


def test_damage_of_an_energy_sets_off_what_answers_to_it():
    fight = Fight("Whenever a bog horror takes electricity damage, it regains 4 hit points.")
    assert [fight.play(f"damage bog 10 {energy}")[0] for energy in ("fire", "electricity")] == [20, 14]


def test_a_poison_that_strikes_back_allows_one_save():
    fight = Fight(
        "A creature that strikes a bog horror in melee is exposed to its slime. Skin—contact; save Fort DC 14; "
        "frequency 1/round for 4 rounds; effect 1 Wis damage; cure 1 save."
    )
    fight.play("dice clear\ndice d20 5 5 19\nmira attack bog")
    assert fight.campaign.state.creatures["mira"].sheet.ability_loss("damage", "wis") == 1


def test_a_note_that_comes_with_every_hit_is_raised_once():
    fight = Fight("A creature hit by a bog horror smells of the marsh until it bathes.")
    fight.play("next\nbog attack mira\ncue 1 skip\nforce bog attack mira")
    assert fight.cards == 0


def test_a_renamed_creature_is_still_known_in_its_paragraph():
    renamed = structs.replace(horror(EXPLODES.replace("it is", "a bog horror is")), name="Grak")
    assert cue_of(renamed, "knack").when == ("downed",)
