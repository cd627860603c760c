//! The prices of layout inference. A layout's cost tells how unlikely it is, and of those that fit all samples, the
//! cheapest is taken.
//!
//! With many samples, little fits by chance and any prices would do. They are set for a single sample.

pub(super) type Cost = usize;

// What a layout is made of.

pub(super) const LINE: Cost = 20;
pub(super) const WORD: Cost = 30;
pub(super) const ARRAY: Cost = 20;
pub(super) const REPEAT: Cost = 30;
/// For a repeat whose repetitions have several lines.
pub(super) const BLOCK: Cost = 20;
pub(super) const KIND: Cost = 25;
pub(super) const WORD_OF_KIND: Cost = WORD / 2;
pub(super) const POINTS: Cost = 110;
/// For a word in a header that counts nothing.
pub(super) const PARAMETER: Cost = 40;
/// For an array that shares its line.
pub(super) const SHARED_LINE: Cost = 60;
/// For an array of words that is no row of a list.
pub(super) const LONE_ARRAY: Cost = 20;

// How lines and words are counted.

/// `N - 1`.
pub(super) const ONE_FEWER: Cost = 70;
/// `N + 1`.
pub(super) const ONE_MORE: Cost = 90;
/// `2 * N` or `N * M`.
pub(super) const PRODUCT: Cost = 110;
/// Such as `N + M`, `2 * N - 1` or `2^N`.
pub(super) const RARE_LENGTH: Cost = 150;
/// `3 * N` or more. Groups of so many lines are better kept together, as a block.
pub(super) const MULTIPLE: Cost = FIXED_COUNT + 100;
pub(super) const FIXED_COUNT: Cost = 260;
/// For a repeat that a line such as `0 0` ends.
pub(super) const LAST_LINE: Cost = 90;
/// For a number of lines or words that nothing states. It must cost more than a header's worth of words.
pub(super) const UNCOUNTED: Cost = 400;
pub(super) const REST_OF_LINE: Cost = UNCOUNTED + 2 * WORD;
/// For a fixed number of words outside a list. Up to six are cheaper as a header.
pub(super) const FIXED_ARRAY: Cost = 6 * (WORD + PARAMETER) + ARRAY;
/// For a fixed number of words in each line of a list. Up to five are cheaper as a record.
pub(super) const FIXED_ROW: Cost = 5 * WORD + ARRAY;

// How numbers are used.

/// For a number that counts a second thing.
pub(super) const REUSE: Cost = 10;
/// Higher, since any row of a grid would pass for one more array.
pub(super) const REUSE_BY_ARRAY: Cost = 50;
/// For a grid's side such as `N - 1`, or for as many layers as rows.
pub(super) const ODD_SIDE: Cost = 120;
pub(super) const SIDES_ON_TWO_LINES: Cost = WORD;
/// For other values between the numbers of a grid's rows and columns.
pub(super) const SIDES_APART: Cost = 5;

// What breaks ties between layouts that differ only in a habit.

pub(super) const COLUMNS_BEFORE_ROWS: Cost = 1;
/// Where two numbers are equal, `N M` has N values but M edges.
pub(super) const UNUSUAL_COUNTER: Cost = 1;
pub(super) const POINTS_FROM_ZERO: Cost = 1;
pub(super) const POINTS_COLUMN_FIRST: Cost = 2;

// What the samples' values show.

/// For a count that the samples hardly put to the test.
pub(super) const WEAK_EVIDENCE: Cost = 140;
/// For each time that an uncounted length occurs.
pub(super) const FREE_LENGTH: Cost = 20;
/// For zeros after a grid or a list that are not taken for the line that ends the input.
pub(super) const MISSED_LAST_LINE: Cost = 2 * LAST_LINE;
pub(super) const STRING: Cost = 50;
/// For strings of signs alone, which are likelier the rows of a grid.
pub(super) const DRAWN_STRING: Cost = 50;
pub(super) const NUMBERS_AMONG_STRINGS: Cost = 60;
/// For each word of a kind of line that occurs once.
pub(super) const WORD_OF_RARE_KIND: Cost = 50;
/// For layers that are never more than one.
pub(super) const SINGLE_LAYER: Cost = PARAMETER;
pub(super) const SHORT_ARRAY: Cost = 2 * ARRAY;
/// For a short array that a grid's side counts.
pub(super) const SHORT_ARRAY_BY_SIDE: Cost = 2 * WEAK_EVIDENCE;
/// For rows of one or two digits, which are cheaper as numbers.
pub(super) const SHORT_DIGIT_ROWS: Cost = WORD + 5;
/// For a square grid whose rows look like edges.
pub(super) const EDGES_AS_GRID: Cost = WEAK_EVIDENCE / 2;

// Some starts are cheap, many, and seldom right. They wait in the search as if they cost this much more.

/// For a block, for each item before it but the first.
pub(super) const LATE_BLOCK_DELAY: Cost = 120;
pub(super) const NESTED_BLOCK_DELAY: Cost = 300;
/// For each word of a header that counts nothing yet: any line passes for a header.
pub(super) const IDLE_WORD_DELAY: Cost = 40;
/// For an array of one or two values: any small number passes for its length.
pub(super) const SHORT_ARRAY_DELAY: Cost = 100;
