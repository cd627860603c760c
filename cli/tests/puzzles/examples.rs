//! The worked examples under `examples/`.

use std::path::Path;

use crate::Scratch;

fn example(name: &str) -> Scratch {
    let scratch = Scratch::with(&[]);
    for file in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples").join(name))
        .unwrap()
        .flatten()
    {
        scratch.write(file.file_name().to_str().unwrap(), &std::fs::read_to_string(file.path()).unwrap());
    }
    scratch
}

#[test]
fn ripening_needs_two_ripe_fruits_in_a_small_crate() {
    let report = example("ripening").hunt("ripening.toml wrong.cpp", 1);
    let input = report["input"].as_str().unwrap();
    assert!(
        input.starts_with("2 2\n") && input.matches('1').count() == 2 && report["minimal"] == "proved",
        "{report}"
    );
}

#[test]
fn a_forgotten_reset_needs_two_maps() {
    let report = example("islands").hunt("islands.toml wrong.c", 1);
    assert!(report["input"] == "1 1\n1\n1 1\n1\n0 0\n" && report["minimal"] == "proved", "{report}");
}

#[test]
fn any_shortest_walk_passes_but_not_a_reversed_one() {
    let scratch = example("labyrinth");
    let report = scratch.hunt("labyrinth.toml wrong.py", 1);
    assert!(
        report["input"].as_str().unwrap().starts_with("2 2\n")
            && report["detail"].as_str().unwrap().contains("leaves the floor")
    );
    scratch.write("mended.py", &scratch.read("wrong.py").replace("join(walk)", "join(walk[::-1])"));
    assert_eq!(scratch.hunt("labyrinth.toml mended.py", 0)["verdict"], "none-found");
}

#[test]
fn the_ferry_needs_four_people_since_their_number_is_even() {
    let report = example("ferry").hunt("statement.txt my.cpp --reference brute.py", 1);
    assert_eq!(report["input"], "1\n4\n1 2 2 2\n", "{report}");
}
