use gridiff_harness::check::Puzzle;
use gridiff_harness::input::Random;
use gridiff_puzzles::builtin;

use super::puzzle;

fn answers(puzzle: &Puzzle, style: &str, side: usize, count: u64) -> Vec<i64> {
    let style = *puzzle.styles().iter().find(|known| known.name == style).unwrap();
    let text = |seed| puzzle.write(&puzzle.generate(style, (side, side), &mut Random::new(seed)).unwrap());
    (0..count).map(|seed| builtin(&puzzle.name).unwrap().reference_answer(&text(seed))).collect()
}

#[test]
fn the_default_style_mixes_real_routes_with_dead_ends() {
    for name in ["dream", "gravity"] {
        let answers = answers(&puzzle(name), "mixed", 8, 1000);
        let count = |is_so: fn(i64) -> bool| answers.iter().filter(|&&answer| is_so(answer)).count();
        let positive = count(|answer| answer > 0);
        let dead = count(|answer| answer == -1);
        assert!(positive >= 450 && dead >= 130, "{name}: {positive} above 0 and {dead} at -1, of 1000");
    }
}

#[test]
fn planted_and_climbed_routes_are_longer_than_noise() {
    for name in ["dream", "gravity"] {
        let total = |style| answers(&puzzle(name), style, 12, 20).iter().sum::<i64>();
        assert!(total("planted") > total("uniform") + 20, "{name}");
        assert!(total("climb") > total("planted"), "{name}");
    }
}
