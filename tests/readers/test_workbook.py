import datetime
import io
import sys

import openpyxl
import pytest


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


@pytest.fixture(scope="module")
def book():
    day = datetime.date(2024, 3, 1)
    plots = [["Harvest"], [], ["id", "sown", "crop"], [7, day, 0.1 + 0.2], [9, day, 1.125]]
    return workbook(Cover=[], Plots=plots, Faulty=[[], [None, "a"], [None, 1], [None, "#DIV/0!"]])


def test_the_first_sheet_with_data_is_read_as_excel_shows_it(load, shown, book):
    data = load(book)
    assert (data.columns, data.labels, shown(data)) == (("crop",), ("7", "9"), "3/10; 9/8")
    assert '"Plots"' in data.notes[0]


@pytest.mark.parametrize("sheet", ["faulty", "3"])
def test_an_error_cell_is_named_by_its_row(refusal, book, sheet):
    assert refusal(book, sheet=sheet).startswith('Row 4, column a: "#DIV/0!"')


def test_an_unknown_sheet_lists_the_sheets(refusal, book):
    assert "Cover, Plots and Faulty" in refusal(book, sheet="Data")


def test_text_with_decimal_commas_does_not_change_true_numbers(load, refusal, shown):
    mixed = workbook(Data=[["a", "b"], ["1,5", 1.125], ["2,5", 3.375]])
    assert "--decimal-mark" in refusal(mixed)
    assert shown(load(mixed, decimal_mark="comma")) == "3/2 9/8; 5/2 27/8"


def test_a_stray_cell_far_from_the_table(refusal):
    rows = [[1], [2], *[[]] * 2000, {"XFD": 3}]
    assert "cell XFD2003" in refusal(workbook(Data=rows))


def test_a_damaged_workbook(refusal, book):
    assert "can't be opened" in refusal(book[:500])


def test_without_the_extra(refusal, book, monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    assert 'pip install ".[xlsx]"' in refusal(book)
