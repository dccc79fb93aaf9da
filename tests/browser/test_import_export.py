import re

import pytest

from tests.importing.files import LONG
from tests.scripts import crazy_rounds, wizard_rounds


def test_importing_and_exporting(phone, check, tmp_path):
    phone.page.goto("/")
    phone.menu("Import")
    (large := tmp_path / "large.csv").write_bytes(bytes(21 * 1024 * 1024))
    phone.page.get_by_label("A file").set_input_files(large)
    phone.press("Preview")
    assert phone.page.evaluate("id_file.validationMessage") == "The file is larger than 20 MB."
    content = LONG.replace("2024-03-14", "03/04/2024").replace("Cy,1,1,30", "Cy,1,0,30")
    (file := tmp_path / "scores.csv").write_text(content, "cp1252")
    phone.page.get_by_label("A file").set_input_files(file)
    phone.submit("Preview")
    check(phone, "import-date")
    phone.follow("3 Apr 2024")
    check(phone, "import-preview", whole=True)
    phone.page.get_by_label("Cy").fill("Cyrus")
    with phone.page.expect_navigation():
        phone.page.keyboard.press("Enter")
    phone.submit("Import 1 game")
    phone.expect_text("Cyrus")
    phone.page.goto("/")
    phone.menu("Export")
    check(phone, "export")
    with phone.page.expect_download() as download:
        phone.tap(phone.page.get_by_text("Results (CSV)"))
    assert "wizard,Cyrus,30,2" in download.value.path().read_text("utf-8")
    phone.follow("Back")
    phone.menu("Import")
    phone.tap(phone.page.get_by_text("What a sheet can look like"))
    phone.tap(phone.page.get_by_text("scores.csv"))
    check(phone, "import", whole=True)
    phone.submit("Undo this import")
    phone.expect_text("1 game is removed.")
    phone.follow("Back")
    phone.menu("Tables")
    phone.follow("Delete this table")
    check(phone, "delete-table")
    phone.page.get_by_label("Type the table’s name").fill("Our table")
    phone.submit("Delete for good")
    phone.expect_text("Our table is deleted.")


@pytest.mark.parametrize(
    ("options", "rounds"),
    [
        ({}, wizard_rounds(3, 20)),
        ({"sizes": "1 " * 60}, wizard_rounds(3, 1) * 60),
        ({"game": "Crazy Wizards"}, crazy_rounds(*[[0, 1, 1]] * 100)),
    ],
    ids=["20 rounds", "60 rounds", "100 rounds"],
)
def test_the_sheet_prints_on_one_page(phone, options, rounds):
    phone.start(["Ann", "Bob", "Cy"], **options)
    phone.load_rounds(rounds)
    phone.follow("Score sheet")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", phone.page.pdf(format=paper))) == 1
