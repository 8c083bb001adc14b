"""A site with an https address, behind a proxy."""

import shutil

import httpx

from harness.servers import Site, free_port, running
from league import limits

PUBLIC = {"LONGROOM_URL": "https://cricket.example", "LONGROOM_PROXIES": "127.0.0.2/31"}
PROXY, STRANGER = "127.0.0.3", "127.0.0.4"


def through(peer, site, **headers):
    headers = {"Host": "cricket.example", "X-Forwarded-Proto": "https", "Origin": PUBLIC["LONGROOM_URL"], **headers}
    transport = httpx.HTTPTransport(local_address=peer)
    return httpx.Client(base_url=site.url, headers=headers, transport=transport, timeout=60, trust_env=False)


def asks_for_mail(site, peer, forwarded_for, times=1):
    """The status of each request. None names an account, so no mail is sent."""
    token = "t" * 32
    with through(peer, site, **{"X-Forwarded-For": forwarded_for, "Cookie": f"csrftoken={token}"}) as client:
        forms = ({"email": f"{forwarded_for} {n}", "csrfmiddlewaretoken": token} for n in range(times))
        return [client.post("/accounts/password/reset/", data=form).status_code for form in forms]


def test_the_deployment_checks_pass(tmp_path):
    site = Site(tmp_path, **PUBLIC)
    assert "no issues (2 silenced)" in site.manage("check", "--deploy", "--fail-level", "WARNING")


def test_it_insists_on_https_and_its_limits_outlast_a_restart_with_redis_down(seeded_data, tmp_path):
    folder, most = shutil.copytree(seeded_data, tmp_path / "site"), limits.MAIL.most
    with running(Site(folder, REDIS_URL=f"redis://127.0.0.1:{free_port()}/0", **PUBLIC)) as site:
        page = through(PROXY, site).get("/accounts/login/")
        assert "max-age" in page.headers["Strict-Transport-Security"]
        assert "Secure" in page.headers["Set-Cookie"]
        plain = through(PROXY, site, **{"X-Forwarded-Proto": "http"}).get("/leagues/")
        assert plain.headers["Location"] == "https://cricket.example/leagues/"
        unsaid = httpx.get(f"{site.url}/leagues/", headers={"Host": "cricket.example"}, trust_env=False)
        assert unsaid.status_code == 200
        assert site.api().get("matches/?page_size=1").json()["next"].startswith(site.url)

        assert asks_for_mail(site, PROXY, "192.0.2.1", most) == [200] * most
        assert asks_for_mail(site, STRANGER, "192.0.2.2", most) == [200] * most
        site.restart()
        # A few more may have come due meanwhile.
        assert 429 in asks_for_mail(site, PROXY, "198.51.100.9, 192.0.2.1", most // 2)  # he wrote the first himself
        assert 429 in asks_for_mail(site, STRANGER, "192.0.2.3", most // 2)  # only a proxy is believed
        assert asks_for_mail(site, PROXY, "192.0.2.2", most) == [200] * most
