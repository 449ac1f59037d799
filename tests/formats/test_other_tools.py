import datetime
import json

import pytest

from roundkeeper.files import containers
from roundkeeper.systems.pathfinder.formats.importing import read_any
from roundkeeper.systems.pathfinder.formats.statblock import read_blocks
from tests.formats import tool_samples as samples
from tests.formats.tool_samples import BLOCK, COMBAT_MANAGER, HERO_LAB, PATHFINDER, PCGEN, TEXTS, table


def as_bytes(data):
    return data.encode() if isinstance(data, str) else data


def only(data):
    reading = read_any(as_bytes(data), "file")
    assert reading.failures == []
    (profile,) = reading.profiles
    return profile


def refusal(data):
    reading = read_any(as_bytes(data), "file")
    assert not reading.profiles and not reading.opponents
    (failure,) = reading.failures
    return failure


def assert_is_the_witch(witch):
    assert (witch.name.lower(), witch.cr, witch.hp, witch.init, witch.speed) == ("fen witch", "1/2", 20, 2, 30)
    assert (witch.ac, witch.touch, witch.flat_footed, witch.fort, witch.ref, witch.will) == (13, 12, 11, 3, 3, 4)
    assert (witch.scores, witch.bab, witch.cmb, witch.cmd) == ((12, 14, 14, 16, 12, 8), 1, 2, 14)
    assert (witch.alignment, witch.classes, witch.problems) == ("NE", (("wizard", 3),), ())
    sickle = witch.melee[0][0]
    assert (sickle.name, sickle.bonuses, sickle.damage, sickle.threat) == ("+1 sickle", (3,), "1d6+2", 19)
    assert [(each.amount, each.bypass.lower()) for each in witch.dr] == [(5, "cold iron")]
    (casting,) = witch.casting
    assert (casting.kind, casting.caster_level) == ("prepared", 3)
    spells = [(each.name, each.count, each.dc) for each in casting.lines[0].spells]
    assert spells == [("magic missile", 2, None), ("sleep", 1, 14)]


def attacks(alternatives):
    return [[(each.count, each.name, each.bonuses, each.damage) for each in together] for together in alternatives]


@pytest.mark.parametrize("kind", PATHFINDER)
def test_every_format_gives_the_same_creature(kind):
    witch = only(PATHFINDER[kind])
    assert_is_the_witch(witch)
    assert witch.name == "Fen Witch"


@pytest.mark.parametrize("kind", PATHFINDER)
def test_every_format_brings_attacks_dr_and_spells_into_a_fight(kind, game):
    game.campaign.shelf.store([only(PATHFINDER[kind])])
    game.play('add "Fen Witch" as witch\nadd foe ac 15 hp 40 side party').start()

    game.play("dice d20 12\ndice d6 4\nwitch attack foe")  # 12 + 3 meets AC 15, for 4 + 2
    assert game["foe"]["hp"] == 34
    game.play("damage witch 7 slashing")
    assert game["witch"]["hp"] == 18
    game.play('next\nnext\ndice d4 1 3\nwitch cast "magic missile" foe')  # two missiles at caster level 3
    assert game["foe"]["hp"] == 28


@pytest.mark.parametrize("kind", ["csv", "combat manager", "hero lab", "pcgen"])
def test_the_block_laid_out_from_a_file_reads_as_the_same_creature(kind):
    assert_is_the_witch(only(only(PATHFINDER[kind]).text))


@pytest.mark.parametrize("kind", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_encodings_and_line_ends_do_not_matter(kind, encoding, line_end):
    assert_is_the_witch(only(TEXTS[kind].replace("\n", line_end).encode(encoding)))


@pytest.mark.parametrize("kind", ["block", "csv", "tsv", "combat manager"])
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_does_not_matter(kind, case):
    assert_is_the_witch(only(case(TEXTS[kind])))


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("above", ["", "My marsh, part 2\n\n", "sep=;\n"])
def test_a_table_may_have_any_separator_and_a_title(separator, above):
    assert_is_the_witch(only(above + table(separator) + separator * 5 + "\n"))


@pytest.mark.parametrize(
    ("cell", "cr"),
    [("0.5", "1/2"), ("0,33", "1/3"), ("0.125", "1/8"), ("4-Jan", "1/4"), ("1/6/2024", "1/6"), ("3.0", "3")],
)
def test_a_cr_that_a_spreadsheet_rewrote_is_put_back(cell, cr):
    assert only(table(CR=cell)).cr == cr


def test_number_formats_are_undone():
    witch = only(table(";", HP="1.200", Fort="(1)", Ref="2-", Will="4,00", Space="2.50E+00"))
    assert (witch.hp, witch.fort, witch.ref, witch.will, witch.space) == (1200, -1, -2, 4, 2.5)


def test_markup_is_taken_off_a_name():
    assert only(table(Name="<b>Fen Witch</b>&nbsp;")).name == "Fen Witch"


def test_fractions_that_a_workbook_holds_as_dates_are_put_back():
    witch = only(samples.workbook(CR=datetime.date(2024, 1, 3), Space=datetime.date(2002, 2, 1)))
    assert (witch.cr, witch.space) == ("1/3", 2.5)


def test_figures_that_a_table_lacks_are_worked_out_and_noted():
    ogre = only(table(Size="Large", HD="4d10+3d8", Str="20", Feats="Improved Initiative", AC_Touch="11"))
    assert (ogre.init, ogre.bab, ogre.cmb, ogre.cmd) == (6, 6, 12, 24)
    assert ("Worked Out", "The file does not state Init, Base Atk, CMB, CMD.") in ogre.notes


def test_a_bad_row_is_named_and_the_others_are_read():
    reading = read_any((table() + "Mist,1\n" + "x," * 40 + "\n").encode(), "marsh.csv")
    assert [each.name for each in reading.profiles] == ["Fen Witch"]
    assert reading.failures[0].startswith('marsh.csv: row 3: "Mist" has neither an AC nor an hp')
    assert reading.failures[1].startswith("marsh.csv: row 4: there are 41 cells under 26 headings")


def test_a_cell_that_is_not_understood_is_a_problem_with_its_row():
    assert only(table(Skills="Climb lots")).problems == ('row 2: not understood in Skills: "Climb lots"',)


def test_a_name_is_never_taken_for_a_field():
    assert only(table(Name="Will 2, Large Animal")).name == "Will 2, Large Animal"


def test_one_cell_may_hold_several_spell_lists_and_special_abilities():
    witch = only(
        table(
            SpellLikeAbilities="Spell-Like Abilities (CL 5th) At will-daze 1/week-fly "
            "Domain Spell-Like Abilities (CL 3rd) 6/day-icicle",
            SpecialAbilities="Reek (Ex) She smells of peat. Sink (Su) Mud takes her foes.",
        )
    )
    assert [(each.source, len(each.lines)) for each in witch.casting] == [("", 2), ("domain", 1), ("wizard", 1)]
    assert [(each.name, each.kind) for each in witch.specials] == [("Reek", "Ex"), ("Sink", "Su")]


def test_a_monster_edited_in_combat_manager_has_its_newer_figures():
    edits = (
        "<StatsParsed>true</StatsParsed><Strength>18</Strength><Dexterity>14</Dexterity><Constitution/>"
        "<Intelligence>16</Intelligence><Wisdom>12</Wisdom><Charisma>8</Charisma><AcParsed>true</AcParsed>"
        "<FullAC>17</FullAC><TouchAC>12</TouchAC><FlatFootedAC>15</FlatFootedAC><SpecialAbilitiesList><SpecialAbility>"
        "<Name>Reek</Name><Type>Ex</Type><Text>Peat.</Text></SpecialAbility></SpecialAbilitiesList></Monster>"
    )
    witch = only(COMBAT_MANAGER.replace("</Monster>", edits))
    assert (witch.scores, witch.ac, witch.flat_footed) == ((18, 14, None, 16, 12, 8), 17, 15)
    assert [(each.name, each.kind, each.text) for each in witch.specials] == [("Reek", "Ex", "Peat.")]


def test_hero_labs_natural_attacks_go_together_and_carry_what_names_them():
    natural = (
        '<melee><weapon name="Bite (Hag)" attack="+4" damage="1d4" crit="20/x2" useradded="no"/>'
        '<weapon name="Claw x2 (Hag)" attack="+4 x2" damage="1d3" crit="20/x2" useradded="no"/>'
    )
    poison = '<special shortname="Poison: Bite-injury (DC 13)"/></attack>'
    witch = only(HERO_LAB.replace("<melee>", natural).replace("</attack>", poison))
    assert attacks(witch.melee)[0] == [(1, "bite", (4,), "1d4"), (2, "claw", (4,), "1d3")]
    assert [each.riders for each in witch.melee[0]] == [("poison",), ()]


def test_the_weapons_that_old_hero_lab_joins_with_and_are_choices():
    listed = "Sword, Bastard +3 (1d10/19-20/x2) and\n   Unarmed Strike +2 (1d3/20/x2)"
    (witch,) = read_blocks(BLOCK.replace("+1 sickle +3 (1d6+2/19-20)", listed)).profiles
    assert attacks(witch.melee) == [[(1, "bastard sword", (3,), "1d10")], [(1, "unarmed strike", (2,), "1d3")]]


def test_hero_labs_resistances_hold_energy_and_spells():
    listed = '<special shortname="Fire 10"/><special name="Spell Resistance (14)"/></resistances>'
    witch = only(HERO_LAB.replace("</resistances>", listed))
    assert (witch.resist, witch.sr) == ((("fire", 10),), 14)


def test_a_hero_lab_export_without_maneuvers_is_read_with_a_warning():
    witch = only(HERO_LAB.replace('<maneuvers cmb="+2" cmd="14"/>', ""))
    assert (witch.cmb, witch.cmd) == (2, 14)
    assert "D&D 3.5" in witch.problems[0]


def test_a_portfolio_without_text_is_read_from_its_xml():
    assert_is_the_witch(only(samples.zipped({"statblocks_xml/1_Fen_Witch.xml": HERO_LAB})))


def test_a_pcgen_sorcerer_casts_from_the_spells_known():
    known = PCGEN.replace('<memorized_spells><spellbook name="Prepared Spells">', "<known_spells>")
    known = known.replace("</spellbook></memorized_spells>", "</known_spells>")
    (casting,) = only(known.replace('number="1"', 'number="1" known="2" cast="4"')).casting
    assert (casting.kind, casting.lines[0].uses) == ("known", 4)
    assert "no Wizard spells are prepared" in only(known).problems[0]


@pytest.mark.parametrize(
    "text",
    [samples.CYPHER, f"```json\n{samples.CYPHER}\n```", json.dumps([samples.OLD_CYPHER, samples.NEW_CYPHER], indent=2)],
)
def test_foundry_cypher_actors_old_and_new_become_opponents(text):
    reading = read_any(text.encode(), "file")
    assert (reading.profiles, reading.failures) == ([], [])
    assert reading.opponents == [("Mire Hound", 4, 15, 5, 1)] * 2


def test_the_command_printed_for_a_cypher_opponent_adds_it(game):
    hound = read_any(samples.CYPHER.encode(), "file").opponents[0]
    game.play(f"system cypher\n{hound.command}")
    assert game["mire-hound"]["health"] == 15


def actor(**figures):
    return json.dumps({"name": "Ode", **figures})


REFUSALS = {
    "export it as XML": "PCGVERSION:2.0\nCHARACTERNAME:Ode",
    "build choices and no totals; paste its stat block": actor(data={"abilities": {"str": {"value": 9}}}),
    "actor for Pathfinder Second Edition": actor(system={"attributes": {}}, _stats={"systemId": "pf2e"}),
    "Cypher player character": actor(system={"pools": {"might": {}}}),
    "no Foundry actor": actor(),
    "JSON is damaged": samples.CYPHER[:50],
    "D&D Fifth Edition columns": "name,cr,ac,hp,legendary\nImp,1,13,10,no",
    "sums up the table": table(Name="Total"),
    "no Name column": table().replace("Name", "Title"),
    "two columns are headed": "name,cr,hp,Hit Points\nImp,1,13,10",
    "row 2: a quotation mark": 'name,cr,hp\n"Imp,1,13',
    "is a Pathfinder Second Edition stat block": "Imp Creature 1\nPerception +7\nAC 17; Fort +5\nHP 15",
    "is a D&D Fifth Edition stat block": "Imp\nArmor Class 13\nHit Points 10\nChallenge 1 (200 XP)",
    'portfolio is for "Starfinder': samples.portfolio("Starfinder Roleplaying Game"),
    "holds no stat blocks": samples.zipped({"herolab/lead1.xml": "<a/>"}),
    "neither a Hero Lab portfolio nor an xlsx": samples.zipped({"word/document.xml": "<a/>"}),
    "archive is damaged": PATHFINDER["portfolio"][:200],
    "save a table as xlsx or CSV": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "XML is damaged or cut short": HERO_LAB[:500],
    "holds no creature from Hero Lab": '<?xml version="1.0"?><svg/>',
    "entities, which are never expanded": '<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>',
}


@pytest.mark.parametrize("words", REFUSALS)
def test_a_file_that_cannot_be_used_is_refused_with_its_cause(words):
    failure = refusal(REFUSALS[words])
    assert failure.startswith("file: ") and words in failure


def test_a_workbook_expands_no_entities():
    with containers.open_archive(PATHFINDER["xlsx"]) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet2.xml"
    members[sheet] = b'<!DOCTYPE a [<!ENTITY b "20">]>' + members[sheet].replace(b"<v>20<", b"<v>&b;<")
    assert "the workbook is damaged" in refusal(samples.zipped(members))


@pytest.mark.parametrize(
    ("limit", "kind", "words"),
    [
        ("files.containers.LARGEST_UNPACKED", "xlsx", "unpacks to more than"),
        ("files.containers.MOST_MEMBERS", "portfolio", "more than 1 files"),
        ("files.containers.MOST_TAGS", "pcgen", "more than 1 tags"),
        ("systems.pathfinder.formats.spreadsheet.MOST_ROWS", "csv", "more than 1 rows"),
        ("systems.pathfinder.formats.spreadsheet.MOST_ROWS", "xlsx", "more than 1 rows"),
        ("systems.pathfinder.formats.importing.LARGEST_FILE", "block", "too large"),
    ],
)
def test_a_file_over_a_limit_is_refused(limit, kind, words, monkeypatch):
    monkeypatch.setattr(f"roundkeeper.{limit}", 1)
    assert words in refusal(PATHFINDER[kind])
