"""Keeps secrets out of text that is meant for other people."""

import os
import re
from collections.abc import Mapping

_SECRET_WORDS = r"token|secret|passw|passphrase|credential|private|cookie|auth(?!or(?!iz))|key"
_SECRET_NAME = re.compile(_SECRET_WORDS, re.IGNORECASE)
# Only variables that are known to tune a compiler or a runtime are given with their values.
_SETTING_NAME = re.compile(
    r"(UPCXX|GASNET|OMPI|PRTE|PMIX|OSHMEM|SHMEM|SMA|MPICH|MPIR|MV2|I_MPI|HYDRA|UCX|FI|PSM2|OMP)_.*"
    r"|(C|CXX|CPP|LD)FLAGS|CC|CXX|(LD_LIBRARY_|LD_RUN_|LIBRARY_|C)?PATH"
)
_SHORTEST_SECRET = 6
_MASK = "REDACTED"
# The last group of each is the secret. One that begins with $ only names a variable.
_SECRETS_IN_TEXT = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(\w+://)(?!git@)([^/\s@]+)(?=@)",
        r"""(\b(?:bearer|basic) +)([^\s"'$][^\s"']*)""",
        rf"""((?:{_SECRET_WORDS})[\w-]*["']? *[=:] *["']?)(?!bearer|basic)([^\s"'$][^\s"'&]*)""",
        rf"""(\s--[\w-]*(?:{_SECRET_WORDS})[\w-]* +["']?)([^\s"'$-][^\s"']*)""",
        r"""(\s(?:-u|--user)[ =]["']?[^\s"':]+:)([^\s"'$][^\s"']*)""",
    )
]


def is_setting(name: str) -> bool:
    return bool(_SETTING_NAME.fullmatch(name)) and not _SECRET_NAME.search(name)


class Redaction:
    def __init__(self, configured: Mapping[str, str]) -> None:
        secrets = [
            value
            for name, value in {**os.environ, **configured}.items()
            if _SECRET_NAME.search(name) or (name in configured and not is_setting(name))
        ]
        # The longest first, since one may contain another.
        long_enough = {value for value in secrets if len(value) >= _SHORTEST_SECRET}
        self._values = sorted(long_enough, key=len, reverse=True)

    def __call__(self, text: str) -> str:
        for value in self._values:
            text = text.replace(value, _MASK)
        for pattern in _SECRETS_IN_TEXT:
            text = pattern.sub(rf"\1{_MASK}", text)
        return text
