"""A local server that answers as Genius, LRCLIB, Datamuse and an LLM do, with invented content."""

import json
import threading
import time
from collections import Counter
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

TOKEN, KEY = "token-for-no-log", "key-for-no-log"
ARTIST, OTHER = {"id": 1, "name": "Tin\u00a0Orchard"}, {"id": 2, "name": "Tin Orchard Tribute"}


class Request(NamedTuple):
    time: float
    path: str
    query: dict
    headers: dict

    @property
    def subject(self):
        """The word, title or page that is asked about."""
        names = ("rel_rhy", "rel_nry", "track_name", "word")
        return next((self.query[name] for name in names if name in self.query), self.path)


def page(*containers):
    boxes = "".join(f'<div data-lyrics-container="true">{inside}</div>' for inside in containers)
    return f"<html><body>{boxes}</body></html>"


def chat(content):
    return 200, {"choices": [{"message": {"role": "assistant", "content": content}}]}


class Services(ThreadingHTTPServer):
    """`faults[subject]` lists what to answer first: a reply, or a function of the handler."""

    daemon_threads, request_queue_size = True, 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.faults, self.songs, self.pages = [], {}, [], {}
        self.delay, self.open, self.most_open = 0, 0, 0
        self.lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def settings(self, rate=200):
        urls = {"genius_url": self.url, "lrclib_url": f"{self.url}/api", "datamuse_url": self.url}
        urls["llm_url"] = f"{self.url}/v1"
        rates = {name.replace("url", "rate"): rate for name in urls}
        return urls | rates | {"genius_token": TOKEN, "datamuse_key": KEY, "llm_key": KEY}

    def add_song(self, title, html=None, **fields):
        number = len(self.songs) + 1
        self.pages[f"/{number}-lyrics"] = html or page(f"This is {title}<br>Sing along")
        song = {"id": number, "title": title, "url": f"{self.url}/{number}-lyrics"}
        self.songs.append(song | {"primary_artist": ARTIST} | fields)
        return f"/{number}-lyrics"

    def asked(self):
        return Counter(request.subject for request in self.requests)

    def most_in_a_second(self):
        times = sorted(request.time for request in self.requests)
        return max(sum(start <= other < start + 1 for other in times) for start in times)

    def answer(self, request):
        path, query = request.path, request.query
        if path in self.pages:
            return 200, self.pages[path]
        if path == "/api/get":
            if "missing" in query["track_name"] or query.get("album_name") == "Bootleg":
                return 404, {"name": "TrackNotFound"}
            return 200, {"instrumental": False, "plainLyrics": f"This is {query['track_name']}"}
        if path == "/v1/chat/completions":
            if request.headers.get("Authorization") != f"Bearer {KEY}":
                return 401, {}
            return chat(json.dumps({"ipa": query.get("pronunciations", ["/ˈziː.pəʊ/"])[-1]}))
        if path == "/words":
            if query.get("k") != KEY:
                return 401, {}
            ending = request.subject[-2:] if "rel_rhy" in query else "x"
            rare, common = (
                {"word": f"z{ending}", "tags": ["f:0.1"]},
                {"word": f"b{ending}", "tags": ["f:9"]},
            )
            return 200, [rare, common, {"word": f"let {ending}"}, {"word": request.subject}]
        if request.headers.get("Authorization") != f"Bearer {TOKEN}":
            return 401, {"error": "invalid_token", "error_description": "No."}
        if path == "/search":
            hits = [{"result": {"primary_artist": one}} for one in (OTHER, ARTIST)]
            return 200, {"response": {"hits": hits}}
        if path != "/artists/1/songs":
            return 404, {"meta": {"status": 404}}
        # Pages are shorter than asked for, and overlap.
        number = int(query["page"])
        following = number + 1 if number * 20 < len(self.songs) else None
        songs = self.songs[max(number * 20 - 21, 0) : number * 20]
        return 200, {"response": {"songs": songs, "next_page": following}}


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.do_GET(json.loads(body["messages"][-1]["content"]))

    def do_GET(self, question=None):
        server, url = self.server, urlsplit(self.path)
        query = question or dict(parse_qsl(url.query))
        request = Request(time.time(), url.path, query, dict(self.headers))
        with server.lock:
            server.requests.append(request)
            server.open += 1
            server.most_open = max(server.most_open, server.open)
            faults = server.faults.get(request.subject)
            reply = faults.pop(0) if faults else server.answer(request)
        time.sleep(server.delay)
        with server.lock:
            server.open -= 1
        with suppress(ConnectionError):
            reply(self) if callable(reply) else self.send(*reply)

    def send(self, status, body, headers=None):
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(content)} | (headers or {})).items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)
