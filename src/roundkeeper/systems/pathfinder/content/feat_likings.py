"""Which feats a random character or a companion takes."""

from functools import cache

from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.content.vocabulary import check_known
from roundkeeper.systems.pathfinder.model.spell_facts import Facts
from roundkeeper.systems.pathfinder.model.steps import Score


class Liking(Facts, frozen=True, kw_only=True):
    name: str
    for_attack: bool = False
    nimble: bool | None = None
    scores: dict[Score, int] = {}  # the least at which it is worth having
    bab: int = 0


class _Likings(Facts, frozen=True, kw_only=True):
    feats: tuple[Liking, ...]


def _check(likings: _Likings) -> None:
    check_known("feat", (f"feat:{each.name}" for each in likings.feats), abilities())


@cache
def feats_liked_by(who: str) -> tuple[Liking, ...]:
    return load("feat_likings", _Likings, _check)[who].feats
