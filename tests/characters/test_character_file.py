"""Reading and writing a character's TOML."""

import pytest

from roundkeeper.files.text import UnreadableFile
from roundkeeper.systems.pathfinder.builder.characters.build import Level, Possession
from roundkeeper.systems.pathfinder.builder.characters.random_npc import completed, random_build
from roundkeeper.systems.pathfinder.formats.character_file import read_build, read_character, save_build, write_build

MIRA = """\
# Sam's hero
version = 1
name = "Mira"  # for now
race = "human"
track = "medium"  # as agreed

[scores]
assigned = { str = 15, dex = 14 }  # bought

[[levels]]
class = "fighter"
picks = { feat = "dodge" }  # no regrets

[[gear]]
name = "dagger"  # a gift

[[gear]]
name = "longsword"  # her mother's
"""


def mira():
    return read_build(MIRA, "mira.toml")


def test_saving_without_a_change_changes_nothing():
    assert write_build(mira(), MIRA) == MIRA


def test_a_change_keeps_every_comment(tmp_path):
    file = tmp_path / "mira.toml"
    file.write_text(MIRA)
    build = mira()
    build.name = "Mira Vale"
    build.levels.append(Level(class_name="wizard"))
    build = completed(build, seed=1)
    save_build(build, file)
    text = file.read_text()
    assert read_build(text, "") == build
    assert [line.partition("#")[2] for line in text.splitlines() if "#" in line] == [
        line.partition("#")[2] for line in MIRA.splitlines() if "#" in line
    ]


def test_a_comment_stays_with_its_item_when_another_goes():
    build = mira()
    del build.gear[0]
    text = write_build(build, MIRA)
    assert 'name = "longsword"  # her mother\'s' in text
    assert "a gift" not in text


def test_gear_listed_on_lines_of_its_own_stays_so():
    text = 'version = 1\ngear = [\n  { name = "dagger" },  # a gift\n]\n'
    build = read_build(text, "")
    build.gear.append(Possession(name="torch", count=2))
    assert write_build(build, text).endswith('# a gift\n  {name = "torch", count = 2},\n]\n')


@pytest.mark.parametrize("class_name", ["wizard", "ranger", "mystic theurge"])
def test_a_new_file_reads_back_the_same(class_name):
    build = random_build(class_name, 6, seed=1)
    assert read_build(write_build(build), "") == build


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('nmae = "Mira"', 'mira.toml: "nmae" is no key here. Did you mean "name"?'),
        ('[[levels]]\nclass = "monk"\n[[levels]]\nhp = 4', 'mira.toml: levels 2: the key "class" is missing.'),
        ('track = "quick"', 'mira.toml: track: "quick" is not one of fast, medium, slow.'),
        ('xp = "2,000"', "mira.toml: xp: expected a whole number, got text in quotes."),
        ("version = 2", "mira.toml is from a newer Roundkeeper (format 2; this one reads 1). It was left as it is."),
        ("name = Mira", 'mira.toml is not TOML: Invalid value (at line 1, column 8). Text goes in quotes: "so".'),
    ],
)
def test_a_mistake_names_its_place(text, message):
    with pytest.raises(UnreadableFile) as refusal:
        read_build(text, "mira.toml")
    assert str(refusal.value) == message


def test_an_empty_file_is_no_character(tmp_path):
    (tmp_path / "mira.toml").write_text("\n", encoding="utf-8")
    with pytest.raises(UnreadableFile, match="the file is empty"):
        read_character(tmp_path / "mira.toml")
