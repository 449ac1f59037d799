from scripts import write_commands


def test_the_manual_lists_the_commands_as_they_are_declared():
    is_current = write_commands.PAGE.read_text(encoding="utf-8") == write_commands.page()
    assert is_current, "docs/commands.md is out of date. Run: python scripts/write_commands.py"
