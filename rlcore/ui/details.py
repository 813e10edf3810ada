"""What stands behind an answer: its update rules, the code that reproduces it, and its data."""

import inspect
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from rlcore.ui.answer import Answer
from rlcore.ui.calls import Call
from rlcore.ui.text import plain
from rlcore.words import count

MAX_DOWNLOAD_CELLS = 500_000  # a few megabytes
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_ALTAIR_ROWS = 5000


def draw(answer: Answer) -> None:
    for equation, method in {method.equation: method for method in answer.methods}.items():
        st.markdown(f"**{method.name}**, and the lines that run it")
        st.latex(equation)
        st.code(inspect.getsource(method.rule), wrap_lines=True)
    for name, equation in answer.equations:
        st.markdown(f"**{name}**")
        st.latex(equation)
    st.markdown("**This view, in a notebook**")
    st.code(snippet(answer), wrap_lines=True)
    with st.container(horizontal=True):
        for name, table in tables(answer).items():
            _offer_download(f"{name}.csv", table.result)


def _offer_download(file: str, table: pd.DataFrame) -> None:
    """The file is written only on a click, and takes several times the table's memory."""
    label, icon = f"{file} ({count(len(table), 'row')})", ":material/download:"
    if table.size <= MAX_DOWNLOAD_CELLS:
        st.download_button(label, partial(to_csv, table), file, "text/csv", on_click="ignore", icon=icon)
    else:
        st.markdown(f"{plain(label)} is too large to download. Reduce the settings, or use the code above.")


def tables(answer: Answer) -> dict[str, Call[pd.DataFrame]]:
    drawn = [table for picture in answer.pictures for table in picture.tables]
    return {table.name: table for table in (*drawn, *answer.numbers, *answer.data)}


def snippet(answer: Answer) -> str:
    numbers, pictures = answer.numbers, answer.pictures
    lines = dict.fromkeys(line for call in (*numbers, *(p.chart for p in pictures)) for line in call.lines())
    imports = sorted(line for line in lines if line.startswith("from "))
    code = [
        "import altair as alt",
        "import rlcore as rl",
        *imports,
        "",
        *(line for line in lines if line not in imports),
    ]
    code += ["", *(f"print({table.name}.to_string())" for table in numbers)]
    if any(len(table.result) > _ALTAIR_ROWS for picture in pictures for table in picture.tables):
        code.append("alt.data_transformers.disable_max_rows()")
    if pictures:
        charts = ", ".join(picture.chart.name for picture in pictures)
        code += [
            f'chart = alt.vconcat({charts}).resolve_scale(color="independent").configure_view(continuousWidth=500)',
            'chart  # a notebook draws it; elsewhere, chart.save("chart.html")',
        ]
    return "\n".join(code)


def to_csv(table: pd.DataFrame) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe. Infinity is blank."""
    safe = table.replace([np.inf, -np.inf], np.nan)
    for name in safe.select_dtypes(exclude=["number", "bool"]):
        safe[name] = safe[name].map(_inert)
    return safe.rename(columns=_inert).to_csv(index=False).encode("utf-8-sig")  # for Excel


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
