"""Measurements that run only when named. Each module here has a `measure(quick)`."""

import importlib
import pkgutil

from bench.report import Figures

MOST_SOCKETS = 2_000
NAMES = sorted(module.name for module in pkgutil.iter_modules(__path__))


def measure(name: str, *, quick: bool) -> Figures:
    figures: Figures = importlib.import_module(f"{__name__}.{name}").measure(quick)
    return figures
