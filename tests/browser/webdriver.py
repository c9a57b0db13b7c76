"""Debian's Firefox and WebKitGTK, which Playwright cannot drive. They reach only this machine."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from tests.browser.visitors import LOOPBACK
from tests.deploy.programs import program

FIREFOX_PREFERENCES = {
    "ui.prefersReducedMotion": 1,
    "intl.accept_languages": "en-GB",
    # Nothing may go round the proxy.
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
}


def installed(name, package):
    return shutil.which(name) or pytest.skip(f"Needs `{name}`, from Debian's package {package}.")


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox-esr")
    options.add_argument("--headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(str(program("geckodriver")), env=_environment(home))
    with _refusing_proxy() as options.proxy, webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(home):
    executable = installed("WebKitWebDriver", "webkit2gtk-driver")
    settings = home / ".config/gtk-3.0/settings.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text("[Settings]\ngtk-enable-animations=false\n")  # reduced motion
    options = webdriver.WebKitGTKOptions()
    with _virtual_display() as display, _refusing_proxy() as options.proxy:
        environment = _environment(home, DISPLAY=display, WEBKIT_DISABLE_COMPOSITING_MODE="1")
        service = webdriver.WebKitGTKService(executable, env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


def _environment(home, **more):
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", **more}


@contextmanager
def _refusing_proxy():
    """For every host but this machine: a port that is ours, and on which nothing listens."""
    with socket.socket() as held:
        held.bind((LOOPBACK, 0))
        address = f"{LOOPBACK}:{held.getsockname()[1]}"
        yield Proxy({"httpProxy": address, "sslProxy": address, "noProxy": [LOOPBACK]})


@contextmanager
def _virtual_display():
    command = [installed("Xvfb", "xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()
