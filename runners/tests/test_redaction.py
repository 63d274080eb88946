import pytest

from pgaswatch.reproducer.redaction import Redaction, is_setting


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
    assert Redaction({})(text) == text.replace("user:hunter22@", "hunter22@").replace(
        "hunter22", "REDACTED"
    )


def test_the_values_of_unknown_and_secret_variables_are_masked(monkeypatch):
    monkeypatch.setenv("CI_JOB_TOKEN", "from-the-ci")
    redaction = Redaction({"SITE_LICENCE": "of-the-site", "UCX_TLS": "posix,self"})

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

    assert Redaction({})(step) == step
