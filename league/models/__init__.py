from league.models.accounts import ApiToken, Elo, User
from league.models.charts import Chart, ComponentSet, Listing, Pack, PackComponents, Player, Rating, Team
from league.models.leagues import Entry, Fixture, League, Season, SquadPlace
from league.models.matches import Match, MatchSecret, Move, Seat
from league.models.scores import Delivery, Innings, Over, PlayerLine
from league.models.uploads import Upload
from league.models.work import Channel, Job

__all__ = [
    "ApiToken",
    "Channel",
    "Chart",
    "ComponentSet",
    "Delivery",
    "Elo",
    "Entry",
    "Fixture",
    "Innings",
    "Job",
    "League",
    "Listing",
    "Match",
    "MatchSecret",
    "Move",
    "Over",
    "Pack",
    "PackComponents",
    "Player",
    "PlayerLine",
    "Rating",
    "Season",
    "Seat",
    "SquadPlace",
    "Team",
    "Upload",
    "User",
]
