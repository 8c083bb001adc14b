from django.urls import path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from api.errors import no_such_route
from api.views import (
    careers,
    companion,
    entries,
    events,
    fixtures,
    games,
    leagues,
    market,
    matches,
    past,
    people,
    seasons,
    teams,
    telling,
    transfer,
)

router = SimpleRouter()
router.register("matches", matches.MatchRoutes, "api-match")  # the busiest, so the first to be tried
router.register("games", games.GameRoutes, "api-game")
router.register("teams", teams.TeamRoutes, "api-team")
router.register("packs", teams.PackRoutes, "api-pack")
router.register("shared", teams.LinkRoutes, "api-shared")
router.register("leagues", leagues.LeagueRoutes, "api-league")
router.register("leagues", events.EventRoutes, "api-league-feed")
router.register("leagues", telling.LeagueTellingRoutes, "api-league-telling")
router.register("messages", telling.MessageRoutes, "api-message")
router.register("webhooks", telling.WebhookRoutes, "api-webhook")
router.register("people", people.PersonRoutes, "api-person")
router.register("ratings", people.RatingRoutes, "api-rating")
router.register("careers", careers.CareerRoutes, "api-career")
router.register("squads", market.SquadRoutes, "api-squads")
router.register("deals", market.DealRoutes, "api-deal")
router.register("invitations", leagues.InvitationRoutes, "api-invitation")
router.register("entries", entries.EntryRoutes, "api-entry")
router.register("seasons", seasons.SeasonRoutes, "api-season")
router.register("fixtures", fixtures.FixtureRoutes, "api-fixture")
router.register("real-seasons", past.RealSeasonRoutes, "api-real")
router.register("matches", past.TakeOverRoutes, "api-played")
router.register("seasons", past.ReplayRoutes, "api-replay")
router.register("finishes", past.FinishRoutes, "api-finish")

urlpatterns = [
    *router.urls,
    path("me/", people.MeRoutes.as_view({"get": "show", "patch": "choose"}), name="api-me"),
    path("me/inbox/", people.MeRoutes.as_view({"get": "inbox"}), name="api-me-inbox"),
    path("me/inbox/read/", people.MeRoutes.as_view({"post": "read"}), name="api-me-read"),
    path("me/devices/", people.MeRoutes.as_view({"post": "add_device"}), name="api-me-devices"),
    path("daily/", past.DailyRoutes.as_view({"get": "show", "post": "begin"}), name="api-daily"),
    *companion.router.urls,
    *transfer.urlpatterns,
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(), name="api-docs"),
    re_path("", no_such_route),
]
