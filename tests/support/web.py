"""A local stand-in for the sites that models come from, with their ways of going wrong."""

import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler, ThreadingTCPServer


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        if not self.path.startswith("/moved/"):  # as GitHub's releases do
            self.send_response(302)
            self.send_header("Location", f"/moved{self.path}")
            self.end_headers()
            return
        site.requests.append(self.headers.get("Range"))
        fault = site.faults.pop(0) if site.faults else None
        data = site.files.get(self.path.rpartition("/")[2])
        if fault == "page":
            data = b"\n<!DOCTYPE html><title>Blocked by your school</title>"
        if data is None or isinstance(fault, int):
            self.send_response(fault or 404)
            self.send_header("Retry-After", site.retry_after)
            self.end_headers()
            return
        asked = re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", ""))
        start = int(asked[1]) if asked and site.honours_range and fault != "page" else 0
        if start >= len(data):
            self.send_error(416)
            return
        self.send_response(206 if start else 200)
        if fault != "close":  # without a length, only the connection's end marks the file's
            self.send_header("Content-Length", str(len(data) - start))
        self.end_headers()
        end = (start + len(data)) // 2 if fault in ("cut", "close", "stall") else len(data)
        with suppress(ConnectionError):
            self.wfile.write(data[start:end])
            site.sent += end - start
        if fault == "stall":
            site.closing.wait(60)

    def log_message(self, *_):
        pass


class Socks(StreamRequestHandler):
    """A SOCKS5 proxy (RFC 1928) that leads to one local site, whichever is asked for."""

    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\x05\x00")
        self.rfile.read(10)  # a request for an IPv4 address and a port
        self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
        self.server.used = True
        self.server.site.finish_request(self.connection, self.client_address)


@contextmanager
def serving(server):
    with server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def site(files, tls=None):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.files, server.faults, server.requests, server.retry_after = files, [], [], "0"
    server.honours_range, server.sent, server.closing = True, 0, threading.Event()
    server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
    if tls:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
    with serving(server):
        try:
            yield server
        finally:
            server.closing.set()


def socks_proxy(site):
    server = ThreadingTCPServer(("127.0.0.1", 0), Socks)
    server.site, server.used = site, False
    return serving(server)
