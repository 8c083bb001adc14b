"""Fills a site with something for every page to show, with markup in all that people can name or write.

It runs in that site's own shell. `furnish` prints, as JSON, who can sign in and the ids that there are.
"""

import json
import random
from datetime import timedelta
from types import SimpleNamespace
from unittest.mock import patch
from urllib.parse import quote

from allauth.account.models import EmailAddress
from django.apps import apps
from django.db import models as fields
from django.db.models import F, Value
from django.db.models.functions import Concat
from django.test import override_settings
from django.utils import timezone
from msgspec.structs import replace

from cricket_engine.charts.pack import Pack
from cricket_engine.charts.teams import Ground
from cricket_engine.competition import Competition, pairings
from cricket_engine.cricsheet import About, CricsheetMatch
from cricket_engine.past.recording import Venue, record_season
from cricket_engine.past.seasons import pack_season
from cricket_engine.past.stopping import Point
from cricket_engine.play import randomness
from cricket_engine.play.registry import all_games
from cricket_engine.play.series import Series
from cricket_engine.sheets import csv_line, write_chart
from league import models
from league.services.careers import careers
from league.services.forecasts import season_odds, win_probability
from league.services.leagues import corrections, leagues, members, next_season
from league.services.market import deals, rooms, settings
from league.services.matches import matches
from league.services.packs import charts, owning, trials
from league.services.past import daily, founding, likelihoods, sources, take_overs
from league.services.people import accounts
from league.services.play import challenges, companion, fixture_play, friendlies, reminders, table_actions
from league.services.seasons import simulation
from league.services.talk import messages, polls
from league.services.telling import feed, letters, sending
from league.services.work import jobs
from league.views.leagues.fixtures import CORRECTIONS
from tests.support.crawl import FORMULA, MARKUP
from tests.support.fixtures import TEAM_NAMES, page_client
from tests.support.leagues import EVERY_DAY, NO_RAIN, appoint
from tests.support.teams import make_team

# Text that comes from a file, or that quotes one, and that no service below is given.
ALSO_MARKED = {"venue", "failure", "notice", "reason", "message", "filename"}
MOVES_IN = (13, 8, 5, 3, 2, 1, 0)  # a table is left after each, so that most kinds of decision are on show


def marked(text):
    return f"{FORMULA}{text}{MARKUP}"


def furnish():
    random.seed(1)
    randomness.secrets = SimpleNamespace(token_hex=lambda size: random.randbytes(size).hex())
    host, rival = _user("host", is_superuser=True, is_staff=True), _user("rival")
    teams = list(charts.store_pack(_pack(), host, marked("note")).teams.all())

    def found(game="stumped", **more):
        rules = {"format": "3", "options": NO_RAIN} if game == "stumped" else {}
        competition = Competition.of("round-robin", 4, playoffs="final")
        league = leagues.create_league(host, marked("League"), teams[:4], competition, game=game, **rules, **more)
        for user, entry in zip((host, rival), league.entries.all(), strict=False):
            appoint(user, entry)
        return league

    league = found(round_days=EVERY_DAY)
    finished, running = _two_seasons(league, host, rival)
    markets = [
        _market(found(), host, method, opened) for method, opened in [("auction", 1), ("draft", 1), ("draft", 0)]
    ]
    tables = [list(_friendlies(game, host, rival, teams)) for game in all_games()]
    career = careers.start(host, teams[0])
    careers.play_on(career)
    own, linked = _own_packs(host, rival, teams)
    jobs.run_all()
    _talk(running, host, rival)
    replay, taken_over = _real_cricket(host, rival, tables[0][0])
    _mark_the_rest(host)
    _look_ahead(running, [finished.matches.first(), *(of[0] for of in tables)])
    _remind(host, rival, teams)
    ids = {
        "league": [league],
        "career": [career],
        "season": [running, finished, *markets, career.league.seasons.get(), replay],
        "entry": league.entries.all()[:3],
        "fixture": running.fixtures.all(),
        "match": [
            finished.matches.first(),
            *running.matches.all(),
            taken_over,
            *(one for of in tables for one in of[:2]),
        ],
        "table": models.Match.objects.exclude(revision=0, status=models.Match.Status.FINISHED).order_by("pk"),
        "team": [*teams[:4], own],
        "player": models.Player.objects.filter(pack__name="marked", name__contains="Harbour")[:8],
        "upload": models.Upload.objects.all(),
        "message": models.Message.objects.all(),
        "webhook": models.Webhook.objects.all(),
        "deal": models.Deal.objects.all(),
    }
    words = {
        "game": list(all_games()),
        "real": ["marked-season", "ipl-2019"],
        "real_match": [1],
        "scenario": ["1-easy"],
        "round_number": [1],
        "unsubscribe": [letters._code(rival.pk)],
        "correction": list(CORRECTIONS),
        "pack": ["marked", own.pack.name, linked.name],
        "link": [linked.link_code],
        "person": [quote(host.username, safe="")],
        "sheet": ["table", "fixtures", "statistics", "deliveries"],
        "invitation": [members.invite(host, league, league.entries.last()).code],
    }
    values = {kind: [row.pk for row in rows] for kind, rows in ids.items()} | words
    session = page_client(host).cookies["sessionid"].value
    print(json.dumps({"session": session, "token": accounts.issue_token(host, marked("token")), "values": values}))


def _user(name, **facts):
    user = models.User.objects.create_user(marked(name), f"{name}@example.com", **facts)
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    return user


def _pack():
    def mark(team):
        players = tuple(replace(player, id=marked(player.id), name=marked(player.name)) for player in team.players)
        return replace(team, name=marked(team.name), players=players, short_name="<X>", colours=("#5b2a86", "#ffd166"))

    return Pack("marked", marked("Pack"), tuple(mark(make_team(name)) for name in TEAM_NAMES), credit=marked("Credit"))


def _own_packs(host, rival, teams):
    own = owning.copy_team(host, teams[0])
    trials.start(host, own, "stumped")
    owning.change(rival, owning.copy_team(rival, teams[1]).pack, visibility="listed")
    host.sheet_answers.create(question=f"role:{marked('word')}", answer="bowler")
    return own, owning.change(rival, owning.copy_team(rival, teams[2]).pack, visibility="link")


def _two_seasons(league, host, rival):
    """One that is over, and one with a fixture in each state, a correction and an offer."""
    finished = league.seasons.get()
    simulation.simulate_season(host, finished, "end")
    jobs.run_all()
    running, (own, rivals, bot, _) = next_season.start(host, league), league.entries.all()
    fixtures = [one for one in running.fixtures.all() if one.sides]
    live = next(one for one in fixtures if set(one.sides) == {own, bot})
    played, forfeited, failed, *_ = (one for one in fixtures if one != live)
    simulation.simulate_fixture(host, played)
    jobs.run_all()
    corrections.forfeit(host, forfeited, "home", marked("forfeit"))
    corrections.dock_points(host, running, bot, 1, marked("docked"))
    members.rename(host, bot, marked("Renamed"))
    models.Fixture.objects.filter(pk=failed.pk).update(status=models.Fixture.Status.FAILED)
    fixture_play.ask_to_play(host, live, None)
    gives, takes = ([entry.contracts.filter(season=running).last().player.number] for entry in (rivals, own))
    deals.offer(rival, running, own.pk, gives, takes, note=marked("note"))
    return finished, running


def _market(league, host, method, opened):
    season = league.seasons.get()
    settings.configure(host, season, method=method, rules={"fewest": 11, "most": 14, "purse": 6000})
    if opened:
        rooms.start(host, season)
    return season


def _setup(game, teams):
    short = {} if "t10" not in all_games()[game].info.formats else {"format": "t10"}
    return friendlies.friendly_setup(game, str(teams[0].pk), str(teams[1].pk), **short)


def _friendlies(game, host, rival, teams):
    setup, info = _setup(game, teams), all_games()[game].info
    over = challenges.start_friendly(host, setup, "steady")
    while not matches.engine_match(over).finished:
        table_actions.auto_play(host, over, "innings")
        over = models.Match.objects.get(pk=over.pk)
    yield over
    for moves in MOVES_IN:
        match = challenges.start_friendly(host, setup, "steady", 3600 * 24)
        for _ in range(moves):
            engine = matches.engine_match(models.Match.objects.get(pk=match.pk))
            table_actions.make_move(host, match, engine.seq, engine.decision.default)
        yield match
    yield challenges.start_friendly(host, setup, challenges.SAME_SCREEN)
    yield challenges.start_friendly(host, setup, challenges.FRIEND)
    yield challenges.start_friendly(rival, setup, challenges.LOBBY)
    if info.companion:
        yield companion.start_friendly(host, setup, info)


def _real_cricket(host, rival, original):
    """A season from an archive, its replay, a match that was taken over, and two tries at the daily chase."""
    pack = replace(_pack(), name="marked-season", format="t10", teams=_pack().teams[:2])
    venue = Venue(Ground("Oval"), None)  # a fixture's venue is marked with the rest
    played = [(CricsheetMatch(record, About(), 2020, []), venue) for record in Series("stumped", pack).play(3, 1)]
    charts.store_pack(replace(pack, real_season=pack_season(record_season(pack, played))))
    source = sources.find(host, pack.name)
    replay = founding.replay(host, source, "stumped", True, source.real.plan.teams)
    simulation.simulate_season(host, replay, "round")
    likelihoods.ask(host, replay)
    with patch.object(likelihoods, "OVERS_IN_ALL", 0):
        jobs.run_all()
    taken_over = take_overs.start(host, take_overs.played_match(host, original), Point(2, 3), "stumped", "steady", 0)
    for user, match in (host, taken_over), (host, daily.begin(host)), (rival, daily.begin(rival)):
        table_actions.resign(user, match)
    return replay, taken_over


def _look_ahead(season, played):
    """From few matches, since only the look of odds and forecasts matters here."""
    with override_settings(FORECAST_MATCHES=40), patch.object(pairings, "MOST_SEEDS", 4):
        season_odds.odds_of(season)
        for match in played:
            win_probability.model_for(matches.setup_of(match))
            jobs.run_all()


def _mark_the_rest(host):
    chart = write_chart(_pack().teams[:1]).replace("Harbour", "Haven").encode()
    models.Upload.objects.create(kind="chart", owner=host, data=chart, terms={"pack": ""})
    odd = csv_line(["Player", "Role", marked("Points")]) + csv_line([marked("Ames"), marked("Enforcer"), 45])
    models.Upload.objects.create(kind="chart", owner=host, data=odd.encode(), terms={"pack": ""})
    for status in models.Upload.Status.FAILED, models.Upload.Status.WAITING:
        models.Upload.objects.create(kind="archive", owner=host, data=b"", status=status)
    for model in apps.get_app_config("league").get_models():
        for field in model._meta.fields:
            if field.name in ALSO_MARKED and isinstance(field, fields.CharField | fields.TextField):
                model.objects.update(**{field.name: Concat(Value(marked("")), F(field.name), output_field=field)})


def _remind(host, rival, teams):
    match = challenges.start_friendly(host, _setup("stumped", teams), challenges.LOBBY)
    challenges.accept(rival, match)
    models.Match.objects.filter(pk=match.pk).update(turn_since=timezone.now() - timedelta(hours=1))
    reminders.tell_of_turns()
    feed.queue_new_events()
    jobs.run_all()
    sending.queue_due_notices()
    jobs.run_all()


def _talk(season, host, rival):
    league = season.league
    for place in league, season, season.fixtures.first():
        messages.post(rival, place, marked("said"))
    for kind in "announcement", "rule":
        messages.post(host, league, marked(kind), kind)
    poll = polls.open_poll(host, league, marked("poll"), [timezone.now() + timedelta(days=days) for days in (2, 3)])
    polls.vote(rival, poll, [poll.dates.first().pk])
    messages.mute(host, _user("muted"), True)
    webhook = league.webhooks.create(
        owner=host, url="https://chat.invalid/", style="slack", secret="whsec_AAAA", stopped=marked("off")
    )
    webhook.attempts.create(what=marked("what"), delivered=False, outcome=marked("outcome"))
