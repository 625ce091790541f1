"""What Tabletop is measured against, on the same Daphne.

python -m tests.benchmarks.rivals NAME PORT FOLDER

stock: the Channels tutorial's consumer, which saves a roll with the ORM and sends it to a group.
floor: the least that a consumer can do. It rolls, and writes to the table's sockets.
"""

import json
import random
import sys
from collections import Counter, defaultdict

import django
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import connection, models

NAME, PORT, FOLDER = sys.argv[1:]

settings.configure(
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{FOLDER}/stock.sqlite3"}},
    CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}},
)
django.setup()


class Roll(models.Model):
    table = models.CharField(max_length=100, db_index=True)
    faces = models.JSONField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        app_label = "stock"


def faces():
    return [random.randint(1, 6) for _ in range(8)]


class Stock(AsyncWebsocketConsumer):
    async def connect(self):
        self.group = self.scope["path"].replace("/", "_")
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()
        await self.send('{"type": "presence"}')

    async def disconnect(self, code):
        await self.channel_layer.group_discard(self.group, self.channel_name)

    async def receive(self, text_data):
        roll = await database_sync_to_async(Roll.objects.create)(table=self.group, faces=faces())
        event = {"type": "rolled", "seq": roll.pk, "id": json.loads(text_data)["id"], "faces": roll.faces}
        await self.channel_layer.group_send(self.group, event)

    async def rolled(self, event):
        await self.send(json.dumps(event))


class Floor(AsyncWebsocketConsumer):
    channel_layer_alias = "none"
    tables, counts = defaultdict(set), Counter()

    async def dispatch(self, message):
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self):
        self.tables[self.scope["path"]].add(self)
        await self.accept()
        await self.send('{"type": "presence"}')

    async def disconnect(self, code):
        self.tables[self.scope["path"]].discard(self)

    async def receive(self, text_data):
        table = self.scope["path"]
        self.counts[table] += 1
        id = json.loads(text_data)["id"]
        frame = json.dumps({"type": "rolled", "seq": self.counts[table], "id": id, "faces": faces()})
        for socket in self.tables[table]:
            await socket.send(frame)


if __name__ == "__main__":
    from daphne.server import Server

    with connection.schema_editor() as editor:
        editor.create_model(Roll)
    connection.close()
    consumer = {"stock": Stock, "floor": Floor}[NAME]
    Server(consumer.as_asgi(), endpoints=[f"tcp:port={PORT}:interface=127.0.0.1"]).run()
