import random
from pathlib import Path

import pytest
from msgspec.structs import replace

from roundkeeper.systems.pathfinder.formats.creature_toml import read_creatures, write_creature
from roundkeeper.systems.pathfinder.formats.importing import read_any
from roundkeeper.systems.pathfinder.formats.statblock import read_blocks
from roundkeeper.systems.pathfinder.model.profile import Attack, Profile, Situational, Skill
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet

BLOCKS = sorted((Path(__file__).parents[1] / "creatures").glob("*.txt"))
TOAD = """
version = 1
[[creature]]
name = "Bog Toad"
ac = 13
hp = 19
hit_dice = "3d8+6"
melee = "bite +4 (1d6+3 plus slime)"
"""
SLIME = """
[[creature.powers]]
name = "slime"
use = "rider"
save = "fort"
dc = 13
does = [{ conditions = ["sickened"], lasts = "1d4 rounds" }]
"""


def read(text):
    reading = read_creatures(text, "toads.toml")
    assert reading.failures == []
    return reading.profiles[0]


def figures(profile):
    ordered = tuple(sorted(profile.traits, key=repr))
    return replace(profile, text="", powers=(), traits=ordered, notes=tuple(sorted(profile.notes)))


@pytest.mark.parametrize("block", BLOCKS, ids=lambda path: path.stem)
def test_a_written_creature_reads_back_with_its_figures_and_powers(block):
    (printed,) = read_blocks(block.read_text(encoding="utf-8")).profiles
    again = read(write_creature(printed))
    assert figures(again) == figures(printed)
    assert powers_held(again) == powers_held(printed)


def powers_held(profile):
    return {each.key: each for each in printed_sheet(profile).holdings if each.as_written}


def test_what_no_short_string_can_say_is_written_as_a_table():
    odd = Profile(
        name='Odd "One"',
        speed=None,
        cmd=None,
        melee=((Attack(name="this or that, too", bonuses=(1,), damage="1d4"),),),
        skills=(Skill(name="Lore 2", total=3, situational=(Situational(value=None, when="by night"),)),),
        notes=(("Tale", "one\ntwo"), ("Tale", "three")),
    )
    assert read(write_creature(odd)) == odd


def test_a_short_entry_implies_its_other_figures():
    toad = read(TOAD)
    assert (toad.touch, toad.flat_footed, toad.level) == (13, 13, 3)
    assert toad.melee == ((Attack(name="bite", bonuses=(4,), damage="1d6+3", riders=("slime",)),),)


def test_a_power_in_the_file_works_in_a_fight(game):
    game.campaign.shelf.store(read_any((TOAD + SLIME).encode("utf-16"), "toads.txt").profiles)
    game.play("add bog toad as toad\nadd ada ac 10 hp 30").start()
    game.play("dice d20 10 1\ntoad attack ada")
    assert "sickened" in game["ada"]["conditions"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("feets = []", 'key "feets": a creature has no such key. Did you mean'),
        ('fort = "high"', 'key "fort": expected a whole number, got text in quotes.'),
        ('size = "big"', 'key "size": "big" is not one of'),
        ('skills = ["Stealth"]', 'key "skills": "Stealth" is not understood; write it like "Stealth +6"'),
        ('scores = "Str 10"', 'key "scores": write them like'),
        ("reach = -5", 'key "reach": -5 is not between 0 and 999'),
        ('ranged = [[{ name = "spit", dmg = "1d4" }]]', 'key "ranged": an entry has no "dmg"'),
        ('ranged = [[{ name = "spit", damage = "lots" }]]', 'key "ranged": "lots" is not damage'),
        (SLIME.replace("sickened", "queasy"), 'key "powers": "queasy" is no condition'),
        (SLIME.replace("rider", "ride"), 'key "powers": entry 1, use: "ride" is not one of'),
        (SLIME + 'recharge = "soon"', 'key "powers": "soon" is not a span'),
    ],
)
def test_a_mistake_names_the_file_the_creature_and_the_key(line, cause):
    (failure,) = read_any((TOAD + line).encode(), "toads.toml").failures
    assert failure.startswith(f'toads.toml: creature "Bog Toad", {cause}')


def test_a_bad_creature_does_not_stop_the_others():
    reading = read_creatures(TOAD + "[[creature]]\nac = 3", "toads.toml")
    assert [each.name for each in reading.profiles] == ["Bog Toad"]
    assert reading.failures == ['toads.toml: creature 2, key "name": it is missing']


def test_a_later_version_is_refused():
    assert "newer Roundkeeper" in read_creatures(TOAD.replace("= 1\n", "= 2\n"), "toads.toml").failures[0]


def test_a_mangled_file_gives_a_creature_or_a_cause():
    chance = random.Random(7)
    texts = [write_creature(read_blocks(block.read_text(encoding="utf-8")).profiles[0]) + SLIME for block in BLOCKS]
    values = ["[]", "[[]]", "[{}]", "{}", '""', '[""]', '"—"', "true", "nan", "1e99", "[3]", "2020-01-01", '["(("]']
    for _ in range(300):
        lines = chance.choice(texts).split("\n")
        place = chance.randrange(len(lines))
        line, cut = lines[place], chance.randrange(60)
        lines[place] = chance.choice(
            [f"{line.partition('=')[0]}= {chance.choice(values)}", line[:cut] + line[cut + 3 :]]
        )
        reading = read_creatures("\n".join(lines), "toads.toml")
        assert reading.profiles or reading.failures[0].startswith("toads.toml: ")
