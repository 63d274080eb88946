"""Times the dashboard in Chromium."""

import time
from collections.abc import Iterator
from itertools import pairwise
from statistics import median, quantiles

from playwright.sync_api import Browser, BrowserContext, Page

from evaluation.load.generated_runs import PROJECT, commit
from testbed.browser import chromium
from testbed.service import Service

_POINTS = 10_000
_SCRIPT_BYTES = """performance.getEntriesByType("resource")
  .filter((it) => it.name.endsWith(".js")).reduce((sum, it) => sum + it.encodedBodySize, 0)"""
_RECORD_FRAMES = """() => {
  window.frameTimes = [];
  const tick = (time) => { frameTimes.push(time); requestAnimationFrame(tick); };
  requestAnimationFrame(tick);
}"""


def time_dashboard(service: Service) -> Iterator[str]:
    with chromium() as browser:
        visits = [first_visit(browser, service, ".sparkline svg") for _ in range(7)]
        seconds, script = map(median, zip(*visits, strict=True))
        yield f"overview, with an empty cache: {seconds:.2f} s, {script / 1e3:.0f} kB of script"
        frames = _pan(browser, service)
        slow = quantiles(frames, n=20)[-1]
        yield f"panning {_POINTS:,} points: frames of {median(frames):.0f} ms, 95% under {slow:.0f}"


def _signed_in_page(context: BrowserContext, service: Service) -> Page:
    context.request.post(f"{service.url}/api/v1/session", data={"token": service.token})
    return context.new_page()


def first_visit(browser: Browser, service: Service, selector: str) -> tuple[float, int]:
    """The seconds until the overview has such an element, and the bytes of its scripts."""
    with browser.new_context() as context:
        page = _signed_in_page(context, service)
        started = time.perf_counter()
        page.goto(f"{service.url}/projects/{PROJECT}", wait_until="commit")
        page.wait_for_function("(wanted) => document.querySelector(wanted)", arg=selector)
        return time.perf_counter() - started, page.evaluate(_SCRIPT_BYTES)


def _pan(browser: Browser, service: Service) -> list[float]:
    """Ten kept series, zoomed to half of their commits."""
    kept = "&".join(f"keep={number}" for number in range(1, 11))
    commits = _POINTS // 10
    ends = f"from={commit(commits // 4)['hash']}&to={commit(3 * commits // 4)['hash']}"
    with browser.new_context() as context:
        page = _signed_in_page(context, service)
        page.goto(
            f"{service.url}/projects/{PROJECT}/history?variant=variant-0&ranks=1&{kept}&{ends}&drag=pan"
        )
        page.locator(".nsewdrag").hover()
        page.wait_for_timeout(2_000)
        page.mouse.down()
        page.evaluate(_RECORD_FRAMES)
        page.mouse.move(200, 600, steps=120)
        frames: list[float] = page.evaluate("frameTimes")
        page.mouse.up()
        return [later - earlier for earlier, later in pairwise(frames)]
