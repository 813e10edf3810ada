"""What stands under a box of typed text: how the text was read, or why it was refused, and a way to upload it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar
from urllib.parse import urlencode

import pandas as pd
import streamlit as st
from bs4 import UnicodeDammit

import rlcore as rl
from rlcore.abridge import brief
from rlcore.reading.report import Skipped
from rlcore.ui.answer import Onward
from rlcore.ui.calls import Call
from rlcore.ui.controls import Choice, Text
from rlcore.ui.settings import Settings
from rlcore.ui.text import BadInputError, plain
from rlcore.ui.visit import visit_of

T = TypeVar("T")

_MOST_NAMES, _MOST_SKIPPED = 8, 3
_NO_SURPRISE = ("a comment", "a header", "a heading", "a label")  # these are listed only under “As read”
_UPLOAD_MEGABYTES = 1


@dataclass(frozen=True)
class Reading:
    """All of it is shown as plain text."""

    summary: str
    names: Mapping[str, Sequence[str]] = field(default_factory=dict)  # such as {"States": [...]}
    skipped: Sequence[Skipped] = ()
    table: Callable[[], pd.DataFrame] | None = None


def readable(s: Settings, call: Call[T]) -> Call[T]:
    """For a view: the call that reads the text. If the text is refused, a message takes the picture's place."""
    try:
        _ = call.result
    except ValueError as refusal:
        # A projector shows no box.
        raise BadInputError(
            str(refusal) if s.projector else "Mend the text: the note under its box says how."
        ) from None
    return call


def onward_with_text(question: str, page: str, s: Settings, tab: str, *choices: Choice) -> Onward:
    """To another tab of the same page. The link holds the visitor's text and settings, or it would replace them."""
    there = s.changed(Settings.tab.at(tab), Settings.projector.at(False), *choices)
    return Onward(question, f"{page}?{urlencode({s.key('tab'): [tab]} | there.link(), doseq=True)}")


def draw_under_box(s: Settings, box: Text, read: Callable[[], Reading], most_characters: int) -> None:
    """`read` raises a ValueError to refuse the text."""
    reading = None
    try:
        reading = read()
    except ValueError as refusal:
        _draw_refusal(refusal)
    if reading:
        st.container(key="reading").markdown("  \n".join(_lines(reading)))
    with st.container(horizontal=True, gap="small"):
        if reading and (reading.table or reading.skipped):
            _draw_tables(s, reading)
        _draw_upload(s, box, most_characters)


def _draw_refusal(refusal: ValueError) -> None:
    message, example = (
        (refusal.message, refusal.example) if isinstance(refusal, rl.ReadingError) else (str(refusal), "")
    )
    st.error(plain(message) + " For example:" * bool(example))
    if example:
        st.code(example, language=None, wrap_lines=True)


def _lines(reading: Reading) -> list[str]:
    lines = [f"**Read:** {plain(reading.summary)}"]
    lines += [f"**{label}:** {_first_few(names, _MOST_NAMES)}" for label, names in reading.names.items() if names]
    if skipped := [f"“{brief(each.text, 24)}”" for each in reading.skipped if each.reason not in _NO_SURPRISE]:
        lines.append(f"**Skipped:** {_first_few(skipped, _MOST_SKIPPED)}")
    return lines


def _first_few(items: Sequence[str], most: int) -> str:
    # A name may hold a comma, so something else stands between names.
    shown = " · ".join(plain(brief(item, 32)) for item in items[:most])
    return shown + f" and {len(items) - most:,} more" * (len(items) > most)


def _draw_tables(s: Settings, reading: Reading) -> None:
    tables = st.popover("As read", icon=":material/table:", key="as_read", on_change=visit_of(s).touch)
    if not tables.open:
        return
    if reading.table:
        tables.dataframe(reading.table(), hide_index=True, width=520, alt="The text, as it was read")
    if reading.skipped:
        tables.markdown("**Skipped**")
        tables.dataframe(pd.DataFrame(reading.skipped), hide_index=True, width=520, alt="What was skipped, and why")


def _draw_upload(s: Settings, box: Text, most_characters: int) -> None:
    # New keys close and empty the uploader once its file is in the box.
    counter = f"uploads_{s.key(box.name)}"
    key = f"{counter}_{st.session_state.setdefault(counter, 0)}"

    def fill_box() -> None:
        visit_of(s).touch()
        if (file := st.session_state[key]) is None:
            return
        try:
            text = text_of(file.getvalue(), most_characters)
        except ValueError:
            return  # the uploader keeps the file, and says why below it
        st.session_state[counter] += 1
        visit_of(s).choose(box.at(text))

    with st.popover("Upload", icon=":material/upload:", key=f"{key}_panel"):
        label = "A text or CSV file, to fill the box"
        if file := st.file_uploader(label, key=key, on_change=fill_box, max_upload_size=_UPLOAD_MEGABYTES):
            try:
                text_of(file.getvalue(), most_characters)
            except ValueError as refusal:
                st.error(str(refusal))


def text_of(content: bytes, most_characters: int) -> str:
    """Excel saves text as UTF-8, as cp1252, or as UTF-16 with a mark that says so."""
    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text or not text.strip():
        raise ValueError("This file holds no text. Save a spreadsheet as CSV, or paste its cells.")
    if len(text) > most_characters:
        raise ValueError(f"This file has {len(text):,} characters, and the limit is {most_characters:,}.")
    return text
