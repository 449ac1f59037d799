"""Where the user's own files are."""

import os
import re
from pathlib import Path

import platformdirs

HOME_VARIABLE = "ROUNDKEEPER_HOME"


def data_folder() -> Path:
    return Path(os.environ.get(HOME_VARIABLE) or platformdirs.user_data_dir("roundkeeper", appauthor=False))


def characters_folder() -> Path:
    return data_folder() / "characters"


def homebrew_files() -> list[Path]:
    return files_in(data_folder() / "homebrew", ".toml")


def files_in(folder: Path, suffix: str) -> list[Path]:
    """Without hidden ones, such as the `._NAME` that macOS puts beside each file on a memory stick."""
    return sorted(folder.glob(f"[!.]*{suffix}"))


def is_kept_by_windows(stem: str) -> bool:
    """Whether a file of this name would be a device there, whatever its suffix."""
    return bool(re.fullmatch(r"con|prn|aux|nul|(com|lpt)[\d¹²³]", stem, re.IGNORECASE))
