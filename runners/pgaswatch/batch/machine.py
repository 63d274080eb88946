"""Facts of this node that would move a timing if they changed, and that a reboot leaves alone."""

import os
import platform
from contextlib import suppress
from pathlib import Path

from pydantic import JsonValue


def machine_facts() -> dict[str, JsonValue]:
    return {
        "cpu": _cpu_model(),
        "cores": os.cpu_count(),
        "kernel": platform.release(),
        "libc": " ".join(platform.libc_ver()),
    }


def _cpu_model() -> str:
    with suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            key, _, value = line.partition(":")
            if key.strip() in ("model name", "cpu"):
                return value.strip()
    return platform.machine()
