"""A loopback server that speaks OpenAI's embeddings protocol, limits and failures included."""

import base64
import json
import re
import threading
import zlib
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

KEY = "sk-loopback-key"


@cache
def _word_vector(word, dimensions):
    return np.random.default_rng(zlib.crc32(word.encode())).standard_normal(dimensions)


def text_vector(text, dimensions):
    """Sum a random vector for each word, so that texts with words in common are similar."""
    vector = sum(_word_vector(word, dimensions) for word in re.findall(r"\w+|\S", text.lower()))
    return vector / np.linalg.norm(vector)


class EmbeddingServer(ThreadingHTTPServer):
    """Like the real one, it answers out of order and never gives quite the same vector twice.

    `requests` holds the inputs of each request that it answered. `script` holds what to do with
    the next requests: None to answer, a (status, code) pair to fail, or a function to call first.
    """

    def __init__(self, dimensions=64):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.dimensions = dimensions
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.settings = set()  # The models and dimensions asked for.
        self.script = []
        self.random = np.random.default_rng(0)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def take_texts(self):
        """Return the texts embedded since the last call."""
        requests, self.requests = self.requests, []
        return [text for request in requests for text in request]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        texts = request["input"]
        sizes = [len(text.encode()) for text in texts]  # As if each byte were a token.
        step = server.script.pop(0) if server.script else None
        if self.headers["Authorization"] != f"Bearer {KEY}":
            return self._fail(401, "invalid_api_key")
        if len(texts) > 2048 or sum(sizes) > 300_000 or not 0 < min(sizes) <= max(sizes) <= 8192:
            return self._fail(400, "over_a_limit")
        if isinstance(step, tuple):
            return self._fail(*step)
        if step:
            step()
        server.requests.append(texts)
        server.settings.add((request["model"], request.get("dimensions")))
        data = [self._item(index, request) for index in server.random.permutation(len(texts))]
        return self._send(200, {"object": "list", "model": request["model"], "data": data})

    def _item(self, index, request):
        dimensions = request.get("dimensions", self.server.dimensions)
        jitter = 1e-5 * self.server.random.standard_normal(dimensions)
        vector = (text_vector(request["input"][index], dimensions) + jitter).astype("<f4")
        packed = request.get("encoding_format") == "base64"
        embedding = base64.b64encode(vector.tobytes()).decode() if packed else vector.tolist()
        return {"object": "embedding", "index": int(index), "embedding": embedding}

    def _fail(self, status, code):
        message = f"{code} for {self.headers['Authorization']}"
        self._send(status, {"error": {"message": message, "type": code, "code": code}})

    def _send(self, status, body):
        content = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
