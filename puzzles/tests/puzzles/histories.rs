//! Shrinking and showing histories. Each bug here is a rule that says which histories fail.

use gridiff_harness::check::{Failure, RunMode, Verdict};
use gridiff_harness::history::{Feed, History, HistoryFault, Suite};
use gridiff_harness::input::Random;
use gridiff_harness::search::Effort;
use gridiff_puzzles::histories::SolverSet;

fn set(name: &str) -> SolverSet {
    SolverSet::named(name, None).unwrap()
}

fn generated(set: &SolverSet, style: &str, size: (usize, usize)) -> Feed {
    let style = *set.puzzle.styles().iter().find(|known| known.name == style).unwrap();
    Feed::whole(set.puzzle.write(&set.puzzle.generate(style, size, &mut Random::new(1)).unwrap()))
}

fn shrunk(
    set: &SolverSet,
    feeds: impl IntoIterator<Item = Feed>,
    fails: impl Fn(&[Feed]) -> bool + Sync,
) -> History {
    let replay = |history: &History| fails(&history.feeds).then(|| Failure::new(Verdict::WrongAnswer, ""));
    let history = History::new(feeds);
    let failure = replay(&history).expect("the start fails");
    set.shrink(HistoryFault::new(history, failure), &replay, Effort::of_runs(200), 1).history
}

fn rows(feed: &Feed) -> impl Iterator<Item = &[u8]> {
    feed.text().split_inclusive(|&byte| byte == b'\n').skip(1)
}

#[test]
fn inputs_are_dropped_and_the_rest_shrunk() {
    let wall = set("wall");
    let feeds =
        [(5, 5), (9, 14), (3, 3), (12, 8), (4, 4)].map(|size| generated(&wall, "maze", size).cut_at([9]));
    let has_wall = |feed: &Feed| rows(feed).any(|row| row.contains(&b'1'));
    let history = shrunk(&wall, feeds, |feeds| {
        feeds.windows(2).any(|pair| has_wall(&pair[0]) && rows(&pair[1]).count() > 1)
    });
    assert_eq!(history, History::new([Feed::whole("1 3\n010\n"), Feed::whole("2 1\n0\n0\n")]));
}

#[test]
fn inputs_that_must_be_equally_wide_shrink_together() {
    let wall = set("wall");
    let feeds = [(6, 90), (4, 90)].map(|size| generated(&wall, "open", size));
    let width = |feed: &Feed| rows(feed).next().map(<[u8]>::len);
    let history = shrunk(&wall, feeds, |feeds| feeds.len() == 2 && width(&feeds[0]) == width(&feeds[1]));
    assert_eq!(history, History::new(["1 1\n0\n"; 2].map(Feed::whole)));
}

#[test]
fn repeats_shrink_to_the_count_that_matters() {
    let wall = set("wall");
    let history =
        shrunk(&wall, [generated(&wall, "maze", (7, 7)).repeated(1000)], |feeds| feeds[0].times() >= 256);
    assert_eq!(history, History::new([Feed::whole("1 1\n0\n").repeated(256)]));
}

#[test]
fn a_cut_stays_where_it_matters() {
    let dream = set("dream");
    let feed = generated(&dream, "uniform", (20, 70)).cut_at((0..3000).step_by(3));
    let is_before_newline = |feed: &Feed| feed.cuts().iter().any(|&cut| cut > 6 && feed.text()[cut] == b'\n');
    let history = shrunk(&dream, [feed], |feeds| dream.is_clean(&feeds[0]) && is_before_newline(&feeds[0]));
    assert!(history.bytes() <= 8 && history.feeds[0].cuts().len() == 1, "{history:?}");
    assert!(dream.describe(&history).contains("1|\\n"));
}

#[test]
fn a_bad_byte_keeps_its_place_in_the_vector() {
    let dream = set("dream");
    let mut text = generated(&dream, "uniform", (9, 300)).text().to_vec();
    text[6 + 4 * 600 + 256 + 100] = b'7';
    let is_bad = |row: &[u8]| row.iter().position(|&byte| byte == b'7').is_some_and(|at| at % 128 >= 96);
    let history = shrunk(&dream, [Feed::whole(text)], |feeds| rows(&feeds[0]).any(is_bad));
    assert!(history.bytes() < 110, "{}", dream.describe(&history));
}

#[test]
fn a_bad_byte_is_shown_however_far_into_the_text_it_is() {
    let wall = set("wall");
    let mut text = generated(&wall, "uniform", (40, 500)).text().to_vec();
    text[7 + 30 * 501 + 400] = b'x';
    let shown = wall.describe(&History::new([Feed::whole(text)]));
    let bad_line = shown.lines().find(|line| line.ends_with("<- not valid")).unwrap();
    assert!(bad_line.starts_with("(320 bytes) ...") && bad_line.contains('x'), "{shown}");
    assert!(shown.contains("... 25 lines, then\n") && shown.len() < 2500, "{shown}");
}

#[test]
fn a_failure_at_a_words_edge_ends_in_the_second_word() {
    let dream = set("dream");
    let is_at_edge = |row: &[u8]| row.chunks(128).skip(1).any(|word| word[0] == b'4');
    let mut text = generated(&dream, "open", (5, 194)).text().to_vec();
    text[6 + 2 * 388 + 2 * 192] = b'4';
    let history = shrunk(&dream, [Feed::whole(text)], |feeds| rows(&feeds[0]).any(is_at_edge));
    let (rows, cols) = dream.as_grid(&history).unwrap().size();
    assert!(rows == 1 && cols <= 66, "{rows}x{cols}");
}

#[test]
fn a_failure_that_needs_size_gets_simple_and_is_shown_in_a_screenful() {
    let wall = set("wall");
    let is_bad = |feed: &Feed| {
        rows(feed).count() >= 150 && rows(feed).any(|row| row.len() > 120 && row.contains(&b'1'))
    };
    let history = shrunk(&wall, [generated(&wall, "uniform", (200, 170))], |feeds| is_bad(&feeds[0]));
    let shown = wall.describe(&history);
    assert!(shown.starts_with("a 150x120 grid with 17999 of `0`, `1` at ("), "{shown}");
    assert!(shown.len() < 1000 && shown.lines().skip(2).any(|row| row.contains('1')), "{shown}");
}

#[test]
fn a_planted_mistake_shows_in_a_quick_exam_of_a_large_grid() {
    let planted = SolverSet::named("wall", Some("wall/never-breaks")).unwrap();
    let history = History::new([generated(&planted, "snake", (40, 40))]);
    let said =
        [RunMode::Quick, RunMode::Confirmed].map(|mode| planted.check(&history, mode).unwrap_err().detail);
    assert_eq!(said[0].replace("the second solver", "the reference"), said[1]);
    assert!(
        said[0].starts_with("the second solver says") && said[0].contains("never-breaks says"),
        "{said:?}"
    );
}
