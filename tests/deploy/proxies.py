"""Real proxies in front of a real server, with our own configuration but for names and ports."""

from contextlib import contextmanager

import httpx

from tests.deploy.control_plane import control_plane
from tests.deploy.manifests import Manifests
from tests.deploy.programs import ROOT, daemon, free_ports, program


class Proxy:
    """Stands in for a `Server`. Its certificate is signed by nobody."""

    def __init__(self, port):
        self.address = f"https://localhost:{port}"
        self.url = f"{self.address}/graphql"
        self.ws_url = self.url.replace("http", "ws", 1)

    def answers(self):
        try:
            return httpx.get(self.address, verify=False, trust_env=False).is_success
        except httpx.TransportError:
            return False


@contextmanager
def caddy(server, folder):
    (port,) = free_ports(1)
    site = (ROOT / "deploy/Caddyfile").read_text()
    site = site.replace("tablee.example", f"localhost:{port}").replace(":8000", f":{server.port}")
    keep_to_itself = [
        "admin off",
        "auto_https disable_redirects",
        "default_bind 127.0.0.1",
        "local_certs",
        "skip_install_trust",
    ]
    (folder / "Caddyfile").write_text("\n".join(["{", *keep_to_itself, "}", site]))
    proxy = Proxy(port)
    with daemon(program("caddy"), "run", is_ready=proxy.answers, home=folder):
        yield proxy


@contextmanager
def traefik(server, folder):
    """The ingress controller, which reads the production Ingress from an API server."""
    manifests = Manifests("production")
    ingress = manifests.one("Ingress", "tablee")
    ingress["spec"]["rules"][0]["host"] = "localhost"
    ingress_class = {
        "apiVersion": "networking.k8s.io/v1",
        "kind": "IngressClass",
        "metadata": {"name": "traefik"},
        "spec": {"controller": "traefik.io/ingress-controller"},
    }
    service = manifests.one("Service", "tablee")
    ports = [port | {"port": server.port} for port in service["spec"]["ports"]]
    service["spec"] = {"type": "ExternalName", "externalName": "localhost", "ports": ports}

    with control_plane(folder) as kubernetes:
        kubernetes.apply(manifests.namespace, ingress_class, ingress, service)
        (port,) = free_ports(1)
        proxy = Proxy(port)
        with daemon(
            program("traefik"),
            f"--entryPoints.websecure.address=127.0.0.1:{port}",
            "--providers.kubernetesIngress.allowExternalNameServices",
            "--global.checkNewVersion=false",
            is_ready=proxy.answers,
            home=folder,
            KUBECONFIG=kubernetes.kubeconfig,
        ):
            yield proxy
