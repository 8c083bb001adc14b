"""The API against its own OpenAPI document, as an administrator, on ids that exist."""

import json
import re
import subprocess
import sys
from importlib.util import find_spec
from urllib.parse import unquote

import pytest

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)
EXAMPLES = 12
# What the ids under each first part of an address are ids of; and the fields and other parameters that hold one.
IDS_UNDER = {
    "leagues": "league", "seasons": "season", "squads": "season", "entries": "entry", "fixtures": "fixture",
    "matches": "match", "teams": "team", "deals": "deal", "imports": "upload", "invitations": "invitation",
    "packs": "pack", "players": "player", "careers": "career", "messages": "message", "webhooks": "webhook",
    "people": "username", "shared": "link", "real-seasons": "real",
}  # fmt: skip
NAMED = {
    "game": "game", "sheet": "sheet", "entry": "entry", "receiver": "entry", "teams": "team", "player": "player",
    "gives": "player", "takes": "player", "season": "season", "league": "league", "fixture": "fixture",
    "real_match": "real_match", "round_number": "round_number",
    "wait": "no wait", "url": "nowhere", "endpoint": "nowhere",
}  # fmt: skip


def with_real_ids(document, values):
    """Requests are narrowed to what exists, or nearly all would end at a 404. Replies are held to the whole schema."""

    values |= {"no wait": [0], "nowhere": ["http://127.0.0.1/"], "username": [unquote(values["person"][0])]}
    del document["paths"]["/api/v1/leagues/{id}/events/stream/"]  # it never ends

    def narrow(schema, kind):
        schema = schema.get("items", schema)
        schema["enum"] = [str(one) if schema.get("type") == "string" else one for one in values[kind]]

    for path, operations in document["paths"].items():
        for parameter in (one for operation in operations.values() for one in operation.get("parameters", ())):
            if parameter["name"] in NAMED or parameter["in"] == "path":
                narrow(parameter["schema"], NAMED.get(parameter["name"]) or IDS_UNDER[path.split("/")[3]])
    for name, schema in document["components"]["schemas"].items():
        for field in NAMED.keys() & schema.get("properties", {}) if name.endswith("Request") else ():
            is_an_id = schema["properties"][field].get("items", schema["properties"][field]).get("type") == "integer"
            is_a_count = field == "teams" and "items" not in schema["properties"][field]
            if (is_an_id and not is_a_count) or NAMED[field] == "nowhere":
                narrow(schema["properties"][field], NAMED[field])
    return document


@pytest.mark.slow
@pytest.mark.skipif(not find_spec("schemathesis"), reason="needs schemathesis: see make test-slow")
def test_schemathesis_finds_no_server_error_or_breach_of_the_schema(showground, tmp_path):
    document = with_real_ids(
        showground.site.api().get("schema/", headers={"Accept": "application/json"}).json(), showground.values
    )
    (tmp_path / "schema.json").write_text(json.dumps(document))

    def run(*selection):
        command = [sys.executable, "-m", "schemathesis.cli", "run", "schema.json", "--url", showground.site.url]
        command += ["--header", f"Authorization: Token {showground.token}", "--checks", CHECKS, "--mode", "all"]
        command += ["--phases", "fuzzing", "--max-examples", str(EXAMPLES), "--seed", "1", "--no-shrink"]
        command += ["--generation-database", "none", "--generation-with-security-parameters", "false"]
        command += ["--suppress-health-check", "all", "--request-timeout", "120", "--report-har-path", "requests.har"]
        done = subprocess.run([*command, *selection], cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return json.loads((tmp_path / "requests.har").read_text())["log"]["entries"]

    # Reads come first, while all that they read is still there.
    exchanges = run("--include-method", "GET") + run("--exclude-method", "GET")
    served = {
        f"{one['request']['method']} {one['request']['url']}" for one in exchanges if one["response"]["status"] < 300
    }
    operations = [(method.upper(), path) for path, methods in document["paths"].items() for method in methods]

    def was_served(method, path):
        pattern = re.compile(rf"{method} http://[^/]+{re.sub(r'{.*?}', '[^/]+', path)}(\?|$)")
        return any(map(pattern.match, served))

    refused = [operation for operation in operations if not was_served(*operation)]
    print(f"{len(exchanges)} requests; {len(operations) - len(refused)} of {len(operations)} operations gave a 2xx")
    assert [path for method, path in refused if method == "GET"] == []
    assert len(refused) < len(operations) / 2
