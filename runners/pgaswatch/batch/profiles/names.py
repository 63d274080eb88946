"""Short names for C++ functions, which stay the same from one build to the next."""

import re

_OPERATOR = re.compile(r"operator(\(\)|\[\]|<=>|<<=?|>>=?|->\*?|[<>]=?)")
_INNERMOST_BRACKETS = re.compile(r"<[^<>()]*>|\([^<>()]*\)( const)?|\[[^][]*\]")
# The compiler's copies and pieces of a function, and a symbol's version.
_SUFFIX = re.compile(r"(\.(part|isra|constprop|cold|lto_priv|llvm|localalias)\b|@).*")
_LONGEST = 120


def without_suffix(symbol: str) -> str:
    return _SUFFIX.sub("", symbol)


def short_name(demangled: str) -> str:
    """Without parameters and template arguments."""
    operators: list[str] = []

    def set_aside(operator: re.Match[str]) -> str:
        operators.append(operator[0])
        return f"\0{len(operators) - 1}\0"

    name = _OPERATOR.sub(set_aside, demangled.replace("(anonymous namespace)::", ""))
    removed = 1
    while removed:
        name, removed = _INNERMOST_BRACKETS.subn("", name)
    name = re.sub(r"\0(\d+)\0", lambda mark: operators[int(mark[1])], name)
    name = re.sub(r"\{lambda#\d+\}(::operator\(\)|::_FUN)?", "lambda", name).strip()
    return name if len(name) <= _LONGEST else f"…{name[1 - _LONGEST :]}"
