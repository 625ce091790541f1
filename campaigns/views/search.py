"""The search page in the table's side pane."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import limits
from campaigns import search
from campaigns.views.looking import look_at


@require_safe
def page(request: HttpRequest, id: UUID) -> HttpResponse:
    """With `?q=`, just the hits."""
    seat, look = look_at(request, id)
    if "q" not in look.params:
        return render(request, "campaigns/search.html", {"most": search.MAX_QUERY})
    limits.RULES.spend(seat.pk)
    query = look.params["q"]
    found = search.search(seat.campaign, look, query)
    return render(request, "campaigns/search_hits.html", {"found": found, "query": query.strip()})
