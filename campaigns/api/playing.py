"""Playing: commands in, events out, and what a bot needs to know to answer."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.bearer import user_of
from campaigns import log, play
from campaigns.api import asking
from campaigns.schema import component
from campaigns.views.looking import number, seat_at
from rules import rolls
from rules.choices import Ask, Choice
from rules.model import Model
from rules.panels import Look
from rules.seats import Role

PAGE = 200


class Commands(APIView):
    @extend_schema(request={"application/json": component("Command")}, responses={200: component("Events")})
    def post(self, request: Request, id: UUID) -> Response:
        """Send a command. The same `id` again gives the same events, and does nothing more."""
        return Response({"events": play.send(id, user_of(request).pk, request.data)})


class Events(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("after", {"type": "integer", "minimum": 0})],
        responses={200: component("Events")},
    )
    def get(self, request: Request, id: UUID) -> Response:
        """Read the log, oldest first. While `more` is true, ask again from the last `seq`."""
        seat = seat_at(request, id)
        after, newest = number(request.GET, "after"), seat.campaign.last_seq
        lines = log.lines(id, min(after, newest), min(after + PAGE, newest))
        return Response(
            {"events": [line.shown_to(seat.viewer) for line in lines], "more": after + PAGE < newest}
        )


class TableSeat(Model):
    id: str
    name: str
    role: Role
    founder: bool
    away: bool


class TableSeats(Model):
    seats: list[TableSeat]


class Seats(APIView):
    @extend_schema(responses=TableSeats)
    def get(self, request: Request, id: UUID) -> Response:
        """Who sits at the table."""
        seats = asking.look(request, id).table.seats()
        return Response({"seats": [seat.model_dump(include=set(TableSeat.model_fields)) for seat in seats]})


class AskedOption(Model):
    value: str
    label: str


class AskedValue(Model):
    name: str = Field(description="Its key in the `values` of `roll.answer`.")
    label: str
    kind: str = Field(description="`text`, a `number` from `low` to `high`, or `one` or `many` of `options`.")
    options: list[AskedOption]
    default: Any = Field(description="With null, the value must be given.")
    low: int
    high: int


class OpenChoice(Model):
    id: str = Field(description="The `choice` of `roll.answer`.")
    label: str
    prompt: str
    seat: str | None = Field(description="Whose it is. With null, the GM's.")
    waits: bool = Field(description="False for an offer, which holds nothing up.")
    default: bool = Field(description="It is taken if the seat is away, or the GM settles the roll.")
    asks: list[AskedValue]
    seen: int = Field(description="The `seen` of `roll.answer`: how often it has been taken.")


class OpenRoll(Model):
    id: str
    type: str
    title: str
    waiting_for: list[str | None] = Field(description="Seats, with null for the GM.")
    choices: list[OpenChoice] = Field(description="Those that you may take. A GM may take anyone's.")


class OpenRolls(Model):
    rolls: list[OpenRoll]


class Rolls(APIView):
    @extend_schema(responses=OpenRolls)
    def get(self, request: Request, id: UUID) -> Response:
        """The open rolls that you may see, oldest first. Take a choice with the command `roll.answer`."""
        look = asking.look(request, id)
        seen = [roll for roll in look.table.all(rolls.Roll) if roll.audience.admits(look.viewer)]
        return Response(OpenRolls(rolls=[_roll(look, roll) for roll in seen]).dump())


def _roll(look: Look, roll: rolls.Roll) -> OpenRoll:
    choices, viewer = rolls.open_choices(look.table, roll), look.viewer
    return OpenRoll(
        id=roll.id,
        type=roll.type,
        title=roll.title,
        waiting_for=list(dict.fromkeys(choice.seat for choice in choices if choice.waits)),
        choices=[_choice(roll, choice) for choice in choices if viewer.is_gm or choice.seat == viewer.seat],
    )


def _choice(roll: rolls.Roll, choice: Choice) -> OpenChoice:
    plain = {name: getattr(choice, name) for name in OpenChoice.model_fields if name != "seen"}
    asks = [_ask(ask) for ask in choice.asks]
    return OpenChoice.model_validate(plain | {"asks": asks, "seen": roll.taken.get(choice.id, 0)})


def _ask(ask: Ask) -> AskedValue:
    options = [AskedOption(value=option.value, label=option.label) for option in ask.options]
    return AskedValue.model_validate(vars(ask) | {"options": options})
