from pathlib import Path
from typing import TYPE_CHECKING

import click

from pgaswatch.cli.options import config_option, here_option, read_config
from pgaswatch.cli.reruns import choice_options
from pgaswatch.errors import PgaswatchError
from pgaswatch.system.text.progress import log

if TYPE_CHECKING:
    from pgaswatch.measuring.gate.choices import Choices


@click.command()
@config_option
@here_option
@click.argument("good")
@click.argument("bad")
@choice_options
def bisect(config_file: Path, here: bool, good: str, bad: str, choices: "Choices") -> None:
    """Find the commit that made BAD slower than GOOD, with no server.

    Prints the first bad commit, or else the narrowest range, as OLD..NEW. It goes on into a
    guilty merge. If no time got slower, it follows an instruction count that rose.
    If BAD is the older, it finds the commit that made GOOD faster.
    """
    from pgaswatch.measuring.gate.measuring import open_ends
    from pgaswatch.system.text.decoding import printable

    config = read_config(config_file, here=here)
    try:
        with open_ends(config, good, bad, choices, exact=False, resumes=True) as ends:
            result, history = ends.bisect(), ends.rerun.context.history
            if not (result.good_commit and result.bad_commit):
                raise PgaswatchError(f"found no slowdown to bisect; {result.summary}")
            span = [history.commit(end) for end in (result.good_commit, result.bad_commit)]
    except KeyboardInterrupt:
        log("the same command goes on from here")
        raise
    is_one_commit = result.verdict == "found"
    if inner := result.inside_merge:
        span, is_one_commit = [inner.good, inner.bad], inner.count == 1
    names = [commit.subject if config.runtime.releases else commit.hash for commit in span]
    log(printable(result.summary))
    click.echo(names[1] if is_one_commit else "..".join(names))
