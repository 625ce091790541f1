"""Single commands, with four browsers' sockets listening, on the release and on this checkout in turn."""

from contextlib import ExitStack
from statistics import mean, median

from tests.benchmarks.seated import Table

ROUNDS = 150


def with_map(table):
    table.map = table.send(table.gm, "map.create")["map"]
    table.send(table.gm, "map.show", map=table.map)
    places = {id: [100 * n, 50] for n, id in enumerate(table.heroes + table.foes)}
    table.send(table.gm, "token.place", map=table.map, places=places)
    return table


def chat(table, n):
    return table.timed(1, "chat", text=f"Line {n} of the evening")


def move(table, n):
    return table.timed(1, "token.move", map=table.map, places={table.heroes[0]: [100 + n * 3, 200 + n % 50]})


def attack(table, n):
    return table.timed(
        1 + n % 3, "black-christmas.attack", actor=table.heroes[n % 3], target=table.foes[n % 3]
    )


EACH = {"A line of chat": chat, "A token move": move, "An attack": attack}


def rows(servers):
    with ExitStack() as stack:
        tables = [
            stack.enter_context(with_map(Table(server, "black-christmas")).listen()) for server in servers
        ]
        for name, one in EACH.items():
            rounds = [[one(table, n) for table in tables] for n in range(ROUNDS + 10)][10:]
            both = list(zip(*rounds, strict=True))
            yield f"{name}: CPU, ms", *(mean(cpu for cpu, _, _ in each) for each in both)
            yield f"{name}: to the last seat, ms", *(median(took for _, took, _ in each) for each in both)
