"""What the browser tests do on many pages."""

import csv

from playwright.sync_api import expect


def sign_in(page, token):
    page.get_by_label("Token", exact=True).fill(token)
    page.get_by_role("button", name="Sign in").click()


def point_at(page, point):
    point.scroll_into_view_if_needed()
    box = point.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator(".hovertext")).to_be_visible()


def click_point(page, point):
    # Plotly takes two quick clicks for a double one.
    page.wait_for_timeout(400)
    point_at(page, point)
    page.mouse.down()
    page.mouse.up()


def rows_of(page, table):
    return page.get_by_role("region", name=table).locator("tbody tr")


def download(page, figure, form):
    with page.expect_download() as saving:
        page.get_by_role("figure", name=figure).get_by_role("button", name=form).click()
    return saving.value.path().read_text("utf-8-sig")


def csv_of(page, figure):
    return list(csv.DictReader(download(page, figure, "CSV").splitlines()))
