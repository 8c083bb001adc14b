import logging
from collections.abc import Callable

from django.contrib import messages
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRefresh

from cricket_engine.errors import CricketError
from league.errors import NO_DATABASE, RefusedError

logger = logging.getLogger(__name__)

# Style attributes place things on drawn fields. Scripts come from our own files alone.
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class PageMiddleware:
    """Adds the content security policy, and shows a service's refusal on the page that the person came from."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        return response

    def process_view(
        self, request: HttpRequest, view: Callable[..., object], *arguments: object
    ) -> HttpResponse | None:
        """PostgreSQL cannot store or look up a NUL. The API reads its own requests, and has its own error shape."""
        if getattr(view, "csrf_exempt", False):
            return None
        sent = (text for fields in (request.GET, request.POST) for _, texts in fields.lists() for text in texts)
        if any("\0" in text for text in (request.path, *sent)):
            return self.process_exception(request, RefusedError("Text cannot contain a NUL character."))
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            logger.warning("The database is out of reach: %s", error)
            return HttpResponse(render_to_string("500.html", {"reason": NO_DATABASE}), status=503)
        if not isinstance(error, RefusedError | CricketError):
            return None
        came_from = request.headers.get("Referer", "")
        if request.method != "POST" or not url_has_allowed_host_and_scheme(came_from, {request.get_host()}):
            return render(request, "400.html", {"reason": str(error)}, status=400)
        messages.error(request, str(error))
        return HttpResponseClientRefresh() if "HX-Request" in request.headers else HttpResponseRedirect(came_from)
