"""Reads Pathfinder stat blocks as books print them and as people paste them.

The text is cleaned, cut into blocks, and each block into labelled fields. One module a subject then reads the fields.
"""

from roundkeeper.systems.pathfinder.formats.statblock.reading import Reading, read_blocks

__all__ = ["Reading", "read_blocks"]
