import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]


def test_the_notebook_checks_races_and_draws():
    notebook = nbformat.read(ROOT / "notebooks" / "homework.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": ROOT}}).execute()
    _, wrong, right, race, *charts = (cell.outputs for cell in notebook.cells if cell.cell_type == "code")
    assert "γ is dropped" in wrong[0].text
    assert right[0].text.startswith("Passed")
    errors = dict(re.findall(r"(.+): (.+)", "".join(output.text for output in race)))
    assert errors["Mine"] == errors["TD(0)"] != errors["Monte Carlo"]
    assert ["vegaEmbed" in outputs[-1].data["text/html"] for outputs in charts] == [True, True]
