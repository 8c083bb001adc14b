from django.db.models import Sum

from harness.walk import queries_run
from league.models import League
from league.services.leagues import corrections
from league.services.seasons import seasons
from league.services.stats import standings
from tests.support.fixtures import page_client, play_season, tight
from tests.support.leagues import NO_RAIN


def opened(address, user=None):
    with queries_run() as queries:
        reply = page_client(user).get(address)
    assert reply.status_code == 200
    assert not any("league_delivery" in sql for sql in queries)
    return reply, len(queries)


def test_pages_agree_with_the_lines_and_tables_and_ask_no_more_as_seasons_pass(make_league, ann, monkeypatch):
    for view in ("players", "teams"):
        monkeypatch.setattr(f"league.views.leagues.{view}.SEASONS_A_PAGE", 2)
    league = make_league(3, options=NO_RAIN)
    played = [play_season(league.seasons.get())]
    line = league.lines.order_by("-runs").first()
    entry, player = line.entry, line.player
    pages = player.get_absolute_url(), f"/entries/{entry.pk}/", f"/entries/{entry.pk}/record/"
    asked = [opened(page)[1] for page in pages]
    for _ in range(2):
        season = seasons.schedule_season(league)
        corrections.dock_points(ann, season, entry, 10)
        played.append(play_season(season))
    assert all(opened(page)[1] <= first for page, first in zip(pages, asked, strict=True))

    shown = opened(pages[0])[0].context
    assert shown["career"].runs == player.lines.aggregate(runs=Sum("runs"))["runs"]
    assert [sum(line.runs for _, line in lines) for _, lines in shown["splits"]] == [shown["career"].runs] * 3
    assert [line.of["season__number"] for line in shown["seasons"]] == [2, 3]
    assert [line.runs for line in shown["latest"]] == [line.runs for line in player.lines.order_by("match")]

    rows = [row for season in played for one, row in standings.tables_of(season)[0].lines if one.entry == entry]
    earlier, later = (opened(f"{pages[2]}?page={page}")[0].context for page in (2, 1))
    season_records = [*earlier["season_records"], *later["season_records"]]
    assert [one.place for one in season_records] == [row.place for row in rows]
    assert [one.won for one in season_records] == [season.fixtures.filter(winner=entry).count() for season in played]
    assert [one.place for one in season_records[1:]] == [3, 3]
    assert [one.champions for one in season_records] == [season.champion == entry for season in played]
    assert [line.letter for line in later["form"]] == rows[1].form + rows[2].form
    assert f"<small>{entry}</small>" in tight(opened(f"/seasons/{played[0].pk}/leaders/")[0].text)

    League.objects.update(public=False)
    assert page_client().get(pages[0]).status_code == 404
    assert "Coast League" not in opened(f"/players/{player.source_id}/?league={league.pk}")[0].text
    assert "Coast League" in opened(pages[0], ann)[0].text


def test_a_knockout_has_no_places_and_a_forfeit_counts_in_the_form(make_league, ann):
    season = make_league(4, "knockout", options=NO_RAIN).seasons.get()
    fixture = season.fixtures.first()
    record = f"/entries/{fixture.home_id}/record/"
    assert "after the first match" in opened(record)[0].text
    corrections.forfeit(ann, fixture, by="home")
    play_season(season)
    shown = opened(record)[0].context
    assert [(one.place, one.ending) for one in shown["season_records"]] == [(None, "Out: Semi-final 1")]
    assert [line.letter for line in shown["form"]] == ["L"]


def test_a_players_page_leads_with_what_he_does_best(make_league):
    league = make_league(2, "series", format="t20", options=NO_RAIN)
    play_season(league.seasons.get())
    totals = league.lines.values("player__source").annotate(
        scored=Sum("runs"), taken=Sum("wickets"), sent=Sum("balls_bowled")
    )
    bowler = max(totals, key=lambda one: 20 * one["taken"] - one["scored"])
    text = opened(f"/players/{bowler['player__source']}/")[0].text
    assert text.index("<dt>Wickets") < text.index("<dt>Runs")
    batter = next(one for one in totals if not one["sent"])
    assert "Wkts" not in opened(f"/players/{batter['player__source']}/")[0].text


def test_a_first_season_names_opponents_as_such_and_keeps_a_not_out_star(make_league):
    league = make_league(2, "series", format="2", options=NO_RAIN)
    season = play_season(league.seasons.get())
    line = league.lines.order_by("-runs", "out").first()
    for page in (line.player.get_absolute_url(), f"/entries/{line.entry_id}/record/"):
        text = tight(opened(page)[0].text)
        assert f">v {line.opponent}<" in text
        assert 'id="runs-by-season"' not in text
        assert 'id="places"' not in text
    reply = opened(f"/seasons/{season.pk}/leaders/")[0]
    best = [one.highest_text for one in reply.context["leaders"]["runs"]]
    assert any(score.endswith("*") for score in best)
    assert all(f'"wide">{score}<' in reply.text for score in best if score)
