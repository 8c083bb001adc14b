"""What is rationed, and how much. Pages and the API share each allowance; a route that is not named costs nothing."""

import unicodedata
from contextlib import suppress
from ipaddress import IPv6Address, ip_network

from django.http import HttpRequest

from league.services.work import rate_limits
from league.services.work.rate_limits import Limit

SIGN_INS = Limit("attempts to sign in", 30, minutes=1)
WRONG_PASSWORDS = Limit("wrong passwords for this account", 10, minutes=10)
SIGN_UPS = Limit("new accounts from your address", 20, minutes=1)
GUESTS = Limit("new guests from your address", 30, minutes=1)
MAIL = Limit("requests for e-mail", 20, minutes=10)
MAIL_TO_ONE_ADDRESS = Limit("e-mails to this address", 5, minutes=10)
LEAGUES = Limit("new leagues", 100, minutes=10)
FRIENDLIES = Limit("new matches", 600, minutes=10)
SIMULATIONS = Limit("requests to simulate", 3000, minutes=10)
BOT_HELP = Limit("hints and auto-plays", 3000, minutes=10)
REPLAYS = Limit("replays of real seasons", 60, minutes=10)
TAKE_OVERS = Limit("matches taken over", 300, minutes=10)
IMPORTS = Limit("uploads and imports", 200, minutes=10)
MESSAGES = Limit("messages", 60, minutes=5)
CALLS_OUT = Limit("changes to webhooks and devices", 100, minutes=10)
TEAMS = Limit("new teams and trials", 200, minutes=10)
EXPORTS = Limit("downloads", 300, minutes=10)


def _by_route(routes: dict[Limit, str]) -> dict[str, Limit]:
    return {name: limit for limit, names in routes.items() for name in names.split()}


# By the route's name.
ON_POST = _by_route(
    {
        SIGN_INS: """account_login admin:login setup account_reauthenticate account_change_password
            delete-account account_set_password account_reset_password_from_key account_confirm_email""",
        SIGN_UPS: "account_signup",
        MAIL: "account_reset_password account_email",
        LEAGUES: "new-league new-career api-league-list api-career-list",
        FRIENDLIES: "game quick-match scenario new-scenario companion rematch api-match-list api-match-rematch",
        SIMULATIONS: """simulate-season simulate-fixture next-season career-act api-career-play-on api-career-fixture
            api-season-simulate api-fixture-simulate api-fixture-finish api-league-next-season""",
        BOT_HELP: "api-match-auto-play",
        MESSAGES: "board room-talk table-talk api-league-telling-messages",
        CALLS_OUT: "webhooks webhook push-device api-league-telling-webhooks api-webhook-test api-me-devices",
        REPLAYS: "real-season across-the-years season-thousand api-real-replay api-replay-thousand",
        TAKE_OVERS: "take-over take-over-real daily api-played-take-over api-real-take-over api-daily",
        TEAMS: """new-team invent-teams copy-team copy-pack team-trial
            api-team-list api-team-copy api-team-trial api-pack-copy api-pack-list""",
        IMPORTS: """import-chart import-archive import-league import-fixtures upload pack-components
            api-import-chart api-import-archive api-import-league api-import-fixtures api-pack-components""",
    }
)
ON_GET = _by_route(
    {
        EXPORTS: """season-sheet season-archive league-file pack-workbook pack-charts own-data
            api-season-sheet api-season-archive api-league-file api-pack-workbook api-pack-charts""",
        BOT_HELP: "api-match-hint",
    }
)
_BY_ADDRESS = (SIGN_INS, SIGN_UPS)  # whoever is signed in
# The field that names whose password is being guessed, or who is to be written to.
_TARGETS = {
    "account_login": (WRONG_PASSWORDS, "login"),
    "admin:login": (WRONG_PASSWORDS, "username"),
    "account_reset_password": (MAIL_TO_ONE_ADDRESS, "email"),
}


def charge(request: HttpRequest) -> None:
    """Raises TooOftenError if this request is one too many. A guest counts by address, since guests are free."""
    route = _route(request)
    if limit := _limit_on(route, request):
        by_user = limit not in _BY_ADDRESS and request.user.is_authenticated
        rate_limits.spend(limit, f"user {request.user.pk}" if by_user else address_of(request))
        if route in _TARGETS:
            rate_limits.spend(*_target(request))


def password_was_right(request: HttpRequest) -> None:
    """Each attempt is charged before it is checked, or many sent at once would all be let through."""
    if request.method == "POST" and _route(request) in ("account_login", "admin:login"):
        rate_limits.give_back(*_target(request))


def address_of(request: HttpRequest) -> str:
    """`serve` has already taken it from a trusted proxy's X-Forwarded-For. An IPv6 customer has a whole /64."""
    address = str(request.META.get("REMOTE_ADDR", ""))
    with suppress(ValueError):
        return str(IPv6Address(address).ipv4_mapped or ip_network((address, 64), strict=False))
    return address


def _route(request: HttpRequest) -> str:
    return request.resolver_match.view_name if request.resolver_match else ""


def _limit_on(route: str, request: HttpRequest) -> Limit | None:
    if route in ("play", "act") and ("hint" in request.GET or "until" in request.POST):
        return BOT_HELP
    # A download's view answers any method alike.
    return ON_GET.get(route) or (None if request.method in ("GET", "HEAD") else ON_POST.get(route))


def _target(request: HttpRequest) -> tuple[Limit, str]:
    limit, field = _TARGETS[_route(request)]
    return limit, unicodedata.normalize("NFKC", request.POST.get(field, "")).strip().casefold()
