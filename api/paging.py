from collections.abc import Collection
from typing import Any

from rest_framework.exceptions import ValidationError
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request

from cricket_engine.words import either


def refuse_unknown(request: Request, known: Collection[str]) -> None:
    """A filter that was ignored would give a wrong list that looks right."""
    # Programs often add format=json by habit, and that is what they get.
    asked = [name for name, value in request.query_params.items() if (name, value) != ("format", "json")]
    if unknown := [name[:60] for name in asked if name not in known]:
        takes = f"It takes {either(sorted(known))}." if known else "It takes none."
        raise ValidationError({name: [f"This list has no such filter. {takes}"] for name in unknown})


class Pages(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any] | None:
        """A view's own list has its class's filters. Any other list names its own, in the view's `list_filters`."""
        known = [self.page_query_param, self.page_size_query_param, *getattr(view, "list_filters", ())]
        if getattr(view, "action", None) == "list":
            filterset = getattr(view, "filterset_class", None)
            known += filterset.base_filters if filterset else getattr(view, "filterset_fields", ())
        refuse_unknown(request, known)
        return super().paginate_queryset(queryset, request, view)

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        """OpenAPI 3.1 has no `nullable`."""
        page = super().get_paginated_response_schema(schema)
        for link in ("next", "previous"):
            page["properties"][link] = {"type": ["string", "null"], "format": "uri"}
        return page
