"""The last release, taken from git, for the benchmarks that run it side by side with this checkout."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.harness import ROOT

VERSION, COMMIT = "0.2.0", "35b4e85"
# This runs in the release, so it uses the release's modules and names, and not today's.
_PRINT_LINKS = """import json
from benchmarks.site_map import NAMES, page_named
from rlcore.ui.site import address_of
pages = {name: page_named(name) for name in NAMES}
print(json.dumps({name: [address_of(p, p.kind.tab.at(tab.label)) for tab in p.tabs] for name, p in pages.items()}))"""


@contextmanager
def release_checkout() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "archive", "--output", f"{folder}/release.zip", COMMIT], cwd=ROOT, check=True)
        shutil.unpack_archive(f"{folder}/release.zip", folder)
        yield Path(folder)


def links_to_tabs(release: Path) -> dict[str, list[str]]:
    """For each page of the release, a link to each of its tabs. Every later version opens these links too."""
    return json.loads(subprocess.check_output([sys.executable, "-c", _PRINT_LINKS], cwd=release))
