import io
import json
import subprocess
import sys
import tracemalloc

import pytest

from games.records.command import main
from tests.records.scribe import Scribe

RECORD = Scribe(2).fill().turn().forfeit(0).record()
TEXT = json.dumps(RECORD)


@pytest.fixture
def run(tmp_path, capsys):
    def run(content):
        path = tmp_path / "record.json"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return main([str(path)]), *capsys.readouterr()

    return run


def test_a_true_record_gets_one_line(run):
    moves = len(RECORD["log"]) - 5
    assert run(TEXT) == (
        0,
        f"Verified game {RECORD['id']}: 1 round, {moves} move{'s' * (moves > 1)}, "
        "finished (forfeit), won by seat 1 (guest1) with 0 points; "
        f"commitment {RECORD['fairness']['commitment']}.\n",
        "",
    )


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_a_record_saved_again_on_windows(run, encoding, mark):
    text = "\n" + json.dumps(RECORD, indent="\t", sort_keys=True) + "\n"
    assert run((mark + text.replace("\n", "\r\n")).encode(encoding)) == run(TEXT)


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode("utf-16"))))
    assert main(["-"]) == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "the file is empty"),
        (TEXT[:100], "not JSON at line 1"),
        (b'{"id": "\xe9"}', "not Unicode text"),
        ("[]", "the record: expected an object"),
        ('{"id": 1, "status": "active"}', "this is not a record"),
        ('{"status": 409, "code": "game_not_over", "detail": "Wait."}', 'record: "game_not_over"'),
        ('{"format_version": 4}', "4 is newer than this program"),
        ('{"format_version": true}', "from 1 to 3, found true"),
        ('{"winner": 0, ' + TEXT[1:], '"winner" is given twice'),
        ("HTTP/1.1 200 OK\r\n\r\n" + TEXT, "HTTP headers"),
        ("<!doctype html>", "a web page"),
        ("[" * 100_000, "nested too deeply"),
        ("9" * 5000, "too many digits"),
        (json.dumps(RECORD | {"winner": 0}), "winner: expected 1 (by the log), found 0"),
        (json.dumps(RECORD | {"status": "\x1b[2J\x9b\u202e\n"}), r"\u001b[2J\u009b\u202e\n"),
        (json.dumps({"code": "x", "detail": "\x1b]0;x\x07\x7f"}), r"\u001b]0;x\u0007\u007f"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_is_wrong_is_said_in_one_plain_line(run, content, cause):
    code, out, err = run(content)
    assert (code, out) == (1, "")
    assert cause in err
    assert err.removesuffix("\n").isprintable()


def test_a_missing_file_and_a_folder(tmp_path, capsys):
    assert main([str(tmp_path / "no\x1bne.json")]) == main([str(tmp_path)]) == 1
    missing, folder = capsys.readouterr().err.splitlines()
    assert r"no\x1bne.json': No such file" in missing
    assert "cannot read" in folder


def test_a_small_file_takes_little_memory(run):
    tracemalloc.start()
    try:
        assert run("{}\n")[0] == 1
        assert tracemalloc.get_traced_memory()[1] < 8 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.process
def test_it_needs_nothing_but_the_standard_library(request):
    code = "import sys; from games.records.command import main; sys.exit(main(['-']))"
    done = subprocess.run(
        [sys.executable, "-S", "-c", code],
        input=TEXT.encode(),
        cwd=request.config.rootpath,
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
