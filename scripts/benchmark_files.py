"""Measure the export, the import and ten backups of a year's campaign with 30 backdrops. It runs on Linux only."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmark import write_campaign

from roundkeeper import Campaign
from roundkeeper.campaign.backups import backups_folder
from roundkeeper.campaign.rotation import BACKUPS_KEPT

COMMANDS, BACKDROPS, BACKDROP_BYTES = 20_000, 30, 5_000_000


def cost_of(*words: str) -> str:
    with subprocess.Popen([sys.executable, "-m", "roundkeeper", *words], stdout=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"roundkeeper {' '.join(words)} failed.")
    return f"{used.ru_utime + used.ru_stime:.1f} s of processor time, and {used.ru_maxrss / 1000:.0f} MB of memory"


def size_of(*files: Path) -> str:
    return f"{sum(file.stat().st_size for file in files) / 1e6:.0f} MB"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ROUNDKEEPER_HOME"] = folder
        path, export = Path(folder) / "year.roundkeeper", Path(folder) / "copy.json"
        write_campaign(path, COMMANDS)
        for number in range(BACKDROPS):
            with Campaign(path) as campaign:
                campaign.shelf.store_picture(f"map{number}x", b"\x89PNG" + os.urandom(BACKDROP_BYTES))
                campaign.run(f"backdrop map{number}x wide 30")
        print(f"The campaign: {size_of(path)}")
        print(f"Its {BACKUPS_KEPT} backups: {size_of(*backups_folder(path).rglob('*'))}")
        print(f"Exporting: {cost_of('campaign', 'export', 'year', '--out', str(export))}")
        print(f"The export: {size_of(export)}")
        print(f"Importing: {cost_of('campaign', 'import', str(export))}")


if __name__ == "__main__":
    main()
