"""A server behind a slow proxy on the loopback interface."""

import asyncio
import threading
from contextlib import ExitStack, suppress

from benchmarks.harness import HOST, Server, serve


class SlowServer:
    """Its address outlives a restart. Only websockets are delayed, so that pages load at once."""

    def __init__(self, delay):
        self.delay, self._running, self._writers = delay, ExitStack(), set()
        self.direct = self._running.enter_context(serve())
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = self._wait_for(asyncio.start_server(self._relay, HOST, 0))
        self.url = Server(self._listener.sockets[0].getsockname()[1], self.direct.pid).url

    def drop_connections(self):
        self._loop.call_soon_threadsafe(lambda: [writer.transport.abort() for writer in self._writers])

    def restart(self, meanwhile=lambda: None):
        self._running.close()
        meanwhile()
        self.direct = self._running.enter_context(serve())

    def close(self):
        self._running.close()
        self._wait_for(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _wait_for(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _stop(self):
        self._listener.close()
        for writer in self._writers:
            writer.transport.abort()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    async def _relay(self, from_browser, to_browser):
        self._writers.add(to_browser)
        with suppress(OSError, asyncio.IncompleteReadError):
            request = await from_browser.readuntil(b"\r\n\r\n")
            from_server, to_server = await asyncio.open_connection(HOST, self.direct.port)
            to_server.write(request)
            delay = self.delay if b"upgrade: websocket" in request.lower() else 0
            await asyncio.gather(_carry(from_browser, to_server, delay), _carry(from_server, to_browser, delay))
        to_browser.close()
        self._writers.discard(to_browser)


async def _carry(reader, writer, delay):
    loop = asyncio.get_running_loop()
    with suppress(OSError):
        while data := await reader.read(2**16):
            loop.call_later(delay, lambda data=data: writer.is_closing() or writer.write(data))
    await asyncio.sleep(delay + 0.001)
    writer.close()
