"""Templates that turn one creature into another in a single step. (Bestiary, Monster Advancement)"""

from roundkeeper.systems.pathfinder.builder.templates.applying import TEMPLATES, templated, with_template

__all__ = ["TEMPLATES", "templated", "with_template"]
