"""A table's own records are checked as they load. The bundled ones are checked here, to spare every start."""

from roundkeeper.systems.pathfinder.content.abilities import abilities, check_ability


def test_no_bundled_record_has_an_unknown_word_or_a_bad_formula():
    faults = {}
    for key, ability in abilities().items():
        try:
            check_ability(key, ability, abilities())
        except ValueError as error:
            faults[key] = str(error)
    assert faults == {}
