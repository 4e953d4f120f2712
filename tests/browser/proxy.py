"""Bad Wi-Fi on loopback: a link that holds its bytes while it is stalled, and delivers them late."""

import contextlib
import socket
import threading


class Proxy:
    def __init__(self, port):
        self._port = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._flowing = threading.Event()
        self._sockets = [self._listener]

    def __enter__(self):
        self.resume()
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.resume()
        for each in self._sockets:
            _hang_up(each)
            each.close()

    def stall(self):
        self._flowing.clear()

    def resume(self):
        self._flowing.set()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                self._sockets.append(near)
                threading.Thread(target=self._connect, args=(near,), daemon=True).start()

    def _connect(self, near):
        self._flowing.wait()
        try:
            far = socket.create_connection(("127.0.0.1", self._port))
        except OSError:
            return _hang_up(near)
        self._sockets.append(far)
        threading.Thread(target=self._carry, args=(far, near), daemon=True).start()
        return self._carry(near, far)

    def _carry(self, source, target):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                self._flowing.wait()
                target.sendall(data)
        self._flowing.wait()
        _hang_up(target)


def _hang_up(connection):
    with contextlib.suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
