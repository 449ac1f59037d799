import pytest

from roundkeeper.games.archive import import_campaign
from roundkeeper.games.campaign import Campaign

BLOCK = """
    {name} CR {cr}
    Human cleric 1
    N Medium humanoid (human)
    Init +0; Senses Perception +0
    DEFENSE
    AC 12, touch 10, flat-footed 12 (+2 armor)
    hp 20 (1d8+16)
    Fort +2, Ref +0, Will +2
    OFFENSE
    Speed 30 ft.
    Melee club +0 (1d6)
    STATISTICS
    Str 10, Dex 10, Con 10, Int 10, Wis 10, Cha 10
    Base Atk +0; CMB +0; CMD 10
    Gear leather armor, club
"""


@pytest.fixture
def party(game):
    game.add("mira", BLOCK.format(name="Mira", cr="1/2"), "side party")
    return game.add("bram", BLOCK.format(name="Bram", cr="1/2"), "side party")


@pytest.fixture
def foes(party):
    party.add("ogre", BLOCK.format(name="Ogre", cr="3"))
    return party.add("troll", BLOCK.format(name="Troll", cr="5"))


@pytest.fixture
def wand(party):
    return party.play("loot wand of cure light wounds (4 charges)\ngive wand to mira")


def ledger(game):
    return game.play("ledger").result


def of_each(game, key):
    return [each[key] for each in ledger(game)["characters"]]


def test_the_xp_of_the_fallen_is_split_and_given_once(foes):
    assert of_each(foes.play("damage ogre 50\nxp"), "xp") == [400, 400]
    assert "No fallen foe" in foes.refusal("xp")
    assert "No fallen foe" in foes.play("remove ogre").refusal("xp")


def test_clearing_the_dead_away_loses_no_xp(foes):
    assert of_each(foes.play("damage ogre 50\nclear-table keeping party\nxp to mira"), "xp") == [800, 0]


def test_a_foe_that_fled_counts_if_named(foes):
    assert of_each(foes.play("damage ogre 50\nxp for troll"), "xp") == [1200, 1200]


def test_the_track_decides_when_a_level_is_earned(party):
    assert of_each(party.play("xp 1300 each"), "earned") == [1, 1]
    assert "Mira has the XP for level 2." in party.play("house xp-track fast\nxp 2").transcript


def test_odd_coppers_stay_in_the_purse(party):
    party.play("coins 1,000 gp 3 cp from the crypt\npay 9 pp for a boat\nshare")
    assert (ledger(party)["purse"], of_each(party, "purse")) == ("1 cp", ["455 gp 1 cp"] * 2)
    assert "has only 1 cp" in party.refusal("pay 1 sp")


def test_gear_sells_at_half_and_gems_at_their_worth(party):
    party.play("loot longsword\nloot garnet count 3 worth 50 gp\nsell longsword\nsell garnet count 2")
    assert (ledger(party)["purse"], party.result["finds"][0]["count"]) == ("107 gp 5 sp", 1)


def test_a_worn_item_counts_until_it_changes_hands(party):
    party.play("loot cloak of resistance +2\ngive cloak to mira")
    assert party["mira"]["saves"]["will"] == 2
    assert party.play("wear cloak\nrest")["mira"]["saves"]["will"] == 4
    assert party.play("give cloak to bram")["mira"]["saves"]["will"] == 2


def test_a_belt_of_strength_reaches_the_attack(party):
    party.play("loot belt of giant strength +4\ngive belt to mira\nwear belt")
    assert (party["mira"]["abilities"]["str"], party["mira"]["cmb"]) == (14, 2)


def test_found_armor_takes_the_place_of_the_old(party):
    assert party.play("loot +1 chain shirt\ngive 1 to mira\nwear 1")["mira"]["ac"]["normal"] == 15


def test_a_found_weapon_can_be_swung(party):
    party.play("loot +1 longsword\ngive 1 to mira\ndice d20 11\ndice d8 4\nmira attack bram with longsword")
    assert party["bram"]["hp"] == 15


def test_one_slot_holds_one_item(party):
    party.play("loot cloak of resistance +1\nloot cloak of elvenkind\ngive 1 to mira\ngive 2 to mira\nwear 1")
    assert party.play("wear 2")["mira"]["saves"]["will"] == 2


def test_an_unidentified_item_works_and_keeps_its_name_to_itself(party):
    party.play("loot ring of protection +1 looks iron ring from the well\ngive ring to mira\nwear ring")
    assert party["mira"]["ac"]["normal"] == 13
    assert "protection" not in f"{party.transcript} {party.campaign.state.creatures['mira']}"
    assert party.play("identify iron ring")["mira"]["ac"]["normal"] == 13


def test_a_potion_that_is_drunk_cannot_be_sold(party):
    party.play("loot 3 potions of cure light wounds\ngive 1 to mira count 1\nmira drink potion")
    assert [(each["holder"], each["count"]) for each in ledger(party)["finds"]] == [("", 2), ("mira", 0)]
    assert "0 are left" in party.refusal("sell 2")


def test_the_ledger_outlives_the_evening(foes, tmp_path):
    foes.play("damage ogre 50\nremove dead\ncoins 5 gp\nloot cloak of resistance +1\ngive 1 to mira\nwear 1")
    import_campaign(foes.campaign.exported(), "text", tmp_path / "copy")
    with Campaign(tmp_path / "copy") as copy:
        assert copy.state == foes.campaign.state


def test_a_wand_heals_the_neediest_until_all_are_well(wand):
    wand.play("place mira 0,0\nplace bram 9,9\ndamage mira 3\ndamage bram 12\ndice d8 8 8 8")
    wand.play("mira activate wand until healed")
    assert (wand.result["charges"], wand["mira"]["hp"], wand["bram"]["hp"], wand["mira"]["at"]) == (3, 20, 20, [0, 0])
    assert wand.campaign.state.clock == 3


def test_a_wand_stops_when_it_is_empty(wand):
    wand.play("damage bram 12\ndice d8 1 1 1 1\nmira activate wand until healed bram")
    assert (wand["bram"]["hp"], wand.transcript[-1]) == (16, "Bram is still hurt.")
    assert "used up" in wand.refusal("mira activate wand until healed")


def test_a_wand_is_not_emptied_in_the_middle_of_a_fight(wand):
    assert "each charge is an action" in wand.play("damage bram 5").start().refusal("mira activate wand until healed")


def test_a_used_wand_sells_for_the_charges_left(party):
    party.play("loot wand of cure light wounds\ngive wand to mira\nmira activate wand bram\nsell wand")
    assert ledger(party)["purse"] == "367 gp 5 sp"


def test_one_of_several_finds_is_dropped_and_the_ledger_keeps_all(party):
    party.play("loot masterwork dagger count 3\ngive 1 to mira")
    party.play("mira drop masterwork dagger\nbram take mira masterwork dagger")
    assert [(each["holder"], each["count"]) for each in ledger(party)["finds"]] == [("mira", 2), ("bram", 1)]
