"""Leagues take their teams' crests from the present charts, and friendlies from the teams that they froze."""

import json

from django.db import migrations, models


def livery_of(team):
    return (team.get("short_name") or "")[:4] + "".join(team.get("colours", ())[:2])


def fill(apps, schema_editor):
    Entry, TeamSeason, Match = (apps.get_model("league", name) for name in ("Entry", "TeamSeason", "Match"))
    for entry, traits in list(Entry.objects.values_list("pk", "team__chart__traits")):
        if livery := livery_of(traits or {}):
            Entry.objects.filter(pk=entry).update(livery=livery)
            TeamSeason.objects.filter(entry=entry).update(livery=livery)
    # A match's row is large, and a built-in team's crest is found by its name.
    known = models.Q(name=models.F("entry__team__name")) & ~models.Q(entry__team__pack__built_in="")
    teams = TeamSeason.objects.exclude(livery="").exclude(known)
    for season, name, livery in list(teams.values_list("season", "name", "livery")):
        Match.objects.filter(season=season, home_name=name).update(home_livery=livery)
        Match.objects.filter(season=season, away_name=name).update(away_livery=livery)
    for match in list(Match.objects.filter(season=None).values_list("pk", flat=True)):
        row = Match.objects.filter(pk=match)
        home, away = map(livery_of, json.loads(row.values_list("setup", flat=True).get())["teams"])
        if home or away:
            row.update(home_livery=home, away_livery=away)


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0022_long_pasts"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="livery",
            field=models.CharField(blank=True, db_default="", default="", editable=False, max_length=18),
        ),
        migrations.AddField(
            model_name="match",
            name="away_livery",
            field=models.CharField(blank=True, db_default="", default="", editable=False, max_length=18),
        ),
        migrations.AddField(
            model_name="match",
            name="home_livery",
            field=models.CharField(blank=True, db_default="", default="", editable=False, max_length=18),
        ),
        migrations.AddField(
            model_name="teamseason",
            name="livery",
            field=models.CharField(blank=True, db_default="", default="", editable=False, max_length=18),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
