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
