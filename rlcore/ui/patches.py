"""Answers a slider without the containers and controls that the browser already has.

Told of a run, the browser redraws all of these, which takes longer than the charts do.
Streamlit has no setting for this, so the method that hands it a visitor's messages is wrapped.
"""

from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession


class Sent(NamedTuple):
    identity: str  # what only a whole run can replace: a container or a control. Empty for anything else
    content: str


# A fragment as a browser has it, by place on the page.
Layout = dict[tuple[int, ...], Sent]

_flush = AppSession.flush_browser_queue
# By connection, since a browser that reconnects may have missed messages.
_layouts: WeakKeyDictionary[object, Layout] = WeakKeyDictionary()


def answer_with_patches() -> None:
    AppSession.flush_browser_queue = _flush_patched  # type: ignore[method-assign, assignment]


def _flush_patched(session: AppSession) -> list[ForwardMsg]:
    messages = _flush(session)
    if messages and (connection := Runtime.instance().get_client(session.id)):
        return patched(messages, _layouts.setdefault(connection, {}))
    return messages


def patched(messages: list[ForwardMsg], layout: Layout) -> list[ForwardMsg]:
    """What to send in place of `messages`. `layout` is brought up to date."""
    before = layout.copy()
    for message in messages:
        if message.HasField("new_session"):
            layout.clear()
        elif message.delta.fragment_id or message.ref_hash:  # a reference to a cached element names no fragment
            layout[_place(message)] = Sent(_identity(message), message.hash)
    if not _is_one_burst(messages) or _identities(layout) != _identities(before):
        return messages
    _, *drawn, finished, _ = messages
    patch = [message for message in drawn if _is_news(message, before[_place(message)])]
    for message in patch:
        message.metadata.cacheable = False  # the browser trims its cache only after runs that it was told of
    finished.ClearField("metadata")  # which would have the browser clear whatever this run did not send
    return [*patch, finished]


def _is_one_burst(messages: list[ForwardMsg]) -> bool:
    """A quick fragment's whole run, as `bursts` leaves it: its start, what it drew, its end and the idle status."""
    return (
        len(messages) > 3
        and messages[0].HasField("new_session")
        and all(message.delta.fragment_id or message.ref_hash for message in messages[1:-2])
        and messages[-2].script_finished == ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY
    )


def _is_news(message: ForwardMsg, sent: Sent) -> bool:
    return _is_result(message) or message.hash != sent.content or getattr(_element(message), "set_value", False)


def _is_result(message: ForwardMsg) -> bool:
    return bool(message.ref_hash) or message.delta.new_element.WhichOneof("type") in ("vega_lite_chart", "markdown")


def _place(message: ForwardMsg) -> tuple[int, ...]:
    return tuple(message.metadata.delta_path)


def _element(message: ForwardMsg) -> Any:
    kind = message.delta.new_element.WhichOneof("type")
    return kind and getattr(message.delta.new_element, kind)


def _identity(message: ForwardMsg) -> str:
    if message.delta.HasField("add_block"):
        return message.hash
    return "" if _is_result(message) else getattr(_element(message), "id", "")


def _identities(layout: Layout) -> dict[tuple[int, ...], str]:
    return {place: sent.identity for place, sent in layout.items()}
