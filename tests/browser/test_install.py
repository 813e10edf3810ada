import shutil
import subprocess
import sys
import venv

import psutil
import pytest

from benchmarks.harness import CHART, ROOT, new_page, serve, settle
from rlcore.ui.site import page_named

THEMES_ORANGE = "#c75300"


def run(*command, cwd):
    finished = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True, timeout=1200)
    assert finished.returncode == 0, finished.stderr[-2000:]
    return finished.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree, uncommitted changes included, as a repository of its own."""
    folder = tmp_path_factory.mktemp("source") / "lab"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__"))
    for step in ("init", "add --all", "-c user.name=test -c user.email=test@example.com commit -m test"):
        run("git", *step.split(), cwd=folder)
    return folder


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, with_pip=True)
    return folder / "bin"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_serves_the_lab_on_loopback(source, repository, scripts, browser, tmp_path):
    if source == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, cwd=repository)
    run(scripts / "pip", "uninstall", "--yes", "mctd-lab", cwd=tmp_path)
    package = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{repository.as_uri()}"
    run(scripts / "pip", "install", "--no-compile", package, cwd=tmp_path)
    is_typed = "import rlcore, pathlib; print(pathlib.Path(rlcore.__file__).with_name('py.typed').exists())"
    assert run(scripts / "python", "-c", is_typed, cwd=tmp_path) == "True\n"

    with serve([str(scripts / "mctd-lab")], cwd=tmp_path) as server:
        sockets = psutil.Process(server.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
        page = new_page(browser)
        page.goto(server.url())
        settle(page)
        page.locator(f"{CHART} [fill='{THEMES_ORANGE}']").first.wait_for()
        page.get_by_role("slider").wait_for()  # from the lab's own web files
        page.get_by_role("link", name=page_named("random_walk").tabs[0].question).click()
        page.get_by_role("tab").first.wait_for()
        settle(page)
        assert page.locator(CHART).count()
        assert not page.get_by_test_id("stException").count()
        page.close()
