"""docker-compose.yml is checked by its own tool, and its layout is run without Docker."""

import os
import re
import shlex
import shutil
import subprocess

import pytest
import yaml

from tests.bots import HTTP, Cast
from tests.commands import tabletop
from tests.hosting.flow import Flow
from tests.proxies import Caddy
from tests.servers import ROOT, Postgres, Redis, Server, need, together

GIVEN = {"TABLETOP_PUBLIC_URL": "https://table.example.org", "POSTGRES_PASSWORD": "chosen by the host"}


def configure(folder, given):
    compose = need(shutil.which("docker-compose"), "Docker Compose", "apt-get install docker-compose")
    shutil.copy(ROOT / "docker-compose.yml", folder)
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in given.items()))
    env = {"PATH": os.environ["PATH"]}
    return subprocess.run([compose, "config"], cwd=folder, env=env, capture_output=True, text=True)


@pytest.fixture
def services(tmp_path):
    done = configure(tmp_path, GIVEN)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


@pytest.mark.parametrize("missing", GIVEN)
def test_it_has_no_default_for_the_address_or_the_password(tmp_path, missing):
    done = configure(tmp_path, {name: value for name, value in GIVEN.items() if name != missing})
    assert done.returncode != 0
    assert "set it in .env" in done.stderr


def test_only_the_proxy_is_published_and_everything_has_a_health_check(services):
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert all("healthcheck" in service or "build" in service for service in services.values())
    image = (ROOT / "Dockerfile").read_text()
    assert "\nHEALTHCHECK " in image
    assert "\nUSER tabletop\n" in image


def test_its_layout_starts_at_once_and_plays_on_when_a_process_dies(services, tmp_path):
    caddy = Caddy(tmp_path / "caddy")
    with Postgres() as postgres, Redis(tmp_path / "redis") as redis:
        here = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "TABLETOP_PUBLIC_URL": caddy.url}
        here["TABLETOP_BACKUP_DIR"] = str(tmp_path / "backups")
        # The real settings, with the limits on and the key that the processes make between them.
        here |= {
            "DJANGO_SETTINGS_MODULE": "tabletop.settings",
            "SECRET_KEY": "",
            "TABLETOP_RATE_LIMITS": "on",
        }
        caddy.behind = [
            Server(tmp_path / "data", **services[app]["environment"] | here) for app in ("app-1", "app-2")
        ]
        with together(*caddy.behind) as (one, two), caddy:
            cast = Cast(caddy)
            with Flow([cast.gm, cast.player, cast.other], watchers=[cast.gm]) as flow:
                flow.goes_on()
                one.kill()
                flow.goes_on()
            assert {client.connections > 1 for client in flow.clients} == {True, False}
            assert "Traceback" not in one.output + two.output
            two.kill()
            assert HTTP.post(f"{caddy.url}/join/{cast.invite}/").status_code in (502, 503)
        assert "error" in caddy.output.lower()
        assert cast.invite not in caddy.output


def test_backups_outlive_the_volumes_and_go_back_as_the_manual_says(services, tmp_path):
    inside, outside = services["app-1"]["environment"]["TABLETOP_BACKUP_DIR"], tmp_path / "backups"
    written = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    for name in ("app-1", "app-2", "backups-folder"):
        assert f"./backups:{inside}" in written[name]["volumes"]
    manual = (ROOT / "docs/hosting.md").read_text()
    [steps] = re.findall(r"```sh\n(docker compose stop .*?)```", manual, re.S)
    stop, restore, start = (shlex.split(line)[2:] for line in steps.splitlines())
    assert stop[1:] == [name for name in services if name.startswith("app-")] and start[0] == "up"
    assert restore[:4] == ["run", "--rm", "app-1", "tabletop"]

    with Postgres() as erased:
        env = {"DATABASE_URL": erased.url, "TABLETOP_BACKUP_DIR": str(outside)}
        with Server(tmp_path / "erased", **env) as server:
            cast = Cast(server)
            made = tabletop(server.folder, "backup", **env)
    [file] = outside.glob("tabletop-*.zip")
    assert str(file) in made
    with Postgres() as new:
        env["DATABASE_URL"] = new.url
        tabletop(
            tmp_path / "new", *(word.replace(f"{inside}/FILE.zip", str(file)) for word in restore[4:]), **env
        )
        with Server(tmp_path / "new", **env) as server:
            assert cast.player.on(server).say("Back again")["seq"] == 4
