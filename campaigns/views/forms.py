"""Plain pages that hold a form, and show it again with its refusal."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from rules.errors import Refusal
from rules.model import Json, check_storable

page_and_form = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest, *names: str) -> Json:
    fields = {name: request.POST[name] for name in names if name in request.POST}
    check_storable(fields)
    return fields


def form_page(request: HttpRequest, template: str, context: Json, refusal: Refusal | None) -> HttpResponse:
    return render(
        request, template, context | {"refusal": refusal}, status=refusal.status if refusal else 200
    )
