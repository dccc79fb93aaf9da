from tests.importing.files import LONG
from tests.management.test_serve import assert_fails_with
from tests.server import run


def test_import_then_export(tmp_path):
    data, file, backup = tmp_path / "data", tmp_path / "scores.csv", tmp_path / "backup.json"
    file.write_text(LONG.replace("2024-03-14", "03/04/2024"), "utf-8")
    importing = ["import", file, "--table", "Friday"]
    assert_fails_with(run(data, *importing), "--dates day-first or --dates month-first")
    importing += ["--dates", "day-first"]
    assert run(data, *importing, "--dry-run").stdout.splitlines() == [
        "2024-04-03, Wizard, 3 rounds: Jürgen -10, Zoë 50, Cy 70 (wins)",
        "Would import 1 game into Friday.",
    ]
    assert_fails_with(run(data, "export", "--table", "Friday", "--format", "xlsx"), "no table")
    assert "/join/" in run(data, *importing).stdout
    assert "Imported 0 games into Friday. Skipped 1" in run(data, *importing).stdout
    run(data, "export", "--table", "friday", "--format", "backup", "--output", backup)
    # Padded past the limit for other files: a backup opens at any size.
    backup.write_bytes(backup.read_bytes() + b" " * 21_000_000)
    run(data, "import", backup, "--table", "Copy")
    lines = run(data, "export", "--table", "Copy", "--format", "results").stdout.splitlines()
    assert lines[0] == "\ufeffgame_id,date,game,player,total,place"
    assert lines[1].endswith(",2024-04-03,wizard,Jürgen,-10,3")
    assert_fails_with(run(data, "import", tmp_path / "none", "--table", "X"), "Cannot use a file")
