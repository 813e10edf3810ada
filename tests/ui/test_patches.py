import pytest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.forward_msg_cache import create_reference_msg, populate_hash_if_needed

from rlcore.ui.patches import patched

RUN = {"run": {"script_run_id": "run", "fragment_ids": ["tab"]}}
RUNNING, STOPPED = (ForwardMsg(session_status_changed={"script_is_running": flag}) for flag in (True, False))
ROW = {"add_block": {"flex_container": {"border": False}}}
SLIDER = {"new_element": {"slider": {"id": "alpha"}}}
SET_SLIDER = {"new_element": {"slider": {"id": "alpha", "set_value": True}}}
CHART = {"new_element": {"vega_lite_chart": {"spec": "x" * 20_000}}}
NOTE, NO_NOTE = {"new_element": {"alert": {"body": "note"}}}, {"new_element": {"empty": {}}}


def drawn(place, delta):
    message = ForwardMsg(delta={**delta, "fragment_id": "tab"}, metadata={"delta_path": [0, place]})
    populate_hash_if_needed(message)
    return message


def burst(*deltas):
    finished = ForwardMsg(script_finished=ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY, metadata=RUN)
    return [ForwardMsg(new_session={}, metadata=RUN), *map(drawn, range(len(deltas)), deltas), finished, STOPPED]


def last_sent(*batches):
    layout = {}
    return [patched(batch, layout) for batch in batches][-1]


@pytest.mark.parametrize(
    ("before", "after", "places"),
    [
        ((ROW, SLIDER, CHART, NOTE), (ROW, SLIDER, CHART, NOTE), [2]),
        ((ROW, SLIDER, CHART, NOTE), (ROW, SLIDER, CHART, NO_NOTE), [2, 3]),
        ((ROW, SET_SLIDER, CHART), (ROW, SET_SLIDER, CHART), [1, 2]),
    ],
)
def test_a_patch_holds_the_results_and_whatever_changed(before, after, places):
    *patch, finished = last_sent(burst(*before), burst(*after))
    assert [message.delta for message in patch] == [drawn(place, after[place]).delta for place in places]
    assert not any(message.metadata.cacheable for message in patch)
    assert finished == ForwardMsg(script_finished=ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY)


@pytest.mark.parametrize(
    "before",
    [
        (),
        (ROW, SLIDER),
        (ROW, SLIDER, CHART, NOTE),
        (ROW, {"new_element": {"slider": {"id": "gamma"}}}, CHART),
        ({"add_block": {"flex_container": {"border": True}}}, SLIDER, CHART),
    ],
)
def test_another_layout_is_sent_whole(before):
    assert last_sent(burst(*before), burst(ROW, SLIDER, CHART)) == burst(ROW, SLIDER, CHART)


def test_a_chart_that_came_from_the_browsers_cache_is_still_cleared():
    first = burst(SLIDER, CHART)
    first[2] = create_reference_msg(first[2])
    assert last_sent(first, burst(SLIDER)) == burst(SLIDER)


@pytest.mark.parametrize("extra", [RUNNING, ForwardMsg(page_info_changed={"query_string": "a=1"})])
def test_a_run_that_does_more_than_draw_is_sent_whole(extra):
    start, *rest = burst(SLIDER, CHART)
    assert last_sent(burst(SLIDER, CHART), [start, extra, *rest]) == [start, extra, *burst(SLIDER, CHART)[1:]]


def test_a_run_that_streamed_can_be_patched():
    streamed = [[message] for message in burst(ROW, SLIDER, CHART)]
    assert len(last_sent(*streamed, burst(ROW, SLIDER, CHART))) == 2
