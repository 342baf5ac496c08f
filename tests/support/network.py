"""A poor network between the browser and the server: slow, in small pieces, and apt to drop."""

import queue
import socket
import threading
import time
from contextlib import suppress

_PACKET = 1400  # bytes


class Network:
    """Visit `url` in place of the server's own. `delay` is each way, and may be changed."""

    def __init__(self, server, delay=0.0, in_pieces=False):
        self.server, self.delay, self.in_pieces = server, delay, in_pieces
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = server.url.replace(str(server.port), str(self.listener.getsockname()[1]))
        self.sockets, self.is_down = [], False

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.cut()
        self.listener.close()

    def cut(self):
        self.is_down = True
        while self.sockets:
            _hang_up(self.sockets.pop())

    def mend(self):
        self.is_down = False

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                try:
                    far = socket.create_connection(("127.0.0.1", self.server.port))
                except OSError:
                    near.close()
                    continue
                for each in (near, far):
                    each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self.sockets += [near, far]
                if self.is_down:
                    self.cut()
                self._carry(near, far, _PACKET if self.in_pieces else 1 << 20)
                self._carry(far, near, 1 << 20)

    def _carry(self, source, target, size):
        in_flight = queue.SimpleQueue()

        def take():
            with suppress(OSError):
                while data := source.recv(size):
                    in_flight.put((time.monotonic() + self.delay, data))
            in_flight.put(None)

        def deliver():
            with suppress(OSError):
                for due, data in iter(in_flight.get, None):
                    time.sleep(max(0.002 if size == _PACKET else 0, due - time.monotonic()))
                    target.sendall(data)
            _hang_up(target)

        for step in (take, deliver):
            threading.Thread(target=step, daemon=True).start()


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
