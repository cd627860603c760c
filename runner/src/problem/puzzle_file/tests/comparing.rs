//! The keys that say when two outputs are the same answer.

use super::{Claim, claim, hunt, of_file, saying};

#[test]
fn a_programs_output_is_compared_as_the_keys_say_and_a_near_miss_names_its_key() {
    for (key, got, advised_key) in [
        ("", " Yes 0.5000001", Some("tolerance")),
        ("tolerance = 1e-6", "Yes\n0.5000001", None),
        ("", " YES 0.5", Some("letter_case")),
        ("letter_case = 'any'", " YES 0.5", None),
        ("whitespace = 'lines'", "Yes 0.5", Some("whitespace")),
        ("", "0.5 Yes", Some("checker")),
    ] {
        let file = format!("version = 2\ninput = \"N\\nN = 1\"\n{key}");
        let problem = of_file(&file, saying(" Yes 0.5")).unwrap();
        let report = hunt(&problem, &saying(got));
        assert_eq!(report.findings.len(), usize::from(advised_key.is_some()), "{key} {got}");
        if let Some(advised_key) = advised_key {
            let advice = problem.advice_on(&report.findings[0].fault).unwrap();
            assert!(advice.contains(advised_key), "{key} {got}: {advice}");
        }
    }
}

#[test]
fn a_functions_result_is_compared_exactly() {
    for (keys, expected, got, is_right) in [
        ("", "1000000000000000000000000000000", "1000000000000000000000000000001", false),
        ("", "1000000000.0", "1000000001", false),
        ("", "1000000000.0", "1000000000", true),
        ("", r#""a b""#, r#""A  b""#, false),
        ("letter_case = 'any'\nwhitespace = 'words'", r#""a b""#, r#""A  b""#, true),
        ("", "[3,7]", "[7,3]", false),
        ("order = 'any'", "[3,7]", "[7,3]", true),
    ] {
        let file = format!("version = 2\ninput = \"arguments(n)\\nn\\nn = 1\"\n{keys}");
        let claimed = claim(&of_file(&file, saying(expected)).unwrap(), &saying(got));
        assert_eq!(claimed, if is_right { Claim::NoneFound } else { Claim::fault("1\n") }, "{keys} {got}");
    }
}
