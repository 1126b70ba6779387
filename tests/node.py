"""Running the tools in package.json, which `make coverage` and `make test-long` install."""

import os
import shutil
import subprocess

import pytest

from tests.helpers import ROOT

MODULES = ROOT / "tests" / "node_modules"


def run_node(*arguments, **options):
    """Skip the test if the tools are missing, except in CI, where it fails."""
    if not (shutil.which("node") and MODULES.is_dir()):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("this needs Node.js, and `npm install` in the folder tests")
    command = ["node", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **options)
