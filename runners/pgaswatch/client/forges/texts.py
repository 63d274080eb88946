"""Makes Markdown fit for posting, and marks it so that it can be found again."""

import re
from hashlib import sha256

# GitHub takes 65,536 characters, and the others more.
LONGEST_TEXT = 60_000
_CUT = "The rest is too long for a comment."


def marked(text: str, topic: str) -> str:
    # GitLab runs a line that begins with a slash as a command, such as /merge.
    inert = re.sub(r"(?m)^/", "\u200b/", text.strip())
    return f"{_fitted(inert)}\n\n{_mark(topic)}"


def is_marked(body: str, topic: str) -> bool:
    return body.rstrip().endswith(_mark(topic))


def folded(title: str, lines: list[str]) -> str:
    """The title must be our own words, since it is HTML."""
    return "\n".join([f"<details><summary>{title}</summary>", "", *lines, "", "</details>"])


def _mark(topic: str) -> str:
    return f"<!-- pgaswatch {sha256(topic.encode()).hexdigest()[:16]} -->"


def _fitted(text: str) -> str:
    """Cut after a whole line, since half a line may end within an escape."""
    if len(text) <= LONGEST_TEXT:
        return text
    kept = text[:LONGEST_TEXT].rpartition("\n")[0]
    is_in_a_fold = kept.rfind("\n<details>") > kept.rfind("\n</details>")
    return "\n\n".join([kept, *["</details>"] * is_in_a_fold, _CUT])
