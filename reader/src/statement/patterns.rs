//! Regular expressions that are compiled once.

macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("the pattern is valid"));
        &*REGEX
    }};
}

pub(super) use regex;

/// A regex that matches any of these, in either case.
macro_rules! any_wording {
    ($($wording:expr),+ $(,)?) => {
        $crate::statement::patterns::regex!(&format!("(?i){}", [$($wording),+].join("|")))
    };
}

pub(super) use any_wording;
