"""A local stand-in for the sites that models come from, with their ways of going wrong."""

import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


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
        if data is None or isinstance(fault, int):
            self.send_error(fault or 404)
            return
        asked = re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", ""))
        start = int(asked[1]) if asked and site.honours_range else 0
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(data) - start))
        self.end_headers()
        end = (start + len(data)) // 2 if fault in ("cut", "stall") else len(data)
        with suppress(ConnectionError):
            self.wfile.write(data[start:end])
            site.sent += end - start
        if fault == "stall":
            site.closing.wait(60)

    def log_message(self, *_):
        pass


@contextmanager
def site(files):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.faults, server.requests = files, [], []
        server.honours_range, server.sent, server.closing = True, 0, threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
