"""Notes on machines."""

from backend.tests.generated import BAD, Project, night, upload_step


def add_note(project, at, text, machine="cluster-a"):
    note = {"machine": machine, "at": at, "text": text}
    return project.api.post(f"{project.route}/notes", json=note)


def test_a_note_is_placed_by_time_and_follows_a_renamed_machine(project, api):
    upload_step(project)
    add_note(project, night(BAD - 1, hours=12), "firmware updated")
    add_note(project, night(2, hours=1), "rewired")
    rename = {"field": "machine", "old": "cluster-a", "new": "north"}
    api.post(f"{project.route}/renames", json=rename).raise_for_status()

    notes = project.items(f"{project.route}/notes", machine="north")

    assert [note["after_position"] for note in notes] == [BAD - 1, 2]
    [alert] = project.alerts()
    assert [note["text"] for note in alert["machine_notes"]] == ["firmware updated"]
    assert "has reported" in add_note(project, night(0), "typo", "nrth").json()["detail"]


def test_notes_assignees_and_comments_move_to_another_server(project, service, api):
    copy = Project(service, api)
    for each in (project, copy):
        upload_step(each)
    route = f"/alerts/{project.alerts()[0]['id']}"
    add_note(project, night(BAD), "firmware updated")
    project.patch(route, assignee="ada")
    api.post(f"{route}/comments", json={"text": "mine"}).raise_for_status()
    records = api.get(f"{project.route}/records").json()

    for _ in range(2):
        api.put(f"{copy.route}/records", json=records).raise_for_status()

    [alert] = copy.alerts()
    assert (alert["assignee"], len(alert["machine_notes"])) == ("ada", 1)
    assert copy.items(f"/alerts/{alert['id']}/events") == project.items(f"{route}/events")
