use gridiff_harness::input::Random;
use gridiff_puzzles::histories::{SolverSet, Target};
use gridiff_puzzles::{BUILTINS, builtin};

/// The texts that the bytes stand for in the puzzle's target of small grids: the grid, and then it embedded.
fn decode(name: &str, bytes: &[u8]) -> Vec<String> {
    let builtin = builtin(name).unwrap();
    let history = Target::of_grids(builtin).decode(&SolverSet::new(builtin), bytes);
    history.feeds.iter().map(|feed| String::from_utf8(feed.text().into()).unwrap()).collect()
}

/// Stored corpora and artifacts rest on these. Add to them; never change one.
const GOLDEN: &[(&str, &[u8], &str)] = &[
    ("dream", b"", "1 1\n1\n"),
    ("dream", &[4, 0, 0, 0, 0, 9, 2, 4, 8, 1], "1 5\n1 2 4 3 1\n"),
    ("dream", &[13, 77, 0, 0, 0, 0, 1, 2, 3, 4], "3 2\n1 0\n2 3\n4 1\n"),
    ("dream", &[224, 2, 0, 0, 0, 0, 6], "1 3\n1 0 1\n"),
    ("gravity", b"", "1 2\nCD\n"),
    ("gravity", &[2, 0, 0, 0, 0, 1, 0, 4, 5, 1, 3, 0, 0, 0, 0, 1], "3 3\n##.\nC.D\n#..\n"),
    ("wall", b"", "1 1\n0\n"),
    ("wall", &[2, 0, 0, 0, 0, 1, 3, 2, 0, 5, 1], "2 3\n010\n010\n"),
    ("keys", b"", "1 2\n01\n"),
    ("keys", &[6, 0, 0, 0, 0, 0, 1, 13, 0, 15, 14, 1, 3, 2], "1 7\nf0.F#a1\n"),
    ("marbles", b"", "4 4\n####\n#RB#\n#O.#\n####\n"),
    (
        "marbles",
        &[3, 0, 0, 0, 0, 1, 3, 1, 4, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1],
        "3 6\n######\n#O#RB#\n######\n",
    ),
];

#[test]
fn golden_bytes_decode_as_they_always_did() {
    for &(name, bytes, text) in GOLDEN {
        assert_eq!(decode(name, bytes)[0], text, "{name} {bytes:?}");
    }
}

#[test]
fn golden_margins_embed_as_they_always_did() {
    let embedded = "3 5\n1 0 0 0 0\n1 1 1 2 0\n0 0 4 1 1\n";
    assert_eq!(decode("dream", &[1, 0, 2, 1, 5, 0, 2, 4, 0])[1], embedded);
}

#[test]
fn decoding_undoes_encoding() {
    for builtin in BUILTINS {
        let set = SolverSet::new(builtin);
        let mut random = Random::new(5);
        for input in (0..300).filter_map(|side| set.puzzle.generate_up_to(2 + side % 40, &mut random)) {
            let bytes = set.encode(input.all_grids()[0]).unwrap();
            assert_eq!(decode(builtin.name, &bytes)[0], set.puzzle.write(&input));
        }
    }
}
