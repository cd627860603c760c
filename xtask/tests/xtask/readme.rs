use crate::Scratch;

#[test]
fn the_maintainers_examples_print_what_the_readme_shows() {
    let (scratch, checkout) = (Scratch::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let pieces = include_str!("../../../README.md").split("\n$ ");
    let examples: Vec<_> = pieces
        .filter_map(|example| example.strip_prefix("cargo xtask ")?.split("\n```").next()?.split_once('\n'))
        .collect();
    assert_eq!(examples.len(), 3);
    scratch.write(
        "corpus.in",
        std::fs::read(format!("{checkout}/corpus/dream/regressions/purple-then-blue.in")).unwrap(),
    );
    // Columns are as wide as this machine's back ends' names.
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for (line, shown) in examples {
        let line = line
            .replace(" --root scratch", "")
            .replace("corpus/dream/regressions/purple-then-blue.in", "corpus.in");
        let printed = words(&scratch.xtask(&line, i32::from(line.contains("--plant"))));
        assert!(shown.split("...").all(|piece| printed.contains(&words(piece))), "{line}:\n{printed}");
    }
}
