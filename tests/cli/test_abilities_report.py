import json

from typer.testing import CliRunner

from roundkeeper.cli.main import app

BLOCK = """Bog Strangler CR 3
N Medium aberration
Init +0; Senses Perception +0
AC 10, touch 10, flat-footed 10
hp 20 (3d8+6)
Fort +3, Ref +1, Will +3
Speed 30 ft.
Melee slam +4 (1d6+3 plus grab)
Str 14, Dex 10, Con 14, Int 5, Wis 10, Cha 10
Base Atk +2; CMB +4 (+8 grapple); CMD 14
SQ marsh lights
"""


def test_the_report_tells_what_is_automated_from_what_is_a_reminder(tmp_path):
    file = tmp_path / "strangler.txt"
    file.write_text(BLOCK, encoding="utf-8")
    report = json.loads(CliRunner().invoke(app, ["abilities", str(file), "--json"]).stdout)
    statuses = {each["name"]: each["status"] for each in report["creatures"][0]["abilities"]}
    assert (statuses["grab"], statuses["marsh lights"]) == ("automated", "reminder")
    assert report["shares"]["universal monster rules"]["share"] == 1
