"""Facts that would move a timing if they changed, and that a reboot leaves alone."""

import hashlib
import json
import os
import platform
import subprocess
from contextlib import suppress
from pathlib import Path

from pydantic import JsonValue

from pgaswatch.programs import require_compiler
from pgaswatch.runner.config import RunnerConfig
from pgaswatch.suite.catalogue import suite_version


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:12]


def compiler_version() -> str:
    answer = subprocess.run([require_compiler(), "--version"], capture_output=True)
    return answer.stdout.decode(errors="replace").partition("\n")[0]


def fingerprint(config: RunnerConfig) -> dict[str, JsonValue]:
    return {
        "cpu": _cpu_model(),
        "cores": os.cpu_count(),
        "kernel": platform.release(),
        "libc": " ".join(platform.libc_ver()),
        "suite": suite_version(),
        "size": config.suite.size,
        # A digest, since steps and variables may hold secrets.
        "settings": digest(config.runtime.build, config.suite.launcher, config.environment),
    }


def _cpu_model() -> str:
    with suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            key, _, value = line.partition(":")
            if key.strip() in ("model name", "cpu"):
                return value.strip()
    return platform.machine()
