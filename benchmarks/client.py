"""A visitor without a browser: it speaks to the server's websocket as Streamlit's frontend does."""

import random
import time
import zlib
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.harness import HOST, Server
from rlcore.ui.site import link_query, page_named


@dataclass
class Answer:
    seconds: float = 0.0
    content: set[int] = field(default_factory=set)  # checksums of the sentences and the charts' data
    refused: bool = False
    errors: list[str] = field(default_factory=list)


class Client:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._request = BackMsg()
        self._front: set[str] = set()
        self._sliders: dict[str, Any] = {}  # the open tab's

    @staticmethod
    def connection(server: Server) -> connect:
        protocols: Any = ["streamlit"]
        return connect(f"ws://{HOST}:{server.port}/_stcore/stream", subprotocols=protocols, max_size=None, proxy=None)

    async def open(self, name: str, **settings: Any) -> Answer:
        self._request, self._sliders = BackMsg(), {}
        page = page_named(name)
        tab = next(tab for tab in page.tabs if tab.name == settings["tab"])
        self._front = {f"{page.kind.prefix}_{control.name}" for control in tab.front}
        self._request.rerun_script.page_name = name.removeprefix("start")
        self._request.rerun_script.query_string = urlencode(link_query(name, **settings), doseq=True)
        return await self._run()

    @property
    def has_sliders(self) -> bool:
        return bool(self._sliders)

    async def move_a_slider(self, rng: random.Random) -> Answer:
        """To within three stops of its default."""
        slider = self._sliders[rng.choice(sorted(self._sliders))]
        states = self._request.rerun_script.widget_states.widgets
        kept = [state for state in states if state.id != slider.id]
        del states[:]
        states.extend(kept)
        state = states.add(id=slider.id)
        value = min(max(slider.default[0] + rng.randint(-3, 3) * slider.step, slider.min), slider.max)
        if slider.options:
            state.string_array_value.data.append(slider.options[round(value)])
        else:
            state.double_array_value.data.append(value)
        return await self._run()

    async def _run(self) -> Answer:
        answer, started = Answer(), time.perf_counter()
        await self._socket.send(self._request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self._socket.recv(decode=False))
            kind = message.WhichOneof("type")
            if kind == "navigation":
                self._request.rerun_script.page_script_hash = message.navigation.page_script_hash
            elif kind == "page_info_changed":
                self._request.rerun_script.query_string = message.page_info_changed.query_string
            elif kind == "delta":
                self._read(message.delta, answer)
            elif kind == "script_finished":
                if message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    answer.seconds = time.perf_counter() - started
                    return answer
                answer = Answer(errors=answer.errors)

    def _read(self, delta: Any, answer: Answer) -> None:
        element = delta.new_element
        match element.WhichOneof("type"):
            case "slider" if (key := element.slider.id.rpartition("-")[2].rpartition("_")[0]) in self._front:
                self._sliders[key] = element.slider
            case "markdown" if delta.fragment_id:  # the results, which every run sends
                answer.content.add(zlib.crc32(element.markdown.body.encode()))
            case "vega_lite_chart":
                for dataset in element.vega_lite_chart.datasets:
                    answer.content.add(zlib.crc32(dataset.data.data))
            case "alert":
                answer.refused |= element.alert.format == Alert.ERROR
            case "exception":
                answer.errors.append(element.exception.message)
