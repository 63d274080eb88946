"""The run-time defaults of an installed runtime, which a package or a site may change unseen."""

import re
from pathlib import Path

from pgaswatch.batch.suite.description import output_of
from pgaswatch.batch.suite.loopback import confinement
from pgaswatch.system.environment import Variables
from pgaswatch.system.text.redaction import is_secret
from pgaswatch.system.text.secrets import mask

_MCA_PARAMETER = r'^mca:\w+:\w+:param:(\w+):value:"?(.*?)"?$'
# For each tool in a prefix's bin/, its arguments and a pattern that gives a name and a value.
_TOOLS = {
    "ompi_info": (["--all", "--parsable"], _MCA_PARAMETER),
    "oshmem_info": (["--all", "--parsable"], _MCA_PARAMETER),
    "mpivars": ([], r"^\t(MPIR_CVAR_\w+) *=([^\t\n]*)\t"),
    "ucx_info": (["-c"], r"^(UCX_\w+)=(.*)$"),
}
_TUNES_NOTHING = re.compile(
    r"verbose|version|debug|configure|_log_|_dbg_|algorithm_count", re.IGNORECASE
)
_LONGEST_VALUE = 200


def run_time_defaults(prefix: Path, env: Variables) -> dict[str, str]:
    """Without paths, which differ between any two prefixes."""
    found: dict[str, str] = {}
    for name, (arguments, pattern) in _TOOLS.items():
        if (tool := prefix / "bin" / name).exists():
            # Some of them start the runtime, which may listen on every address.
            text = output_of([*confinement(), tool, *arguments], env)
            found |= dict(re.findall(pattern, text, re.MULTILINE))
    return {
        name: mask(value)[:_LONGEST_VALUE]
        for name, value in found.items()
        if not (_TUNES_NOTHING.search(name) or value.startswith("/") or is_secret(name, value))
    }
