import pytest

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.house import HouseRule, HouseRules

FUMBLES = HouseRule("wild-fumbles", "A 1 goes badly.")
DEATH = HouseRule("death", "Where death begins.", ("con",), numeric=True)
HOUSE = HouseRules((FUMBLES, DEATH), {"grim": (FUMBLES,)})


def test_a_file_takes_tomls_own_words_for_on_and_off():
    text = "version = 1\nWild_Fumbles = true\ndeath = 10"
    assert HOUSE.read(text, "ours.toml", "grimdark") == {"wild-fumbles": "on", "death": "10"}


def test_a_file_pasted_from_a_web_page_is_read():
    assert HOUSE.read('version = "1"\ndeath =\xa010', "ours.toml", "grimdark") == {"death": "10"}


def test_a_preset_sets_its_switches():
    assert HOUSE.settings("grim", "YES") == {"wild-fumbles": "on"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("deth = 10", 'ours.toml: No house rule is called "deth". Did you mean "death"'),
        ("death = 'soon'", 'death cannot be "soon". It takes con or a number'),
        ("death 10", "ours.toml is not TOML: .*line 1"),
        ("", "ours.toml holds no house rules"),
        ("system = 'cypher'\ndeath = 10", 'ours.toml holds house rules for "cypher", and this table plays grimdark'),
        ("version = 2", "from a newer Roundkeeper"),
    ],
)
def test_a_mistake_in_a_file_is_named(text, message):
    with pytest.raises(Refused, match=message):
        HOUSE.read(text, "ours.toml", "grimdark")
