"""An accented letter may come as one character or, as macOS gives it, as a letter and a mark."""

import os
import unicodedata
from pathlib import Path


def file_in(folder: Path, path: str) -> Path:
    """Some file systems tell the two spellings apart."""
    spellings = (folder / unicodedata.normalize(form, path) for form in ("NFC", "NFD"))
    return next(filter(os.path.exists, spellings), folder / path)
