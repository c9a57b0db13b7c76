"""Begins to serve, and prints the method and the path of every route instead."""

import json
import os
import sys
from importlib.metadata import entry_points

from litestar import Litestar


def print_routes(app, *arguments, build=Litestar.__init__, **options):
    build(app, *arguments, **options)
    routes = [(method, route.path_format) for route in app.routes for method in route.methods]
    print(json.dumps(routes), flush=True)
    os._exit(0)


Litestar.__init__ = print_routes
sys.argv = ["tablee", "serve", "--port", "0"]
entry_points(group="console_scripts")["tablee"].load()()
