"""Every page and route, as each kind of person. A new route is walked too, and may change nothing unless listed."""

import re
from copy import deepcopy
from datetime import timedelta

import pytest
from django.utils import timezone

from cricket_engine.play.orders import Orders
from harness.walk import routes, undone
from league.models import Career, Upload
from league.services.leagues import members
from league.services.market import deals
from league.services.play import fixture_play
from league.services.seasons import orders, simulation
from league.services.talk import messages, polls
from league.services.telling import feed, letters
from tests.support.fixtures import api_client, page_client
from tests.support.leagues import NO_RAIN, appoint, let_time_pass
from tests.support.matches import Player
from tests.support.receivers import Phone

MANAGER, RIVAL, COMMISSIONER, SPECTATOR = {"manager"}, {"rival"}, {"commissioner"}, {"spectator"}
MEMBERS = MANAGER | RIVAL | COMMISSIONER | SPECTATOR
SIGNED_IN = MEMBERS | {"stranger"}
NOWHERE = "http://127.0.0.1/never-called"
ANYONE = SIGNED_IN | {"visitor"}
OF_THE_LEAGUE = re.compile(r"(api/v1/)?(leagues|seasons|entries|fixtures|matches|squads|deals|messages|webhooks)/\{")


def by_route(*groups):
    return {route: people for people, listed in groups for route in listed.split()}


# Who can read it, where that is not all members for the league's own routes, or anyone for the rest.
READERS = by_route(
    (SIGNED_IN, "account/ account/data.json account/delete/ leagues/new/"),
    (COMMISSIONER, "leagues/{}/settings/ leagues/{}/teams/ seasons/{}/squads/settings/"),
    (COMMISSIONER, "careers/{}/ api/v1/careers/{}/"),
    (SIGNED_IN, "api/v1/careers/ play/yours/"),
    (SIGNED_IN, "inbox/ account/notifications/ api/v1/me/ api/v1/me/inbox/"),
    (COMMISSIONER, "leagues/{}/webhooks/ api/v1/leagues/{}/webhooks/"),
    (COMMISSIONER, "api/v1/webhooks/{}/ api/v1/webhooks/{}/deliveries/"),
    (MANAGER, "matches/{}/review/"),
    # Nobody here has a match with another person, and no person has this name.
    (set(), "play/turns/ people/{}/ api/v1/people/{}/"),
    (COMMISSIONER, "leagues/{}/updates/ api/v1/leagues/{}/updates/"),
    (COMMISSIONER, "leagues/{}/league.zip api/v1/leagues/{}/league.zip"),
    (MANAGER, "entries/{}/orders/ entries/{}/orders/{}/ api/v1/entries/{}/orders/ api/v1/matches/{}/hint/"),
    (MANAGER | RIVAL, "seasons/{}/squads/offer/ api/v1/deals/{}/"),
    # For administrators.
    (set(), "setup/{}/ import/league/ import/{}/ api/v1/imports/{}/ teams/{}/ratings/ teams/{}/edit/"),
    (SIGNED_IN, "import/ import/cricsheet/ packs/{}/components/ teams/new/ teams/pick/ teams/invent/ teams/{}/copy/"),
    # This season replays no real one.
    (set(), "seasons/{}/real-life/ api/v1/seasons/{}/real-life/"),
    # No pack has this link.
    (set(), "shared/{}/"),
    # A link preview is for anyone, so a private league has none.
    (set(), "matches/{}/preview.png seasons/{}/rounds/{}/preview.png"),
    # Not while this match is live and this season under way.
    (set(), "api/v1/matches/{}/replay/ matches/{}/take-over/"),
    (set(), "matches/{}/replay/ seasons/{}/fixtures/import/ seasons/{}/squads/plans/ api/v1/"),
)
# Who changes anything by it, where somebody does.
WRITERS = by_route(
    (ANYONE, "unsubscribe/{}/"),
    (SIGNED_IN, "account/notifications/ account/notifications/device/ api/v1/me/devices/"),
    (MEMBERS, "inbox/ api/v1/me/inbox/read/"),
    (MEMBERS, "leagues/{}/board/ leagues/{}/board/act/ seasons/{}/talk/ fixtures/{}/talk/"),
    (MEMBERS, "api/v1/leagues/{}/messages/ api/v1/messages/{}/vote/"),
    (COMMISSIONER, "api/v1/messages/{}/ api/v1/messages/{}/settle/ leagues/{}/webhooks/ leagues/{}/webhooks/act/"),
    (COMMISSIONER, "api/v1/leagues/{}/webhooks/ api/v1/webhooks/{}/ api/v1/webhooks/{}/test/"),
    (SIGNED_IN, "import/"),
    (SIGNED_IN, "teams/{}/copy/ api/v1/teams/{}/copy/ packs/{}/copy/ api/v1/packs/{}/copy/ api/v1/teams/{}/trial/"),
    (SIGNED_IN, "api/v1/daily/ api/v1/real-seasons/{}/replay/"),
    (MANAGER, "entries/{}/act-for/"),
    (ANYONE, "daily/ games/{}/quick-match/ games/{}/scenarios/{}/"),
    (SIGNED_IN - MANAGER - RIVAL, "invitations/{}/ api/v1/invitations/{}/accept/"),
    (COMMISSIONER, "leagues/{}/people/invite/ api/v1/leagues/{}/invite/ api/v1/leagues/{}/commissioner/"),
    (COMMISSIONER, "leagues/{}/delete/ api/v1/careers/{}/continue/"),
    (MANAGER | RIVAL, "leagues/{}/players/{}/watch/"),
    (COMMISSIONER, "api/v1/leagues/{}/ api/v1/squads/{}/ seasons/{}/working/ api/v1/seasons/{}/dock/"),
    (
        COMMISSIONER,
        "seasons/{}/simulate/ fixtures/{}/simulate/ api/v1/seasons/{}/simulate/ api/v1/fixtures/{}/simulate/",
    ),
    (COMMISSIONER, "fixtures/{}/correct/{}/ api/v1/fixtures/{}/forfeit/ api/v1/fixtures/{}/result/"),
    (COMMISSIONER, "api/v1/fixtures/{}/finish/ api/v1/fixtures/{}/reschedule/ api/v1/fixtures/{}/void/"),
    (COMMISSIONER, "fixtures/{}/score-by-hand/ api/v1/fixtures/{}/score-by-hand/"),
    (COMMISSIONER | MANAGER, "entries/{}/manager/ entries/{}/rename/ api/v1/entries/{}/"),
    (COMMISSIONER | SPECTATOR, "leagues/{}/people/change/ api/v1/leagues/{}/remove-member/"),
    (MANAGER, "entries/{}/orders/ entries/{}/orders/{}/ api/v1/entries/{}/orders/ api/v1/squads/{}/offers/"),
    (MANAGER, "fixtures/{}/play/ api/v1/fixtures/{}/play/ api/v1/fixtures/{}/decline/ matches/{}/act/"),
    (MANAGER, "api/v1/matches/{}/moves/ api/v1/matches/{}/auto-play/ api/v1/matches/{}/resign/"),
    (RIVAL, "seasons/{}/squads/act/ api/v1/deals/{}/answer/"),
)


class World:
    """A private league in mid-season. The entry, fixture and match in an address are the manager's."""

    def __init__(self, league, people, administrator):
        season, (own, rivals, bot, other_bot) = league.seasons.get(), league.entries.all()
        manager, commissioner = people["manager"], league.commissioner
        appoint(manager, own), appoint(people["rival"], rivals)
        members.join(people["spectator"], members.invite(commissioner, league, None))
        against_bots = [one for one in season.fixtures.all() if own in (one.sides or ()) and rivals not in one.sides]
        played, in_play, to_come, _ = against_bots
        simulation.simulate_fixture(commissioner, played)
        let_time_pass(seconds=0)
        match = fixture_play.ask_to_play(manager, in_play, None)
        orders.give(manager, own, None, Orders(tactic="cautious"))
        gives, takes, from_bot = ([entry.contracts.last().player.number] for entry in (own, rivals, bot))
        deal, state = deals.offer(manager, season, rivals.pk, gives, takes), Player(manager, match.pk).state
        upload = Upload.objects.create(kind="archive", owner=administrator, data=b"")
        poll = polls.open_poll(
            commissioner, league, "When?", [timezone.now() + timedelta(days=days) for days in (1, 2)]
        )
        webhook, date = league.webhooks.create(owner=commissioner, url=NOWHERE, style="json"), poll.dates.first().pk
        messages.post(manager, league, "Any day")
        feed.catch_up(league.pk)
        self.stop_mail = letters._code(manager.pk)
        self.clients = {name: (page_client(user), api_client(user)) for name, user in people.items()}
        self.fixtures = {"void": played.pk, "finish": in_play.pk}
        self.values = {
            "career": Career.objects.create(league=league).pk,
            "league": league.pk, "season": season.pk, "squad": season.pk, "entr": own.pk, "deal": deal.pk,
            "match": match.pk, "fixture": to_come.pk, "team": own.team_id, "player": gives[0], "upload": upload.pk,
            "number": gives[0], "key": "stumped", "game": "stumped", "name": "ipl", "sheet": "table",
            "message": poll.pk, "webhook": webhook.pk, "round_number": played.round,
            "code": members.invite(commissioner, league, bot).code, "real_match": 1, "real": "england-in-pakistan-2022",
        }  # fmt: skip
        # One body for every route, with a valid value for whatever any of them reads.
        self.body = {
            "seq": state["seq"], "move": state["decision"]["default"], "shape": state["decision"]["shape"],
            "entry": other_bot.pk, "points": 2, "member": "spectator", "username": "spectator", "name": "Renamed",
            "starts_at": timezone.now() + timedelta(days=1), "by": "home", "forfeit-by": "home", "result": "home",
            "tactic": "attacking", "answer": "accept", "action": "accept", "deal": deal.pk,
            "receiver": bot.pk, "gives": gives, "takes": from_bot, "veto_hours": 5,
            "text": "Hello", "message": poll.pk, "dates": [date], "date": date, "webhook": webhook.pk, "url": NOWHERE,
            "style": "json", "events": ["round"], "endpoint": NOWHERE, **Phone(NOWHERE).subscription["keys"],
        }  # fmt: skip

    def ask(self, person, method, route):
        client, action = self.clients[person][route.startswith("api/")], route.rstrip("/").rpartition("/")[2]
        address = "/" + re.sub(r"\{(\w+)\}", lambda found: str(self._value(found[1], route, action)), route)
        if method == "get":
            return client.get(address)
        until = {"simulate": {"until": "round"}, "auto-play": {"until": "over"}}.get(action, {})
        if route.startswith("api/"):
            until |= {"devices": {"keys": self.body}, "messages": {"dates": []}}.get(action, {})
        return getattr(client, method)(address, self.body | until)

    def _value(self, name, route, action):
        if name == "key" and "/correct/" in route:
            return "forfeit"
        if route.startswith("unsubscribe/"):
            return self.stop_mail
        if "/scenarios/" in route:
            return {"key": "cricket-the-game", "code": "1-easy"}[name]
        kind = route.removeprefix("api/v1/") if name == "pk" else name
        return self.fixtures.get(action) or next(value for key, value in self.values.items() if kind.startswith(key))


@pytest.fixture
def world(make_league, make_user, ann, administrator, settings):
    settings.WEBHOOK_HOSTS = {"127.0.0.1"}
    people = {name: make_user(name) for name in SIGNED_IN - COMMISSIONER} | {"commissioner": ann, "visitor": None}
    return World(make_league(4, "double-round-robin", public=False, options=NO_RAIN), people, administrator)


@pytest.mark.audit
def test_each_person_reads_and_changes_only_what_he_should(world):
    readers, writers = {}, {}
    for route, methods in routes():
        if route == "api/v1/schema/":  # it takes seconds, and has a test of its own
            continue
        read, wrote, readable = set(), set(), False
        for person, method in ((person, method) for person in ANYONE for method in methods):
            with undone() as changed:
                reply = world.ask(person, method, route)
                shown = reply.getvalue()
            assert reply.status_code < 500, (person, method, route)
            assert not (method == "get" and set(changed) - {"league_user"}), (person, route)
            assert person in MEMBERS or "invitations/" in route or b"Coast League" not in shown, (person, route)
            readable |= method == "get" and reply.status_code not in (302, 405)
            read |= {person} if method == "get" and reply.status_code == 200 else set()
            wrote |= {person} if changed and method != "get" else set()
        name = re.sub(r"\{\w+\}", "{}", route)
        if readable and read != (MEMBERS if OF_THE_LEAGUE.match(route) else ANYONE):
            readers[name] = read
        if wrote:
            writers[name] = wrote
    assert readers == READERS
    assert writers == WRITERS


@pytest.mark.audit
def test_every_form_sent_twice_is_done_once_and_answered_alike(world):
    world.body["csrfmiddlewaretoken"] = "as drawn on one page"
    world.body["label"] = "A token"
    del world.body["move"]  # a move is made harmless by its `seq`, which test_moves.py tries
    world.body["until"] = "over"
    tried = 0
    for route, _ in routes():
        for person in () if route.startswith("api/") else WRITERS.get(re.sub(r"\{\w+\}", "{}", route), ()):
            client = world.clients[person][0]
            cookies = deepcopy(client.cookies)
            with undone() as changed:
                first = world.ask(person, "post", route)
                client.cookies = deepcopy(cookies)  # the first answer never arrived
                with undone() as again:
                    second = world.ask(person, "post", route)
            client.cookies = cookies
            assert (bool(changed), again) == (True, []), (person, route)
            assert (second.status_code, second.get("Location")) == (first.status_code, first.get("Location")), route
            assert {name: one.value for name, one in second.cookies.items()} == {
                name: one.value for name, one in first.cookies.items()
            }
            tried += 1
    assert tried > 30
