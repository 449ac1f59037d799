"""A sheet's `has` holds capabilities, conditions, types and immunities. Anything else asked of it is never true."""

import ast
from pathlib import Path

import pytest

import roundkeeper
from roundkeeper.systems.pathfinder.content.conditions import conditions
from roundkeeper.systems.pathfinder.content.equipment import weapons
from roundkeeper.systems.pathfinder.content.vocabulary import _OPEN_GRANTS, capabilities
from roundkeeper.systems.pathfinder.model.tags import NATURES
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet
from tests.abilities.test_plays import block_for

SOURCE = Path(roundkeeper.__file__).parent
WORD_ARGUMENT = {"has": 0, "granting": 0, "require_feat": 2, "forbid": 2}  # where each takes it, counting from 0


def literals_in(node, constants):
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.IfExp(body=body, orelse=otherwise):
            return literals_in(body, constants) + literals_in(otherwise, constants)
        case ast.Tuple(elts=items):
            return [text for item in items for text in literals_in(item, constants)]
        case ast.Name(id=name) if name in constants:
            return literals_in(constants[name], {})
    return []


def asked_in(path):
    module = ast.parse(path.read_text(encoding="utf-8"))
    assignments = (each for each in module.body if isinstance(each, ast.Assign))
    constants = {each.targets[0].id: each.value for each in assignments if isinstance(each.targets[0], ast.Name)}
    for node in ast.walk(module):
        match node:
            case ast.Call(func=ast.Name(id="map" | "filter"), args=[ast.Attribute(attr="has"), words]):
                yield from literals_in(words, constants)
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=arguments) if name in WORD_ARGUMENT:
                at = WORD_ARGUMENT[name]
                yield from (text for argument in arguments[at : at + 1] for text in literals_in(argument, constants))


def test_each_word_that_a_rule_asks_for_is_declared():
    of_weapons = {feature for facts in weapons().values() for feature in facts.features}
    declared = {*capabilities(), *conditions(), *of_weapons, *(f"type:{each}" for each in NATURES)}
    paths = (path for path in SOURCE.rglob("*.py") if "pathfinder" in path.parts)
    asked = {(word, path.name) for path in paths for word in asked_in(path)}
    assert {"prone", "draws-freely"} <= {word for word, _ in asked}
    assert sorted(each for each in asked if each[0] not in declared and not each[0].startswith(_OPEN_GRANTS)) == []


@pytest.mark.parametrize(
    "line", ["SQ raging, immobile, keen", "Feats Evasion, Pounce", "Special Attacks lunge, cleave"]
)
def test_a_printed_name_is_no_capability_and_a_trait_is_no_feat(line):
    plain, named = (printed_sheet(block_for("a", lines)) for lines in ([], [f"> a {line}"]))
    assert (named.features, named.holdings) == (plain.features, plain.holdings)
