"""The daily chase."""

from datetime import UTC, datetime, time, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from cricket_engine.past.finishes import finish_of_the_day
from league.services.matches import matches
from league.services.past import daily
from league.visitors import visitor, visitor_or_new_guest


def daily_card(request: HttpRequest) -> dict[str, Any]:
    """What past/daily_card.html needs."""
    user, day = visitor(request), daily.today()
    return {"chase": finish_of_the_day(day), "own_try": daily.try_of(user, day), "streak": daily.streak(user, day)}


@never_cache
def daily_chase(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return redirect("play", daily.begin(visitor_or_new_guest(request)).pk)
    context, day = daily_card(request), daily.today()
    made, table = context["own_try"], daily.table(day)
    own = next((one for one in table if made and one.user_id == made.user_id), None)
    shown = table[: daily.PLACES_SHOWN]
    tomorrow = datetime.combine(day + timedelta(days=1), time(), UTC)
    context |= {
        "day": day,
        "table": shown if own is None or own in shown else [*shown, own],
        "finishers": len(table),
        "own": own,
        "seconds_left": round((tomorrow - timezone.now()).total_seconds()),
    }
    if own:
        context["to_share"] = (
            f"{daily.to_share(made, own, context['streak'])}\n{request.build_absolute_uri(request.path)}"
        )
        context["position"] = matches.setup_of(made.match).position
    return render(request, "past/daily.html", context)
