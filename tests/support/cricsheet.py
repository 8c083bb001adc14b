"""Small matches in Cricsheet's form, between the invented sides Ash and Birch. Their players are A1.. and B1.."""

import json
import zipfile

from cricket_engine.cricsheet import export_match, parse_match
from cricket_engine.scoring.scorecard import scorecard

ASH, BIRCH = "Ash", "Birch"


def ball(runs=0, batter=1, partner=2, bowler=11, out=None, more=None, **extras):
    """People are given by number, which `innings` turns into names. `out` is a kind of wicket for the striker."""
    added = sum(extras.values())
    delivery = {"batter": batter, "non_striker": partner, "bowler": bowler}
    delivery["runs"] = {"batter": runs, "extras": added, "total": runs + added}
    if extras:
        delivery["extras"] = extras
    if out:
        delivery["wickets"] = [{"player_out": batter, "kind": out}]
    return delivery | (more or {})


def over(runs=0, balls=6, **people):
    return [ball(runs, **people)] + [ball(**people)] * (balls - 1)


def collapse(wickets):
    """Overs in which a wicket falls to every ball."""
    balls = [ball(batter=number, partner=11, out="bowled") for number in range(1, wickets + 1)]
    return [balls[start : start + 6] for start in range(0, wickets, 6)]


def innings(team, *overs, **more):
    bats, bowls = ("A", "B") if team == ASH else ("B", "A")

    def named(item, letter, *keys):
        return item | {key: f"{letter}{item[key]}" for key in keys if isinstance(item[key], int)}

    def delivery(one):
        one = named(named(one, bats, "batter", "non_striker"), bowls, "bowler")
        if "wickets" in one:
            one["wickets"] = [named(wicket, bats, "player_out") for wicket in one["wickets"]]
        return one

    written = [{"over": number, "deliveries": list(map(delivery, balls))} for number, balls in enumerate(overs)]
    return {"team": team, "overs": written} | more


def match(*played, size=11, **info):
    players = {team: [f"{team[0]}{number}" for number in range(1, size + 1)] for team in (ASH, BIRCH)}
    usual = {
        "balls_per_over": 6,
        "dates": ["2024-05-01"],
        "match_type": "T20",
        "overs": 20,
        "teams": [ASH, BIRCH],
        "players": players,
        "registry": {"people": {name: f"id-{name}" for names in players.values() for name in names}},
        "toss": {"winner": ASH, "decision": "bat"},
        "outcome": {"result": "no result"},
    }
    return {"meta": {"data_version": "1.1.0"}, "info": usual | info, "innings": list(played)}


def won(team, **by):
    return {"winner": team, "by": by}


def read(written):
    """Whatever is read must also survive an export, so every test of the reader tests that too."""
    found = parse_match(json.dumps(written), "m")
    assert_reads_back(found.record)
    return found


def card(written):
    return scorecard(read(written).record)


def assert_reads_back(record):
    assert scorecard(parse_match(export_match(record), record.id).record) == scorecard(record)


def write_zip(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content) if isinstance(content, dict) else content)
    return path


PLAIN = match(innings(ASH, over(4)), innings(BIRCH, [ball(6)]), outcome=won(BIRCH, wickets=10))
