import pytest

from roundkeeper.formats import text
from roundkeeper.formats.text import UnreadableFile, read_text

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
