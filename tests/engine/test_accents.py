import unicodedata
from itertools import product

import pytest

from roundkeeper import Campaign
from roundkeeper.systems.pathfinder.model.profile import Profile

BOTH_WAYS = pytest.mark.parametrize(("first", "then"), list(product(("NFC", "NFD"), repeat=2)))


def accepts(campaign, form, line, **options):
    reply = campaign.run(unicodedata.normalize(form, line), **options)
    assert reply.ok, reply.error
    return reply


@BOTH_WAYS
@pytest.mark.parametrize(
    ("system", "totals"), [("pathfinder", "ac 12 hp 9"), ("cypher", "level 3"), ("roll-under", "fighter")]
)
def test_an_id_is_the_same_in_either_spelling(system, totals, first, then):
    campaign = Campaign(seed=1)
    accepts(campaign, first, f"system {system}")
    accepts(campaign, first, f"add Zoë {totals}")
    accepts(campaign, then, "damage zoë 1")
    assert list(campaign.view()["creatures"]) == ["zoë"]


@BOTH_WAYS
def test_so_is_a_stored_creature(game, first, then):
    game.campaign.shelf.store([Profile(name=unicodedata.normalize(first, "Bête Noire"), hp=9)])
    assert accepts(game.campaign, then, 'add "bête noire"').result["added"] == ["bête-noire"]


@BOTH_WAYS
def test_so_is_a_file(game, first, then, tmp_path):
    block = (
        "Beast CR 1\nN Medium animal\nInit +0\nAC 10, touch 10, flat-footed 10\nhp 9 (2d8)\nFort +0, Ref +0, Will +0"
    )
    (tmp_path / unicodedata.normalize(first, "bête.txt")).write_text(block, encoding="utf-8")
    accepts(game.campaign, then, "add bête.txt as a", folder=tmp_path)
    assert game["a"]["hp"] == 9
