"""How a service says no. Pages and the API both show the message; lack of permission is Django's PermissionDenied."""

NO_DATABASE = "The site cannot reach its database just now. Nothing is lost: try again in a moment."


class RefusedError(Exception):
    """What was asked cannot be done, for the reason given."""


class ConflictError(RefusedError):
    """What was asked was based on a state of things that has since changed."""


class TooOftenError(Exception):
    """An allowance has run out. Not a RefusedError, which a form would show with status 200."""

    def __init__(self, what: str, seconds: int) -> None:
        super().__init__(f"Too many {what} just now. Try again in {seconds} second{'s' * (seconds != 1)}.")
        self.headers = {"Retry-After": str(seconds)}
