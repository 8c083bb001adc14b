from django.urls import path

from league.views import fixtures, history, leagues, members, orders, seasons, teams

urlpatterns = [
    path("leagues/", leagues.league_list, name="leagues"),
    path("leagues/new/", leagues.new_league, name="new-league"),
    path("leagues/<int:league_id>/", leagues.league, name="league"),
    path("leagues/<int:league_id>/next-season/", leagues.next_season, name="next-season"),
    path("leagues/<int:league_id>/settings/", leagues.league_settings, name="league-settings"),
    path("leagues/<int:league_id>/calendar.ics", leagues.calendar_feed, name="calendar-feed"),
    path("leagues/<int:league_id>/records/", history.records, name="records"),
    path("leagues/<int:league_id>/log/", members.log, name="log"),
    path("leagues/<int:league_id>/people/", members.people, name="people"),
    path("leagues/<int:league_id>/people/invite/", members.invite, name="invite"),
    path("leagues/<int:league_id>/people/change/", members.change_member, name="change-member"),
    path("invitations/<slug:code>/", members.invitation, name="invitation"),
    path("entries/<int:entry_id>/", teams.entry, name="entry"),
    path("entries/<int:entry_id>/record/", teams.entry_record, name="entry-record"),
    path("entries/<int:entry_id>/manager/", members.set_manager, name="set-manager"),
    path("entries/<int:entry_id>/rename/", members.rename, name="rename-entry"),
    path("entries/<int:entry_id>/orders/", orders.team_sheet, name="orders"),
    path("entries/<int:entry_id>/orders/<int:fixture_id>/", orders.team_sheet, name="orders"),
    path("seasons/<int:season_id>/", seasons.table, name="season"),
    path("seasons/<int:season_id>/fixtures/", seasons.fixtures, name="season-fixtures"),
    path("seasons/<int:season_id>/playoffs/", seasons.bracket, name="season-bracket"),
    path("seasons/<int:season_id>/leaders/", seasons.leaders, name="season-leaders"),
    path("seasons/<int:season_id>/simulate/", seasons.simulate, name="simulate-season"),
    path("seasons/<int:season_id>/working/", seasons.working, name="season-working"),
    path("fixtures/<int:fixture_id>/", fixtures.fixture, name="fixture"),
    path("fixtures/<int:fixture_id>/play/", fixtures.play, name="play-fixture"),
    path("fixtures/<int:fixture_id>/correct/<slug:key>/", fixtures.correct, name="correct-fixture"),
    path("fixtures/<int:fixture_id>/simulate/", seasons.simulate_fixture, name="simulate-fixture"),
]
