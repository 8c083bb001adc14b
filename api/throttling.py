from typing import TYPE_CHECKING

from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from league import limits

if TYPE_CHECKING:  # that module imports this one, by its name in the settings
    from rest_framework.views import APIView


class RateLimits(BaseThrottle):
    """The limits of the pages, charged here because a token's owner is not known until the view has begun."""

    def allow_request(self, request: Request, view: "APIView") -> bool:
        limits.charge(request._request)
        return True
