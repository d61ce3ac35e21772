"""A loopback HTTP server that can be slow, cut connections and count what it sends."""

import http.server
import re
import socket
import threading
import time
import zlib


class Server(http.server.ThreadingHTTPServer):
    def __init__(self, context=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if context:
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.base = f"http{'s' if context else ''}://127.0.0.1:{self.server_port}"
        # These two are by path.
        self.files = {}
        self.redirects = {}
        # The (start, end) of each piece of a file that has gone out.
        self.sent = []
        # The offsets at which the next answers break off. With `stalls`, they fall silent for a while first.
        self.cuts = []
        self.stalls = False
        self.connections = []
        self.bytes_per_second = None
        self.has_ranges = True
        self.has_length = True
        # With these, files are served as a station's broadcast, which announces them in turn.
        self.titles = None
        # What is asked for, as (time, path, range).
        self.requests = []
        # Seconds before each answer.
        self.delay = 0
        # More headers, for some paths.
        self.headers = {}
        # The (status, headers) of the next answers, which have no body.
        self.refusals = []
        self.dates_files_now = False
        self.grants_live_ranges = False
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def serve(self, path):
        self.files["/" + path.name] = path.read_bytes()
        return f"{self.base}/{path.name}"

    @property
    def total(self):
        return sum(end - start for start, end in self.sent)

    def stop(self):
        self.shutdown()
        self.server_close()
        for connection in self.connections:
            try:
                connection.shutdown(socket.SHUT_RDWR)
            except OSError:
                pass

    def handle_error(self, *_):
        pass


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *_):
        pass

    def answer(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def do_HEAD(self):
        self.do_GET()

    def do_GET(self):
        server = self.server
        server.connections.append(self.connection)
        server.requests.append((time.monotonic(), self.path, self.headers.get("Range")))
        time.sleep(server.delay)
        if server.refusals:
            status, headers = server.refusals.pop(0)
            return self.answer(status, headers | {"Content-Length": 0})
        if self.path in server.redirects:
            return self.answer(302, {"Location": server.redirects[self.path], "Content-Length": 0})
        if self.path not in server.files:
            return self.answer(404, {"Content-Length": 0})
        data = server.files[self.path]
        asked = server.has_ranges and re.match(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
        if server.titles and self.path not in server.headers:
            return self.range_of_broadcast(data, asked) if asked and server.grants_live_ranges else self.broadcast(data)
        return self.send_file(data, asked)

    def send_file(self, data, asked):
        server = self.server
        version = {"ETag": f'"{zlib.crc32(data)}"'}
        if server.dates_files_now:
            version = {"Last-Modified": self.date_time_string()}
        headers = version | server.headers.get(self.path, {})
        start, end = 0, len(data)
        if asked and int(asked[1]) >= end:
            return self.answer(416, {"Content-Range": f"bytes */{end}", "Content-Length": 0})
        if asked:
            start, end = int(asked[1]), min(end, int(asked[2]) + 1)
            headers["Content-Range"] = f"bytes {start}-{end - 1}/{len(data)}"
        headers |= {"Content-Length": end - start} if server.has_length else {"Connection": "close"}
        self.answer(206 if asked else 200, headers)
        if self.command == "GET":
            self.send_body(data, start, end)
        return None

    def send_body(self, data, start, end):
        server = self.server
        for offset in range(start, end, 4096):
            if server.cuts and offset >= server.cuts[0]:
                server.cuts.pop(0)
                time.sleep(5 if server.stalls else 0)
                self.close_connection = True
                return
            piece = data[offset : min(end, offset + 4096)]
            self.wfile.write(piece)
            server.sent.append((offset, offset + len(piece)))
            time.sleep(len(piece) / server.bytes_per_second if server.bytes_per_second else 0)

    def range_of_broadcast(self, data, asked):
        """As Icecast-KH answers: so many bytes of what is on the air, as part of a huge file."""
        count = int(asked[2]) - int(asked[1]) + 1
        extent = f"bytes {asked[1]}-{asked[2]}/1073741823"
        self.answer(206, {"icy-name": "Test", "Content-Range": extent, "Content-Length": count})
        self.wfile.write((data * (count // len(data) + 1))[:count])

    def broadcast(self, data):
        self.answer(200, {"icy-metaint": 4096, "icy-name": "Test", "Connection": "close"})
        for index, offset in enumerate(range(0, len(data) - 4096, 4096)):
            titles = self.server.titles
            title = titles[min(index // 6, len(titles) - 1)]
            text = f"StreamTitle='{title}';".encode().ljust(64, b"\0")
            self.wfile.write(data[offset : offset + 4096] + b"\4" + text)
            time.sleep(0.05)
