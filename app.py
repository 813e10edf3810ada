"""MC–TD Lab. Start it with `streamlit run app.py`."""

from pathlib import Path

from rlcore.ui.navigation import run_site

run_site(Path(__file__).parent / "pages")
