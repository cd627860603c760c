use std::io::{self, Read};

use gridiff_puzzles::builtin;

const DREAM: &str = "4 4\n1 0 2 1\n1 1 4 1\n1 0 4 0\n1 3 1 1\n";
const GRAVITY: &str = "5 5\n#####\n#...#\n#...D\n#C...\n##.##\n";

fn solve(name: &str, source: impl Read) -> Result<i64, String> {
    builtin(name).unwrap().solve(source).map_err(|error| error.to_string())
}

#[test]
fn files_as_people_save_them_give_the_clean_answer() {
    for (name, clean, answer) in [("dream", DREAM, 10), ("gravity", GRAVITY, 3)] {
        let (header, rows) = clean.split_once('\n').unwrap();
        let spaced: String = rows.chars().flat_map(|tile| [tile, ' ']).collect();
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{}", clean.replace('\n', "\r\n")).encode_utf16().flat_map(to_bytes).collect()
        };
        let texts = [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', "\n\n"),
            clean.replace('\n', " \u{a0}\n"),
            clean.replace(' ', "\t"),
            clean.replace(' ', "\u{a0}"),
            clean.to_lowercase(),
            clean.trim_end().into(),
            format!("\u{feff}{clean}"),
            format!("\n  {clean}\n \n\u{1a}"),
            format!("{header}\n{}", rows.replace(' ', "")),
            format!("{header}\n{spaced}"),
        ];
        for bytes in texts
            .map(String::into_bytes)
            .into_iter()
            .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        {
            assert_eq!(solve(name, &bytes[..]), Ok(answer), "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn wrong_input_gets_its_line_column_and_cause() {
    for (name, text, error) in [
        ("dream", "", "line 1, column 1: the input is empty"),
        ("dream", "Sample\n1 1\n1\n", "line 1, column 1: expected the number of rows, found `Sample`"),
        ("dream", "2\n", "line 1, column 2: the number of columns is missing"),
        (
            "dream",
            "1 1 1\n1\n",
            "line 1, column 5: extra `1` after the number of rows and the number of columns",
        ),
        ("dream", "0 3\n", "line 1, column 1: the number of rows is 0; the judge allows 1 to 1000"),
        ("dream", "2 3\n1 1 1\n1 1\n", "line 3, column 4: row 2 has 2 tiles, but the grid has 3 columns"),
        (
            "dream",
            "3 2\n1 1 1\n1 1 1\n",
            "line 2, column 5: row 1 has 3 tiles, but the grid has 2 columns; are rows and columns swapped in the header?",
        ),
        ("dream", "1 3\n1 7 1\n", "line 2, column 3: unknown tile `7`; expected one of 1 0 2 3 4"),
        ("dream", "1 4\n1 10 1\n", "line 2, column 3: unknown tile `10`; expected one of 1 0 2 3 4"),
        (
            "dream",
            "2 2\r\n\r\n1 1\r\n1 2\r\n",
            "line 4, column 3: the bottom-right tile must be `1`, not `2`",
        ),
        ("dream", "1 1\n1\n1\n", "line 3, column 1: extra text after the last of the grid's 1 rows"),
        ("dream", "3 1\n1\n1\n", "line 4, column 1: the input ends after 2 of 3 rows"),
        ("dream", "1 2\n1 \x1b\n", "line 2, column 3: unknown tile `\\u{1b}`; expected one of 1 0 2 3 4"),
        (
            "dream",
            "99999999999999999999 1\n",
            "line 1, column 1: the number of rows is too large: `99999999999999999999`",
        ),
        ("gravity", "2 2\nC.\nDC\n", "line 3, column 2: one `C` too many: a grid has at most 1"),
        ("gravity", "1 2\nC.\n", "line 2, column 1: the grid ends with 0 of `D`; it needs at least 1"),
    ] {
        assert_eq!(solve(name, text.as_bytes()), Err(error.into()));
    }
}

#[test]
fn a_byte_that_is_no_utf_8_is_located() {
    let error = "line 1, column 1: expected the number of rows, found `1\u{fffd}1`";
    assert_eq!(solve("dream", &b"1\xa01\n1\n"[..]), Err(error.into()));
}

#[test]
fn endless_input_is_refused_by_its_first_line() {
    let oversized = b"10001 10000\n".chain(io::repeat(b'1'));
    assert!(solve("dream", oversized).unwrap_err().contains("the limit is 100000000 cells"));
    assert!(solve("dream", io::repeat(0)).unwrap_err().contains("too long"));
    assert!(solve("dream", b"2 2\n".chain(io::repeat(b'1'))).unwrap_err().contains("too long"));
}

#[test]
fn the_reader_takes_over_in_the_middle_of_a_grid_past_the_judges_size() {
    let row = "1 ".repeat(1199) + "1\n";
    let text = format!("300 1200\n{}{}", row.repeat(200), row.replace('\n', "\r\n").repeat(100));
    assert_eq!(solve("dream", text.as_bytes()), Ok(299 + 1199));
}
