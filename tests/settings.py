"""The site's settings, kept away from a developer's own data. TEST_DATABASE_URL runs the site's tests on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("LONGROOM_")] + ["REDIS_URL", "EMAIL_URL"]:
    os.environ.pop(name, None)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["LONGROOM_FORECASTS"] = "off"  # here and in the servers that tests start, since they take a while
os.environ["LONGROOM_DATA"] = tempfile.mkdtemp(prefix="longroom-tests-")
atexit.register(shutil.rmtree, os.environ["LONGROOM_DATA"], ignore_errors=True)

from longroom.settings import *  # noqa: E402, F403
from longroom.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or every test client would scan the static files
DATABASES["default"]["TEST"] = {
    "NAME": f"test_longroom_{os.getpid()}" if os.environ["DATABASE_URL"] else str(DATA_DIR / "test.sqlite3")
}
