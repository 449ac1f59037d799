from roundkeeper.formats.sheet_pdf import unprintable
from roundkeeper.systems.pathfinder.characters.build import Build, Level
from roundkeeper.systems.pathfinder.characters.character import Character


def test_letters_beyond_the_pdfs_fonts_are_named():
    build = Build(name="Éowa Мира 美", race="elf", levels=[Level(class_name="wizard")])
    assert unprintable(Character(build)) == "美"
