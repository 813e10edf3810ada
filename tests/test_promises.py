import re
import subprocess
import sys
from pathlib import Path

import pytest

import rlcore as rl

ROOT = Path(rl.__file__).parents[1]


def test_the_library_imports_no_user_interface():
    program = "import sys, rlcore, rlcore.exercises; print({'streamlit', 'altair'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True) == "set()\n"


@pytest.mark.parametrize("document", ["README.md", "docs/library.md", "docs/worlds.md"])
def test_the_examples_in_the_docs_run(document):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / document).read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})


def test_the_tests_that_need_no_browser_import_neither_playwright_nor_the_benchmarks():
    program = """
import sys, pytest
assert pytest.main(["--collect-only", "--ignore", "tests/browser", "-qqq"]) == pytest.ExitCode.OK
assert not (imported := {"playwright", "benchmarks"} & set(sys.modules)), imported
"""
    finished = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stdout[-2000:] + finished.stderr[-2000:]
