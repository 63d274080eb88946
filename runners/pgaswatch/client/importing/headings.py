"""What people call the columns and fields of their own files."""

import re

SYNONYMS = {
    **dict.fromkeys(("timestamp", "datetime", "day"), "date"),
    **dict.fromkeys(("sha", "hash", "revision", "git_sha", "commit_hash"), "commit"),
    **dict.fromkeys(("version", "release", "tag"), "commit"),
    **dict.fromkeys(("np", "nprocs", "procs", "processes"), "ranks"),
    **dict.fromkeys(("name", "test"), "benchmark"),
}
UNIT_IN_BRACKETS = re.compile(r"(.+?)\s*[(\[\uff08]([^()\[\]]+)[)\]\uff09]")
_UNIT_AS_SUFFIX = re.compile(r"(.+)[_ ]([nuµm]?s|sec|seconds|[kKMGT]i?B(?:/s)?)")


def name_and_unit(heading: str) -> tuple[str, str]:
    parts = UNIT_IN_BRACKETS.fullmatch(heading) or _UNIT_AS_SUFFIX.fullmatch(heading)
    return (parts[1], parts[2].strip()) if parts else (heading, "")
