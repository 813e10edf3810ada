"""The lab's own HTML, CSS and JavaScript, which are in web/."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st


@cache
def source(file: str) -> str:
    return (Path(__file__).parent / "web" / file).read_text(encoding="utf-8")


def mount(name: str, data: dict[str, Any], **options: Any) -> None:
    """The component in web/`name`.html, .css and .js. Its script runs again whenever `data` changes."""
    html, css, js = (source(f"{name}.{kind}") for kind in ("html", "css", "js"))
    st.components.v2.component(name, html=html, css=css, js=js)(data=data, key=name, **options)
