"""A build hook that puts the benchmark sources, migrations and dashboard into the wheel."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_SHIPPED = ("benchmarks", "migrations", "frontend/dist")
_LEFT_OUT = {"__pycache__", "build", "tests"}


class ShipHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install reads them from the checkout.
        if version == "editable":
            return
        root = Path(self.root)
        if not (root / "frontend/dist/index.html").exists():
            self._build_dashboard(root / "frontend")
        for folder in _SHIPPED:
            for file in (root / folder).rglob("*"):
                relative = file.relative_to(root)
                if file.is_file() and _LEFT_OUT.isdisjoint(relative.parts):
                    build_data["force_include"][str(file)] = f"pgaswatch/shipped/{relative}"

    def _build_dashboard(self, frontend: Path) -> None:
        """A cluster that installs from git may have no Node.js, and needs no dashboard."""
        npm = shutil.which("npm")
        steps = (["ci", "--no-audit", "--no-fund"], ["run", "build"])
        if not npm or any(subprocess.call([npm, *step], cwd=frontend) for step in steps):
            self.app.display_warning("npm is missing or failed, so this wheel has no dashboard")
