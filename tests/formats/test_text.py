import io
import re
from pathlib import Path

import pytest
from msgspec import structs

from roundkeeper.files import text
from roundkeeper.files.text import UnreadableFile, decode_stream, decode_text, encode_like, read_text
from roundkeeper.systems.pathfinder.formats.character_file import read_build, save_build

CHARACTER = Path(__file__).parents[1] / "samples" / "v1" / "character-pathfinder.toml"

LINES = "Will –1\nMelee pick +2 (1d6/×4)\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_every_usual_encoding_gives_the_same_text(tmp_path, encoding):
    path = tmp_path / "imp.txt"
    path.write_bytes(LINES.replace("\n", "\r\n").encode(encoding))
    assert read_text(path) == LINES


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "binary"), (b"%PDF-1.7", "a PDF"), (b"a" * 101, "large")],
)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(text, "LARGEST_FILE", 100)
    (tmp_path / "imp.txt").write_bytes(data)
    with pytest.raises(UnreadableFile, match=rf"imp\.txt: .*{cause}"):
        read_text(tmp_path / "imp.txt")


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(UnreadableFile, match="no such file"):
        read_text(tmp_path / "imp.txt")


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(UnreadableFile, match="a folder"):
        read_text(tmp_path)


def character(name):
    return re.sub("(?m)^name = .*", f'name = "{name}"', CHARACTER.read_text(encoding="utf-8"), count=1)


@pytest.mark.parametrize(
    ("written", "encoding"),
    [
        ("add Мира ac 15 hp 10\n", "cp1251"),
        (character("Мира"), "cp1251"),
        (character("Гоблин") + "# notes on the journey so far\n" * 90, "cp1251"),
        (character("Zoë"), "cp1252"),
        (character("Łukasz Żółć"), "utf-8"),
        ("note ½ × 2\n", "utf-8"),
        ("hide ★\n", "utf-8"),
        ("", "utf-8"),
    ],
    ids=range(8),
)
def test_names_keep_their_letters(written, encoding):
    assert decode_text(written.encode(encoding), "file") == written


def test_an_encoding_that_cannot_be_told_is_refused():
    with pytest.raises(UnreadableFile, match="cannot be told; save it as UTF-8"):
        decode_text("add Zażółć gęślą jaźń ac 15".encode("cp1250"), "file")


@pytest.mark.parametrize(
    ("name", "encoding"), [("Мира", "cp1251"), ("Ян", "cp1251"), ("Zoë", "cp1252"), ("龍", "utf-16")]
)
def test_a_file_that_is_written_back_still_reads_right_in_its_own_encoding(tmp_path, name, encoding):
    file = tmp_path / "mira.toml"
    file.write_bytes(character(name).replace("\n", "\r\n").encode(encoding))
    build = read_build(read_text(file), "file")
    save_build(structs.replace(build, levels=build.levels[:1]), file)
    assert f'name = "{name}"\r\n' in file.read_bytes().decode(encoding)


def test_letters_that_the_old_encoding_lacks_make_a_file_utf_8():
    assert encode_like("Мира и Zoë\n", "add Мира ac 15\n".encode("cp1251")) == "Мира и Zoë\n".encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("size", [100, 102, 104, 106])
def test_a_long_text_may_be_cut_within_a_letter(monkeypatch, encoding, size):
    monkeypatch.setattr(text, "_PIECE", size)
    written = "note Мира идёт в лес\n" * 30
    assert "".join(decode_stream(io.BytesIO(written.encode(encoding)), "file")) == written
