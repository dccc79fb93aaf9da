"""Behind a real nginx, set up by the lines in the manual."""

import re
import ssl
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPSConnection
from pathlib import Path
from urllib.parse import urlencode

import trustme

from tests import packages
from tests.keeper import FOUR, ask, tap_of
from tests.ports import free_port, listens
from tests.server import Server, run

ROOT = Path(__file__).parents[2]


@contextmanager
def nginx(folder, port, server, authority):
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "pem")
    (site,) = re.findall(
        r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.DOTALL
    )
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(
        ":8000", f":{server.port}"
    )
    site = re.sub(r"/etc/\S+\.pem", str(folder / "pem"), site)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/error.log; "
        f"events {{}} http {{ access_log {folder}/access.log; {temporary} {site} }}"
    )
    with subprocess.Popen([packages.need(packages.nginx), "-c", folder / "nginx.conf"]) as process:
        try:
            while not listens(port):
                assert process.poll() is None
                time.sleep(0.02)
            yield
        finally:
            process.terminate()


def test_behind_nginx(tmp_path):
    port, authority, cookies = free_port(), trustme.CA(), {}
    origin = f"https://127.0.0.1:{port}"
    context = ssl.create_default_context()
    authority.configure_trust(context)

    def visit(path, body=None):
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
            "X-CSRFToken": cookies.get("csrftoken", ""),
            "Content-Type": "application/x-www-form-urlencoded",
            "Origin": origin,
            "X-Forwarded-Proto": "http",
        }
        with closing(HTTPSConnection("127.0.0.1", port, context=context)) as connection:
            connection.request("POST" if body else "GET", path, body, headers)
            response = connection.getresponse()
            response.text = response.read().decode()
        for line in response.headers.get_all("Set-Cookie", []):
            assert "; Secure" in line
            cookies.update([line.partition(";")[0].split("=", 1)])
        return response

    variables = {"SCOREKEEPER_URL": origin, "SCOREKEEPER_PROXIES": "1"}
    with Server(tmp_path / "data", **variables) as server, nginx(tmp_path, port, server, authority):
        assert "max-age" in visit("/").headers["Strict-Transport-Security"]
        game = visit("/", urlencode({"kind": "wizard"} | FOUR)).headers["Location"]
        assert visit(game, tap_of(["1.1.bid", None, 1])).headers["Location"] == game
        invite = re.search(r"/tables/\w+/invite/", visit(game).text)[0]
        link = re.search(rf"{origin}(/join/(\w+)/)", visit(invite).text)
        cookies.clear()
        assert (visit(game).status, visit(link[1]).status, visit(game).status) == (404, 302, 200)
        assert ask(server, "/rules/").headers["Location"] == f"{origin}/rules/"
        assert ask(server, "/healthz").status == 200
        server.kill()
        assert visit(link[1]).status == 502
    logs = server.output + "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert game in logs
    assert link[2] not in logs


def test_the_deployment_check_is_clean(tmp_path):
    arguments = [ROOT / "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    variables = {"DJANGO_SETTINGS_MODULE": "scorekeeper.settings", "command": sys.executable}
    public = run(tmp_path / "data", *arguments, SCOREKEEPER_URL="https://a.example", **variables)
    assert (public.returncode, public.stderr) == (0, "")
