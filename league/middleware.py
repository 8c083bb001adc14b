import logging
from collections.abc import Callable
from http import HTTPStatus
from pathlib import PurePosixPath

from django.contrib import messages
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django_htmx.http import HttpResponseClientRefresh

from cricket_engine.errors import CricketError
from league import limits, visitors
from league.errors import NO_DATABASE, RefusedError, TooOftenError, is_outage

logger = logging.getLogger(__name__)

# Style attributes place things on drawn fields. Scripts come from our own files alone.
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class PageMiddleware:
    """Adds the content security policy and rate limits, and shows a refusal on the page that the person came from."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code < HTTPStatus.INTERNAL_SERVER_ERROR:
            visitors.note_visit(request)
        if response.status_code == HTTPStatus.FOUND:
            limits.password_was_right(request)
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED and _is_a_visit(request):
            response = HttpResponseRedirect(_page_above(request.path))
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        return response

    def process_view(
        self, request: HttpRequest, view: Callable[..., object], _: object, arguments: dict[str, object]
    ) -> HttpResponse | None:
        """The API reads its own requests, and has its own error shape."""
        if getattr(view, "csrf_exempt", False):
            return None
        try:
            limits.charge(request)  # first, since any redirect from a sign-in gives the charge back
            visitors.admit_guest(request, arguments)
        except (TooOftenError, OperationalError, InterfaceError) as error:
            return self.process_exception(request, error)
        # PostgreSQL cannot store or look up a NUL.
        sent = (text for fields in (request.GET, request.POST) for _, texts in fields.lists() for text in texts)
        if any("\0" in text for text in (request.path, *sent)):
            return self.process_exception(request, RefusedError("Text cannot contain a NUL character."))
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if is_outage(error):
            logger.warning("The database is out of reach: %s", error)
            return HttpResponse(render_to_string("500.html", {"reason": NO_DATABASE}), status=503)
        if isinstance(error, TooOftenError):
            return _too_often(request, error)
        if not isinstance(error, RefusedError | CricketError):
            return None
        if request.method != "POST" or not (came_from := visitors.came_from(request)):
            return render(request, "400.html", {"reason": str(error)}, status=400)
        messages.error(request, str(error), "refused")  # the page puts back what had been filled in
        return HttpResponseClientRefresh() if "HX-Request" in request.headers else HttpResponseRedirect(came_from)


def _is_a_visit(request: HttpRequest) -> bool:
    return request.method == "GET" and not request.path.startswith("/api/")


def _page_above(path: str) -> str:
    """A reload, a sign-in or a refusal can lead a browser to an address that only takes forms."""
    return next((page for parent in PurePosixPath(path).parents if is_valid_path(page := f"{parent}/")), "/")


def _too_often(request: HttpRequest, error: TooOftenError) -> HttpResponse:
    status = HTTPStatus.TOO_MANY_REQUESTS
    if "HX-Request" in request.headers:
        messages.error(request, str(error))
        return HttpResponse(str(error), "text/plain", status, headers=error.headers | {"HX-Refresh": "true"})
    page = render_to_string("429.html", {"reason": str(error)}, request)
    return HttpResponse(page, status=status, headers=error.headers)
