import io
import zipfile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from league.models import Channel, League, User
from tests.support.fixtures import play_season


def run(*arguments):
    call_command(*arguments, stdout=(out := io.StringIO()))
    return out.getvalue().strip()


def everything():
    models = [model for model in apps.get_models(include_auto_created=True) if model is not Channel]
    return {model: list(model._base_manager.order_by("pk").values_list()) for model in models}


def test_a_restore_brings_back_every_row_and_keeps_what_it_replaced(make_league, make_user, tmp_path):
    season = play_season(make_league(size=2).seasons.get())
    before, path = everything(), run("backup", tmp_path)
    make_user("late")
    League.objects.update(name="Renamed")
    version = Channel.objects.get(name=f"season:{season.pk}").version
    replaced = run("restore", path, "--noinput").splitlines()[0].rpartition(" ")[2]
    assert everything() == before
    assert Channel.objects.get(name=f"season:{season.pk}").version > version
    make_user("later")
    run("restore", replaced, "--noinput")
    assert User.objects.filter(username="late").exists()


def test_a_damaged_backup_or_a_no_changes_nothing(make_league, tmp_path, monkeypatch):
    make_league(size=2)
    before, path = everything(), run("backup", tmp_path / "good.zip")
    with zipfile.ZipFile(path) as good, zipfile.ZipFile(tmp_path / "bad.zip", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, b"" if name == "league.fixture.jsonl" else good.read(name))
    (tmp_path / "notes.txt").write_text("Not a backup")
    monkeypatch.setattr("builtins.input", lambda question: "no")
    for arguments, message in [
        (("restore", tmp_path / "bad.zip", "--noinput"), "should have 2 rows"),
        (("restore", tmp_path / "notes.txt"), "not a zip"),
        (("restore", tmp_path / "missing.zip"), "No such file"),
        (("restore", path), "Nothing was restored"),
        (("backup", tmp_path / "notes.txt"), "some other kind of file"),
    ]:
        with pytest.raises(CommandError, match=message):
            run(*arguments)
    assert everything() == before
