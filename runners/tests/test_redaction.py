import base64
import json
import shlex
import subprocess
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pgaswatch.system.processes import log_tail
from pgaswatch.system.text import secrets
from pgaswatch.system.text.redaction import Redaction, is_setting


def masking(configured=None, inherited=None, scripts=()):
    redaction = Redaction()
    redaction.learn(inherited or {}, configured or {}, scripts)
    return redaction.in_text


@pytest.mark.parametrize(
    "text",
    [
        "git clone https://user:hunter22@git.example.org/runtime",
        "git clone https://hunter22@git.example.org/runtime",
        "curl -H 'Authorization: Bearer hunter22' -O https://example.org/gasnet.tgz",
        'curl -H "PRIVATE-TOKEN: hunter22" https://example.org/gasnet.tgz',
        "curl -u user:hunter22 https://example.org/gasnet.tgz",
        "wget --password hunter22 https://example.org/gasnet.tgz",
        "wget https://example.org/gasnet.tgz?access_token=hunter22&v=1",
        "LICENSE_KEY='hunter22' ./configure",
    ],
)
def test_a_secret_that_is_written_in_a_command_is_masked(text):
    assert masking()(text) == text.replace("user:hunter22@", "hunter22@").replace(
        "hunter22", "REDACTED"
    )


def test_the_values_of_unknown_and_secret_variables_are_masked():
    configured = {"SITE_LICENCE": "of-the-site", "UCX_TLS": "posix,self"}
    redaction = masking(configured, {"CI_JOB_TOKEN": "from-the-ci"})

    assert redaction("from-the-ci of-the-site posix,self") == "REDACTED REDACTED posix,self"
    assert [is_setting(name) for name in ("UCX_TLS", "FI_CXI_AUTH_KEY", "SITE_LICENCE")] == [
        True,
        False,
        False,
    ]


def test_an_ordinary_build_step_is_left_alone():
    step = (
        'TOKEN=$SITE_TOKEN ./configure --prefix="$PGASWATCH_PREFIX" && git clone ssh://git@host/a'
    )

    assert masking()(step) == step


@pytest.mark.parametrize(
    "text",
    [
        "sort time (key=int, key_bytes=4096, keys=1024, 2 ranks) is 12% slower",
        "put.cpp:12: error: 'map_key::get' in a basic block is private: see /home/ada",
        "true or false",
    ],
)
def test_an_ordinary_message_is_left_alone(text):
    assert masking(inherited={"USE_KEYS": "true", "PWD": "/home/ada"})(text) == text


@pytest.mark.parametrize(
    ("name", "value", "secret"),
    [
        ("DB_PASS", "s3cr", "s3cr"),
        ("https_proxy", "http://ada:p%40ss-word@proxy.invalid:3128", "p@ss-word"),
        ("ANYTHING", "ghx_aB3dE5fG7hI9jK1lM3nO5", "ghx_aB3dE5fG7hI9jK1lM3nO5"),
        ("SSH_KEY", "the first line\nthe second line\n", "the second line"),
    ],
)
def test_an_inherited_secret_is_masked(name, value, secret):
    assert masking(inherited={name: value})(f"got {secret}.") == "got REDACTED."


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text("ab1 '\"\\$`&<*_/+%é\t", max_size=8), st.sampled_from(["C", "C.UTF-8"]))
def test_a_secret_is_masked_however_it_is_quoted(middle, locale):
    secret = f"zq9x{middle}zq9x"
    script = 'set -x; : "$S" "--with=$S"; printf "%q\n" "$S"; declare -p S'
    printed = subprocess.run(
        ["bash", "-c", script], env={"S": secret, "LC_ALL": locale}, capture_output=True, text=True
    )
    forms = [printed.stdout, printed.stderr, shlex.quote(secret), json.dumps(secret), quote(secret)]
    mask = masking({"DEPLOY_TOKEN": secret})

    assert "zq9x" not in mask("\n".join([*forms, repr(secret)]))
    for user in ("a:", "ad:", "ada:"):
        assert "REDACTED" in mask(base64.b64encode(f"{user}{secret}".encode()).decode())


def test_the_start_of_a_logs_tail_cuts_no_secret(tmp_path, monkeypatch):
    monkeypatch.setattr(secrets, "_known", Redaction())
    secrets.learn_secrets({"DEPLOY_TOKEN": "z" * 10})

    for shift in range(12):
        (tmp_path / "log").write_text(f"{'z' * 10} " * 20_000 + "." * shift)
        assert "z" not in log_tail(tmp_path / "log")
