"""Daphne, taught to bound what one client can make it hold. Importing this installs Daphne's event loop."""

import asyncio
import io
import json
import os
import re
import socket
import threading
from contextlib import suppress
from contextvars import Context
from typing import IO, Any
from weakref import WeakSet

import daphne.server
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.template.loader import render_to_string
from twisted.internet import defer, error, threads
from twisted.internet import reactor as _reactor

from campaigns.adventures.files import MAX_MB as ADVENTURE_MB
from campaigns.archive.format import MAX_MB as ARCHIVE_MB
from campaigns.pictures import map_files, music
from rules.errors import Refusal, TooFast, TooLarge
from rules.features.pictures import encoding
from tabletop.proxies import site_path

reactor: Any = _reactor

MB = 2**20
# The only paths that take more than DATA_UPLOAD_MAX_MEMORY_SIZE, with their megabytes.
LARGE_BODIES = {
    re.compile(rb"/(table|api/v1/campaigns)/[0-9a-f-]{36}/pictures/"): encoding.MAX_MB,
    re.compile(rb"/(table|api/v1/campaigns)/[0-9a-f-]{36}/music/"): music.MAX_MB,
    re.compile(rb"/(table|api/v1/campaigns)/[0-9a-f-]{36}/maps/import/"): map_files.MAX_MB,
    re.compile(rb"/(table|api/v1/campaigns)/[0-9a-f-]{36}/adventure/|/library/adventures/"): ADVENTURE_MB,
    re.compile(rb"/library/[0-9a-f-]{36}/portrait/"): encoding.MAX_MB,
    re.compile(rb"(/api/v1)?/campaigns/import/"): ARCHIVE_MB,
}
LINGER_SECONDS = 10
MAX_UNREAD_FRAMES = 16
MAX_UNSENT = 2**16


class Paced:
    """A Twisted producer that sends no faster than its client reads."""

    drained: asyncio.Event | None = None  # there is one while the client is behind

    def pauseProducing(self) -> None:
        self.drained = self.drained or asyncio.Event()

    def resumeProducing(self) -> None:
        if self.drained:
            self.drained.set()
        self.drained = None

    stopProducing = resumeProducing

    async def catches_up(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.drained:
                    await self.drained.wait()
        return not self.drained


class Request(Paced, WebRequest):
    """Twisted would take in a body of any size before Django saw it, and Daphne would put it in memory."""

    arriving: WeakSet["Request"] = WeakSet()
    received = 0
    refused = False
    spooled: IO[bytes] | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs | {"parsePOSTFormSubmission": False})

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        path = site_path(self.channel._path.partition(b"?")[0].decode("latin1")).encode("latin1")
        if megabytes := next((mb for route, mb in LARGE_BODIES.items() if route.fullmatch(path)), 0):
            # The extra megabyte is for a form's wrapping; the view holds the file to the exact size.
            self.most, self.too_large = (megabytes + 1) * MB, f"That file is over {megabytes} MB, the most."
            if sum(request.received for request in self.arriving) > settings.MAX_ARRIVING_MB * MB:
                self.refuse(TooFast("Too many files are on their way here. Try again in a minute."))
            self.arriving.add(self)
        else:
            self.most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
            self.too_large = f"A request may hold at most {self.most // 1024} KB."
        if (length or 0) > self.most:
            self.refuse(TooLarge(self.too_large))

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if self.received > self.most:
            self.refuse(TooLarge(self.too_large))
        if not self.refused:
            super().handleContentChunk(data)

    def refuse(self, refusal: Refusal) -> None:
        if self.refused:
            return
        self.refused, channel = True, self.channel
        is_api = site_path(channel._path.partition(b"?")[0].decode("latin1")).startswith("/api/")
        if "text/html" in (self.getHeader("accept") or "") and not is_api:
            kind, text = "text/html", str(render_to_string("tabletop/refused.html", {"refusal": refusal}))
        else:
            kind, text = "application/json", json.dumps({"error": refusal.as_json()})
        head = (
            f"HTTP/1.1 {refusal.status} Refused\r\nConnection: close\r\nContent-Length: {len(text.encode())}"
        )
        channel.transport.write(f"{head}\r\nContent-Type: {kind}; charset=utf-8\r\n\r\n{text}".encode())
        # Hanging up on a client that is still sending would lose it the answer, so drop the rest for a while.
        channel.dataReceived = lambda data: None
        channel._send100Continue = lambda: None
        asyncio.get_running_loop().call_later(LINGER_SECONDS, channel.transport.abortConnection)

    def process(self) -> None:
        if self.refused:
            return
        if self.requestHeaders.hasHeader(b"transfer-encoding"):
            # Twisted has joined the chunks, and Django takes a body with no length for an empty one.
            self.requestHeaders.removeHeader(b"transfer-encoding")
            self.requestHeaders.setRawHeaders(b"content-length", [b"%d" % self.received])
        if self.received > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.spooled, self.content = self.content, io.BytesIO()  # type: ignore[has-type]
        super().process()

    def handle_reply(self, message: dict[str, Any]) -> None:
        if message.get("more_body") and self.channel and not self.producer:
            self.registerProducer(self, True)
            # Or the system would take megabytes at a time, and a slow client would look like a stalled one.
            with suppress(AttributeError, OSError):  # Windows has no such option, and smaller buffers
                handle = self.channel.transport.getHandle()
                handle.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, MAX_UNSENT)
        super().handle_reply(message)

    async def wait_for_client(self) -> None:
        if not await self.catches_up(settings.HTTP_STALL_SECONDS) and self.channel:
            self.channel.transport.abortConnection()

    def _cleanup(self) -> None:
        self.arriving.discard(self)
        if self.producer:
            self.unregisterProducer()
        super()._cleanup()

    def connectionLost(self, reason: Any) -> None:
        self.arriving.discard(self)
        self.stopProducing()
        super().connectionLost(reason)


class Socket(Paced, WebSocketProtocol):
    """Sends no faster than its client reads, and reads no faster than its commands are carried out."""

    reading = True

    def onOpen(self) -> None:
        super().onOpen()
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    async def wait_for_client(self) -> None:
        if not await self.catches_up(settings.SOCKET_STALL_SECONDS):
            self.dropConnection(abort=True)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if self.reading:
            self.pace()

    def pace(self) -> None:
        was_reading = self.reading
        self.reading = self.application_queue.qsize() < MAX_UNREAD_FRAMES or self.state == self.STATE_CLOSED
        if not self.reading:
            self.transport.pauseProducing()
            asyncio.get_running_loop().call_later(0.02, self.pace)
        elif not was_reading:
            self.transport.resumeProducing()


class Server(daphne.server.Server):
    def __init__(self, application: Any, endpoint: str, on_ready: Any) -> None:
        super().__init__(
            self.answer,
            # After a restart every socket comes back at once, and each must wait its turn for the database.
            endpoints=[f"{endpoint}:backlog=1024"],
            websocket_handshake_timeout=20,
            ready_callable=self.ready,
        )
        self.inner, self.on_ready = application, on_ready
        self.second_port: Any = None

    def ready(self) -> None:
        build = self.http_factory.buildProtocol

        def build_channel(address: Any) -> Any:
            channel = build(address)
            channel.requestFactory = Request
            return channel

        self.http_factory.buildProtocol, self.ws_factory.protocol = build_channel, Socket
        self.http_factory.timeOut = settings.HTTP_STALL_SECONDS
        self.on_ready()

    def listen_also(self, address: str) -> None:
        """See `tabletop.host.friends.Listener`. Any thread may call it."""
        if threading.current_thread() is not threading.main_thread():
            # In an empty context, or every request by the new port would inherit the calling request's.
            return Context().run(threads.blockingCallFromThread, reactor, self.listen_also, address)
        old, port = self.second_port, self.listening_addresses[0][1]
        try:
            self.second_port = address and reactor.listenTCP(port, self.http_factory, 1024, address)
        except error.CannotListenError as failure:
            raise failure.socketError from None
        if old:
            old.stopListening()
            reactor.callLater(0.5, self.hang_up, old)  # the host may be asking by that very address

    def hang_up(self, port: Any) -> None:
        for transport in {*reactor.getReaders(), *reactor.getWriters()}:
            if getattr(transport, "server", None) is port:
                transport.abortConnection()

    def kill_all_applications(self) -> Any:
        """Daphne's own fails on a connection with no application, and waits without end for the others."""
        # Threads cannot be cancelled. All that was acknowledged is on the disk, so none is worth waiting for.
        deadline = threading.Timer(settings.STOP_SECONDS, os._exit, [0])
        deadline.daemon = True
        deadline.start()
        tasks = [task for each in self.connections.values() if (task := each.get("application_instance"))]
        for task in tasks:
            task.cancel()
        return defer.Deferred.fromFuture(asyncio.gather(*tasks, return_exceptions=True))

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        return super().create_application(protocol, scope | {"spooled": getattr(protocol, "spooled", None)})

    async def answer(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if (file := scope.pop("spooled")) is None:
            return await self.inner(scope, receive, send)

        async def read() -> Any:
            await asyncio.sleep(0)
            if chunk := file.read(MB // 4):
                return {"type": "http.request", "body": chunk, "more_body": True}
            return await receive()

        with file:
            file.seek(0)
            await self.inner(scope, read, send)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if getattr(protocol, "drained", None):
            await protocol.wait_for_client()
        if not (
            isinstance(protocol, Socket) and protocol.state in (Socket.STATE_CLOSED, Socket.STATE_CLOSING)
        ):
            await super().handle_reply(protocol, message)
