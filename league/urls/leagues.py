from django.urls import path

from league.views import leagues, seasons, teams

urlpatterns = [
    path("leagues/", leagues.league_list, name="leagues"),
    path("leagues/new/", leagues.new_league, name="new-league"),
    path("leagues/<int:league_id>/", leagues.league, name="league"),
    path("leagues/<int:league_id>/next-season/", leagues.next_season, name="next-season"),
    path("entries/<int:entry_id>/", teams.entry, name="entry"),
    path("seasons/<int:season_id>/", seasons.table, name="season"),
    path("seasons/<int:season_id>/fixtures/", seasons.fixtures, name="season-fixtures"),
    path("seasons/<int:season_id>/playoffs/", seasons.bracket, name="season-bracket"),
    path("seasons/<int:season_id>/leaders/", seasons.leaders, name="season-leaders"),
    path("seasons/<int:season_id>/simulate/", seasons.simulate, name="simulate-season"),
    path("fixtures/<int:fixture_id>/simulate/", seasons.simulate_fixture, name="simulate-fixture"),
]
