import pytest

from scripts import write_commands


@pytest.mark.parametrize("name", write_commands.PAGES)
def test_the_manual_lists_the_commands_as_they_are_declared(name):
    is_current = write_commands.PAGES[name].read_text(encoding="utf-8") == write_commands.page(name)
    assert is_current, "A list of commands is out of date. Run: python scripts/write_commands.py"
