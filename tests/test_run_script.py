import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

# This Python, posing as another. Asked to make an environment, it only says so.
POSER = """#!{python}
import platform, sys
sys.version_info, platform.system, platform.machine = {version}, lambda: {system!r}, lambda: {machine!r}
if sys.argv[1] == "-c":
    exec(sys.argv[2])
sys.exit("Python %d.%d" % sys.version_info[:2] + " makes .venv" * ("venv" in sys.argv))
"""


@pytest.fixture
def run_with(tmp_path):
    shutil.copy(ROOT / "run.sh", tmp_path)
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")

    def run(pythons, system="Linux", machine="x86_64", chosen=""):
        for name, version in pythons.items():
            poser = POSER.format(python=sys.executable, version=version, system=system, machine=machine)
            (tmp_path / name).write_text(poser)
            (tmp_path / name).chmod(0o755)
        environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "PYTHON": chosen}
        return subprocess.run([tmp_path / "run.sh"], env=environment, capture_output=True, text=True, timeout=20)

    return run


@pytest.mark.parametrize(
    ("version", "system"), [((3, 10, 9), "Linux"), ((3, 16, 0), "Linux"), ((3, 12, 1), "Darwin")], ids=str
)
def test_where_there_are_no_wheels_it_says_so_before_it_makes_anything(run_with, version, system):
    finished = run_with({"mine": version}, system, chosen="mine")
    assert finished.returncode == 1
    assert "needs Python 3.11 to 3.15" in finished.stderr
    assert f"Found Python 3.{version[1]} on" in finished.stderr
    assert "makes .venv" not in finished.stderr


def test_it_passes_over_a_python_that_is_too_new(run_with):
    finished = run_with({"python3": (3, 16, 0), "python3.15": (3, 15, 2)}, "Darwin", "arm64")
    assert finished.stderr == "Python 3.15 makes .venv\n"
