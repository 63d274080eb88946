"""The short form of `make demo-cluster`."""

import os
import subprocess
import sys

import pytest

from pgaswatch.system.git import git
from pgaswatch.system.locations import checkout_folder
from testbed.sample_history import OFF_NODE_MISTAKE


@pytest.mark.alone
def test_an_agent_finds_and_confirms_the_off_node_mistake(cluster_daemons, tmp_path):
    """The fixture only skips this test where there can be no cluster."""
    demo = subprocess.run(
        [sys.executable, "-m", "demo.cluster", "--short", "--exit", "--folder", tmp_path],
        cwd=checkout_folder("demo").parent,
        env={name: value for name, value in os.environ.items() if not name.startswith("DEMO_")},
        capture_output=True,
        text=True,
        timeout=900,
    )

    assert demo.returncode == 0, demo.stdout + demo.stderr
    mistake = git(tmp_path / "sampleshmem", "rev-parse", f":/{OFF_NODE_MISTAKE}")
    [summary] = [
        line
        for line in demo.stdout.splitlines()
        if "one node unaffected" in line and "slower" in line
    ]
    assert summary.startswith(f"Commit {mistake[:7]}")
    assert "slower from 2 nodes up, with one node unaffected" in summary
    assert "a re-run confirmed it" in summary
