"""Bad Wi-Fi on loopback: a link that delays, stalls or drops what goes through it."""

import contextlib
import queue
import socket
import threading
import time


class Proxy:
    def __init__(self, port):
        self._port = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.delay = lambda: 0  # seconds, each way
        # From the start of a request to an answer of the proxy's own: b"" for silence, None to pass it on.
        self.intercept = lambda request: None
        self._flowing = threading.Event()
        self._sockets = []

    def __enter__(self):
        self.resume()
        _in_thread(self._accept)
        return self

    def __exit__(self, *_):
        self.resume()
        for each in [self._listener, *self._sockets]:
            _hang_up(each)
            each.close()

    def stall(self):
        self._flowing.clear()

    def resume(self):
        self._flowing.set()

    def drop(self):
        """Cut every connection, with whatever is on its way."""
        for each in list(self._sockets):
            _hang_up(each)

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                self._sockets.append(near)
                _in_thread(self._connect, near)

    def _connect(self, near):
        try:
            request = near.recv(65536, socket.MSG_PEEK)
            self._flowing.wait()
            if (answer := self.intercept(request)) is not None:
                near.recv(65536)
                return near.sendall(answer)
            far = socket.create_connection(("127.0.0.1", self._port))
            self._sockets.append(far)
            for each in (near, far):
                each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        except OSError:
            return _hang_up(near)
        _in_thread(self._carry, far, near)
        return self._carry(near, far)

    def _carry(self, source, target):
        on_the_way = queue.SimpleQueue()
        _in_thread(self._deliver, on_the_way, target)
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                on_the_way.put((time.monotonic() + self.delay(), data))
        on_the_way.put((0, b""))

    def _deliver(self, on_the_way, target):
        with contextlib.suppress(OSError):
            while True:
                due, data = on_the_way.get()
                time.sleep(max(due - time.monotonic(), 0))
                self._flowing.wait()
                if not data:
                    break
                target.sendall(data)
        _hang_up(target)


def _in_thread(function, *arguments):
    threading.Thread(target=function, args=arguments, daemon=True).start()


def _hang_up(connection):
    with contextlib.suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
