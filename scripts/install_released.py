"""Install the released commit from git history, for the tests of the two promises.

    python scripts/install_released.py FOLDER      # and then: MANTIS_RELEASED=FOLDER pytest

FOLDER gets `source`, the commit's files, and `venv`, where they are installed.
"""

import subprocess
import sys
import sysconfig
import venv
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

RELEASED = "b787a74"


def python_in(folder: Path) -> Path:
    return Path(sysconfig.get_path("scripts", "venv", {"base": folder / "venv"}), "python")


def install(folder: Path) -> None:
    archive = ["git", "-C", Path(__file__).parents[1], "archive", "--format=zip", RELEASED]
    ZipFile(BytesIO(subprocess.check_output(archive))).extractall(folder / "source")
    venv.create(folder / "venv", symlinks=sys.platform != "win32")
    pip = [sys.executable, "-m", "pip", "--python", python_in(folder)]
    subprocess.run([*pip, "install", "-q", folder / "source"], check=True)


if __name__ == "__main__":
    install(Path(sys.argv[1]).absolute())
