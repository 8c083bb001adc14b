from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]


def presume_https(get_response: Handler) -> Handler:
    """Behind a proxy that does not say how it was reached, a redirect to HTTPS would go round for ever.

    The API is never redirected, and a program that calls the port itself needs links that lead back to it.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/api/"):
            request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        return get_response(request)

    return middleware
