from pgaswatch.batch.suite.commands import Command, salvage_command


def test_a_result_with_a_byte_that_is_no_text_starts_no_new_series(tmp_path):
    line = b'{"metric": "%s", "unit": "s", "better": "lower", "samples": [1]}\n'
    (tmp_path / "command.out").write_bytes(line % b"caf\xe9" + b"\xff banner\n" + line % b"time")

    results = salvage_command(Command.model_construct(name="own", better=None), 1, 1, tmp_path)

    assert [result.metric for result in results] == ["time"]
