"""Real proxies on loopback, each running the configuration in deploy/."""

import os
import shutil
import subprocess

from tests.servers import ROOT, Process, need


def replaced(text, changes):
    for old, new in changes.items():
        assert old in text, old
        text = text.replace(old, new)
    return text


class Nginx(Process):
    """TLS at `url`. Set `behind` to the server before starting it."""

    name = "table.localhost"  # which browsers take for this machine

    def __init__(self, folder, changes=None):
        super().__init__(folder)
        self.program = need(
            shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx", "apt-get install nginx"
        )
        self.url, self.changes = f"https://{self.name}:{self.port}", changes or {}

    def start(self):
        openssl = need(shutil.which("openssl"), "OpenSSL", "apt-get install openssl")
        key = [
            "-newkey",
            "ec",
            "-pkeyopt",
            "ec_paramgen_curve:prime256v1",
            "-nodes",
            "-keyout",
            "privkey.pem",
        ]
        certificate = ["req", "-x509", "-subj", f"/CN={self.name}", "-out", "fullchain.pem"]
        subprocess.run([openssl, *certificate, *key], cwd=self.folder, check=True, capture_output=True)
        here = {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/letsencrypt/live/table.example.org": str(self.folder),
            "127.0.0.1:8000": f"127.0.0.1:{self.behind.port}",
        }
        site = replaced((ROOT / "deploy/nginx.conf").read_text(), here | self.changes)
        temp = "".join(
            f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        config = self.folder / "nginx.conf"
        config.write_text(f"daemon off; master_process off; pid pid; events {{}} http {{ {temp}\n{site} }}")
        return self.launch([self.program, "-p", self.folder, "-c", config, "-e", "stderr"])


class Caddy(Process):
    """Plain http at `url`, since a certificate would need the internet. Set `behind` to the two servers."""

    def __init__(self, folder):
        super().__init__(folder)
        self.program = need(shutil.which("caddy"), "Caddy", "apt-get install caddy")
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        here = {f"app-{n}:8000": f"127.0.0.1:{server.port}" for n, server in enumerate(self.behind, 1)}
        here["\treverse_proxy"] = "\tbind 127.0.0.1\n\treverse_proxy"
        (self.folder / "Caddyfile").write_text(replaced((ROOT / "deploy/Caddyfile").read_text(), here))
        env = {"PATH": os.environ["PATH"], "HOME": str(self.folder), "TABLETOP_PUBLIC_URL": self.url}
        return self.launch([self.program, "run", "--config", "Caddyfile"], cwd=self.folder, env=env)
