import base64
import hmac
import socket
import time
from datetime import timedelta
from email.utils import format_datetime
from ipaddress import ip_address

import pytest
from django.db.models import F
from django.utils import timezone

from league.models import Job, Webhook
from league.services.leagues import leaving, members
from league.services.talk import messages
from league.services.work import jobs, outbound
from tests.support.fixtures import api_client, play_season
from tests.support.leagues import error_of, let_time_pass
from tests.support.receivers import HANG


def add(league, url, style="json", **more):
    return api_client(league.commissioner).post(
        f"/api/v1/leagues/{league.pk}/webhooks/", {"url": url, "style": style, **more}
    )


def announce(league, text="Hear this"):
    messages.post(league.commissioner, league, text, "announcement")
    let_time_pass(seconds=0)


def retry_now():
    """Returns how long it would have waited."""
    wait = Webhook.objects.first().retry_at - timezone.now()
    Webhook.objects.update(retry_at=None)
    let_time_pass(seconds=0)
    return wait.total_seconds()


@pytest.fixture
def resolver(monkeypatch):
    """Names and their addresses. Nothing else is looked up, and nothing but loopback can be connected to."""
    names, connect = {}, socket.socket.connect

    def resolve(host, *arguments, **options):
        if host.decode() not in names:
            return socket.getaddrinfo(host, *arguments, **options, flags=socket.AI_NUMERICHOST)
        return [(0, 0, 0, "", (address, 0)) for address in names[host.decode()]]

    def loopback_only(self, address):
        assert address[0] == "127.0.0.1"
        return connect(self, address)

    monkeypatch.setattr(outbound, "resolve", resolve)
    monkeypatch.setattr(socket.socket, "connect", loopback_only)
    return names


def test_a_program_gets_every_public_event_in_order_and_signed(league, receiver, make_user):
    added = add(league, f"{receiver.url}/hook").json()
    play_season(league.seasons.get())
    let_time_pass(seconds=0)
    feed = api_client(league.commissioner).get(f"/api/v1/leagues/{league.pk}/events/?after={added['cursor']}").json()
    assert [call.json for call in receiver.calls["/hook"]] == feed["results"] != []
    for call in receiver.calls["/hook"]:
        signed = f"{call.headers['webhook-id']}.{call.headers['webhook-timestamp']}.".encode() + call.body
        digest = hmac.digest(base64.b64decode(added["secret"].removeprefix("whsec_")), signed, "sha256")
        assert call.headers["webhook-signature"] == f"v1,{base64.b64encode(digest).decode()}"
    listed = api_client(league.commissioner).get(f"/api/v1/leagues/{league.pk}/webhooks/").text
    assert (added["secret"] in listed, "/hook" in listed) == (False, False)


def test_a_refusal_is_tried_again_soon_then_later_and_as_late_as_asked(league, receiver, monkeypatch):
    add(league, f"{receiver.url}/hook", events=["board"])
    stopped = timezone.now().replace(microsecond=0) + timedelta(seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: stopped)
    tomorrow = format_datetime(timezone.now() + timedelta(minutes=10), usegmt=True)
    moved = 307, {"Location": f"{receiver.url}/elsewhere"}
    receiver.script["/hook"] += [500, moved, (429, {"Retry-After": "90"}), (503, {"Retry-After": tomorrow})]
    announce(league, "First"), announce(league, "Second")
    assert [retry_now() for _ in range(4)] == [3, 6, 90, 600]
    calls = receiver.calls["/hook"]
    assert [call.json["text"] for call in calls] == ["First"] * 5 + ["Second"]
    assert (len({call.headers["webhook-id"] for call in calls}), receiver.calls["/elsewhere"]) == (2, [])
    log = api_client(league.commissioner).get(f"/api/v1/webhooks/{Webhook.objects.get().pk}/deliveries/").json()
    assert [line["outcome"][:3] for line in log["results"]] == ["200", "200", "503", "429", "307", "500"]


def test_days_of_failure_switch_it_off_visibly_and_nothing_is_lost(league, ann, receiver):
    route = f"/api/v1/webhooks/{add(league, f'{receiver.url}/hook').json()['id']}/"
    receiver.script["/hook"] += [500] * 12
    announce(league)
    for _ in range(10):
        retry_now()
    assert api_client(ann).get(route).json()["active"]
    Webhook.objects.update(failing_since=F("failing_since") - timedelta(days=3))
    retry_now()
    assert "failed for 3 days" in ann.notices.get(kind="webhook").text
    api_client(ann).post(f"{route}test/")
    let_time_pass(seconds=0)
    assert api_client(ann).patch(route, {"active": True}).json()["active"]
    let_time_pass(seconds=0)
    assert [call.json["kind"] for call in receiver.taken("/hook")] == ["webhook.test", "board.announcement"]


def test_a_former_commissioners_webhook_gets_nothing_more(league, ann, bob, receiver):
    add(league, f"{receiver.url}/hook")
    members.set_commissioner(ann, league, bob)
    league.refresh_from_db()
    announce(league)
    assert (receiver.calls["/hook"], "no longer runs" in bob.notices.get(kind="webhook").text) == ([], True)


def test_peoples_text_pings_nobody_and_a_long_message_fits(league, ann, receiver):
    members.rename(ann, league.entries.first(), "@everyone <!channel> <@1> **[x](https://y.z)**")
    for style in "discord", "slack":
        add(league, f"{receiver.url}/{style}", style)
    announce(league, "# *🏏" * 500)
    play_season(league.seasons.get())
    for _ in range(6):
        Webhook.objects.update(retry_at=None)
        let_time_pass(seconds=0)
    discord, slack = ([call.json for call in receiver.calls[path]] for path in ("/discord", "/slack"))
    assert all(
        one["allowed_mentions"] == {"parse": []} and len(one["content"].encode("utf-16-le")) <= 4000 for one in discord
    )
    assert all(one["mrkdwn"] is False for one in slack)
    assert receiver.calls["/discord"][0].address == "/discord?wait=true"
    in_discord, in_slack = "".join(one["content"] for one in discord), "".join(one["text"] for one in slack)
    assert "@\u200beveryone \\<!channel\\> \\<@\u200b1\\> \\*\\*\\[x\\](https:\\//y.z)\\*\\*" in in_discord
    assert ("@\u200beveryone &lt;!channel&gt;" in in_slack, "<" in in_slack) == (True, False)
    assert in_discord.count("/rounds/") == in_slack.count("/rounds/") == 4


def test_an_answer_that_drips_for_ever_is_given_up(receiver, monkeypatch):
    monkeypatch.setattr(outbound, "PATIENCE_SECONDS", 0.4)
    receiver.script["/hook"].append(HANG)
    began = time.monotonic()
    assert outbound.post(f"{receiver.url}/hook", b"{}", {}).outcome == "No answer came in time."
    assert time.monotonic() - began < 5


def test_one_persons_hanging_receivers_leave_senders_for_others(db):
    jobs.add("webhook", list(range(jobs.DELIVERIES_AT_ONCE)), owner=1)
    Job.objects.update(status=Job.Status.RUNNING)
    jobs.add("webhook", [100], owner=1)
    jobs.add("webhook", [200], owner=2)
    jobs.run_all()
    assert list(Job.objects.filter(status=Job.Status.WAITING).values_list("subject", flat=True)) == [100]


def test_which_addresses_are_public():
    private = """0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.1.1 172.16.0.1 192.168.0.1 224.0.0.1 255.255.255.255
        :: ::1 fe80::1 fd00::1 ff0e::1 ::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::10.0.0.1 2002:7f00:1:: 2001:db8::1"""
    assert [one for one in private.split() if outbound.is_public(ip_address(one))] == []
    assert all(
        outbound.is_public(ip_address(one)) for one in ("93.184.215.14", "2606:4700::1", "64:ff9b::93.184.215.14")
    )


def test_an_address_that_is_not_public_is_refused_however_it_is_written(league, resolver):
    resolver.update({"inside.test": ["127.0.0.1"], "mixed.test": ["93.184.215.14", "127.0.0.1"]})
    for host in "127.0.0.1", "[::1]", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]", "inside.test", "mixed.test":
        assert "not a public address" in error_of(add(league, f"http://{host}/hook"))
    for url in "file:///hook", "hook", "https://a:b@inside.test/", "https://inside.test:99999/", "https://[x]/":
        assert "begins with https://" in error_of(add(league, url))
    assert "no host called" in error_of(add(league, "https://mistyped.test/"))
    assert not Webhook.objects.exists()


def test_the_address_is_checked_at_each_call_and_that_very_one_is_dialled(league, receiver, resolver, settings):
    resolver["chat.test"] = ["93.184.215.14"]
    assert add(league, f"http://chat.test:{receiver.port}/hook").status_code == 201
    resolver["chat.test"] = ["127.0.0.1"]
    announce(league)
    assert (receiver.calls["/hook"], "not a public" in Webhook.objects.get().attempts.get().outcome) == ([], True)
    settings.WEBHOOK_HOSTS = {"chat.test"}  # only the stand-in knows the name, so a second look-up would fail
    retry_now()
    assert [call.headers["host"] for call in receiver.calls["/hook"]] == [f"chat.test:{receiver.port}"]


def test_a_chat_is_not_blocked_by_one_message_and_is_switched_off_once_deleted(league, receiver):
    add(league, f"{receiver.url}/hook", "discord")
    receiver.script["/hook"] += [400, 400, 400, 200, 404]
    announce(league, "Filtered")
    retry_now(), retry_now()
    for text in "Fine", "Too late":
        announce(league, text), retry_now()
    assert [call.json["content"].split()[1] for call in receiver.taken("/hook")] == ["Fine"]
    assert "no longer exists" in Webhook.objects.get().stopped


def test_the_next_commissioner_inherits_the_webhooks_of_a_deleted_account_switched_off(league, ann, bob, receiver):
    add(league, f"{receiver.url}/hook")
    leaving.delete_account(ann)
    assert (bool(bob.webhooks.get().stopped), bob.notices.filter(kind="webhook").count()) == (True, 1)
