"""Where the user's own files are."""

import os
from pathlib import Path

import platformdirs

HOME_VARIABLE = "ROUNDKEEPER_HOME"


def data_folder() -> Path:
    return Path(os.environ.get(HOME_VARIABLE) or platformdirs.user_data_dir("roundkeeper", appauthor=False))


def characters_folder() -> Path:
    return data_folder() / "characters"


def homebrew_files() -> list[Path]:
    return sorted((data_folder() / "homebrew").glob("*.toml"))
