//! The sites that run solutions, as far as they differ in what a program does there.

use std::time::Duration;

use gridiff_harness::check::Limits;
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

/// Where a solution is submitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Judge {
    AtCoder,
    Baekjoon,
    Codeforces,
    Cses,
    Kattis,
    LeetCode,
    Programmers,
    Usaco,
    Other,
}

/// What a judge gives slower languages beyond a problem's limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allowances {
    None,
    /// Each language's own, as Baekjoon has them.
    TimeAndMemory,
    /// The same for memory alone.
    Memory,
    DoubleTime,
    /// The judge is not known. A run within Baekjoon's time is then neither in time nor too slow.
    Unknown,
}

/// Whether a judge takes `yes` for `YES` where the statement does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TakesAnyCase {
    Never,
    Often,
    Always,
}

/// One row of the table of judges.
#[derive(Clone, Copy, Debug)]
pub struct Environment {
    pub judge: Judge,
    /// As `--judge` and puzzle files have it.
    pub name: &'static str,
    /// A regular expression for the words that its statements or its addresses have.
    marks: Option<&'static str>,
    /// Those of most of its problems.
    pub limits: Limits,
    /// Whether they hold wherever a statement names none.
    pub has_standing_limits: bool,
    pub allowances: Allowances,
    pub takes_any_case: TakesAnyCase,
    /// For C and C++.
    pub macros: &'static [&'static str],
    /// Further flags for C and C++, which an older compiler may not know.
    pub flags: &'static [&'static str],
    /// Whether it builds C and C++ as version 23.
    pub has_newest_standard: bool,
    /// On Windows, `long` has 32 bits and `%I64d` is a format.
    pub is_windows: bool,
    pub offers_pypy: bool,
    /// Whether Python may write integers of any number of digits.
    pub has_long_integers: bool,
    /// Whether it runs a Python program once beforehand with the argument `ONLINE_JUDGE`, for numba to compile.
    pub prepares_python: bool,
    pub node_arguments: &'static [&'static str],
    /// Whether one process answers all tests of a function, so that state survives from one to the next.
    pub shares_process: bool,
}

const fn limits(seconds: u64, memory_mb: u64) -> Limits {
    Limits { time: Duration::from_secs(seconds), memory_mb }
}

const OTHER: Environment = Environment {
    judge: Judge::Other,
    name: "other",
    marks: None,
    // A memory limit that is too high reports nothing false.
    limits: limits(2, 1024),
    has_standing_limits: false,
    allowances: Allowances::None,
    takes_any_case: TakesAnyCase::Never,
    macros: &["-DONLINE_JUDGE"],
    flags: &[],
    has_newest_standard: false,
    is_windows: false,
    offers_pypy: false,
    has_long_integers: false,
    prepares_python: false,
    node_arguments: &[],
    shares_process: false,
};

/// Judges host each other's problems, so those come first whose marks are of the page and not of the problem.
const TABLE: [Environment; 9] = [
    Environment {
        judge: Judge::Codeforces,
        name: "codeforces",
        marks: Some(r"(?i)time limit per test\b|^https?://(\w+\.)?codeforces\."),
        takes_any_case: TakesAnyCase::Often,
        is_windows: true,
        offers_pypy: true,
        ..OTHER
    },
    Environment {
        judge: Judge::Programmers,
        name: "programmers",
        marks: Some(r"입출력 예 ?(설명|#)|programmers\.co\.kr"),
        limits: limits(10, 2048),
        has_standing_limits: true,
        macros: &[],
        ..OTHER
    },
    Environment {
        judge: Judge::Baekjoon,
        name: "baekjoon",
        marks: Some(r"시간 제한|예제 입력|(?i)\bbaekjoon\b|acmicpc\.net"),
        allowances: Allowances::TimeAndMemory,
        macros: &["-DONLINE_JUDGE", "-DBOJ"],
        offers_pypy: true,
        ..OTHER
    },
    Environment {
        judge: Judge::AtCoder,
        name: "atcoder",
        marks: Some(
            r"(?i)\batcoder\b|from Standard Input in the following|Score ?: ?\$?\d+\$? points|実行時間制限|入力例|sec / Memory Limit",
        ),
        macros: &["-DONLINE_JUDGE", "-DATCODER"],
        flags: &["-march=native", "-ftrivial-auto-var-init=zero"],
        has_newest_standard: true,
        offers_pypy: true,
        has_long_integers: true,
        prepares_python: true,
        node_arguments: &["ONLINE_JUDGE", "ATCODER"],
        ..OTHER
    },
    Environment {
        judge: Judge::Kattis,
        name: "kattis",
        marks: Some(r"(?i)\bCPU time limit\b|kattis\.com"),
        takes_any_case: TakesAnyCase::Always,
        macros: &[],
        has_newest_standard: true,
        offers_pypy: true,
        ..OTHER
    },
    Environment {
        judge: Judge::Cses,
        name: "cses",
        marks: Some(r"\bCSES\b|cses\.fi|Time limit: \d\.00 s\b"),
        limits: limits(1, 512),
        macros: &[],
        offers_pypy: true,
        ..OTHER
    },
    Environment {
        judge: Judge::Usaco,
        name: "usaco",
        marks: Some(r"INPUT FORMAT \((file |input arrives from|pipe stdin)|usaco\.org"),
        limits: limits(2, 256),
        has_standing_limits: true,
        allowances: Allowances::DoubleTime,
        macros: &[],
        ..OTHER
    },
    Environment {
        judge: Judge::LeetCode,
        name: "leetcode",
        marks: Some(r"leetcode\.(com|cn)/problems"),
        shares_process: true,
        ..OTHER
    },
    OTHER,
];

impl Judge {
    /// In alphabetical order.
    pub fn names() -> Vec<&'static str> {
        let mut names: Vec<_> = TABLE.iter().map(|row| row.name).collect();
        names.sort_unstable();
        names
    }

    pub fn named(name: &str) -> Option<Self> {
        Some(TABLE.iter().find(|row| row.name.eq_ignore_ascii_case(name))?.judge)
    }

    /// The judge of a statement or an address, with the words that tell it.
    pub fn marked_in(text: &str) -> Option<(Self, String)> {
        for row in &TABLE {
            let Some(marks) = row.marks else { continue };
            if let Some(found) = Regex::new(marks).expect("the table's marks are valid").find(text) {
                return Some((row.judge, found.as_str().into()));
            }
        }
        None
    }

    pub fn environment(self) -> &'static Environment {
        TABLE.iter().find(|row| row.judge == self).expect("each judge has a row")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_judge_is_known_by_its_page_and_by_its_address() {
        for (name, page, address) in [
            ("atcoder", "Time Limit: 2 sec / Memory Limit: 1024 MiB", "https://atcoder.jp/contests/x"),
            ("baekjoon", "시간 제한 2 초 INPUT FORMAT (file a.in)", "https://www.acmicpc.net/problem/1"),
            ("codeforces", "time limit per test 1 second", "https://codeforces.com/contest/2/problem/A"),
            ("cses", "Time limit: 1.00 s Memory limit: 512 MB", "https://cses.fi/problemset/task/1"),
            ("kattis", "CPU Time limit 1 second", "https://open.kattis.com/problems/x"),
            ("programmers", "입출력 예 설명", "https://school.programmers.co.kr/learn"),
            ("usaco", "INPUT FORMAT (file a.in):", "http://usaco.org/index.php"),
        ] {
            for text in [page, address] {
                assert_eq!(Judge::marked_in(text).map(|(judge, _)| judge), Judge::named(name), "{text}");
            }
        }
        assert_eq!(Judge::marked_in("Ann has n apples."), None);
    }
}
