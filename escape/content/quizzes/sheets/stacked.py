"""Tables that give each option a row of its own, with a flag or points on the right one."""

import json
from string import ascii_uppercase

from msgspec.structs import replace

from escape.common.wording import quote
from escape.content.quizzes.sheets.cells import SheetCell, SheetRow
from escape.content.quizzes.sheets.header_row import HeaderRow
from escape.content.quizzes.sheets.layout import SheetTable
from escape.content.quizzes.sheets.marked import points_in
from escape.content.quizzes.sheets.words import flag_of
from escape.content.roomfile.limits import MOST_OPTIONS


def unstacked(table: SheetTable, header: HeaderRow) -> SheetTable:
    """The table with one row for each question, if it has one for each option."""
    layout, columns = table.layout, _option_and_flag(header, table.rows)
    if layout.question is None or layout.options or layout.wrong or columns is None:
        return table
    option, flag = columns
    groups: list[list[SheetRow]] = []
    for row in table.rows:
        asked = row[layout.question].text
        if groups and row[option].text and asked in ("", groups[-1][0][layout.question].text):
            groups[-1].append(row)
        else:
            groups.append([row])
    if sum(len(group) > 1 for group in groups) * 2 <= len(groups):
        return table
    # Beside one question asked of several pictures, points are only what each is worth.
    is_points = flag in header.columns["points"]
    if is_points and all((points_in(row[flag].text) or 0) > 0 for row in table.rows):
        return table
    layout = replace(layout, listed=option, key=flag, key_form="letter", fault="")
    return replace(table, layout=layout, rows=[_merged(group, option, flag) for group in groups])


def _option_and_flag(header: HeaderRow, rows: list[SheetRow]) -> tuple[int, int] | None:
    columns = header.columns
    both = [*columns["option"], *columns["key"]]
    flags = [c for c in columns["key"] if "right" in header.headings[c].meanings]
    if len(both) == 2 and len(flags) == 1:
        are_flags = all(flag_of(row[flags[0]].text) is not None for row in rows)
        return (next(c for c in both if c != flags[0]), flags[0]) if are_flags else None
    if len(both) == 1 and not flags and len(points := columns["points"]) == 1:
        are_points = any(points_in(text) for row in rows if (text := row[points[0]].text))
        return (both[0], points[0]) if are_points else None
    return None


def _merged(group: list[SheetRow], option: int, flag: int) -> SheetRow:
    first = group[0]
    if len(group) > MOST_OPTIONS:
        return replace(first, fault=f"It has over {MOST_OPTIONS} options.")
    faults = [fault for row in group for fault in (row.fault, row[option].fault) if fault]
    if any(cell.pictures for row in group for cell in (row[option], row[flag])):
        faults.append("It has pictures as options. Give each option a column of its own.")
    for text in (row[flag].text for row in group):
        if points_in(text) is None:
            faults.append(f"{quote(text)} does not say whether an option is right.")
    cells = [
        SheetCell(
            "\n".join(dict.fromkeys(text for row in group if (text := row[column].text))),
            first[column].fault,
            pictures=tuple(mark for row in group for mark in row[column].pictures),
        )
        for column in range(max(option + 1, flag + 1, *(len(row.cells) for row in group)))
    ]
    if first[option].text:
        options = [row[option].text for row in group]
        cells[option] = SheetCell(json.dumps(options, ensure_ascii=False))
    points = [points_in(row[flag].text) or 0 for row in group]
    lettered = zip(ascii_uppercase, points, strict=False)
    cells[flag] = SheetCell(",".join(x for x, its in lettered if its == max(points) > 0))
    return SheetRow(first.number, cells, next(iter(faults), ""))
