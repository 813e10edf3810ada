import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]


def test_the_notebook_checks_races_and_draws():
    notebook = nbformat.read(ROOT / "notebooks" / "homework.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": ROOT}}).execute()
    wrong, right, race, *charts = (cell.outputs for cell in notebook.cells if cell.cell_type == "code")
    assert "γ" in wrong[0].text
    assert right[0].text.startswith("Passed")
    best, *learned = map(float, re.findall(r"\d\.\d+", "".join(output.text for output in race)))
    assert best == pytest.approx(14 / 17, abs=0.005)
    assert all(0 < value <= best for value in learned)
    assert ["vegaEmbed" in outputs[-1].data["text/html"] for outputs in charts] == [True, True]
