//! The fuzz targets, without a fuzz engine.

use gridiff_harness::check::RunMode;
use gridiff_harness::history::History;
use gridiff_harness::input::{Random, Sizes};
use gridiff_puzzles::builtin;
use gridiff_puzzles::histories::{Bytes, SolverSet, Target};

fn target(name: &str) -> (Target, SolverSet) {
    let target = Target::named(name).unwrap();
    (target, SolverSet::new(target.puzzles(None)[0]))
}

/// A walk of mutations and crossovers from one of the seeds, as a fuzzer without feedback would make.
fn mutants(target: Target, set: &SolverSet, count: usize) -> Vec<Vec<u8>> {
    let mut inputs = target.seeds(set, &[])[..1].to_vec();
    let mut random = Random::new(1);
    while inputs.len() < count {
        let [one, other] = [(); 2].map(|()| &inputs[random.below(inputs.len())]);
        let new = match random.below(6) {
            0 => target.cross(set, one, other, &mut random),
            _ => target.mutate(set, one, &mut random),
        };
        inputs.extend(new.filter(|new| new.len() <= target.max_len()));
    }
    inputs
}

fn answer(set: &SolverSet, history: &History) -> i64 {
    let text = str::from_utf8(history.feeds[0].text()).unwrap();
    set.puzzle.expected(text, RunMode::Quick).unwrap().parse().unwrap()
}

#[test]
fn all_solvers_pass_on_mutated_and_on_random_bytes() {
    for target in Target::all() {
        for set in target.puzzles(None).into_iter().map(SolverSet::new) {
            let mut random = Random::new(2);
            let noise = [0, 3, 20, 45].map(|len| (0..len).map(|_| random.below(256) as u8).collect());
            for bytes in mutants(target, &set, 150).into_iter().chain(noise) {
                target
                    .check(&set, &bytes)
                    .unwrap_or_else(|failing| panic!("{target} {bytes:?}: {:?}", failing.failure));
            }
        }
    }
}

#[test]
fn the_recipes_seeds_reach_the_judges_limits_and_large_answers() {
    for (name, least) in [("dream", 1 << 16), ("gravity", 1 << 16), ("wall", 1 << 16), ("keys", 1 << 8)] {
        let (target, set) = target(&format!("{name}-recipe"));
        let limit = (*set.builtin.grid_shape().rows.end(), *set.builtin.grid_shape().cols.end());
        let histories = target.seeds(&set, &[]).into_iter().map(|bytes| target.decode(&set, &bytes));
        let mut full_size =
            histories.filter(|history| set.grid_of(&history.feeds[0]).unwrap().size() == limit);
        assert!(full_size.any(|history| answer(&set, &history) >= least), "{name}");
    }
}

#[test]
fn mutated_recipes_are_mostly_cheap_but_of_every_magnitude() {
    let (target, set) = target("dream-recipe");
    let size = |bytes: &Vec<u8>| set.grid_of(&target.decode(&set, bytes).feeds[0]).unwrap().size();
    let sizes: Vec<_> = mutants(target, &set, 3000).iter().map(size).collect();
    let count = |is_so: fn(usize, usize) -> bool| sizes.iter().filter(|size| is_so(size.0, size.1)).count();
    assert!(count(|rows, cols| rows * cols <= 1000) > 2000);
    assert!(
        count(|rows, cols| rows > 32 && cols > 32) > 20 && count(|rows, cols| rows > 128 && cols > 128) > 0
    );
    assert!(count(|_, cols| cols > 512) > 10 && count(|rows, _| rows > 512) > 5);
    assert!([63, 64, 65, 128].iter().all(|&edge| sizes.iter().any(|size| size.1 == edge)));
}

#[test]
fn histories_put_a_bad_byte_at_every_place_of_a_block() {
    let ((target, set), mut is_hit) = (target("dream-history"), [false; 128]);
    for feed in mutants(target, &set, 3000).iter().flat_map(|bytes| target.decode(&set, bytes).feeds) {
        for line in feed.text().split(|&byte| byte == b'\n').skip(1) {
            let bad: Vec<_> =
                (0..line.len()).filter(|&at| ![&b"01234"[..], b" "][at % 2].contains(&line[at])).collect();
            if let [at] = bad[..] {
                is_hit[at % 128] = true;
            }
        }
    }
    assert_eq!(is_hit, [true; 128]);
}

/// The parsers are held to the strict grammar, so that is held to the tolerant reader and the writer.
#[test]
fn a_text_is_clean_if_it_is_written_as_it_was_read() {
    for target in Target::all().filter(|target| target.bytes == Bytes::History) {
        let set = SolverSet::new(target.builtin.unwrap());
        let feeds: Vec<_> =
            mutants(target, &set, 400).iter().flat_map(|bytes| target.decode(&set, bytes).feeds).collect();
        for feed in &feeds {
            let read = set.puzzle.read(feed.text(), Sizes::Oversized);
            assert_eq!(
                set.is_clean(feed),
                read.is_ok_and(|input| set.puzzle.write(&input).as_bytes() == feed.text())
            );
        }
        assert!(feeds.iter().filter(|feed| !set.is_clean(feed)).count() > 50, "{target}");
    }
}

/// Stored corpora and artifacts rest on these. Add to them; never change one.
#[test]
fn golden_recipes_and_histories_decode_as_they_always_did() {
    const OPEN: u8 = 5;
    const SNAKE: u8 = 6;
    let plain =
        |style: u8, rows: u8, cols: u8| vec![style, rows - 1, 0, cols - 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    let first_text = |name, bytes: Vec<u8>| {
        let (target, set) = target(name);
        String::from_utf8(target.decode(&set, &bytes).feeds[0].text().into()).unwrap()
    };
    assert_eq!(first_text("wall-recipe", plain(SNAKE, 3, 4)), "3 4\n0000\n1110\n0000\n");
    let purple_run = [0, 4, 1, 0, 1, 0, 0, 0, 1, 0];
    assert_eq!(
        first_text("dream-recipe", [plain(OPEN, 2, 4), purple_run.into()].concat()),
        "2 4\n1 1 1 1\n1 4 4 1\n"
    );
    let lanes = [5, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    assert_eq!(
        first_text("wall-recipe", [plain(OPEN, 5, 2), lanes.into()].concat()),
        "5 2\n00\n10\n00\n01\n00\n"
    );

    let (target, set) = (Target::named("wall-history").unwrap(), SolverSet::new(builtin("wall").unwrap()));
    let twice_cut_before_newlines = [1, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    let bad_copy_of_first_row = [0, 0, 0, 0, 0, 3, 1, 0, 1, 0, b'x', 0];
    let bytes =
        [&twice_cut_before_newlines[..], &plain(OPEN, 1, 2), &bad_copy_of_first_row, &plain(OPEN, 1, 3)]
            .concat();
    let history = target.decode(&set, &bytes);
    let feeds: Vec<_> = history.feeds.iter().map(|feed| (feed.text(), feed.cuts(), feed.times())).collect();
    assert_eq!(feeds, [(&b"1 2\n00\n"[..], &[3, 6][..], 2), (b"1 3\n0x0\n000\n", &[], 1)]);
}
