"""Web Push's cryptography: signing as this server (RFC 8292) and encrypting for one browser (RFC 8291)."""

import time

import jwt
from cachetools.func import ttl_cache
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from webpush import WebPush, WebPushSubscription

from campaigns.notices.models import Subscription
from rules.errors import Malformed

CURVE = ec.SECP256R1()
AUTH_BYTES = 16
# Apple wants a signature to last a day at most, and to be renewed once an hour at most.
SIGNED_FOR_SECONDS = 12 * 3600


def _server_key() -> ec.EllipticCurvePrivateKey:
    """It follows from the secret key, so every process has the same one and none need be stored."""
    digest = salted_hmac("web-push", "server key", algorithm="sha256").digest()
    return ec.derive_private_key(int.from_bytes(digest) >> 1, CURVE)  # 255 bits are within the curve's order


def _point(key: ec.EllipticCurvePublicKey) -> bytes:
    return key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def public_key() -> str:
    """What a browser subscribes with."""
    return urlsafe_base64_encode(_point(_server_key().public_key()))


@ttl_cache(maxsize=256, ttl=SIGNED_FOR_SECONDS / 2)
def authorization(service: str, contact: str) -> str:
    claims = {"aud": service, "sub": contact, "exp": int(time.time()) + SIGNED_FOR_SECONDS}
    return f"vapid t={jwt.encode(claims, _server_key(), 'ES256')}, k={public_key()}"


def read_browser_keys(p256dh: str, auth: str) -> tuple[bytes, bytes]:
    try:
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        key = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, point)
    except ValueError:
        raise Malformed("The browser's key for notices could not be read.", "p256dh") from None
    if len(secret) != AUTH_BYTES:
        raise Malformed(f"The browser's secret for notices must have {AUTH_BYTES} bytes.", "auth")
    return _point(key), secret


def encrypt(message: bytes, to: Subscription) -> bytes:
    key = _server_key()
    library = WebPush(
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()),
        key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo),
        # Its own signature is left unused: that is new for each push, and needs an email address.
        subscriber="unused",
    )
    keys = {"p256dh": urlsafe_base64_encode(to.public_key), "auth": urlsafe_base64_encode(to.auth_secret)}
    browser = WebPushSubscription.model_validate({"endpoint": to.address, "keys": keys})
    return bytes(library.get(message, browser).encrypted)
