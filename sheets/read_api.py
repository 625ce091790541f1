"""`read-sheet`: a pasted sheet, read with no table and no token."""

from collections.abc import Mapping
from typing import IO, Any

from drf_spectacular.utils import extend_schema
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.open_view import OpenView
from rules.engine.registry import find_game
from rules.errors import TooLarge
from rules.features.paste.encodings import decode
from rules.features.paste.read_sheet import PastedText, ReadSheet, read_sheet
from rules.features.paste.reading import MAX_CHARACTERS
from rules.model import parse
from sheets.pasting import pay_for


class TextFileParser(BaseParser):
    media_type = "text/plain"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        most = 4 * MAX_CHARACTERS
        body = stream.read(most + 1)
        if len(body) > most:
            raise TooLarge(f"A sheet's file may hold at most {most // 1000} KB.")
        return {"text": decode(body)}


class ReadPastedSheet(OpenView):
    parser_classes = (TextFileParser, *OpenView.parser_classes)

    @extend_schema(request={"application/json": PastedText, "text/plain": str}, responses={200: ReadSheet})
    def post(self, request: Request, slug: str) -> Response:
        """Read a sheet from text. As `text/plain`, the body is a file, whose encoding is guessed."""
        game, pasted = find_game(slug), parse(PastedText, request.data)
        pay_for(request, pasted.text)
        return Response(read_sheet(game, pasted).dump())
