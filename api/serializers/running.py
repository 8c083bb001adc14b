"""What is sent to found a league and to run it."""

from typing import Any, get_args

from drf_spectacular.utils import extend_schema_field
from msgspec import Struct
from rest_framework import serializers

from api.serializers.lists import BoundedList
from cricket_engine.competition import Competition
from cricket_engine.competition.written_scores import read_overs
from cricket_engine.play.orders import Tactic
from league.models import Event, Invitation, League, Team
from league.services.leagues import corrections, leagues, members
from league.services.leagues.chart_updates import Updates
from league.services.packs.changes import PlayerChange
from league.services.people import pack_access
from league.services.play import clocks
from league.services.seasons import broadcasts

LARGEST_ID = 2**63 - 1


class SettingsSerializer(serializers.ModelSerializer[League]):
    round_days = BoundedList(
        child=serializers.IntegerField(min_value=0, max_value=6),
        max_length=100,
        required=False,
        help_text="Monday is 0.",
    )
    broadcast_seconds = serializers.IntegerField(
        min_value=1, max_value=broadcasts.SLOWEST_PACE, required=False, allow_null=True
    )
    options = serializers.DictField(required=False)
    competition = serializers.DictField(
        required=False, help_text="`kind`, and any other settings that differ from its own."
    )

    class Meta:
        model = League
        fields = [*leagues.SETTINGS, "options", "competition"]

    def validate_round_days(self, days: list[int]) -> list[int]:
        return sorted(set(days))


class NewLeagueSerializer(SettingsSerializer):
    teams = BoundedList(child=serializers.IntegerField(min_value=0, max_value=LARGEST_ID), max_length=100)
    format = serializers.CharField(required=False)
    rules = serializers.CharField(required=False)

    class Meta(SettingsSerializer.Meta):
        fields = [*SettingsSerializer.Meta.fields, "game", "format", "rules", "teams"]

    def validate_teams(self, ids: list[int]) -> list[Team]:
        return teams_with_ids(self, ids)


class TeamChangesSerializer(serializers.Serializer[Any]):
    joining = BoundedList(
        child=serializers.IntegerField(min_value=0, max_value=LARGEST_ID),
        max_length=32,
        default=list,
        help_text="Teams.",
    )
    leaving = BoundedList(
        child=serializers.IntegerField(min_value=0, max_value=LARGEST_ID),
        max_length=32,
        default=list,
        help_text="Entries.",
    )

    def validate_joining(self, ids: list[int]) -> list[Team]:
        return teams_with_ids(self, ids)


def teams_with_ids(serializer: serializers.Serializer[Any], ids: list[int]) -> list[Team]:
    """A team that the caller cannot see is one that does not exist. The service then asks if they may use it."""
    teams = pack_access.teams_seen_by(serializer.context["request"].user).select_related("pack").in_bulk(ids)
    if unknown := [id_ for id_ in ids if id_ not in teams]:
        raise serializers.ValidationError(f"There is no team {unknown[0]}.")
    return [teams[id_] for id_ in ids]


def read_competition(given: dict[str, Any], teams: int) -> Competition:
    return Competition.of(str(given.get("kind", leagues.USUAL_COMPETITION)), teams, **given)


class ReasonSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=300, default="", allow_blank=True)


class RescheduleSerializer(ReasonSerializer):
    starts_at = serializers.DateTimeField()
    broadcast_seconds = serializers.IntegerField(
        min_value=1, max_value=broadcasts.SLOWEST_PACE, default=None, allow_null=True
    )


class ForfeitSerializer(ReasonSerializer):
    by = serializers.ChoiceField(["home", "away", "both"])


class RestoreSerializer(ReasonSerializer):
    match = serializers.IntegerField(min_value=0, max_value=LARGEST_ID)


class EnteredScoreSerializer(serializers.Serializer[Any]):
    runs = serializers.IntegerField(min_value=0, max_value=9999)
    wickets = serializers.IntegerField(min_value=0, max_value=20)
    balls = serializers.IntegerField(min_value=0, max_value=9999, required=False)
    overs = serializers.CharField(required=False, max_length=8, help_text='Such as "19.4", in place of `balls`.')

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("balls" in attrs) == ("overs" in attrs):
            raise serializers.ValidationError("Give either balls or overs.")
        return attrs | {"balls": attrs["balls"] if "balls" in attrs else read_overs(attrs["overs"])}


_FIGURES = {name: {"type": "integer", "minimum": 0} for name in ("runs", "wickets", "balls")} | {
    "overs": {"type": "string"}
}


@extend_schema_field(
    {"oneOf": [{"type": "string"}, {"type": "object", "properties": _FIGURES, "required": ["runs", "wickets"]}]}
)
class ScoreField(serializers.Field[Any, Any, Any, Any]):
    """Figures, or text such as "162/5 (19.4)" or "310 & 204/6d"."""

    def to_internal_value(self, data: Any) -> Any:
        return (
            serializers.CharField(max_length=80) if isinstance(data, str) else EnteredScoreSerializer()
        ).run_validation(data)


class EnteredResultSerializer(ReasonSerializer):
    result = serializers.ChoiceField(list(corrections.RESULTS))
    home_score = ScoreField(required=False)
    away_score = ScoreField(required=False)


class DockSerializer(ReasonSerializer):
    entry = serializers.IntegerField(min_value=0, max_value=LARGEST_ID)
    points = serializers.IntegerField(min_value=-1000, max_value=1000)


class PlayFixtureSerializer(serializers.Serializer[Any]):
    move_seconds = serializers.IntegerField(default=None, allow_null=True, min_value=2, max_value=max(clocks.CLOCKS))


class InviteSerializer(serializers.Serializer[Any]):
    entry = serializers.IntegerField(
        default=None, allow_null=True, min_value=0, max_value=LARGEST_ID, help_text="Null for spectators."
    )


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    page = serializers.CharField(source="get_absolute_url", read_only=True)

    class Meta:
        model = Invitation
        fields = ["code", "league", "entry", "page"]


class MemberSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()


class EntryChangeSerializer(ReasonSerializer):
    name = serializers.CharField(required=False, max_length=members.LONGEST_NAME)
    manager = serializers.CharField(required=False, allow_null=True, help_text="A member's name, or null for a bot.")


class FeedSerializer(serializers.Serializer[Any]):
    url = serializers.URLField()


class LogLineSerializer(serializers.ModelSerializer[Event]):
    text = serializers.CharField(read_only=True)

    class Meta:
        model = Event
        fields = ["author", "text", "reason", "created", "kind"]


class AcceptUpdatesSerializer(serializers.Serializer[Any]):
    fingerprint = serializers.CharField(
        default="", max_length=40, help_text="From the preview. If the charts have moved on from it, 409."
    )


class ChartUpdates(Struct):
    """How the packs' latest charts and components differ from what a league has accepted."""

    differs: bool
    players: list[PlayerChange]
    reordered: list[str]
    recoloured: list[str]
    components: bool
    fingerprint: str
    becomes: str | None  # such as "women's nations"

    @classmethod
    def of(cls, updates: Updates) -> "ChartUpdates":
        recoloured = [entry.name for entry in updates.recoloured]
        return cls(
            bool(updates),
            updates.players,
            updates.reordered,
            recoloured,
            updates.components,
            updates.fingerprint,
            updates.becomes,
        )


class OrdersSerializer(serializers.Serializer[Any]):
    """Players are given by the ids in the entry's squad. Whatever is left out is left to the bot."""

    eleven = BoundedList(child=serializers.CharField(), default=list, max_length=50)
    captain = serializers.CharField(default=None, allow_null=True)
    keeper = serializers.CharField(default=None, allow_null=True)
    bowling = BoundedList(child=serializers.CharField(allow_null=True), default=list, max_length=500)
    substitutes = BoundedList(child=serializers.CharField(), default=list, max_length=50)
    toss = serializers.ChoiceField(["bat", "field"], default=None, allow_null=True)
    tactic = serializers.ChoiceField(get_args(Tactic), default="balanced")
    notes = BoundedList(child=serializers.CharField(), read_only=True, help_text="What the rules would overrule.")
