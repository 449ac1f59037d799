from roundkeeper.systems.pathfinder.builder.characters.build import Build, Level
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.formats.sheet_pdf import unprintable


def test_letters_beyond_the_pdfs_fonts_are_named():
    build = Build(name="Éowa Мира 美", race="elf", levels=[Level(class_name="wizard")])
    assert unprintable(Character(build)) == "美"
