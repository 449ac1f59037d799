import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from roundkeeper.web.games import PAGES
from roundkeeper.web.seats.sight import party_of
from scripts.pin_promises import api_application
from tests.web.test_seats import Room

TESTS = Path(__file__).parents[1]
OGRE = (TESTS / "creatures" / "ogre.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def described(running_server):
    return running_server.api.get("/api/openapi.json").json()


def routes_of(description):
    return {f"{method.upper()} {path}" for path, methods in description["paths"].items() for method in methods}


def test_the_description_is_valid_and_points_nowhere_else(described):
    assert "://" not in str(described)
    OpenAPIV31SpecValidator(described).validate()


def test_every_route_is_described_or_marked_internal(described):
    advice = "Add it to web/openapi/operations.py and docs/api.md, or give it include_in_schema=False."
    assert routes_of(api_application().openapi()) == routes_of(described), advice


def test_the_manual_lists_the_same_routes(described):
    manual = (TESTS.parent / "docs" / "api.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `([A-Z]+ /api[^`?]*)", manual, re.M)) == routes_of(described)


def test_a_parameter_of_the_wrong_type_is_refused_like_all_else(server):
    refusal = server.api.post("/api/import/file?store=perhaps", content=OGRE).json()
    assert refusal["ok"] is False and refusal["error"].startswith("store: ")


def test_each_route_takes_and_answers_what_is_described(first_use, described):
    called = set()

    def check(content, value):
        schema = content["application/json"]["schema"]
        Draft202012Validator(schema | {"components": described["components"]}).validate(value)

    def call(route, *values, status=200, client=first_use.api, **request):
        method, path = route.split()
        operation = described["paths"][path][method.lower()]
        if "json" in request:
            check(operation["requestBody"]["content"], request["json"])
        reply = client.request(method, re.sub(r"\{\w+\}", "{}", path).format(*values), **request)
        assert reply.status_code == status, f"{route}: {reply.text}"
        content, media_type = operation["responses"][str(status)]["content"], reply.headers["content-type"]
        called.add(route)
        if "application/json" not in content:
            assert media_type.startswith(next(iter(content)).rstrip("*"))
            return reply.content
        check(content, reply.json())
        return reply.json()

    call("GET /api/health", client=first_use.stranger)
    call("GET /api/state", status=401, client=first_use.stranger)
    for route in ("openapi.json", "state", "commands", "creatures", "campaigns", "campaigns/log"):
        call(f"GET /api/{route}")
    call("POST /api/roll", json={"expression": "4d6kh3"})
    assert call("POST /api/steps", json={"command": "sefa attack {}", "needs": "target"})["step"]["choices"]
    call("GET /api/rules/{term}", "grapple")
    call("GET /api/pictures/{name}", call("POST /api/pictures", content=b"GIF89a")["picture"])

    for route in ("import", "review", "audit"):
        call(f"POST /api/{route}", json={"text": OGRE})
    call("POST /api/import/file", content=b"nothing", status=422)
    call("GET /api/creatures/{name}", "Mill Ogre")
    call("DELETE /api/creatures/{name}", "Mill Ogre")
    call("GET /api/creatures/{name}", "Mill Ogre", status=404)
    call("POST /api/creatures/{name}/restore", "Mill Ogre", json={})
    call("POST /api/creatures/{name}/cues", "campaign:mill-ogre", json={"forget": "roar"})
    call("PUT /api/creatures/{name}", "campaign:mill-ogre", json={"text": OGRE.replace("hp 40", "hp 44")})

    call("POST /api/forecast", json={"fights": 1, "seed": 1}, status=202)
    call("DELETE /api/forecast")
    call("GET /api/forecast")
    call("GET /api/forecast/sweeps")
    call("GET /api/forecast/fights/{number}", 1)

    seat = call("POST /api/seats", json={"creatures": ["sefa"]})
    call("GET /api/seats")
    call("GET /api/state", headers={"Authorization": f"Bearer {seat['key']}"})
    call("DELETE /api/seats/{seat_id}", seat["id"])
    call("POST /api/sharing", json={"on": False})

    made = call("POST /api/characters", json={"ready_made": "fighter"})
    call("GET /api/characters")
    for route in ("GET {}", "GET {}/file", "GET {}/sheet.pdf", "POST {}/join"):
        call(route.format("/api/characters/{name}"), made["id"])
    call("PUT /api/characters/{name}", made["id"], json={"build": made["build"]})
    call("PUT /api/characters/{name}", made["id"], json={"build": {}, "revision": "stale"}, status=409)
    call("DELETE /api/characters/{name}", made["id"])

    call("POST /api/commands", json={"command": "dice real all"})
    call("POST /api/commands", json={"command": "dance"}, status=422)
    call("POST /api/commands", json={"command": "sefa save fort dc 10"}, status=202)
    exported, house_rules = call("GET /api/campaigns/export"), call("GET /api/campaigns/house-rules")
    call("POST /api/campaigns/import", params={"name": "Copy"}, json=exported)
    call("POST /api/campaigns", json={"name": "New"})
    call("POST /api/campaigns/house-rules", content=house_rules)
    call("POST /api/campaigns/rename", json={"name": "Newer"})
    call("POST /api/campaigns/open", json={"name": "Copy"})
    call("POST /api/campaigns/restore", json={"name": "Copy"})
    chosen = {"file": call("GET /api/backups")["files"][0]["file"], "number": 1}
    call("GET /api/backups/preview", params=chosen)
    call("POST /api/backups/restore", json=chosen)
    assert called == routes_of(described)


@pytest.mark.parametrize("game", PAGES)
def test_a_seats_view_is_described_down_to_its_games_panel(described, game):
    room = Room(f"system {game}", owned="")
    PAGES[game].set_up_demo(room.campaign)
    room.seat = room.campaign.seating.add("Player", tuple(party_of(room.campaign.state)))
    name = game.title().replace("-", "")
    schema = {"$ref": f"#/components/schemas/{name}SeatView", "components": described["components"]}
    view, validator = room.view, Draft202012Validator(schema)
    validator.validate(view)
    view["own"][0]["panel"] = {}
    assert not validator.is_valid(view)
