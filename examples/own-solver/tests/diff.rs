use gridiff_harness::Diff;
use own_solver::{bit_parallel, naive};

pub fn edit_distance() -> Diff<'static> {
    Diff::new("edit-distance", "S[] \n T[] \n S, T in \"a-z\" \n 1 <= |S|, |T| <= 5000")
        .reference(|s: String, t: String| naive(s.as_bytes(), t.as_bytes()))
        .solver("bit_parallel", |s: String, t: String| bit_parallel(s.as_bytes(), t.as_bytes()))
}

#[test]
fn agrees_on_stored_and_seeded_inputs() {
    edit_distance().test();
}

#[test]
fn agrees_on_all_short_strings_of_three_letters() {
    edit_distance().prove_within(7, "S, T in \"abc\"");
}
