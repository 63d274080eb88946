"""Follows the open pull requests, and takes the requests in their comments."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any

from sqlalchemy import select

from pgaswatch.client.forges.forge import Account, Comment, PullRequest
from pgaswatch.errors import InputError
from pgaswatch.system.text.decoding import printable
from pgaswatch_server.jobs.forges.perf_command import fields_of, require_valid, words_of
from pgaswatch_server.jobs.forges.queueing import withdraw
from pgaswatch_server.jobs.forges.visit import Visit
from pgaswatch_server.platform.models.forges import OpenPullRequest, PerfRequest

# Not every comment moves `updated_at`: GitLab moves it once a minute at most.
_WATCHED_FOR = timedelta(minutes=2)
_COPIED = {"title", "author", "url", "head", "is_open", "updated_at"}


def read_pull_requests(visit: Visit) -> None:
    session, forge = visit.session, visit.forge
    listed = {pull.number: pull for pull in forge.open_pull_requests()}
    own = select(OpenPullRequest).filter_by(project_id=visit.project.id, is_open=True)
    for row in session.scalars(own.where(OpenPullRequest.number.not_in(listed))).all():
        with visit.step():
            # A list that shifts between its pages leaves one out.
            if (pull := forge.pull_request(row.number)) and pull.is_open:
                listed[pull.number] = pull
            else:
                row.is_open = False
                withdraw(session, visit.project.id, "the pull request was closed", row.number)
    may_write = cache(forge.may_write)
    for pull in listed.values():
        now = datetime.now(UTC)
        with visit.step():
            row = _stored(visit, pull, now)
        if row.watched_until is None:
            continue
        with visit.step():
            _take_requests(visit, pull, may_write)
            if now > row.watched_until:
                row.watched_until = None


def _stored(visit: Visit, pull: PullRequest, now: datetime) -> OpenPullRequest:
    key = {"project_id": visit.project.id, "number": pull.number}
    row = visit.session.get(OpenPullRequest, key) or OpenPullRequest(**key)
    is_since_connecting = pull.updated_at > visit.connection.connected_at - _WATCHED_FOR
    if pull.updated_at != row.updated_at and is_since_connecting:
        row.watched_until = now + _WATCHED_FOR
    for name in _COPIED:
        setattr(row, name, getattr(pull, name))
    visit.session.add(row)
    return row


def _take_requests(visit: Visit, pull: PullRequest, may_write: Callable[[Account], bool]) -> None:
    session, key = visit.session, {"project_id": visit.project.id, "number": pull.number}
    known = set(session.scalars(select(PerfRequest.comment_id).filter_by(**key)))
    for comment in visit.forge.comments(pull.number):
        words = words_of(comment.body)
        is_new = comment.id not in known and comment.created_at >= visit.connection.connected_at
        if words is None or not is_new:
            continue
        known.add(comment.id)
        request = PerfRequest(**key, comment_id=comment.id, asked_by=comment.author.name)
        try:
            # A stranger gets no answer either, or anyone could make the service write.
            request.state = "waiting" if may_write(comment.author) else "ignored"
            if request.state == "waiting":
                request.wanted = _wanted(visit, pull, comment, words)
                cause, head = "another commit was asked for", request.wanted["head"]
                withdraw(session, visit.project.id, cause, pull.number, except_head=head)
        except InputError as error:
            request.state, request.refusal = "refused", printable(str(error))
        session.add(request)
        session.commit()


def _wanted(visit: Visit, pull: PullRequest, comment: Comment, words: list[str]) -> dict[str, Any]:
    fields = fields_of(words)
    # In full, since a commit with the same first digits is easily made.
    if fields.get("head", pull.head) != pull.head:
        raise InputError("commit must be the whole hash of the pull request's head")
    if not (head := fields.get("head") or visit.forge.head_before(pull, comment)):
        raise InputError(
            "the forge does not tell which commit was the head at that moment; look at the "
            "newest commit, and ask again with commit= and its whole hash"
        )
    fields |= {"head": head, "base": pull.target}
    require_valid(fields)
    return fields
