import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from rlcore.ui import bursts

FRAGMENT = ForwardMsg(new_session={}, metadata={"run": {"fragment_ids": ["tab"]}})
WHOLE_PAGE = ForwardMsg(new_session={})
RUNNING, STOPPED = (ForwardMsg(session_status_changed={"script_is_running": flag}) for flag in (True, False))
ELEMENT = ForwardMsg(delta={"new_element": {"markdown": {"body": "text"}}})


@pytest.fixture
def received(monkeypatch):
    """Given (visitor, message) pairs, the messages that visitor "a" has had by the end of them and a wait."""
    sent = []
    monkeypatch.setattr(bursts, "_send", lambda session, message: sent.append((session.id, message)))
    monkeypatch.setattr(bursts, "_held", {})
    monkeypatch.setattr(bursts, "LONGEST_HOLD", 0.001)

    async def run(pairs, wait):
        for visitor, message in pairs:
            bursts._send_or_hold(SimpleNamespace(id=visitor), message)
        if wait:
            await asyncio.sleep(wait)
        return [message for visitor, message in sent if visitor == "a"]

    with ThreadPoolExecutor(1) as pool:  # Playwright may be running an event loop on this thread
        yield lambda *pairs, wait=0: pool.submit(asyncio.run, run(pairs, wait)).result()


def to_a(*messages):
    return [("a", message) for message in messages]


def test_a_quick_tab_never_shows_as_running(received):
    assert received(*to_a(FRAGMENT, RUNNING, ELEMENT, STOPPED), wait=0.01) == [FRAGMENT, ELEMENT, STOPPED]
    assert not bursts._held


def test_a_slow_tab_shows_as_running(received):
    assert received(*to_a(FRAGMENT, RUNNING, ELEMENT), wait=0.01) == [FRAGMENT, RUNNING, ELEMENT]


@pytest.mark.parametrize("before", [(), (FRAGMENT, RUNNING, ELEMENT)])
def test_a_whole_run_is_sent_as_it_comes_after_all_that_it_interrupts(before, received):
    messages = [*before, WHOLE_PAGE, RUNNING, ELEMENT]
    assert received(*to_a(*messages)) == messages


def test_another_visitor_neither_ends_a_hold_nor_adds_to_it(received):
    others = [("b", message) for message in (FRAGMENT, RUNNING, ELEMENT, STOPPED)]
    assert received(*to_a(FRAGMENT, RUNNING, ELEMENT), *others) == []
