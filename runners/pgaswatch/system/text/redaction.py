"""Recognises secrets, and masks them in text."""

import base64
import html
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import quote, quote_plus, unquote

from pgaswatch.system.runtimes.registry import BUILD_VARIABLES, LAUNCHER_PREFIXES, TUNING_PREFIXES

_MASK = "REDACTED"
_SECRET_NAME = re.compile(
    r"token|secret|passw|passphrase|credential|private|cookie|auth(?!or(?!iz))|key|jwt|webhook"
    r"|(^|_)(pass|pat|pw|dsn)(_|$)|_pwd",
    re.IGNORECASE,
)
# Only variables that are known to tune a compiler or a runtime are given with their values.
_SETTING_PREFIXES = (*TUNING_PREFIXES, *LAUNCHER_PREFIXES)
_SETTINGS = {*BUILD_VARIABLES, "PATH", "CPATH", "LIBRARY_PATH", "LD_LIBRARY_PATH", "LD_RUN_PATH"}
_RANDOM_VALUE = re.compile(r"(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[\w+=-]{20,}")
_SWITCHES = {"true", "false", "none", "auto"}
_SHORTEST_NAMED_SECRET, _SHORTEST_SECRET, _SHORTEST_UNMISTAKABLE = 4, 6, 8

_VALUE = r"""((?<=')[^'$\n][^'\n]*(?=')|(?<=")[^"$\n][^"\n]*(?=")|[^\s"'$:=][^\s"'&]*)"""
# A shell splits an unquoted variable at white space, and quotes each word by itself.
_SPACES = r"""(?:\\t|[\s'"\\]){1,20}"""
_URL_CREDENTIALS = re.compile(r"(://)(?!git@)([^/\s]+)(?=@)")


def _patterns(name: str) -> list[re.Pattern[str]]:
    """The second group of each is the secret. One that begins with $ only names a variable."""
    patterns = (
        _URL_CREDENTIALS.pattern,
        rf"((?:\bbearer|authorization: *(?:basic|token)) +){_VALUE}",
        rf"""((?:{name})["']? *[=:] *["']?)(?!bearer |basic |token ){_VALUE}""",
        rf"""(\s--[\w-]{{0,40}}(?:{name}) +["']?)(?!-){_VALUE}""",
        rf"""(\s(?:-u|--user)[ =]["']?[^\s"':]+:){_VALUE}""",
    )
    return [re.compile(pattern, re.IGNORECASE) for pattern in patterns]


# Logs and labels hold such words as `keys=1024`, so there the name must end in a telling word.
_IN_ANY_TEXT = _patterns(
    "token|secret|passw(?:or)?d|passphrase|credentials?|cookie|(?:[_-]|api)key"
)
_IN_SCRIPTS = _patterns(r"(?:token|secret|passw|passphrase|credential|cookie|key)[\w-]*")


def is_setting(name: str) -> bool:
    return (name in _SETTINGS or name.startswith(_SETTING_PREFIXES)) and not _SECRET_NAME.search(
        name
    )


def is_secret(name: str, value: str) -> bool:
    """Whether a variable is named like a secret, or its value looks like one."""
    looks_random = _RANDOM_VALUE.fullmatch(value) and not is_setting(name)
    return bool(_SECRET_NAME.search(name) or looks_random or _URL_CREDENTIALS.search(value))


class Redaction:
    """Masks nothing until it has learnt of a config."""

    def __init__(self) -> None:
        self._possible: set[str] = set()
        self._unmistakable: set[str] = set()
        self._in_text: re.Pattern[str] | None = None
        self._in_names: re.Pattern[str] | None = None

    @property
    def is_active(self) -> bool:
        return self._in_text is not None

    def learn(
        self, inherited: Mapping[str, str], configured: Mapping[str, str], scripts: Iterable[str]
    ) -> None:
        for name, value in [*inherited.items(), *configured.items()]:
            if _SECRET_NAME.search(name):
                named = _lines(value, _SHORTEST_NAMED_SECRET)
                self._possible |= named
                self._unmistakable |= set(filter(_is_unmistakable, named))
            elif not is_setting(name) and (name in configured or _RANDOM_VALUE.fullmatch(value)):
                self._possible |= _lines(value, _SHORTEST_SECRET)
        for text in [*inherited.values(), *configured.values(), *scripts]:
            for written in _written_in(text):
                self._possible |= _lines(written, _SHORTEST_SECRET)
        self._in_text, self._in_names = _any_of(self._possible), _any_of(self._unmistakable)

    def in_text(self, text: str) -> str:
        if self._in_text is None:
            return text
        text = self._in_text.sub(_MASK, text)
        for pattern in _IN_ANY_TEXT:
            text = pattern.sub(rf"\1{_MASK}", text)
        return text

    def in_name(self, name: str) -> str:
        """A series' name keeps a word that a variable happens to hold, or its history would end."""
        if self._in_names is None:
            return name
        return _URL_CREDENTIALS.sub(rf"\1{_MASK}", self._in_names.sub(_MASK, name))


def _is_unmistakable(value: str) -> bool:
    return len(value) >= _SHORTEST_UNMISTAKABLE and not re.fullmatch(r"[a-z_/]{,15}", value)


def _lines(value: str, shortest: int) -> set[str]:
    """Each line of a key counts by itself, since a log's tail may begin among them."""
    lines = (line.strip() for line in value.splitlines())
    return {line for line in lines if len(line) >= shortest and line.lower() not in _SWITCHES}


def _written_in(script: str) -> Iterator[str]:
    for pattern in _IN_SCRIPTS:
        for _, found in pattern.findall(script):
            if pattern.pattern == _URL_CREDENTIALS.pattern:
                found = unquote(found.partition(":")[2] or found)
            yield found


def _spellings(secret: str) -> Iterator[str]:
    """As shells, JSON, URLs, HTML and HTTP's basic authentication write it."""
    raw = secret.encode(errors="surrogateescape")
    yield from (secret, secret.replace("'", "'\\''"), secret.replace("'", "'\"'\"'"))
    yield "".join(chr(byte) if byte < 128 else f"\\{byte:o}" for byte in raw)
    yield from (json.dumps(secret)[1:-1], html.escape(secret))
    yield from (quote(raw), quote(raw, safe=""), quote_plus(raw))
    # Its base 64 depends on its offset within the encoded text.
    for offset in range(3) if len(raw) >= _SHORTEST_UNMISTAKABLE else ():
        yield base64.b64encode(raw[offset : len(raw) - (len(raw) - offset) % 3]).decode()


def _any_of(secrets: Iterable[str]) -> re.Pattern[str]:
    spellings = {spelling for secret in secrets for spelling in _spellings(secret)}
    # The longest first, since one may contain another.
    patterns = map(_pattern_of, sorted(spellings, key=len, reverse=True))
    return re.compile("|".join(patterns) or "(?!)")


def _pattern_of(spelling: str) -> str:
    """Backslashes may stand before any punctuation. A short secret must be a whole word."""
    pattern = "".join(
        _SPACES if part.isspace() else part if part.isalnum() else rf"\\{{0,3}}{re.escape(part)}"
        for part in re.findall(r"\s+|.", spelling)
    )
    return pattern if len(spelling) >= _SHORTEST_SECRET else rf"(?<![^\W_]){pattern}(?![^\W_])"
