"""A stand-in on loopback for Discord and the push services, and a device that can read its pushes."""

import json
import os
import re
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode as decoded
from django.utils.http import urlsafe_base64_encode as encoded

TOKEN = "a-webhook-token-that-is-secret"


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes
    status: int


class StandIn(ThreadingHTTPServer):
    """It takes every request, except for as many as it has been given other answers."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.webhook = f"{self.url}/api/webhooks/1234/{TOKEN}"
        self.received, self.answers = [], []
        self.may_answer = threading.Event()
        self.may_answer.set()

    def answer(self, status, headers=None, body=""):
        """With a status of None, it hangs up."""
        self.answers.append((status, headers or {}, body))

    def taken(self, path):
        return [each for each in self.received if each.path.startswith(path) and each.status == 200]

    @property
    def posts(self):
        """The messages in the Discord channel."""
        return [json.loads(each.body)["content"] for each in self.taken("/api/webhooks/")]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.may_answer.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        status, headers, body = service.answers.pop(0) if service.answers else (200, {}, "")
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        service.received.append(Received(self.path, dict(self.headers), sent, status))
        service.may_answer.wait()
        if status:
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(body)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

    do_GET = do_POST

    def log_message(self, *args):
        pass


def derived(secret, salt, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


class Device:
    """A browser's half of Web Push, written from RFC 8291 and 8292 without the server's libraries."""

    def __init__(self, service):
        self.service, self.path = service, f"/push/{os.urandom(8).hex()}"
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {"p256dh": encoded(self.point), "auth": encoded(self.auth)}
        self.endpoint = service.url + self.path
        self.server_key = None  # that it subscribed with

    @property
    def messages(self):
        return [self.read(push) for push in self.service.taken(self.path)]

    @property
    def bodies(self):
        return [message["body"] for message in self.messages]

    def read(self, push):
        self.check_signature(push.headers["Authorization"])
        assert push.headers["Content-Encoding"] == "aes128gcm" and int(push.headers["TTL"]) > 0
        assert re.fullmatch(r"[\w-]{1,32}", push.headers["Topic"]) and len(push.body) <= 4096
        salt, sender, sealed = push.body[:16], push.body[21:86], push.body[86:]
        shared = self.key.exchange(ec.ECDH(), public_key(sender))
        secret = derived(shared, self.auth, b"WebPush: info\0" + self.point + sender, 32)
        key = derived(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        plain = AESGCM(key).decrypt(derived(secret, salt, b"Content-Encoding: nonce\0", 12), sealed, None)
        assert plain.endswith(b"\2")
        return json.loads(plain[:-1])

    def check_signature(self, header):
        signed, signature, key = re.fullmatch(r"vapid t=(.+)\.([\w-]+), ?k=([\w-]+)", header).groups()
        assert key == self.server_key
        halves = (int.from_bytes(decoded(signature)[at : at + 32]) for at in (0, 32))
        public_key(decoded(key)).verify(
            utils.encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256())
        )
        claims = json.loads(decoded(signed.split(".")[1]))
        assert claims["aud"] == self.service.url and claims["sub"].startswith("https://")
        assert 0 < claims["exp"] - time.time() < 24 * 3600


def public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
