from copy import copy
from typing import Any

from rest_framework import serializers

from cricket_engine.play.bots import DEFAULT_BOT
from league.models import Match, Seat
from league.services.matches import replays
from league.services.play import clocks


class SeatSerializer(serializers.ModelSerializer[Seat]):
    user = serializers.StringRelatedField[Any](allow_null=True)

    class Meta:
        model = Seat
        fields = ["number", "user", "bot"]


class MatchSerializer(serializers.ModelSerializer[Match]):
    home = serializers.CharField(source="home_name")
    away = serializers.CharField(source="away_name")
    seats = SeatSerializer(many=True, read_only=True)

    class Meta:
        model = Match
        fields = [
            *("id", "game", "format", "rules", "season", "fixture", "status", "seats", "turn", "move_seconds"),
            *("home", "away", "home_score", "away_score", "result", "player_of_the_match", "seed_hash", "by_hand"),
        ]


class MatchDetailSerializer(MatchSerializer):
    seed = serializers.SerializerMethodField(help_text="Revealed once the match is over.")
    invitation = serializers.SerializerMethodField(help_text="For its maker alone, while the match waits for a friend.")

    class Meta(MatchSerializer.Meta):
        fields = [*MatchSerializer.Meta.fields, "seed", "invitation"]

    def get_seed(self, match: Match) -> str | None:
        return replays.revealed_seed(match)

    def get_invitation(self, match: Match) -> str | None:
        user = self.context["request"].user
        own = user.is_authenticated and match.seats.filter(user=user).exists()
        return match.secret.invitation or None if own else None


class NewMatchSerializer(serializers.Serializer[Any]):
    game = serializers.CharField()
    opponent = serializers.CharField(default=DEFAULT_BOT, help_text="A bot's name, or friend, lobby or local.")
    format = serializers.CharField(default=None, allow_null=True)
    rules = serializers.CharField(default=None, allow_null=True)
    options = serializers.DictField(default=dict)
    home = serializers.CharField(
        default="", help_text="Your team: its id, or the name of one that comes with the game."
    )
    away = serializers.CharField(default="")
    move_seconds = serializers.IntegerField(default=None, allow_null=True, min_value=2, max_value=max(clocks.CLOCKS))


class MoveSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField(
        min_value=0, max_value=2**31 - 1, help_text="The `seq` of the state that it answers."
    )
    move = serializers.JSONField(help_text="One option, or for a selection a list of them.")

    def get_fields(self) -> dict[str, Any]:
        """The usual deep copy builds each field again, which costs as much as playing the move."""
        return {name: copy(field) for name, field in self._declared_fields.items()}


class AcceptSerializer(serializers.Serializer[Any]):
    invitation = serializers.CharField(default="", allow_blank=True)
    team = serializers.CharField(default="", allow_blank=True, help_text="Instead of the one proposed.")


class AutoPlaySerializer(serializers.Serializer[Any]):
    until = serializers.CharField(allow_blank=True, help_text="One of the state's `milestones`; empty to stop.")
