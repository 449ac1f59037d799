"""The file is the kit that a character starts with. What becomes of it is the campaign's."""

from collections import Counter
from random import Random

import pytest

from roundkeeper.systems.pathfinder.play.menu import offers
from roundkeeper.systems.pathfinder.rules.magic.items import charges_left, is_charged
from roundkeeper.systems.pathfinder.stats.gear import labels_of

POTION, WAND = "potion of cure light wounds", "wand of cure light wounds"


@pytest.fixture
def kit(game, data_folder):
    """Gives a cleric with 2,000 gp these counts of gear, and takes her to the table."""
    (data_folder / "characters").mkdir()
    file = data_folder / "characters" / "ilse.toml"

    def owning(counts):
        marks = [line for line in file.read_text("utf-8").splitlines() if line.startswith(("id ", "filed_as "))]
        gear = ", ".join(f'{{ name = "{name}", count = {count} }}' for name, count in counts.items())
        top = "\n".join([*marks, 'name = "Ilse"', 'race = "elf"', "gold = 2000", f"gear = [{gear}]"])
        file.write_text(f'{top}\n[scores]\nassigned = {{ wis = 14 }}\n[[levels]]\nclass = "cleric"\n', "utf-8")
        return game.play("join ilse")

    file.touch()
    return owning


def carried(game, who="ilse"):
    gear = game.campaign.state.creatures[who].gear
    return [(item.count, charges_left(item)) if is_charged(item) else item.count for item in gear]


def purse(game):
    return game.play("ledger").result["characters"][0]["purse"]


def test_one_more_potion_bought_is_one_more_potion(game, kit):
    kit({POTION: 3}).play("ilse drink potion\nilse drink potion")
    assert carried(kit({POTION: 4})) == [2]
    assert carried(kit({POTION: 4})) == [2]
    assert carried(kit({POTION: 3})) == [1]
    assert carried(kit({})) == []


def test_a_purchase_that_is_undone_comes_once_with_the_next_update(game, kit):
    kit({POTION: 1}).play("ilse drink potion")
    kit({POTION: 2}).play("undo")
    assert (carried(game), carried(kit({POTION: 2}))) == ([0], [1])


def test_a_second_wand_is_full_and_the_first_stays_as_it_was(game, kit):
    kit({WAND: 1}).play("ilse activate wand ilse")
    assert carried(kit({WAND: 2})) == [(1, 49), (1, 50)]
    assert carried(kit({WAND: 1})) == [(1, 49)]


def test_wands_that_were_bought_or_found_together_have_their_own_charges(game, kit):
    kit({WAND: 2}).play("ilse activate wand ilse\nilse activate wand ilse")
    assert carried(game) == [(1, 48), (1, 50)]
    game.play("loot wand of bless count 3\ngive 1 to ilse\nilse activate wand of bless\nledger")
    assert [(row["count"], row["detail"]) for row in game.result["finds"]] == [(1, "49 charges"), (2, "50 charges")]


def test_of_two_like_wands_the_button_spends_its_own(game, kit):
    kit({}).play(f"loot {WAND} (20 charges)\nloot {WAND} (5 charges)\ngive 1 to ilse\ngive 2 to ilse")
    fight = game.campaign.state
    buttons = [offer for offer in offers(fight, fight.creatures["ilse"]) if WAND in offer.label]
    assert [(each.label, each.detail) for each in buttons] == [
        (f"1st {WAND}", "20 charges"),
        (f"2nd {WAND}", "5 charges"),
    ]
    assert f'activate "1st {WAND}"' in buttons[0].command
    game.play(f'ilse activate "1st {WAND}" ilse\nilse activate 2nd wand ilse\nilse activate 2nd wand ilse')
    assert carried(game) == [(1, 19), (1, 3)]


def test_a_plain_name_passes_over_an_empty_wand(game, kit):
    kit({}).play(f'give ilse "{WAND}" charges 1\ngive ilse "{WAND}" charges 9')
    assert carried(game.play("ilse activate wand ilse\nilse activate wand ilse")) == [(1, 0), (1, 8)]


def test_a_wand_keeps_its_charges_when_its_holder_is_removed(game):
    game.play(f"add mira ac 16 hp 9\nadd tam ac 12 hp 9\nloot {WAND} (20 charges)\ngive 1 to mira")
    game.play("mira activate wand mira\nremove mira\ngive 1 to tam\nrejoin mira")
    assert (carried(game, "tam"), carried(game, "mira")) == ([(1, 19)], [])


def test_a_find_that_another_picks_up_is_his_in_the_ledger(game):
    game.play("add mira ac 16 hp 9\nadd tam ac 12 hp 9\nloot +1 dagger\ngive 1 to mira")
    game.play("mira drop dagger\ntam take mira dagger\nledger")
    assert [(row["holder"], row["count"]) for row in game.result["finds"]] == [("tam", 1)]
    assert labels_of(game.play("sell 1").campaign.state.creatures["tam"].gear) == []


def test_the_purse_pays_what_the_starting_gold_does_not(game, kit):
    kit({WAND: 2, POTION: 9}).play("coins 200 gp to ilse")  # 1,950 gp
    assert purse(kit({WAND: 2, POTION: 10})) == "200 gp"
    assert purse(kit({WAND: 2, POTION: 12})) == "100 gp"
    assert purse(kit({WAND: 2, POTION: 11})) == "150 gp"
    assert "Ilse is 50 gp short for its gear." in kit({WAND: 2, POTION: 15}).transcript
    assert purse(game) == "0 gp"


def test_striking_out_what_was_used_up_brings_no_money_back(game, kit):
    kit({WAND: 2, POTION: 10}).play("coins 50 gp to ilse\nsupply ilse 0 potion")
    kit({WAND: 2})
    assert purse(kit({WAND: 2, POTION: 1})) == "0 gp"


@pytest.mark.parametrize("seed", range(4))
def test_whatever_happens_potions_charges_and_xp_are_neither_made_nor_lost(game, kit, seed):
    chance, listed = Random(seed), 3
    kit({POTION: listed}).play(f"add tam ac 9 hp 9\nxp 70 to ilse\nloot {WAND}\ngive 1 to ilse")
    potions, charges, who = listed, 50, "ilse"
    for deed in chance.choices(["buy", "drink", "wand", "leave", "lend", "undo"], k=14):
        if deed == "buy":
            listed, potions = listed + 1, potions + 1
            kit({POTION: listed})
        elif deed == "drink" and potions:
            potions -= 1
            game.play(f"{who} drink potion")
        elif deed == "wand":
            charges -= 1
            game.play(f"{who} activate wand tam")
        elif deed == "leave":
            game.play(f"remove {who}")
            if chance.random() < 0.5:
                game.play(f"add orc as {who}")
            who = game.play("join ilse").result["who"]
        elif deed == "lend":
            game.play(f"give 1 to tam\ntam activate wand tam\nremove tam\ngive 1 to {who}\nrejoin tam")
            charges -= 1
        else:
            game.play(f"remove {who}\nundo")
        assert Counter(carried(game, who)) == Counter([potions, (1, charges)])
        assert {row["id"]: row["xp"] for row in game.play("ledger").result["characters"]} == {"tam": 0, who: 70}


def test_bought_arms_show_on_the_sheet_and_play_once(game, kit):
    kit({"+1 fire resistance shadow leather armor": 1, "+1 spell resistance 17 buckler": 1, "flame tongue": 1})
    profile = game.campaign.state.creatures["ilse"].profile
    assert (dict(profile.resist), profile.sr, profile.melee[0][0].riders) == ({"fire": 10}, 17, ("1d6 fire",))
    game.play("add orc ac 5 hp 50\ndice d20 10 10\ndice d8 3\ndice d6 4 4\nilse attack orc")
    assert game["orc"]["hp"] == 42
    assert game.play("ilse check stealth").result["total"] == 16
    game.play("ilse drop buckler")
    assert game.campaign.state.creatures["ilse"].sheet.rating("sr") == 0
