"""A loopback stand-in for ListenBrainz, written from the documentation of its API."""

import http.server
import json
import threading
import time

TOKEN = "0b5e55ed-1234-4321-abcd-5ec4e7706e4f"


class ListenBrainz(http.server.ThreadingHTTPServer):
    def __init__(self, host="127.0.0.1"):
        super().__init__((host, 0), Handler)
        self.url = f"http://{host}:{self.server_port}"
        self.token = TOKEN
        self.listens, self.announced = [], []
        # Each submission of listens, as (time, count), whatever came of it.
        self.submissions = []
        # The (status, headers) of the next answers to them. A status of 200 takes the listens.
        self.answers = []
        self.may_answer = threading.Event()
        self.may_answer.set()
        self.is_away = False
        self.refused_titles = set()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    @property
    def titles(self):
        return [listen["track_metadata"]["track_name"] for listen in self.listens]

    def stop(self):
        self.shutdown()
        self.server_close()

    def is_valid(self, kind, listens):
        def is_whole(listen):
            track = listen["track_metadata"]
            has_time = isinstance(listen.get("listened_at"), int) and listen["listened_at"] > 1033430400
            has_names = track.get("artist_name") and track.get("track_name") and None not in track.values()
            is_small = len(json.dumps(listen, ensure_ascii=False, separators=",:").encode()) <= 10240
            return has_time == (kind != "playing_now") and has_names and is_small

        most = {"single": 1, "playing_now": 1, "import": 1000}[kind]
        titles = {listen["track_metadata"]["track_name"] for listen in listens}
        return 1 <= len(listens) <= most and all(map(is_whole, listens)) and not titles & self.refused_titles


class Handler(http.server.BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self, status, body, headers={}):
        text = json.dumps(body).encode()
        self.send_response(status)
        for name, value in ({"Content-Type": "application/json", "Content-Length": len(text)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text)

    @property
    def has_token(self):
        return self.headers["Authorization"] == f"Token {self.server.token}"

    def do_GET(self):
        if self.path != "/1/validate-token":
            return self.answer(404, {"code": 404})
        return self.answer(200, {"code": 200, "valid": self.has_token})

    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        kind, listens = body["listen_type"], body["payload"]
        status, headers = 200, {}
        if kind != "playing_now":
            server.submissions.append((time.monotonic(), len(listens)))
            status, headers = server.answers.pop(0) if server.answers else (status, headers)
        server.may_answer.wait()
        if server.is_away:
            return None
        if not self.has_token:
            status = 401
        elif self.path != "/1/submit-listens":
            status = 404
        elif not server.is_valid(kind, listens):
            status = 400
        if status == 200:
            (server.announced if kind == "playing_now" else server.listens).extend(listens)
        return self.answer(status, {"status": "ok"} if status == 200 else {"code": status}, headers)
