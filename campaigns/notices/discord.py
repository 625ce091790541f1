"""Discord: a table's webhook, posting to it, and telling the GM when that fails."""

import re
from contextlib import suppress

import httpx
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from campaigns import play
from campaigns.models import Campaign
from campaigns.notices import discord_news, discord_text, hosts, posting
from campaigns.notices.models import Webhook
from campaigns.seating import Announce
from rules.audiences import GM_ONLY
from rules.errors import Malformed, Unknown
from rules.events import Notice
from rules.seats import Seat
from rules.table import Table

PATH = re.compile(r"/api(?:/v\d+)?/webhooks/(?P<id>\d{1,20})/(?P<token>[\w-]{1,200})/?", re.ASCII)
SUPPRESS_EMBEDS = 1 << 2
TELL_GM_AFTER = 3  # failures in a row
NOT_A_WEBHOOK = (
    "That is not the address of a Discord webhook, which starts with https://discord.com/api/webhooks/. "
    "In Discord, open the channel's settings, then Integrations, Webhooks, Copy Webhook URL."
)


def read_address(pasted: str) -> str:
    """The address to call. A refusal never repeats what was pasted, which may be a secret."""
    url = hosts.parsed(pasted.strip().removeprefix("<").removesuffix(">"))
    found = PATH.fullmatch(url.path) if url and hosts.may_call(hosts.DISCORD, url) else None
    if not (url and found):
        raise Malformed(NOT_A_WEBHOOK, "address")
    # Without `wait`, Discord answers before it knows whether the message was kept.
    query = {"wait": "true"}
    if thread := url.params.get("thread_id"):
        if not re.fullmatch(r"[0-9]{1,20}", thread):
            raise Malformed("A thread_id is a number.", "address")
        query["thread_id"] = thread
    # With no version named, Discord may use an old one that counts its waits in milliseconds.
    api = "/api/v10" if hosts.belongs_to(hosts.DISCORD, url) else "/api"
    return str(httpx.URL(f"{hosts.origin(url)}{api}/webhooks/{found['id']}/{found['token']}", params=query))


def set_up(campaign: Campaign, pasted: str, page: str, **wanted: bool) -> None:
    """With nothing pasted, only change what goes to the webhook that the table has."""
    with play.locked(campaign.pk) as store:
        present = Webhook.objects.filter(campaign=campaign)
        if pasted.strip() or not present.exists():
            address = read_address(pasted)
            present.delete()
            Webhook.objects.create(campaign=campaign, address=address, told=store.campaign.last_seq)
        present.update(page=page, **wanted)


def owed() -> QuerySet[Webhook]:
    """Those that may have something to be told now."""
    behind = Q(told__lt=F("campaign__last_seq")) | Q(testing=True)
    rows = Webhook.objects.filter(behind, due__lte=timezone.now(), stopped=False, campaign__deleted=None)
    return rows.select_related("campaign")


def has_work(webhook: Webhook) -> bool:
    return webhook.testing or discord_news.may_have_news(webhook)


def deliver(webhook: Webhook) -> None:
    if webhook.testing:
        test = f"This is a test. News of {webhook.campaign.name} reaches this channel."
        _send(webhook, "\n".join(discord_text.pieces(test)), testing=False)
    elif (message := discord_news.next_message(webhook)).text:
        _send(webhook, message.text, told=message.told, parts_sent=message.parts_sent)
    else:
        webhook.change(due=timezone.now(), told=message.told, parts_sent=0)


def _send(webhook: Webhook, text: str, **progress: object) -> None:
    body = {"content": text, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    try:
        response = posting.post(hosts.DISCORD, webhook.address, json=body)
    except posting.NotAllowed:
        _stop(webhook, "This server no longer calls that address.")
        return
    if response and response.is_success:
        posting.delivered(webhook, _until_more_is_allowed(response), **progress)
    elif response and response.status_code == 429:
        _slow_down(webhook, response)
    elif response is None or posting.may_pass(response):
        _back_off(webhook, response)
    elif response.status_code in (400, 413):
        # It would refuse the same words again, so they are passed over.
        problem = f"Discord refused a message, with status {response.status_code}."
        _failed(webhook, problem=problem, due=posting.after(posting.FIRST_RETRY_SECONDS), **progress)
    elif response.status_code == 404:
        _stop(webhook, "Discord says that the webhook has been deleted.")
    else:
        _stop(webhook, f"Discord turned the webhook away, with status {response.status_code}.")


def _until_more_is_allowed(response: httpx.Response) -> float:
    if response.headers.get("X-RateLimit-Remaining") == "0":
        return posting.seconds_in(response.headers.get("X-RateLimit-Reset-After"))
    return 0


def _slow_down(webhook: Webhook, response: httpx.Response) -> None:
    """A 429 that names its wait is no fault, and the GM is not troubled with it."""
    seconds, everywhere = posting.retry_after(response), "X-RateLimit-Global" in response.headers
    with suppress(ValueError, AttributeError):
        body = response.json()
        seconds = max(seconds, posting.seconds_in(body.get("retry_after")))
        everywhere |= body.get("global") is True
    if not seconds:
        _back_off(webhook, response)
        return
    webhook.change(due=posting.after(seconds))
    if everywhere:
        Webhook.objects.filter(due__lt=webhook.due).update(due=webhook.due)


def _back_off(webhook: Webhook, response: httpx.Response | None) -> None:
    posting.back_off(webhook, response, "Discord")
    if webhook.failures == TELL_GM_AFTER:
        _tell_gm(webhook)


def _failed(webhook: Webhook, **fields: object) -> None:
    webhook.change(failures=webhook.failures + 1, **fields)
    if webhook.stopped or webhook.failures == TELL_GM_AFTER:
        _tell_gm(webhook)


def _stop(webhook: Webhook, problem: str) -> None:
    _failed(webhook, stopped=True, testing=False, problem=problem)


class TellGM(Announce):
    anonymous = True

    def run(self, table: Table) -> None:
        table.log(Notice(line=self.line), GM_ONLY)


def _tell_gm(webhook: Webhook) -> None:
    line = f"Posting to Discord fails. {webhook.problem} See Notices in the menu."
    with suppress(Unknown), play.locked(webhook.campaign_id) as store:
        if Webhook.objects.filter(pk=webhook.pk).exists():
            play.run_on_seats(store, Seat(id="server", name="Tabletop", role="gm"), TellGM(line=line))
