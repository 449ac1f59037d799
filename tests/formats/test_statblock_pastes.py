import random
import re
import textwrap

import msgspec
import pytest

from roundkeeper.systems.pathfinder.formats.creature_json import creature_json
from roundkeeper.systems.pathfinder.formats.statblock import read_blocks
from roundkeeper.systems.pathfinder.model.profile import Profile
from tests.formats.statblock_samples import ABBESS, HOUND, hound_with, one

PASTES = {
    "wrapped": lambda text: "\n".join(row for line in text.splitlines() for row in textwrap.wrap(line, 56)),
    "double spaced": lambda text: text.replace("\n", "\r\n\r\n"),
    "on one line": lambda text: text.replace("\n", " "),
    "no headings": lambda text: re.sub(r"(?m)^[A-Z ]{7,}\n", "", text),
    "ligatures": lambda text: text.replace("fl", "ﬂ").replace("fi", "ﬁ").replace(" ft", "\u00a0ft"),
    "minus signs": lambda text: text.replace("–", "−"),
    "colour codes": lambda text: text.replace("Melee", "\x1b[1mMelee\x1b[0m"),
    "no space before CR": lambda text: text.replace(" CR ", "CR "),
    "markdown": lambda text: "## " + re.sub(r"\b(AC|hp|Init|Melee|Feats) ", r"**\1:** ", text, count=5),
    "links": lambda text: text.replace("Perception", "[Perception](../skills#p)").replace("poison", "[[a/B|poison]]"),
}

SECOND_EDITION = """\
Reed Imp Creature 1
Perception +6; darkvision
Str +0, Dex +4, Con +1, Int +0, Wis +1, Cha +2
AC 17; Fort +4, Ref +9, Will +6
HP 18
Melee claw +9 (agile), Damage 1d6 slashing
"""
FIFTH_EDITION = """\
Reed Imp
Small fiend, lawful evil
Armor Class 13
Hit Points 10 (3d4 + 3)
Senses passive Perception 11
Challenge 1 (200 XP)
"""


def figures(profile):
    return msgspec.structs.replace(profile, text="", notes=())


@pytest.mark.parametrize("text", [HOUND, ABBESS], ids=["monster", "character"])
@pytest.mark.parametrize("paste", PASTES)
def test_the_way_a_block_was_pasted_changes_nothing(paste, text):
    assert figures(one(PASTES[paste](text))) == figures(one(text))


@pytest.mark.parametrize("change", [str.lower, str.upper, lambda text: re.sub(r"[,;] (?=[A-Z])", " ", text)])
def test_letter_case_and_lost_punctuation_change_no_figure(change):
    changed, printed = creature_json(one(change(HOUND))), creature_json(one(HOUND))
    for key in ("cr", "ac", "hp", "saves", "abilities", "cmd", "melee", "resist", "sr", "skills"):
        assert changed[key] == printed[key]


def test_front_matter_supplies_the_cr():
    page = "---\ntitle: Marl Hound\nCR: 2\nAC: 99\n---\n# " + HOUND.replace(" CR 2", "")
    assert figures(one(page)) == figures(one(HOUND))


def test_scores_may_stand_in_a_table():
    table = "| Str | Dex | Con | Int | Wis | Cha |\n|---|---|---|---|---|---|\n| 16 | 14 | 15 | — | 7 | 6 |"
    assert hound_with("Str 16, Dex 14, Con 15, Int —, Wis 7, Cha 6", table).scores == (16, 14, 15, None, 7, 6)


def test_blocks_are_told_apart_without_titles_or_blank_lines():
    reading = read_blocks(HOUND + ABBESS.replace(" CR 4", ""))
    assert [(each.name, each.hp) for each in reading.profiles] == [("Marl Hound", 22), ("Abbess of the Weir", 31)]


def test_a_bad_block_does_not_stop_the_others():
    reading = read_blocks(f"{HOUND}\nRumour CR 3\nXP 800\n\n{ABBESS}")
    assert len(reading.profiles) == 2
    assert reading.failures == ['line 19: "Rumour CR 3" has neither an AC nor an hp line, so it cannot be a creature']


@pytest.mark.parametrize("text", ["", " \n", "Buy rope and candles."])
def test_text_without_a_block_is_one_failure(text):
    reading = read_blocks(text)
    assert (reading.profiles, len(reading.failures)) == ([], 1)
    assert "no stat block" in reading.failures[0]


@pytest.mark.parametrize(("text", "game"), [(SECOND_EDITION, "Second Edition"), (FIFTH_EDITION, "Fifth Edition")])
def test_another_game_is_refused_by_name(text, game):
    reading = read_blocks(f"{HOUND}\n{text}")
    assert [each.problems for each in reading.profiles] == [()]
    assert reading.failures[0].startswith('line 19: "Reed Imp')
    assert game in reading.failures[0]


def test_a_stray_line_is_a_problem():
    assert hound_with("OFFENSE", "Wobble 7\nOFFENSE").problems == ('line 10: not understood: "Wobble 7"',)


def test_an_unreadable_entry_is_a_problem_and_the_rest_is_read():
    hound = hound_with("Climb +7", "Climb lots")
    assert hound.problems == ('line 17: not understood in Skills: "Climb lots"',)
    assert hound.skills[0].name == "Stealth"


def test_missing_saves_are_a_problem():
    assert hound_with("Fort +5, Ref +5, Will –1\n", "").problems == ("line 1: the block gives no Fort, Ref, Will",)


@pytest.mark.parametrize("filler", ["(", "9", "+1/", "a ", "[[", "; DR 1/", ", ", "1d6+", " or ", "> "])
def test_a_huge_line_is_a_problem(filler):
    hound = hound_with("Skills Climb", f"Skills {filler * 20_000}Climb")
    assert hound.hp == 22
    assert hound.problems


def test_damaged_text_gives_creatures_or_failures():
    chance = random.Random(7)
    scraps = [*"()[];,/+-–—\n d0", "\ud800", "²", "٣", "9" * 30, " or ", "CR ", "hp ", "AC ", "DR ", "1d0", "(Ex)"]
    for _ in range(400):
        text = chance.choice([HOUND, ABBESS, HOUND + ABBESS])
        for _ in range(chance.randint(1, 25)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(["", *scraps]) + text[at + chance.choice([0, 1, 3, 40]) :]
        reading = read_blocks(text)
        assert reading.profiles or reading.failures
        for profile in reading.profiles:
            assert msgspec.json.decode(msgspec.json.encode(profile), type=Profile) == profile
            for attack in (each for together in profile.melee + profile.ranged for each in together):
                assert re.fullmatch(r"([1-9][0-9]*d[1-9][0-9]*|[0-9]+)([+-][0-9]+)*", attack.damage or "1")
