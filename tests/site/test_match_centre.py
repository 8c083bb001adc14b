import re
from io import BytesIO

import pytest
from PIL import Image

from cricket_engine.games.cricket_the_game.rules import board as the_game
from cricket_engine.games.runs_on_the_board.rules import board as runs_on_the_board
from cricket_engine.play.registry import all_games, find_game
from cricket_engine.scoring.entries import ScoreEntry
from cricket_engine.scoring.regions import USUAL_REGIONS, region_of
from league.drawing.wheel import wagon_wheel
from league.models import Match
from tests.support.fixtures import api_client, page_client, play_season
from tests.support.leagues import NO_RAIN
from tests.support.matches import Player


def played(make_league, game="stumped", **facts):
    league = make_league(2, "series", game, facts.pop("format", None), competition={"meetings": 1}, **facts)
    return play_season(league.seasons.get()).matches.get()


def tags(page):
    return dict(re.findall(r'<meta (?:property|name)="((?:og|twitter):[\w:]+)" content="([^"]*)">', page))


def test_those_who_did_not_bat_are_set_apart(make_league):
    match = played(make_league, format="2", options=NO_RAIN)
    waiting = api_client().get(f"/api/v1/matches/{match.pk}/scorecard/").json()["innings"][0]["did_not_bat"]
    assert len(waiting) > 1
    assert "; ".join(one["name"] for one in waiting) in page_client().get(match.get_absolute_url()).text


@pytest.mark.parametrize(("game", "format"), [*((game, None) for game in all_games()), ("stumped", "test")])
def test_every_game_has_a_centre_that_agrees_with_its_scorecard(make_league, game, format):
    match = played(make_league, game, format=format)
    route = f"/api/v1/matches/{match.pk}/"
    card = api_client().get(f"{route}scorecard/").json()["innings"]
    for name in ("overs", "partnerships"):
        lines = api_client().get(f"{route}{name}/?page_size=1000").json()["results"]
        for number, innings in enumerate(card, 1):
            assert sum(line["runs"] for line in lines if line["innings"] == number) == innings["runs"]
    reply = page_client().get(f"/matches/{match.pk}/centre/?innings=2&batter=nobody")
    assert api_client().get(f"{route}report/").json()["headline"] in reply.text
    assert all(f'id="{part}"' in reply.text for part in ("worm", "overs", "partnerships", "falls"))
    assert ('id="wagon-wheel"' in reply.text) == match.info.by_ball
    if wheel := reply.context.get("wheel"):
        assert wheel.runs + wheel.unplaced == sum(batter["runs"] for batter in card[1]["batting"])


@pytest.mark.parametrize(("format", "ending"), [("2", "innings"), ("test", "2nd innings")])
def test_an_innings_is_headed_as_one_and_its_players_lead_to_their_pages(make_league, format, ending):
    match = played(make_league, format=format, options=NO_RAIN)
    for page in ("", "centre/"):
        text = page_client().get(f"/matches/{match.pk}/{page}").text
        assert any(f">{name} {ending}<" in text for name in (match.home_name, match.away_name))
        best = match.lines.order_by("-runs", "balls").first()
        assert f'href="{best.player.get_absolute_url()}"' in text


@pytest.mark.parametrize("game", all_games())
def test_the_centre_opens_before_play_in_play_and_after_a_concession(ann, teams, game):
    player = Player(ann)
    player.start(game, opponent="steady")
    page = f"/matches/{player.match_id}/centre/"
    assert "The story so far" in page_client().get(page).text
    player.post("auto-play", until="wicket")
    assert "At the crease" in page_client().get(page).text
    assert "max-age=30" in page_client().get(f"/matches/{player.match_id}/preview.png")["Cache-Control"]
    player.post("resign")
    assert "The match was conceded " in page_client().get(page).text


def test_a_left_handers_wheel_is_a_mirror_image():
    pull = [ScoreEntry(0, "a", "b", "z", 4, 4, direction=90), ScoreEntry(0, "a", "b", "z", 1)]
    right, left = (wagon_wheel(pull, USUAL_REGIONS, left_handed) for left_handed in (False, True))
    assert [(spoke.x, spoke.y) for spoke in (*right.spokes, *left.spokes)] == [(86, 50), (14, 50)]
    assert (left.best.name, left.runs, left.unplaced) == ("square leg", 4, 1)


def test_a_wheel_counts_a_stroke_in_the_sector_that_the_game_sent_it_to():
    regions = find_game("runs-on-the-board").info.regions
    for line in range(runs_on_the_board.LINES):
        named = region_of(runs_on_the_board.direction(line), regions).name
        assert runs_on_the_board.line_name(line).startswith(named)
    regions = find_game("cricket-the-game").info.regions
    for sector in the_game.SECTORS:
        assert all(sector in region_of(the_game.bearing(sector) + off, regions).name for off in (-24, 24))


def test_a_shared_link_has_a_picture_at_an_absolute_address(make_league, settings):
    match = played(make_league, format="2")
    assert tags(page_client().get(match.get_absolute_url()).text)["og:url"] == f"http://testserver/matches/{match.pk}/"
    settings.SITE_URL = "https://cricket.example"
    found = tags(page_client().get(f"/matches/{match.pk}/centre/").text)
    assert match.result in found["og:description"]
    assert found["og:image"].startswith("https://cricket.example/")
    address = found["twitter:image"].removeprefix(settings.SITE_URL)
    reply = page_client().get(address)
    image = Image.open(BytesIO(reply.content))
    assert (image.format, image.size) == ("PNG", (int(found["og:image:width"]), int(found["og:image:height"])))
    assert "public" in reply["Cache-Control"]
    assert page_client().get(address, headers={"If-None-Match": reply["ETag"]}).status_code == 304
    Match.objects.update(home_name="Ā very\nlong name " * 7)
    assert page_client().get(address, headers={"If-None-Match": reply["ETag"]}).status_code == 200


def test_a_private_leagues_match_has_no_preview_even_for_a_member(make_league, ann):
    match = played(make_league, format="2", public=False)
    assert tags(page_client(ann).get(f"/matches/{match.pk}/centre/").text) == {}
    assert page_client(ann).get(f"/matches/{match.pk}/preview.png").status_code == 404
