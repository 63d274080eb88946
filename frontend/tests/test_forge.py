"""Connecting a real Gitea, its pull requests, and an alert's issue."""

from playwright.sync_api import expect

from backend.tests.generated import upload_step
from backend.tests.hosted import Hosted
from backend.tests.waiting import eventually
from frontend.tests.driving import rows_of


def test_an_admin_connects_a_forge_and_opens_an_issue(tab, project, gitea, tmp_path):
    hosted, token = Hosted(gitea, tmp_path / "checkout"), gitea.tokens["robot"]
    hosted.propose("slow", {"a": "1"}, title="<b>Bold</b>")
    upload_step(project)
    tab.goto("settings")
    form = tab.get_by_role("form", name="The forge")
    form.get_by_label("Forge", exact=True).select_option("gitea")
    form.get_by_label("URL").fill(gitea.url)
    form.get_by_label("Repository", exact=True).fill(hosted.name)
    form.get_by_label("private project").select_option("yes")
    form.get_by_label("Access token").fill("wrong")
    form.get_by_role("button", name="Connect").click()
    expect(form.get_by_role("alert")).to_contain_text("Access token: 127.0.0.1 answered 401")

    form.get_by_label("Access token").fill(token)
    form.get_by_role("button", name="Connect").click()
    tab.get_by_role("button", name="Test the connection").click()
    expect(tab.get_by_text("It works: robot has")).to_be_visible()
    expect(tab.get_by_text("Its secret is not shown again")).to_be_visible()
    expect(form.get_by_label("Access token")).to_have_value("")

    eventually(lambda: project.items(f"{project.route}/pull-requests"))
    tab.goto("pulls")
    expect(rows_of(tab, "Open pull requests")).to_contain_text(["<b>Bold</b>"])
    tab.goto(f"alerts/{project.alerts()[0]['id']}")
    tab.get_by_role("button", name="Open an issue").click()
    expect(tab.get_by_label("Ticket")).to_have_value(f"{gitea.url}/{hosted.name}/issues/2")
    project.api.delete(f"{project.route}/forge")
