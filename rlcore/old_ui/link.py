"""Gathers a run's changes to the link into one.

Streamlit rewrites the link for each control that is given a value, even the value that it had. Back would then step
through half-applied presets, and a needless rewrite can undo a slider's own change to the link.
"""

import re
from typing import Self
from urllib.parse import parse_qs

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.scriptrunner import get_script_run_ctx


class Link:
    def __init__(self) -> None:
        run = get_script_run_ctx()
        assert run
        self._run, self._send = run, run._enqueue
        self._in_browser = run.query_string
        self._rewrite: ForwardMsg | None = None

    def __enter__(self) -> Self:
        self._run._enqueue = self._send_or_hold
        return self

    def __exit__(self, *_: object) -> None:
        self._run._enqueue = self._send
        self.update()

    def update(self) -> None:
        rewrite, self._rewrite = self._rewrite, None
        if rewrite and _settings(rewrite.page_info_changed.query_string) != _settings(self._in_browser):
            self._in_browser = rewrite.page_info_changed.query_string
            self._send(rewrite)

    def _send_or_hold(self, message: ForwardMsg) -> None:
        if message.HasField("page_info_changed"):
            self._rewrite = message
        else:
            self._send(message)


def _settings(query: str) -> dict[str, list[str]]:
    """The server writes a whole number as 5.0 where the browser writes 5."""
    pairs = parse_qs(query, keep_blank_values=True).items()
    return {key: [re.sub(r"^(\d+)\.0$", r"\1", value) for value in values] for key, values in pairs}
