"""Leagues from before packs said whose cricket they hold were all taken for men's clubs."""

from django.db import migrations

NATIONS = {"odi-men": "male", "t20i-men": "male", "test-men": "male", "t20i-women": "female"}


def mend(apps, schema_editor):
    packs, every_league = (apps.get_model("league", name).objects for name in ("Pack", "League"))
    for name, gender in NATIONS.items():  # by name, since a league's file does not say which packs were built in
        packs.filter(name=name).update(gender=gender, team_type="international")
        leagues = every_league.filter(pack__name=name)
        leagues.update(gender=gender)
        # A living one has been trading its players. Only its commissioner may end that, by accepting the charts.
        leagues.filter(living=False).update(team_type="international")


class Migration(migrations.Migration):
    dependencies = [("league", "0023_liveries")]

    operations = [migrations.RunPython(mend, migrations.RunPython.noop)]
