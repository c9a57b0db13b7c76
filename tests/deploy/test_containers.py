"""The Dockerfile and the compose file, as far as they can be judged without an engine."""

import json
import re
import tomllib
from urllib.parse import urlsplit

from tests.deploy.product import options_of, settings_from
from tests.deploy.programs import ROOT, attempt, program

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def instruction(name):
    (argument,) = re.findall(rf"^{name} (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)
    return argument


def compose_config(**variables):
    command = [program("docker-compose"), "--env-file=/dev/null", "config", "--format=json"]
    return attempt(*command, cwd=ROOT, env=variables)


def test_the_image_serves_on_the_port_that_it_exposes():
    (entry_point,) = json.loads(instruction("ENTRYPOINT"))
    options = options_of(*json.loads(instruction("CMD")))

    assert entry_point in PROJECT["project"]["scripts"]
    assert (options["host"], options["port"]) == ("0.0.0.0", int(instruction("EXPOSE")))


def test_the_build_is_sent_what_the_wheel_needs_and_nothing_else():
    patterns = (ROOT / ".dockerignore").read_text().splitlines()
    project = PROJECT["project"]

    assert "*" in patterns
    assert {pattern[1:] for pattern in patterns if pattern.startswith("!")} == {
        *PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"],
        *project["license-files"],
        project["readme"],
        "hatch_build.py",
        "pyproject.toml",
        "requirements/serve.txt",
    }


def test_compose_connects_the_image_to_its_own_servers():
    done = compose_config(POSTGRES_PASSWORD="with@odd/characters")
    assert (done.returncode, done.stderr) == (0, "")
    services = json.loads(done.stdout)["services"]
    tablee, postgres = services["tablee"], services["postgres"]["environment"]
    settings = settings_from(tablee["environment"])
    database, redis = urlsplit(settings.database_url), urlsplit(settings.redis_url)
    (port,) = tablee["ports"]

    assert {database.hostname, redis.hostname} == tablee["depends_on"].keys()
    assert database.username == postgres["POSTGRES_USER"]
    assert tablee["environment"]["PGPASSWORD"] == postgres["POSTGRES_PASSWORD"]
    assert (port["host_ip"], port["target"]) == ("127.0.0.1", int(instruction("EXPOSE")))
    assert f":{port['target']}/readyz" in tablee["healthcheck"]["test"][-1]


def test_compose_asks_for_a_password():
    assert "Set POSTGRES_PASSWORD in .env" in compose_config().stderr
