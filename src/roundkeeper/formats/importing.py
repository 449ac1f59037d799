"""The one door for a file of creatures: tells its format by content and hands it to that format's reader."""

from roundkeeper.formats.statblock import Reading, read_blocks
from roundkeeper.formats.text import LARGEST_FILE, UnreadableFile, decode_text


def read_any(data: bytes, name: str) -> Reading:
    """Never raises for bad input. Each failure starts with `name`, which has no other effect."""
    if len(data) > LARGEST_FILE:
        return Reading(failures=[f"{name}: too large; the limit is {LARGEST_FILE // 1_000_000} MB"])
    try:
        reading = read_blocks(decode_text(data, name))
    except UnreadableFile as error:
        return Reading(failures=[str(error)])
    reading.failures = [f"{name}: {failure}" for failure in reading.failures]
    return reading
