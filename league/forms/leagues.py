from typing import Any

from django import forms

from cricket_engine.competition import KINDS, Competition
from cricket_engine.play.setup import GameInfo
from league.forms.rules import RulesForm
from league.models import League, Pack, Team, User
from league.services import leagues


class LeagueForm(RulesForm):
    name = forms.CharField(max_length=80)
    teams = forms.ModelMultipleChoiceField(
        Team.objects.select_related("pack"), error_messages={"required": "Pick at least two teams."}
    )
    kind = forms.ChoiceField(label="Competition", choices=list(KINDS.items()), initial="double-round-robin")
    public = forms.BooleanField(label="Anyone may follow this league", initial=True, required=False)

    def __init__(self, info: GameInfo, *args: Any, **kwargs: Any) -> None:
        super().__init__(info, [preset for preset in info.presets if preset.for_two], *args, **kwargs)

    @property
    def packs(self) -> list[tuple[Pack, list[tuple[Team, bool]]]]:
        """Each pack's teams, with whether each is ticked."""
        ticked = {str(pk) for pk in self["teams"].value() or ()}
        packs = Pack.objects.prefetch_related("teams")
        return [(pack, [(team, str(team.pk) in ticked) for team in pack.teams.all()]) for pack in packs]

    def save(self, commissioner: User) -> League:
        data = self.cleaned_data
        teams = list(data["teams"])
        competition = Competition.of(data["kind"], len(teams))
        return leagues.create_league(
            commissioner,
            data["name"],
            teams,
            competition,
            game=self.info.key,
            public=data["public"],
            **self.chosen_rules(),
        )
