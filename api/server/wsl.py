"""Under WSL 2, Linux is a virtual machine whose address is known only to Windows."""

import platform
import subprocess
from urllib.parse import urlsplit


def is_hidden_from_the_network() -> bool:
    return _is_wsl2(platform.release()) and _networking_mode() not in ("mirrored", "bridged")


def _is_wsl2(kernel_release: str) -> bool:
    """WSL 1, whose release ends in `-Microsoft`, shares the network of Windows."""
    return "microsoft-standard" in kernel_release or "WSL2" in kernel_release


def advice(address: str) -> str:
    url = urlsplit(address)
    return (
        f"This is WSL 2, where tablets cannot reach {address}. Do one of these on Windows:\n"
        "- Put networkingMode=mirrored under [wsl2] in %UserProfile%\\.wslconfig,"
        " run `wsl --shutdown`, and start Tablée again.\n"
        f"- As an administrator, run `netsh interface portproxy add v4tov4 listenport={url.port}"
        f" connectport={url.port} connectaddress={url.hostname}`."
        f" Tablets then open port {url.port} at the address that `ipconfig` shows.\n"
        f"Either way, let port {url.port} in through the firewall (Hyper-V's too, if mirrored)."
    )


def _networking_mode() -> str:
    command = ["wslinfo", "--networking-mode"]
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=5).stdout.strip()
    except (OSError, subprocess.TimeoutExpired):
        return "nat"  # the default, and an older WSL has no `wslinfo`
