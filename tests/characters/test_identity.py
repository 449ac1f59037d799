"""Who is who: names are labels, and what a creature had goes to nobody else."""

import pytest
from msgspec import structs

from roundkeeper.games.campaign import Campaign
from roundkeeper.games.roster import Roster
from roundkeeper.systems.pathfinder.formats.character_file import read_build, read_character

MIRA = """name = "Mira"
race = "elf"
gear = [{ name = "potion of cure light wounds", count = 3, found = true }]
[scores]
assigned = { str = 14, con = 12 }
[[levels]]
class = "fighter"
"""
OTHER_MIRA = MIRA.replace("str = 14", "str = 9")
DRUID = (
    MIRA.replace("fighter", "druid") + 'picks = { "nature bond" = "animal companion", "animal companion" = "wolf" }\n'
)


@pytest.fixture
def roster(data_folder):
    (data_folder / "characters").mkdir()
    return Roster(data_folder / "characters")


def make(roster, text):
    return roster.create(read_build(text, "")).id


def by_hand(roster, stem, text):
    (file := roster.folder / f"{stem}.toml").write_text(text, encoding="utf-8")
    return file


def edit(roster, character, **changes):
    return roster.save(character, structs.replace(roster.read(character).build, **changes), None).id


def as_in_the_first_release(game, file, who="mira"):
    """Its creatures record no origin."""
    character = read_character(file)
    for number, profile in enumerate((character.profile, *character.companions)):
        (card,) = game.campaign.shelf.store([structs.replace(profile, origin=None)])
        game.play(f'add "{card.id}" as {who}{"-pet" * number} side party')


def names(game):
    return {who: each["name"] for who, each in game.state["creatures"].items()}


def accounts(game):
    return {row["id"]: (row["xp"], row["purse"]) for row in game.play("ledger").result["characters"]}


def test_a_namesake_joins_beside_the_first(game, roster):
    game.play(f"join {make(roster, MIRA)}\njoin {make(roster, 'npc = true' + chr(10) + OTHER_MIRA)}")
    assert [(each["side"], each["abilities"]["str"]) for each in game.state["creatures"].values()] == [
        ("party", 14),
        ("foes", 9),
    ]


def test_two_unnamed_characters_stay_two_when_one_is_named(game, roster):
    first, second = (make(roster, MIRA.replace("Mira", "")) for _ in range(2))
    game.play(f"join {first}\njoin {second}")
    game.play(f"join {edit(roster, second, name='Bram')}")
    assert list(names(game).values()) == ["Unnamed", "Bram"]


def test_a_renamed_character_in_a_renamed_file_is_the_same_and_so_is_its_wolf(game, roster):
    game.play(f"join {make(roster, DRUID)}\ndamage miras-wolf 3")
    edit(roster, "mira", name="Mirabel")
    roster.file("mira").rename(roster.folder / "bel.toml")
    game.play("join bel\nxp 2000\nlevel-up")
    assert names(game) == {"mira": "Mirabel", "miras-wolf": "Mirabel's wolf"}
    assert game["miras-wolf"]["max_hp"] - game["miras-wolf"]["hp"] == 3
    assert game.campaign.state.creatures["miras-wolf"].profile.level == 3


def test_a_name_that_the_gm_gave_outlasts_an_update(game, roster):
    game.play(f'add "{roster.file(make(roster, MIRA))}" named Stranger')
    game.play(f"join {edit(roster, 'mira', name='Mirabel')}")
    assert names(game) == {"mira": "Stranger"}


def test_joining_with_companions_is_one_step_to_undo(game, roster):
    assert names(game.play(f"join {make(roster, DRUID)}\nundo")) == {}


@pytest.mark.parametrize("stem", ["a-copy", "z-copy"])
def test_a_copied_file_is_another_character(game, roster, stem):
    game.play(f"join {make(roster, MIRA)}\nxp 500\nremove mira")
    by_hand(roster, stem, roster.file("mira").read_text(encoding="utf-8"))
    assert list(accounts(game.play(f"join {stem}")).values()) == [(0, "0 gp")]
    assert sorted(accounts(game.play("join mira")).values()) == [(0, "0 gp"), (500, "0 gp")]


def test_a_copy_does_not_become_the_first_when_that_is_removed_or_opened_again(game, roster):
    text = roster.file(make(roster, MIRA)).read_text(encoding="utf-8")
    first = roster.read("mira").build.id
    assert roster.create(read_build(text, ""), text).build.id != first
    by_hand(roster, "copy", text)
    roster.remove("mira")
    assert roster.read("copy").build.id != first
    assert roster.create(read_build(text, ""), text).build.id == first


def test_a_file_that_is_written_by_hand_is_known_by_its_place_and_is_not_written_to(game, tmp_path):
    for stem, text in (("mira", MIRA), ("other", MIRA)):
        (tmp_path / f"{stem}.toml").write_text(text, encoding="utf-8")
    game.play(f'add "{tmp_path / "mira.toml"}" side party\nxp 500\nremove mira')
    assert accounts(game.play(f'add "{tmp_path / "other.toml"}" side party')) == {"mira": (0, "0 gp")}
    assert accounts(game.play(f'remove mira\nadd "{tmp_path / "mira.toml"}"')) == {"mira": (500, "0 gp")}
    assert (tmp_path / "mira.toml").read_text(encoding="utf-8") == MIRA


def test_a_creature_of_the_first_release_is_known_again_after_a_new_name(game, roster):
    as_in_the_first_release(game, by_hand(roster, "mira", DRUID))
    game.play(f"join {edit(roster, 'mira', name='Mirabel')}")
    assert names(game) == {"mira": "Mirabel", "mira-pet": "Mirabel's wolf"}


def test_a_creature_of_the_first_release_is_not_taken_for_a_namesake(game, roster):
    as_in_the_first_release(game, by_hand(roster, "mira", MIRA))
    by_hand(roster, "old-npc", OTHER_MIRA)
    game.play(f"join old-npc\njoin {make(roster, MIRA)}\njoin mira")
    assert [each["abilities"]["str"] for each in game.state["creatures"].values()] == [14, 9, 14]


def test_two_old_files_that_fit_alike_are_not_guessed_between(game, roster):
    as_in_the_first_release(game, by_hand(roster, "mira", MIRA))
    by_hand(roster, "copy", MIRA)
    assert "copy.toml and mira.toml could each be Mira" in game.play("xp 2000").refusal("level-up")
    assert "join mira as mira" in game.refusal("join mira")
    assert game.play("join mira as mira\nlevel-up").result["levelled"] == ["mira"]
    assert (roster.folder / "copy.toml").read_text(encoding="utf-8") == MIRA


def test_a_character_comes_back_with_all_it_had_though_another_had_its_id(game, roster):
    game.play(f"""
        join {make(roster, MIRA)}
        xp 500
        coins 12 gp to mira
        loot wand of cure light wounds (20 charges)
        loot cloak of resistance +1 looks grey cloak
        give 1 to mira
        give 2 to mira
        wear 2
        mira drink potion
        force mira activate wand mira
        remove mira
        add mira ac 10 hp 5
        identify 2
    """)
    assert accounts(game) == {"mira": (0, "0 gp")}
    assert [(row["detail"], row["holder"] == "mira") for row in game.result["finds"]] == [
        ("19 charges", False),
        ("", False),
    ]
    stranger = game.campaign.state.identity_of("mira")
    who = game.play("join mira").result["who"]
    assert accounts(game) == {"mira": (0, "0 gp"), who: (500, "12 gp")}
    assert [(row["holder"], row["worn"]) for row in game.result["finds"]] == [(who, False), (who, True)]
    assert [(item.count, item.spent) for item in game.campaign.state.creatures[who].gear] == [(2, 0), (1, 1), (1, 0)]
    assert game[who]["saves"]["will"] == 1
    assert game.campaign.state.identity_of(who) != stranger


def test_a_character_keeps_its_identity_under_another_id(game, roster):
    identity = game.play(f"join {make(roster, MIRA)}\nxp 500").campaign.state.identity_of("mira")
    game.play("remove mira\nrejoin mira as bel\nadd mira ac 10 hp 5")
    assert [game.campaign.state.identity_of(who) == identity for who in ("bel", "mira")] == [True, False]
    assert accounts(game) == {"bel": (500, "0 gp"), "mira": (0, "0 gp")}


def test_a_character_on_paper_comes_back_by_its_totals_or_by_rejoin(game):
    game.play("add tam ac 17 hp 12\nxp 500\nclear-table\nadd tam ac 17 hp 12")
    assert accounts(game) == {"tam": (500, "0 gp")}
    game.play("remove tam\nadd tam ac 12 hp 7")
    assert game.transcript[-1].endswith("undo, then: rejoin tam~0")
    assert accounts(game) == {"tam": (0, "0 gp")}
    assert accounts(game.play("remove tam\nrejoin tam~0")) == {"tam": (500, "0 gp")}


def test_an_npc_that_is_added_again_is_a_fresh_one(game, roster):
    file = roster.file(make(roster, f"npc = true\n{MIRA}"))
    game.play(f'add "{file}"\nmira drink potion\nclear-table\nadd "{file}"')
    assert game.campaign.state.creatures["mira"].gear[0].count == 3


def test_a_smite_does_not_pass_to_the_next_creature_of_that_id(game, roster):
    paladin = MIRA.replace("fighter", "paladin").replace("con = 12", "cha = 16")
    game.play(f"join {make(roster, paladin)}\nadd orc\nmira smite orc\nremove orc\nadd orc")
    (smite,) = [each for each in game.campaign.state.creatures["mira"].effects if each.modifiers]
    assert [tag for each in smite.modifiers for tag in each.when if tag.endswith(":orc")] == []


@pytest.mark.parametrize(
    ("system", "first", "second"),
    [
        ("pathfinder", "add ash ac 15 hp 9", "add orc as ash"),
        ("cypher", "add ash might 10 speed 10 intellect 10", "add ash level 3"),
        ("roll-under", "add ash fighter", "add ash foe attack 9 hp 5 damage 1d6"),
    ],
)
def test_a_new_creature_has_neither_the_identity_nor_the_real_dice_of_its_ids_last_holder(game, system, first, second):
    identity = game.play(f"system {system}\n{first}\ndice real ash").campaign.state.identity_of("ash")
    state = game.play(f"remove ash\n{second}").campaign.state
    assert (state.identity_of("ash") == identity, state.real_dice) == (False, frozenset())


def test_who_is_away_outlasts_closing_the_campaign(roster, tmp_path):
    with Campaign(tmp_path / "game.roundkeeper") as campaign:
        for line in (f"join {make(roster, MIRA)}", "xp 500", "mira drink potion", "remove mira", "add orc as mira"):
            assert campaign.run(line).ok
        state = campaign.state
    with Campaign(tmp_path / "game.roundkeeper") as campaign:
        assert campaign.state == state


def test_a_copy_of_the_same_name_in_another_folder_is_another_character(game, roster, tmp_path):
    (tmp_path / "mira.toml").write_bytes(roster.file(make(roster, MIRA)).read_bytes())
    game.play(f'join mira\nxp 500\nremove mira\nadd "{tmp_path / "mira.toml"}" side party\njoin mira')
    assert accounts(game) == {"mira": (0, "0 gp"), "mira2": (500, "0 gp")}


def test_the_first_releases_level_from_another_campaign_does_not_come_with_an_update(game, roster):
    as_in_the_first_release(game, by_hand(roster, "mira", MIRA))
    by_hand(roster, "mira", f"xp = 5000\n{MIRA}" + '[[levels]]\nclass = "fighter"\n' * 2)
    for _ in range(2):
        assert accounts(game.play("join mira")) == {"mira": (0, "0 gp")}


def test_a_character_that_is_brought_back_brings_its_companion(game, roster):
    game.play(f"join {make(roster, DRUID)}\nxp 10\nadd tam ac 9 hp 9\nclear-table\nledger")
    assert [row["name"] for row in game.result["away"]] == ["Mira"]
    assert list(names(game.play("rejoin mira"))) == ["mira", "miras-wolf"]
