from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("league.urls")),
    path("api/v1/", include("api.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
]
