from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from django.db.models import Model, QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from rest_framework import mixins, serializers, viewsets
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from api.serializers.figures import player_figures
from league.services.stats.statistics import by_most

PAGING = [OpenApiParameter("page", int), OpenApiParameter("page_size", int)]
ModelT = TypeVar("ModelT", bound=Model)


class Routes(mixins.RetrieveModelMixin, viewsets.GenericViewSet[ModelT]):
    lookup_value_regex = r"[0-9]{1,18}"


def query(view: Any, serializer: type[serializers.Serializer[Any]]) -> dict[str, Any]:
    """The filters of a list other than the view's own. `paged` refuses any others."""
    checked = serializer(data=view.request.query_params.dict())
    checked.is_valid(raise_exception=True)
    view.list_filters = tuple(checked.fields)
    return dict(checked.validated_data)


def paged(view: GenericAPIView[Any], items: Any, as_data: Callable[[Any], Any] = msgspec.to_builtins) -> Response:
    """One page of a list or queryset other than the view's own."""
    return view.get_paginated_response(as_data(view.paginate_queryset(items)))


def paged_figures(view: GenericAPIView[Any], totals: QuerySet[Any]) -> Response:
    return paged(view, by_most(totals, "runs"), lambda ids: msgspec.to_builtins(player_figures(totals, ids)))


def valid(serializer: type[serializers.Serializer[Any]], request: Request, partial: bool = False) -> dict[str, Any]:
    """The request's data, or a 400 that names each fault."""
    checked = serializer(data=request.data, partial=partial, context={"request": request})
    checked.is_valid(raise_exception=True)
    return dict(checked.validated_data)


def as_json(struct: object) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(struct), content_type="application/json")
