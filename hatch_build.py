"""Fetches GraphiQL whenever Tablée is built or installed, so that it is in the wheel."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FetchGraphiql(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # By its path, as its package imports dependencies that a build does not have.
        module = runpy.run_path(str(Path(self.root, "api/routes/graphiql/fetching.py")))
        try:
            module["fetch"]()
        except module["FetchFailed"] as error:  # the games do not need it
            self.app.display_warning(f"{error} Run `tablee fetch-graphiql` later.")
