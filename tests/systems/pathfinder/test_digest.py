import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from roundkeeper.cli.rule import print_rule
from roundkeeper.systems import pathfinder
from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.content.conditions import conditions
from roundkeeper.systems.pathfinder.content.loading import ContentError
from roundkeeper.systems.pathfinder.content.skills import skills
from roundkeeper.systems.pathfinder.content.spells import automations, spells
from roundkeeper.systems.pathfinder.content.world import hazards
from roundkeeper.systems.pathfinder.play.digest import look_up, search, written
from roundkeeper.systems.pathfinder.play.digest.catalog import catalog
from roundkeeper.systems.pathfinder.play.digest.spelling import key_of
from roundkeeper.systems.pathfinder.system import PATHFINDER

# Where each of these takes its topic, counting from 0.
TOPIC_ARGUMENT = {"breach": 1, "Refused": 1, "check_distance": 3, "check": 6, "judge": 6}


def strings_in(node):
    match node:
        case ast.Constant(value=str(text)) if text:
            return [text]
        case ast.IfExp(body=body, orelse=otherwise):
            return strings_in(body) + strings_in(otherwise)
    return []


def topics_in_the_code():
    found = set()
    for path in Path(pathfinder.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.keyword(arg="topic", value=value):
                    found.update(strings_in(value))
                case ast.Assign(targets=[ast.Name(id=name)], value=value) if name.endswith("TOPIC"):
                    found.update(strings_in(value))
                case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=arguments):
                    at = TOPIC_ARGUMENT.get(name, len(arguments))
                    found.update(text for argument in arguments[at : at + 1] for text in strings_in(argument))
    return found


def without_an_exact_entry(names):
    return sorted(name for name in names if key_of(name) not in catalog().titles)


def row_of(term, first_cell):
    return next(row for table in look_up(term).tables for row in table.rows if row[0] == first_cell)


def test_every_topic_in_the_code_has_an_exact_entry():
    topics = topics_in_the_code()
    assert {"attack of opportunity", "5-foot step", "surprise", "saving throw"} <= topics
    assert without_an_exact_entry(topics) == []


def test_every_topic_that_comes_from_data_has_an_exact_entry():
    assert without_an_exact_entry([*conditions(), *skills(), *spells(), *hazards(), "poison", "disease", "curse"]) == []


def test_every_ability_has_an_entry_with_its_status_and_how_to_use_it():
    assert without_an_exact_entry(key.partition(":")[2] for key in abilities()) == []
    assert look_up("seeking").text == "It ignores miss chances. It counts by itself."
    assert look_up("boots of speed").commands == ('ID use "boots of speed"', 'ID stop "boots of speed"')


def test_every_title_finds_its_own_entry():
    assert [title for title, entry in catalog().entries.items() if look_up(title) != entry] == []


def test_every_related_entry_exists():
    entries = catalog().entries
    assert [(title, other) for title, entry in entries.items() for other in entry.see if other not in entries] == []


def test_every_command_has_a_verb_that_the_table_knows():
    verbs = {(usage.position, usage.verb) for usage in PATHFINDER.usages}

    def is_known(command):
        words = command.removeprefix("force ").split()
        return (1, words[1]) in verbs if words[0] == "ID" else (0, words[0]) in verbs

    assert [each for entry in catalog().entries.values() for each in entry.commands if not is_known(each)] == []


def test_every_row_has_a_cell_for_each_heading():
    tables = [table for entry in catalog().entries.values() for table in entry.tables]
    assert [table.title for table in tables if {len(row) for row in table.rows} != {len(table.headings)}] == []


def test_a_written_entry_has_two_to_six_sentences():
    chapters = map(written.chapter_drafts, ("rules", "monsters", "types"))
    entries = [draft.entry for drafts in (*chapters, written.skill_drafts()) for draft in drafts if draft.entry.text]
    assert [entry.title for entry in entries if not 2 <= len(re.findall(r"\.(?: |$)", entry.text)) <= 6] == []


@pytest.mark.parametrize(
    ("term", "title"),
    [
        ("BULL-RUSH", "bull rush"),
        ("flatfooted", "flat-footed"),
        ("Attacks of Opportunity", "attack of opportunity"),
        ("AoO", "attack of opportunity"),
        ("wand", "wands"),
        ("Con", "constitution"),
        ("status", "status"),
        ("bonuses", "bonus"),
        ("penalties", "penalty"),
        ("Coup de Grâce", "coup de grace"),
        ("gorgons fist", "gorgon's fist"),
        ("d%", "percentile dice"),
        ("Knowledge (arcana)", "knowledge"),
        ("dispel magic, greater", "greater dispel magic"),
    ],
)
def test_case_hyphens_plurals_and_aliases_do_not_matter(term, title):
    assert look_up(term).title == title


@pytest.mark.parametrize(
    ("typo", "title"),
    [
        ("grapel", "grapple"),
        ("tirp", "trip"),
        ("nausiated", "nauseated"),
        ("atack of oportunity", "attack of opportunity"),
        ("firebal", "fireball"),
        ("sheild (spell)", "shield (spell)"),
    ],
)
def test_typos_are_forgiven(typo, title):
    assert look_up(typo).title == title


@pytest.mark.parametrize("term", ["", "  ", "(", "xyzzy", "tax return", "trip (spell)", "火", "q" * 500])
def test_nothing_is_found_when_nothing_is_near(term):
    assert look_up(term) is None


@pytest.mark.parametrize("name", ["light", "shield", "bleed", "fly", "poison"])
def test_a_rule_wins_over_a_spell_of_its_name_and_points_to_it(name):
    rule, spell = look_up(name), look_up(f"{name} (spell)")
    assert (rule.title, spell.title) == (name, f"{name} (spell)")
    assert spell.title in rule.see
    assert rule.title in spell.see


def test_a_spell_can_always_be_asked_for_as_a_spell():
    assert [name for name in spells() if look_up(f"{name} (spell)").tables[0].title != "Spell"] == []


def test_a_spell_says_whether_its_effect_is_automated():
    assert {name for name in spells() if "Its effect is automated" in look_up(f"{name} (spell)").text} == set(
        automations()
    )
    assert "not automated" in look_up("wish").text


def test_a_spell_shows_its_header_and_how_to_cast_it():
    assert look_up("fireball").commands == ("ID cast fireball at SQUARE",)
    assert row_of("fireball", "Save") == ("Save", "Reflex half")
    assert row_of("fireball", "Area") == ("Area", "spread, 20 feet")


def test_a_condition_has_its_summary_and_the_note_on_it():
    text = look_up("dying").text
    assert text.startswith(conditions()["dying"].summary)
    assert "DC 10" in text


def test_a_poison_is_worded_from_its_data():
    assert look_up("wyvern poison").text == (
        "Poison (injury): Fortitude DC 17; every round, 6 times; cured by 2 saves in a row. "
        "A failed save brings: 1d4 Constitution damage."
    )


@pytest.mark.parametrize(
    ("term", "row"),
    [
        ("carrying capacity", ("18", "100", "200", "300")),
        ("carrying capacity", ("large", "×2", "×3")),
        ("cover", ("improved cover", "+8", "+4")),
        ("size", ("huge", "-2", "+2", "15", "15")),
        ("armor", ("full plate", "heavy", "+9", "1", "-6", "35%")),
        ("weapons", ("rapier", "martial, one-handed", "1d6 piercing", "18-20/×2", "—", "finesse")),
        ("move action", ("stand up", "move", "yes", "stand")),
        ("damage reduction", ("+3", "cold iron, silver")),
        ("swim", ("stormy-water", "20")),
        ("metamagic", ("quicken spell", "+4", "quickened")),
    ],
)
def test_a_table_agrees_with_the_book(term, row):
    assert row_of(term, row[0]) == row


def test_character_creation_names_no_command():
    assert [title for title in ("character creation", *look_up("races").see) if look_up(title).commands] == []


def test_a_search_puts_the_name_itself_before_those_that_hold_it():
    assert search("trip")[:4] == ["trip", "trip (monster rule)", "greater trip", "improved trip"]


def test_a_search_works_on_the_starts_of_words():
    assert search("grap")[:2] == ["grapple", "grappled"]
    assert search("imp bull") == ["improved bull rush"]


def test_a_search_forgives_a_typo_and_keeps_to_its_limit():
    assert search("flankign")[0] == "flanking"
    assert len(search("s")) == 12
    assert len(search("cure", most=3)) == 3
    assert search("") == []


def test_an_unknown_table_is_refused_with_its_file_and_entry(tmp_path, monkeypatch):
    (tmp_path / "digest").mkdir()
    (tmp_path / "digest" / "rules-odd.toml").write_text('[mud]\ntables = ["terrains:mud"]', encoding="utf-8")
    monkeypatch.setattr(written, "DATA", tmp_path)
    with pytest.raises(ContentError, match=r'rules-odd\.toml, entry "mud": the table "terrains" has no rows for "mud"'):
        list(written.chapter_drafts("rules"))


def test_importing_the_digest_loads_no_content():
    code = "import sys, roundkeeper.systems.pathfinder.play.digest; print([m for m in sys.modules if '.content' in m])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"


def test_a_rule_is_printed_with_its_commands_and_tables(capsys):
    assert print_rule("cover")
    printed = capsys.readouterr().out
    assert "ID attack TARGET partial-cover" in printed
    assert re.search(r"improved cover +\+8 +\+4", printed)


def test_a_rule_that_is_not_found_is_a_complaint_with_near_titles(capsys):
    assert not print_rule("grble")
    printed = capsys.readouterr()
    assert printed.out == ""
    assert printed.err.startswith('The rules digest has no entry for "grble". Nearest: grapple')
