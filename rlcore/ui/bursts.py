"""Sends the answer to a slider in one burst.

Streamlit tells the browser that a run has started, and then sends elements as they are made. The browser
redraws the page for each of these, which takes longer than a quick tab does. Streamlit has no setting for
this, so one private method is wrapped. It runs only on the server's event loop.
"""

import asyncio

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.app_session import AppSession

LONGEST_HOLD = 0.2  # seconds; a slower run then shows as running, and streams as usual

_send = AppSession._enqueue_forward_msg
_held: dict[str, tuple[asyncio.TimerHandle, list[ForwardMsg]]] = {}


def answer_in_bursts() -> None:
    AppSession._enqueue_forward_msg = _send_or_hold  # type: ignore[method-assign, assignment]


def _send_or_hold(session: AppSession, message: ForwardMsg) -> None:
    if message.HasField("new_session"):
        _release(session)
        # Only a fragment's run: after asking for a whole one, the browser can be waiting to hear that it started.
        if message.metadata.run.fragment_ids:
            _held[session.id] = asyncio.get_running_loop().call_later(LONGEST_HOLD, _release, session), []
    if session.id in _held:
        _, messages = _held[session.id]
        messages.append(message)
        if message.HasField("session_status_changed") and not _says_running(message):
            messages[:] = [each for each in messages if not _says_running(each)]
            _release(session)
    else:
        _send(session, message)


def _says_running(message: ForwardMsg) -> bool:
    return message.session_status_changed.script_is_running


def _release(session: AppSession) -> None:
    if session.id in _held:
        timer, messages = _held.pop(session.id)
        timer.cancel()
        for message in messages:
            _send(session, message)
