"""Playing through the API, as a client would."""

from tests.support.fixtures import api_client

CARD_GAME = "cricket-the-card-game"


class Player:
    def __init__(self, user, match_id=None):
        self.user, self.api, self.match_id = user, api_client(user), match_id

    def start(self, game=CARD_GAME, **facts):
        reply = self.api.post("/api/v1/matches/", {"game": game, **facts})
        assert reply.status_code == 201, reply.content
        self.match_id = reply.json()["id"]
        return reply.json()

    def get(self, route=""):
        return self.api.get(f"/api/v1/matches/{self.match_id}/{route}")

    def post(self, route, **body):
        return self.api.post(f"/api/v1/matches/{self.match_id}/{route}/", body)

    @property
    def state(self):
        return self.get("state/").json()

    def play_default(self):
        state = self.state
        reply = self.post("moves", seq=state["seq"], move=state["decision"]["default"])
        assert reply.status_code == 200, reply.content
        return reply.json()


def pair(host, guest, game=CARD_GAME, **facts):
    """Two players, in seat order, in a match that has begun."""
    first = Player(host)
    invitation = first.start(game, opponent="friend", **facts)["invitation"]
    second = Player(guest, first.match_id)
    assert second.post("accept", invitation=invitation).status_code == 200
    return first, second


def to_move(players):
    """The player whose turn it is, then the other."""
    turn = players[0].state["turn"]
    return players[turn], players[1 - turn]


def play_moves(players, count):
    for _ in range(count):
        to_move(players)[0].play_default()


def play_out(*players):
    while not players[0].state["finished"]:
        for player in players:
            player.post("auto-play", until="innings")
