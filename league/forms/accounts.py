from django.contrib.auth.forms import UserCreationForm

from league.models import User


class AdministratorForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": ""}
