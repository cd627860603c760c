//! A program written against the first release. It keeps to that release's names.

use std::fs;
use std::sync::atomic::{AtomicBool, AtomicU64};

use gridiff_harness::{Checker, Hunt, Picture, Selection, Sizes, Sketch, svg};
use gridiff_runner::{NamedTest, Options, Package, Problem, Program, draft, entries, file_name};

#[test]
fn a_sample_leads_to_a_counterexample_and_a_package() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let sketch = Sketch::infer(&[&Sketch::clean(&b"2 3 7\r\n..#\r\n#..\r\n"[..]).unwrap()]).unwrap();
    assert_eq!((sketch.seen.params.len(), sketch.format.spaced), (1, false));
    let drafted = draft(&sketch, "zero.c").text.replace("[2, 8]", "[2, 3]");
    fs::write(
        path("p.toml"),
        drafted.lines().filter(|line| !line.starts_with("fixed")).collect::<Vec<_>>().join("\n"),
    )
    .unwrap();
    fs::write(path("zero.c"), "#include <stdio.h>\nint main(void) { puts(\"0\"); }").unwrap();

    let problem = Problem::load(&path("p.toml")).unwrap().seeded(1);
    let puzzle = &problem.puzzle;
    assert_eq!(puzzle.shape.rows, 2..=3);
    let program = Program::from_command("grep -c '##' || true", &Options::new(puzzle.limits, None)).unwrap();
    let interrupted = AtomicBool::new(false);
    let hunt = Hunt {
        puzzle,
        subject: &program,
        sanitized: &|| None,
        first: vec![],
        supply: problem.supply(),
        seed: 1,
        time: None,
        cases: Some(100),
        max_cells: 9,
        all: false,
        jobs: 1,
        interrupted: &interrupted,
        tally: &AtomicU64::new(0),
        announce: &|_| (),
    };
    let case = hunt.run().findings.remove(0).fault.case;
    assert_eq!(case.text, "2 2 1\n..\n##\n");

    let grid = &case.input.as_ref().unwrap().grids()[0];
    assert_eq!(problem.read(case.text.as_bytes(), Sizes::Judge).unwrap(), puzzle.case(grid.clone().into()));
    assert!(svg("found", &[Picture::new(puzzle, grid, None)]).contains("k1 = 1"));
    assert!(
        Checker::new(puzzle, &*puzzle.oracle)
            .shrink(case.clone(), gridiff_harness::Effort::of_runs(0))
            .is_none()
    );

    let mut selection = Selection::start(puzzle, None, 1, &interrupted).unwrap();
    selection.add("found", case).unwrap();
    let tests = selection.finish().unwrap();
    assert!(tests.iter().any(|test| test.case.text == "2 2 1\n..\n##\n"));
    let named = |(number, test)| NamedTest { name: format!("{number}"), test, description: String::new() };
    let named: Vec<_> = tests.iter().enumerate().map(named).collect();
    Package::kattis(&problem, &named).unwrap().write(&path("pack")).unwrap();
    assert!(entries(&path("pack")).iter().any(|entry| file_name(entry) == "input_validators"));
}
