import json
import subprocess

import pytest

from testbed.service import PGASWATCH


def detect(tmp_path, content):
    file = tmp_path / "histories.jsonl"
    file.write_bytes(content)
    return subprocess.run([PGASWATCH, "detect", file], capture_output=True, text=True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_index_counts_unmeasured_commits_too(tmp_path, encoding):
    step = {"id": "a", "better": "lower", "samples": [[1.0, 1.1]] * 5 + [[]] + [[2.0]] * 5}
    flat = {"id": "b", "better": "higher", "samples": [[1.0]] * 9}
    text = f"{json.dumps(step)}\r\n\r\n{json.dumps(flat)}"

    answer = detect(tmp_path, text.encode(encoding))

    assert answer.stdout == '{"id": "a", "changes": [6]}\n{"id": "b", "changes": []}\n'


def test_an_empty_file_is_an_error(tmp_path):
    assert detect(tmp_path, b"\n").returncode == 2


def test_a_bad_line_is_named(tmp_path):
    answer = detect(tmp_path, b'{"id": "a", "samples": []}\n{"id": "b", "samples": [[-1]]}')

    assert answer.returncode == 2
    assert "line 2: samples[0][0]: " in answer.stderr
