"""Messages a few milliseconds apart, closer than a test can click, so that each cuts the last one's run short."""

import asyncio
import random
from concurrent.futures import ThreadPoolExecutor

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks.client import Client
from benchmarks.harness import serve


class Wire:
    """What a browser would know: the link, the widgets, and whether the last run of the whole page reached its end."""

    def __init__(self, socket):
        self.socket, self.link, self.page, self.ids = socket, "", "", {}
        self.errors, self.curves, self.whole, self.idle = [], [], True, asyncio.Event()

    async def send(self, link=None, **states):
        request = BackMsg()
        run = request.rerun_script
        self.link = run.query_string = self.link if link is None else link
        run.page_name, run.page_script_hash = "random_walk", self.page
        for label, state in states.items():
            run.widget_states.widgets.add(id=self.ids[label], **state)
        await self.socket.send(request.SerializeToString())

    async def listen(self):
        async for frame in self.socket:
            message = ForwardMsg.FromString(frame)
            element, kind = message.delta.new_element, message.WhichOneof("type")
            self.idle.clear()
            if kind == "navigation":
                self.page = message.navigation.page_script_hash
            elif kind == "page_info_changed":
                self.link = message.page_info_changed.query_string
            elif kind == "delta" and not message.delta.fragment_id:
                self.whole = False
            elif kind == "script_finished" and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                self.whole = True
            elif kind == "session_status_changed" and not message.session_status_changed.script_is_running:
                self.idle.set()
            if widget := {"slider": element.slider, "button": element.button}.get(element.WhichOneof("type")):
                self.ids[widget.label] = widget.id
            if element.HasField("exception"):
                self.errors.append(element.exception.message)
            if element.HasField("vega_lite_chart"):  # the last is the error curves
                self.curves = [table.data.data for table in element.vega_lite_chart.datasets]

    async def rest(self):
        """Longer than the server takes to be sure that a page has been sent."""
        await asyncio.sleep(0.3)
        while not self.idle.is_set():
            await asyncio.wait_for(self.idle.wait(), 120)
            await asyncio.sleep(0.3)


async def bursts(server, count):
    rng = random.Random(0)
    async with Client.connection(server) as socket, Client.connection(server) as other:
        wire, fresh = Wire(socket), Wire(other)
        listening = [asyncio.create_task(each.listen()) for each in (wire, fresh)]
        await wire.send()
        await wire.rest()
        for _ in range(count):
            for _ in range(rng.randint(1, 2)):
                await rng.choice(
                    [
                        lambda: wire.send(rng.choice(["", "walk_states=7"])),  # Back
                        lambda: wire.send(
                            **{rng.choice(["Reset", "What if rewards are noisy?"]): {"trigger_value": True}}
                        ),
                    ]
                )()
                await asyncio.sleep(rng.choice([0, 0.001, 0.003, 0.01, 0.03, 0.06]))
                await wire.send(States={"double_array_value": {"data": [rng.choice([3, 5, 9, 11])]}})
            await wire.rest()
            await fresh.send(wire.link)
            await fresh.rest()
            assert (wire.errors, wire.whole, wire.curves) == ([], True, fresh.curves)
            assert wire.curves
        for task in listening:
            task.cancel()


def test_the_page_ends_whole_and_agrees_with_its_link():
    with serve() as server, ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread
        pool.submit(asyncio.run, bursts(server, 15)).result()
