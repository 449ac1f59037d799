"""Two tables that differ in a trap, or in what a foe is, give a seat the same bytes."""

import msgspec

from tests.web.test_secrecy import Room


def received(lines, deeds, words=None):
    room = Room("pathfinder", words or {})
    for line in lines:
        assert (reply := room.desk.run(line)).ok, reply.error
    return [room.step(deed, True, 1).received for deed in deeds], msgspec.json.encode(room.view)


def test_a_trap_that_is_not_found_is_as_good_as_none():
    deeds = ["ann search", "ann disable x", "ann disable found-trap-1"]
    lines = ["dice d20 1", "dice clear"]
    assert received(['trap "harm trap" as x at 2,1', *lines], deeds) == received(["dice d6 1", *lines], deeds)


def test_a_found_trap_keeps_its_name_and_figures():
    one, two = (received([f"trap {kind} at 2,1", f"reveal-trap {kind}"], []) for kind in ("arrow", "javelin"))
    assert one == two
    assert b"Disable the trap" in one[1]


def test_a_knowledge_check_does_not_tell_the_type_or_the_dc():
    lines, deeds = ["dice d20 15 15 15"], ["ann recall town-guard1"]
    one = received(lines, deeds)
    assert one == received(lines, deeds, {"monstrous humanoid": "aberration", "CR 3": "CR 9"})
    assert b"thinks about" in one[1]
