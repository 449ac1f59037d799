"""One creature, the Fen Witch, as each tool would save her."""

import csv
import io
import json
import zipfile

from openpyxl import Workbook

BLOCK = """\
Fen Witch CR 1/2
Human wizard 3
NE Medium humanoid (human)
Init +2; Senses Perception +4
AC 13, touch 12, flat-footed 11 (+2 Dex, +1 natural)
hp 20 (3d6+9)
Fort +3, Ref +3, Will +4
DR 5/cold iron
Speed 30 ft.
Melee +1 sickle +3 (1d6+2/19-20)
Wizard Spells Prepared (CL 3rd)
1st—magic missile (2), sleep (DC 14)
Str 12, Dex 14, Con 14, Int 16, Wis 12, Cha 8
Base Atk +1; CMB +2; CMD 14
"""

COLUMNS = {
    "Name": "Fen Witch", "CR": "1/2", "Race": "Human", "Class": "wizard 3", "Alignment": "NE", "Size": "Medium",
    "Type": "humanoid", "AC": "13", "AC_Touch": "12", "AC_Flat-footed": "11", "HP": "20", "HD": "3d6+9", "Fort": "3",
    "Ref": "3", "Will": "4", "DR": "5/cold iron", "Speed": "30 ft.", "Melee": "+1 sickle +3 (1d6+2/19-20)",
    "Space": "5", "Str": "12", "Dex": "14", "Con": "14", "Int": "16", "Wis": "12", "Cha": "8",
    "SpellsPrepared": "Wizard Spells Prepared (CL 3rd)  1st—magic missile (2), sleep (DC 14)",
}  # fmt: skip

COMBAT_MANAGER = """\
<?xml version="1.0" encoding="utf-8"?>
<ArrayOfMonster><Monster>
<Name>Fen Witch</Name><CR>1/2</CR><Race>Human</Race><Class>wizard 3</Class><Alignment>NE</Alignment>
<Size>Medium</Size><Type>humanoid</Type><Init>2</Init><AC>13, touch 12, flat-footed 11</AC>
<AC_Mods>(+2 Dex, +1 natural)</AC_Mods><HP>20</HP><HD>(3d6+9)</HD><Fort>3</Fort><Ref>3</Ref><Will>4</Will>
<DR>5/cold iron</DR><Speed>30 ft.</Speed><Melee>+1 sickle +3 (1d6+2/19-20)</Melee>
<SpellsPrepared>Spells Prepared (CL 3rd) 1st—magic missile (2), sleep (DC 14)</SpellsPrepared>
<AbilitiyScores>Str 12, Dex 14, Con 14, Int 16, Wis 12, Cha 8</AbilitiyScores>
<BaseAtk>1</BaseAtk><CMB>+2</CMB><CMD>14</CMD>
</Monster></ArrayOfMonster>
"""

_SCORES = {"Strength": 12, "Dexterity": 14, "Constitution": 14, "Intelligence": 16, "Wisdom": 12, "Charisma": 8}
_SAVES = {"Fort": "+3", "Ref": "+3", "Will": "+4"}


def _each(template, values):
    return "\n".join(template.format(name=name, short=name[:3], value=value) for name, value in values.items())


HERO_LAB = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<document signature="Hero Lab Export"><public><character name="Fen Witch">
<race name="Human"/><alignment name="Neutral Evil"/><size name="Medium"><space value="5"/><reach value="5"/></size>
<challengerating text="CR 1/2"/><classes><class name="Wizard" level="3"/></classes>
<types><type name="Humanoid" active="yes"/></types><health hitdice="3d6+9" hitpoints="20"/>
<attributes>{_each('<attribute name="{name}"><attrvalue text="{value}" modified="{value}"/></attribute>', _SCORES)}
</attributes><saves>{_each('<save abbr="{name}" save="{value}"/>', _SAVES)}</saves>
<damagereduction><special name="Damage Reduction (5/cold iron)" shortname="5/cold iron"/></damagereduction>
<resistances></resistances>
<armorclass ac="13" touch="12" flatfooted="11" fromdexterity="+2" fromnatural="+1"/>
<maneuvers cmb="+2" cmd="14"/><initiative total="+2"/><movement><speed value="30"/></movement>
<attack baseattack="+1"></attack>
<melee><weapon name="Unarmed Strike" attack="+2" damage="1d3+1" crit="20/x2" useradded="no" quantity="1"/>
<weapon name="+1 Sickle" attack="+3" damage="1d6+2" crit="19-20/×2" quantity="1"/></melee>
<spellsmemorized><spell name="Magic Missile (x2)" level="1" class="Wizard" save="None" dc="14" casterlevel="3"/>
<spell name="Sleep" level="1" class="Wizard" save="DC 14 Will negates" dc="14" casterlevel="3"/></spellsmemorized>
</character></public></document>
"""

OLD_PORTFOLIO = """\
<?xml version="1.0" encoding="ISO-8859-1"?>
<document signature="Hero Lab Portfolio"><game game="Pathfinder Roleplaying Game"/>
<portfolio><hero heroname="Fen Witch"><statblock>{}</statblock></hero></portfolio></document>
""".format(BLOCK.replace("Fen Witch", "FEN WITCH").replace("—", "&#151;"))

PCGEN = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<character><basics><name>Fen Witch</name><alignment><short>NE</short></alignment><bab>+1</bab><cr>1/2</cr>
<classes><class><name>Wizard</name><level>3</level></class></classes><move><all>Walk 30 ft.</all></move>
<race>Human</race><size><long>Medium</long></size><type>Humanoid</type></basics>
<abilities>{_each("<ability><name><short>{short}</short></name><score>{value}</score></ability>", _SCORES)}</abilities>
<hit_points><points>20</points><die>(3d6)+9</die><damage_reduction>5/Cold Iron</damage_reduction></hit_points>
<armor_class><total>13</total><flat>11</flat><touch>12</touch><stat_mod>2</stat_mod><natural>1</natural>
<spell_resistance>0</spell_resistance></armor_class><initiative><total>+2</total></initiative>
<saving_throws>{_each("<saving_throw><name><short>{name}</short></name><total>{value}</total></saving_throw>", _SAVES)}
</saving_throws>
<weapons><weapon><common><name><short>*Sickle +1</short></name><category>Simple-Melee</category><hand>Primary</hand>
<critical><range>19-20</range><multiplier>2</multiplier></critical><to_hit><total_hit>+3</total_hit></to_hit></common>
<melee><w1_h1_p><damage>1d6+2</damage></w1_h1_p></melee></weapon></weapons>
<spells><memorized_spells><spellbook name="Prepared Spells"><class spelllistclass="Wizard"><level number="1">
<spell><name>Magic Missile</name><times_memorized>2</times_memorized><casterlevel>3</casterlevel><dc/></spell>
<spell><name>Sleep</name><times_memorized>1</times_memorized><casterlevel>3</casterlevel><dc>14</dc></spell>
</level></class></spellbook></memorized_spells></spells></character>
"""

OLD_CYPHER = {"name": "Mire Hound", "type": "NPC", "data": {"level": 4, "health": {"max": 15}, "damage": 5, "armor": 1}}
NEW_CYPHER = {
    "name": "Mire Hound",
    "type": "npc",
    "system": {"basic": {"level": 4}, "pools": {"health": {"max": 15}}, "combat": {"damage": 5, "armor": 1}},
}


def table(separator=",", **changes):
    cells = COLUMNS | changes
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows([cells, cells.values()])
    return out.getvalue()


def workbook(**changes):
    cells = {key: int(text) if text.isdecimal() else text for key, text in COLUMNS.items()} | changes
    book = Workbook()
    book.active.append(["Notes come first"])
    sheet = book.create_sheet("Creatures")
    for row in (["My marsh"], [], list(cells), list(cells.values())):
        sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def portfolio(game="Pathfinder Roleplaying Game"):
    return zipped({
        "index.xml": f'<document><game name="{game}"/></document>',
        "statblocks_text/1_Fen_Witch.txt": BLOCK.replace(" CR 1/2", ""),
        "statblocks_xml/1_Fen_Witch.xml": HERO_LAB,
    })  # fmt: skip


TEXTS = {
    "block": BLOCK,
    "csv": table(),
    "tsv": table("\t"),
    "combat manager": COMBAT_MANAGER,
    "hero lab": HERO_LAB,
    "old portfolio": OLD_PORTFOLIO,
    "pcgen": PCGEN,
}
PATHFINDER = {kind: text.encode() for kind, text in TEXTS.items()} | {"xlsx": workbook(), "portfolio": portfolio()}
CYPHER = "\n".join(map(json.dumps, (OLD_CYPHER, NEW_CYPHER)))
