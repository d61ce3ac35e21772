"""Subsonic servers on loopback: a real Supysonic, and a stand-in that can have other servers' quirks."""

import hashlib
import http.server
import json
import re
import socket
import sys
import threading
import urllib.parse
import urllib.request
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from rig import wait_for

USER = "ana"
PASSWORD = "hïgh tide&=1"
KEY = "key-7f3a9c"


def add_server(home, url, secret=PASSWORD, user=USER):
    return home.segue("server", "add", url, *(["--user", user] if user else []), typed=secret + "\n", timeout=900)


class Supysonic:
    def __init__(self, home, music):
        self.home = home
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        # It is to contact nobody, so even ListenBrainz is said to be here.
        settings = {
            "base": {"database_uri": f"sqlite:///{home.path}/supysonic.db"},
            "webapp": {"cache_dir": home.path / "supysonic", "mount_webui": "off", "online_lyrics": "off"},
            "daemon": {"socket": home.path / "supysonic.sock"},
            "listenbrainz": {"api_url": self.url},
        }
        with (home.path / ".supysonic").open("w") as file:
            for section, values in settings.items():
                print(f"[{section}]", *(f"{name} = {value}" for name, value in values.items()), sep="\n", file=file)
        self.music = music
        self.set_up()
        self.start()

    def set_up(self):
        self.order("user", "add", USER, "-p", PASSWORD)
        self.order("folder", "add", "Music", self.music)
        self.scan()

    def order(self, *words):
        self.home.run(Path(sys.executable).with_name("supysonic-cli"), *words, timeout=3000).check_returncode()

    def scan(self):
        self.order("folder", "scan", "--foreground")

    def start(self):
        program = Path(sys.executable).with_name("supysonic-server")
        self.process = self.home.start(program, "-S", "waitress", "-h", "127.0.0.1", "-p", self.port, service=True)
        assert wait_for(self.is_up, 60), "Supysonic did not start"

    def is_up(self):
        with socket.socket() as connection:
            return connection.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        self.process.kill()
        self.process.wait()

    def address(self, method, **parameters):
        query = urllib.parse.urlencode({"u": USER, "p": PASSWORD, "c": "test", "v": "1.12.0"} | parameters, doseq=True)
        return f"{self.url}/rest/{method}.view?{query}"

    def ask(self, method, **parameters):
        with urllib.request.urlopen(self.address(method, f="json", **parameters)) as response:
            answer = json.load(response)["subsonic-response"]
        assert answer["status"] == "ok", answer
        return answer

    def songs(self):
        return {song["title"]: song for song in self.ask("search3", query="")["searchResult3"]["song"]}


class Refusal(Exception):
    pass


def major_and_minor(version):
    return [int(part) for part in version.split(".")[:2]]


def element(name, attributes=(), inside=""):
    text = "".join(f" {key}={quoteattr(str(value))}" for key, value in dict(attributes).items() if value is not None)
    return f"<{name}{text}>{inside}</{name}>"


class StandIn(http.server.ThreadingHTTPServer):
    """Follows the OpenSubsonic reference, unless one of its attributes says otherwise."""

    def __init__(self, count=3, host="127.0.0.1"):
        super().__init__((host, 0), StandInHandler)
        self.url = f"http://{host}:{self.server_port}"
        self.songs = [self.song(number) for number in range(1, count + 1)]
        # These three are by a song's title: its file, the elements inside its own, and its lines with their times.
        self.files, self.details, self.lyrics = {}, {}, {}
        # By name: (when it was changed, its songs).
        self.playlists = {}
        self.version = "1.16.1"
        self.is_open = True
        self.logins = {"t", "p", "apiKey"}
        self.query_for_all = ""
        self.largest_page = 500
        self.changed = 1_700_000_000_000
        self.is_away = False
        # By method: a function of the handler and the parameters, which answers in its place.
        self.quirks = {}
        # As (method, parameters).
        self.requests = []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    @staticmethod
    def song(number):
        album, track = divmod(number - 1, 10)
        return {
            "id": f"s{number}",
            "isDir": "false",
            "title": f"Song {number}",
            "artist": f"Artist {album // 3}",
            "album": f"Album {album}",
            "albumId": f"a{album}",
            "track": track + 1,
            "year": 2000 + album % 25,
            "genre": "Folk",
            "size": 1_000_000 + number,
            "suffix": "flac",
            "contentType": "audio/flac",
            "duration": 100 + number % 200,
            "bitRate": 900,
            "path": f"Artist {album // 3}/Album {album}/{track + 1:02} - Song {number}.flac",
            "created": "2021-03-14T17:51:22.112827504Z",
        }

    def stop(self):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        pass

    def calls(self, method):
        return [parameters for name, parameters in self.requests if name == method]

    def check_login(self, given):
        [kind] = {"t", "p", "apiKey"} & given.keys()
        if major_and_minor(given["v"]) > major_and_minor(self.version):
            raise Refusal(30)
        if kind not in self.logins:
            raise Refusal(41 if kind == "t" else 42)
        if kind == "apiKey":
            if "u" in given or given["apiKey"] != KEY:
                raise Refusal(43 if "u" in given else 44)
        elif kind == "t":
            token = hashlib.md5((PASSWORD + given["s"]).encode()).hexdigest()
            if given["u"] != USER or given["t"] != token or len(given["s"]) < 6:
                raise Refusal(40)
        elif given["u"] != USER or given["p"] not in (PASSWORD, "enc:" + PASSWORD.encode().hex()):
            raise Refusal(40)

    def find(self, given):
        for song in self.songs:
            if song["id"] == given["id"]:
                return song
        raise Refusal(70)

    def listed(self, songs, name="song"):
        return "".join(element(name, song, self.details.get(song["title"], "")) for song in songs)

    def page(self, items, offset, count):
        return items[int(offset) : int(offset) + min(int(count), self.largest_page)]

    def answer(self, method, given):
        """What lies inside the response's root."""
        match method:
            case "ping":
                return ""
            case "getIndexes":
                return element("indexes", {"lastModified": self.changed})
            case "search3":
                found = self.songs if given["query"] == self.query_for_all else []
                page = self.page(found, given["songOffset"], given["songCount"])
                return element("searchResult3", (), self.listed(page))
            case "getAlbumList2":
                albums = {song["albumId"]: None for song in self.songs}
                if given["type"] == "recent":
                    albums = {song["albumId"]: song["played"] for song in self.songs if "played" in song}
                page = self.page(list(albums), given["offset"], given["size"])
                return element(
                    "albumList2", (), "".join(element("album", {"id": id, "played": albums[id]}) for id in page)
                )
            case "getAlbum":
                return element("album", (), self.listed(song for song in self.songs if song["albumId"] == given["id"]))
            case "getSong":
                return self.listed([self.find(given)])
            case "getStarred2":
                return element("starred2", (), self.listed(song for song in self.songs if song.get("starred")))
            case "star" | "unstar":
                self.find(given)["starred"] = "2024-01-01T00:00:00Z" if method == "star" else None
            case "setRating":
                self.find(given)["userRating"] = int(given["rating"]) or None
            case "scrobble":
                self.find(given)["playCount"] = self.find(given).get("playCount", 0) + 1
            case "getPlaylists":
                lists = [
                    {"id": name, "name": name, "changed": changed} for name, (changed, _) in self.playlists.items()
                ]
                return element("playlists", (), "".join(element("playlist", each) for each in lists))
            case "getPlaylist":
                return element("playlist", (), self.listed(self.playlists[given["id"]][1], "entry"))
            case "getLyricsBySongId":
                lines = self.lyrics.get(self.find(given)["title"], [])
                inside = "".join(element("line", {"start": start}, escape(text)) for start, text in lines)
                return element("lyricsList", (), element("structuredLyrics", {"synced": "true"}, inside))
            case _:
                raise Refusal(0)
        return ""


class StandInHandler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_HEAD(self):
        self.do_GET()

    def do_GET(self):
        server = self.server
        if server.is_away:
            return self.hang_up()
        address = urllib.parse.urlsplit(self.path)
        method = address.path.removeprefix("/rest/").removesuffix(".view")
        given = dict(urllib.parse.parse_qsl(address.query, keep_blank_values=True))
        server.requests.append((method, given))
        try:
            server.check_login(given)
            if method in server.quirks:
                server.quirks[method](self, given)
            elif method in ("stream", "download"):
                self.send_file(server.files[server.find(given)["title"]])
            else:
                self.reply(server.answer(method, given))
        except Refusal as refusal:
            self.refuse(*refusal.args)

    def hang_up(self):
        self.close_connection = True

    def document(self, inside, status="ok"):
        root = {"xmlns": "http://subsonic.org/restapi", "status": status, "version": self.server.version}
        return element("subsonic-response", root | {"openSubsonic": "true" if self.server.is_open else None}, inside)

    def reply(self, inside):
        self.send(self.document(inside).encode())

    def refuse(self, code, message="No", **options):
        self.send(self.document(element("error", {"code": code, "message": message}), "failed").encode(), **options)

    def send_file(self, data):
        asked = re.match(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
        if not asked:
            return self.send(data, kind="audio/flac")
        part = data[int(asked[1]) : int(asked[2]) + 1]
        extent = f"bytes {asked[1]}-{int(asked[1]) + len(part) - 1}/{len(data)}"
        return self.send(part, 206, "audio/flac", {"Content-Range": extent})

    def send(self, body, status=200, kind="application/xml", headers=()):
        self.send_response(status)
        for name, value in ({"Content-Type": kind, "Content-Length": len(body)} | dict(headers)).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)
