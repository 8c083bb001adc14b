"""What two people need around a match: a fair clock, word of their turn, a rematch, and a page of their own."""

import pytest

from cricket_engine.play.registry import all_games, new_setup
from league.models import Match, Move, Seat
from league.services.play import challenges, table_actions
from tests.support import toy_game
from tests.support.fixtures import page_client
from tests.support.matches import CARD_GAME, Player, pair, play_moves, to_move
from tests.support.teams import HARBOUR, UPLANDS

FORM = {"opponent": "lobby", "format": "t20", "rules": "standard", "clock": "20"}


def text(user, address):
    return " ".join(page_client(user).get(address).content.decode().split())


def test_no_clock_runs_until_the_challenger_comes_to_the_table(ann, bob):
    page_client(ann).post(f"/games/{CARD_GAME}/", FORM)
    match = Match.objects.get()
    assert "20 seconds a move" in text(bob, "/play/")
    page_client(bob).post(f"/matches/{match.pk}/accept/")
    assert "when both players have arrived" in text(bob, f"/matches/{match.pk}/play/")
    assert Match.objects.get().deadline is None
    assert f"/matches/{match.pk}/play/" in text(ann, "/play/turns/")
    assert "data-seconds-left" in text(ann, f"/matches/{match.pk}/play/")
    assert Match.objects.get().deadline is not None


def test_only_the_player_to_move_is_called_and_not_to_the_table_that_they_are_at(ann, bob):
    assert page_client(ann).get("/play/turns/").status_code == 204
    mover, waiter = to_move(pair(ann, bob))
    assert "Your turn" in text(mover.user, "/play/turns/")
    assert not text(waiter.user, "/play/turns/")
    assert not text(mover.user, f"/play/turns/?except={mover.match_id}")


def test_a_player_is_told_of_lost_time_and_of_a_lost_seat(ann, bob):
    first, _ = pair(ann, bob, move_seconds=60)
    address = f"/matches/{first.match_id}/play/"
    Seat.objects.filter(user=ann).update(timeouts=3)
    assert "3 moves went by default" in text(ann, address)
    page_client(bob).post(f"/matches/{first.match_id}/act/", {"action": "hand-to-bot"})
    assert "a bot has taken over your side" in text(ann, address)


def test_a_conceded_match_has_its_result_in_the_replay_and_its_rematch_can_be_declined(ann, bob):
    players = pair(ann, bob)
    play_moves(players, 2)
    players[0].post("resign")
    address = f"/matches/{players[0].match_id}/"
    assert "resigned" in text(None, f"{address}replay/?move=2").partition('class="verdict"')[2][:200]
    page_client(ann).post(f"{address}rematch/")
    assert "offers a rematch" in text(bob, f"{address}play/")
    page_client(ann).post(f"{address}act/", {"action": "decline-rematch"})
    assert Match.objects.count() == 2
    page_client(bob).post(f"{address}act/", {"action": "decline-rematch"})
    assert Match.objects.get().rematch is None


def test_a_persons_page_has_their_rating_and_filters_their_matches(ann, bob):
    for loser in (0, 1, 1):
        players = pair(ann, bob)
        play_moves(players, 6)
        players[loser].post("resign")
    page = text(None, "/people/ann/")
    assert "after 3 rated matches" in page
    assert "Lowest 1484" in page
    assert "2 matches" in text(None, "/people/ann/?result=won")
    assert "1 match<" in text(ann, "/play/yours/?result=lost")
    assert "0 matches" in text(None, "/people/ann/?game=stumped")


def test_a_standing_answer_moves_once_and_only_for_the_side_to_move(ann, bob):
    mover, waiter = to_move(pair(ann, bob))
    address, answer = f"/matches/{mover.match_id}/act/", {"standing": "bot", "seq": 0}
    page_client(waiter.user).post(address, answer)
    assert not Move.objects.exists()
    for _ in range(2):
        page_client(mover.user).post(address, answer)
    assert list(Move.objects.values_list("maker", flat=True)) == ["bot"]


def test_a_review_is_for_the_players_once_the_match_is_over(ann, bob):
    player = Player(ann)
    player.start(opponent="steady", format="5")
    address = f"/matches/{player.match_id}/review/"
    assert "only once it is over" in text(ann, address)
    player.post("resign")
    assert "You made none that the expert could judge" in text(ann, address)
    assert page_client(bob).get(address).status_code == 403


def test_solo_rules_are_not_started_for_two_people(ann, teams):
    reply = page_client(ann).post("/games/cricket-the-game/", FORM | {"opponent": "local", "rules": "solo"})
    assert "Solo rules are for one person" in reply.content.decode()
    assert not Match.objects.exists()


def test_nobody_can_sign_up_as_guest(db):
    form = {"username": "GUEST", "password1": "a long enough password"}
    assert "username" in page_client().post("/accounts/signup/", form).context["form"].errors


@pytest.mark.parametrize("game", all_games())
def test_play_a_bot_starts_each_games_short_match(ann, teams, game):
    page_client(ann).post(f"/games/{game}/quick-match/")
    assert Match.objects.get(game=game).format == all_games()[game].coaching.quick_format


def test_skipping_to_the_first_ball_never_plays_it(ann, monkeypatch):
    toy_game.register(monkeypatch)  # it sends its batters in as the ball is bowled
    match = challenges.start_friendly(ann, new_setup("toy", HARBOUR, UPLANDS, format="2"), "local")
    table_actions.skip_to_first_ball(ann, match)
    match.refresh_from_db()
    assert (match.status, match.seq) == ("live", 1)
