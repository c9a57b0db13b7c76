"""The overlays agree with the product, and with themselves."""

import os
import re
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import yaml

from api.routes.app import create_app
from api.server.process import GRACE_SECONDS
from infra.migrations import MIGRATION_SECONDS
from infra.postgres.database import HEAVY_READS_POOL_SIZE, POOL_SIZE
from infra.settings import Settings
from tests.deploy.manifests import Manifests
from tests.deploy.product import options_of, settings_from
from tests.deploy.programs import ROOT, output_of, program

FOR_OPERATORS = {"/healthz", "/readyz", "/metrics"}
TRAEFIK_IDLE_SECONDS = 90  # the default of its `idleConnTimeout`


@pytest.fixture
def settings(manifests):
    return settings_from(manifests.environment(manifests.container))


@pytest.fixture
def production():
    return Manifests("production")


def test_the_service_the_policy_and_prometheus_use_the_port_that_is_served(manifests):
    options = options_of(*manifests.container["args"])
    (port,) = manifests.container["ports"]
    (service_port,) = manifests.one("Service", "tablee")["spec"]["ports"]
    (way_in,) = manifests.one("NetworkPolicy", "tablee")["spec"]["ingress"]
    annotations = manifests.deployment["spec"]["template"]["metadata"]["annotations"]

    assert (options["host"], options["port"]) == ("0.0.0.0", port["containerPort"])
    assert service_port["targetPort"] == port["name"]
    assert way_in["ports"] == [{"port": options["port"]}]
    assert annotations["prometheus.io/port"] == str(options["port"])


async def test_a_server_answers_each_probe_and_the_scrape(manifests, http, server):
    (port,) = manifests.container["ports"]
    probes = [
        manifests.container[f"{kind}Probe"]["httpGet"]
        for kind in ("startup", "liveness", "readiness")
    ]
    annotations = manifests.deployment["spec"]["template"]["metadata"]["annotations"]

    assert {probe["port"] for probe in probes} == {port["name"]}
    for path in [*(probe["path"] for probe in probes), annotations["prometheus.io/path"]]:
        assert (await http.get(server.address + path.removeprefix("/"))).status_code == 200, path


def test_every_container_is_read_only_and_has_resources(manifests):
    """The `restricted` level asks for neither."""
    for workload in manifests.all("Deployment", "StatefulSet"):
        for container in workload["spec"]["template"]["spec"]["containers"]:
            assert container["securityContext"]["readOnlyRootFilesystem"]
            assert container["resources"]["requests"].keys() == {"cpu", "memory"}
            assert "memory" in container["resources"]["limits"]


def test_a_pod_has_time_to_migrate_and_to_drain(manifests, settings):
    startup = manifests.container["startupProbe"]

    assert startup["periodSeconds"] * startup["failureThreshold"] > MIGRATION_SECONDS
    # One grace for the operations in flight, and one for the connections.
    assert (
        manifests.pod["terminationGracePeriodSeconds"] > settings.drain_seconds + 2 * GRACE_SECONDS
    )
    assert settings.drain_seconds > 0


def test_the_urls_lead_to_services_that_the_network_policy_lets_a_replica_reach(
    manifests, settings
):
    services = {
        (service["metadata"]["name"], port["port"])
        for service in manifests.all("Service")
        for port in service["spec"]["ports"]
    }
    # CloudNativePG makes these.
    services |= {(pooler["metadata"]["name"], 5432) for pooler in manifests.all("Pooler")}
    services |= {(f"{each['metadata']['name']}-ro", 5432) for each in manifests.all("Cluster")}
    ways_out = manifests.one("NetworkPolicy", "tablee")["spec"]["egress"]
    open_ports = {port["port"] for way in ways_out for port in way["ports"]}
    heavy_reads = settings.analytics_database_url or settings.database_url

    for url in map(urlsplit, [settings.database_url, settings.redis_url, heavy_reads]):
        assert (url.hostname, url.port) in services
        assert url.port in open_ports


def test_every_selector_finds_its_pods(manifests):
    workloads = manifests.all("Deployment", "StatefulSet")
    pods = [workload["spec"]["template"]["metadata"]["labels"] for workload in workloads]
    # CloudNativePG sets these.
    pods += [{"cnpg.io/cluster": each["metadata"]["name"]} for each in manifests.all("Cluster")]
    pods += [{"cnpg.io/poolerName": each["metadata"]["name"]} for each in manifests.all("Pooler")]
    selectors = [service["spec"]["selector"] for service in manifests.all("Service")]
    selectors += [
        budget["spec"]["selector"]["matchLabels"] for budget in manifests.all("PodDisruptionBudget")
    ]
    selectors += [
        policy["spec"]["podSelector"]["matchLabels"] for policy in manifests.all("NetworkPolicy")
    ]

    for selector in selectors:
        assert sum(selector.items() <= labels.items() for labels in pods) == 1, selector


def test_the_ingress_passes_every_route_but_the_operators(manifests, settings):
    (rule,) = manifests.one("Ingress", "tablee")["spec"]["rules"]
    unused_services = SimpleNamespace(load=None)
    routes = {route.path for route in create_app(None, unused_services, Settings()).routes}

    def is_passed(route):
        # Letter by letter, as the loosest controllers compare a prefix.
        return any(
            route == each["path"] if each["pathType"] == "Exact" else route.startswith(each["path"])
            for each in rule["http"]["paths"]
        )

    assert {route for route in routes if not is_passed(route)} == FOR_OPERATORS
    assert settings.trusted_proxies.networks


def test_no_secret_is_given_and_the_manual_names_each_that_is_needed(manifests, settings):
    named = set(re.findall(r"tablee-[a-z-]+", (ROOT / "docs/kubernetes.md").read_text()))
    needed = {
        variable["valueFrom"]["secretKeyRef"]["name"]
        for workload in manifests.all("Deployment", "StatefulSet")
        for container in workload["spec"]["template"]["spec"]["containers"]
        for variable in container["env"]
        if "valueFrom" in variable
    }

    assert manifests.all("Secret") == []
    assert urlsplit(settings.database_url).password is None
    assert urlsplit(settings.redis_url).password in needed
    assert needed <= named


def test_the_pooler_and_the_backups_belong_to_the_cluster_that_the_replicas_use(production):
    (cluster,), (store,) = production.all("Cluster"), production.all("ObjectStore")
    (pooler,), (schedule,) = production.all("Pooler"), production.all("ScheduledBackup")
    (plugin,) = cluster["spec"]["plugins"]
    name, database = cluster["metadata"]["name"], cluster["spec"]["bootstrap"]["recovery"]
    environment = production.environment(production.container)
    url = urlsplit(environment["DATABASE_URL"])

    assert pooler["spec"]["cluster"] == schedule["spec"]["cluster"] == {"name": name}
    assert schedule["spec"]["pluginConfiguration"]["name"] == plugin["name"]
    assert plugin["parameters"]["barmanObjectName"] == store["metadata"]["name"]
    assert (url.username, url.path) == (database["owner"], f"/{database['database']}")
    assert environment["PGPASSWORD"] == f"{name}-app"


def test_each_proxy_drops_an_idle_connection_before_the_server_does(settings):
    (caddy,) = re.findall(r"keepalive (\d+)s", (ROOT / "deploy/Caddyfile").read_text())

    assert settings.idle_seconds > TRAEFIK_IDLE_SECONDS
    assert Settings().idle_seconds > int(caddy)


def test_a_failover_in_production_loses_no_acknowledged_move(production):
    (cluster,) = production.all("Cluster")
    postgres = cluster["spec"]["postgresql"]

    assert postgres["synchronous"] == {
        "method": "any",
        "number": 1,
        "dataDurability": "required",
        "failoverQuorum": True,
    }
    assert cluster["spec"]["instances"] == 3  # the fewest with which the quorum survives a loss
    assert not postgres["parameters"].keys() & {"synchronous_commit", "fsync"}


def test_production_is_created_only_by_recovery_and_never_over_its_backups(production):
    (cluster,) = production.all("Cluster")
    (source,), (archiver,) = cluster["spec"]["externalClusters"], cluster["spec"]["plugins"]

    assert list(cluster["spec"]["bootstrap"]) == ["recovery"]
    assert cluster["spec"]["bootstrap"]["recovery"]["source"] == source["name"]
    assert source["plugin"] == {"name": archiver["name"], "parameters": archiver["parameters"]}
    # The plugin's default, where a cluster from before these names has its backups.
    assert archiver["parameters"]["serverName"] == cluster["metadata"]["name"]
    assert "skipEmptyWalArchiveCheck" not in str(cluster)


def test_the_first_install_differs_only_by_creating_the_database(production):
    first = Manifests("first-install")
    later, new = (each.one("Cluster", "tablee-postgres")["spec"] for each in (production, first))
    recovery, bootstrap = later.pop("bootstrap")["recovery"], new.pop("bootstrap")
    del later["externalClusters"], recovery["source"]

    assert first.objects == production.objects
    assert list(bootstrap) == ["initdb"]
    assert recovery.items() <= bootstrap["initdb"].items()


def test_the_checksum_settings_reach_the_plugin(tmp_path):
    k8s = os.path.relpath(ROOT / "k8s", tmp_path)
    overlay = {"resources": [f"{k8s}/overlays/production"], "components": [f"{k8s}/s3-checksums"]}
    (tmp_path / "kustomization.yaml").write_text(yaml.safe_dump(overlay))

    objects = yaml.safe_load_all(output_of(program("kubectl"), "kustomize", tmp_path))

    (store,) = (each["spec"] for each in objects if each["kind"] == "ObjectStore")
    assert {
        each["name"]: each["value"] for each in store["instanceSidecarConfiguration"]["env"]
    } == {
        "AWS_REQUEST_CHECKSUM_CALCULATION": "when_required",
        "AWS_RESPONSE_CHECKSUM_VALIDATION": "when_required",
    }


def test_postgres_has_connections_for_the_most_replicas(production):
    (cluster,), (pooler,) = production.all("Cluster"), production.all("Pooler")
    replicas = production.one("HorizontalPodAutoscaler", "tablee")["spec"]["maxReplicas"] + 1
    pooling = pooler["spec"]["pgbouncer"]["parameters"]
    most = int(cluster["spec"]["postgresql"]["parameters"]["max_connections"])

    assert replicas * (POOL_SIZE + 1) <= int(pooling["max_client_conn"])  # and one appends
    assert pooler["spec"]["instances"] * int(pooling["default_pool_size"]) < most
    assert replicas * HEAVY_READS_POOL_SIZE < most
