"""What stands behind a view: its update rules, its data and the code that reproduces it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from rlcore.old_ui.calls import Call

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True)
class Details:
    rules: Sequence[tuple[str, str]]  # a name and its LaTeX
    calls: Sequence[Call[Any]]

    @property
    def tables(self) -> list[Call[Any]]:
        return [call for call in self.calls if call.has_table or isinstance(call.result, pd.DataFrame)]

    def code(self) -> str:
        statements = dict.fromkeys(statement for call in self.calls for statement in call.statements())
        printed = [f"print({call.name}{'.to_frame()' * call.has_table})" for call in self.tables]
        return "\n".join(["import rlcore as rl", "", *statements, *printed])

    def draw(self) -> None:
        for name, latex in dict.fromkeys(self.rules):
            st.markdown(name)
            st.latex(latex)
        st.code(self.code(), wrap_lines=True)
        with st.container(horizontal=True):
            for call in self.tables:
                name, content = f"{call.name}.csv", partial(_csv_of, call)
                st.download_button(name, content, name, "text/csv", on_click="ignore", icon=":material/download:")


def _csv_of(call: Call[Any]) -> bytes:
    return to_csv(call.table())


def to_csv(table: pd.DataFrame) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe. The BOM is for Excel."""
    texts = {}
    for name in [str(name) for name, kind in table.dtypes.items() if kind == "str"]:
        texts[name] = table[name].mask(table[name].str.startswith(_FORMULA_STARTS, na=False), "'" + table[name])
    return table.assign(**texts).to_csv(index=False).encode("utf-8-sig")
