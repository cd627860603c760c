//! The phrases of constraints, and what each means. Of those that match, the longest wins, and then the first.
//!
//! A word that could turn a meaning round, such as "not", "or" or "if", stands only within a phrase.

use gridiff_harness::input::property::{
    ACYCLIC, CONNECTED, DISTINCT, MONOTONE, PERMUTATION, SIMPLE, SORTED, SYMMETRIC, TREE,
};

use self::Meaning::*;
use super::fact::Claim::{self, *};
use crate::statement::math::Comparator::{self, Above, AtLeast, AtMost, Below, Equal};
use crate::statement::traits::Trait;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Nothing,
    /// No schema can state it, though its first words are another phrase.
    Unknown,
    /// Every number of a schema is one.
    Integers,
    /// What follows is about the subject's length.
    Length,
    /// The whole clause is about the subject's distance from 0.
    Magnitude,
    /// What follows is about the sum over the subject.
    Sum,
    /// What follows is about the subject's first character.
    First,
    /// The subject is the input's first array or value that fits.
    Anything,
    /// The subjects together are one tuple.
    Tuples,
    /// The next subject joins the last.
    SoIs,
    Strings,
    /// The subject is a string of the first slot's length.
    HasLength,
    /// The subject stands in this relation to the first slot.
    Is(Comparator),
    /// The subject is at least this.
    From(i128),
    NonEmpty,
    Between,
    AllEqual,
    /// Dividing the subject by the first slot, or else by 2, leaves this.
    Leaves(i128),
    OneOf,
    NoneOf,
    /// The subject is a string of these characters.
    MadeOf(&'static str),
    /// The subject has each of these characters once.
    Arranges,
    StartsWith,
    StartsWithout,
    /// The symbols each occur in this relation to the first slot, or else to 1.
    Occur(Comparator),
    /// The subject has these symbols alone, each as often as its slot says.
    Composition,
    /// The same as `Occur` for the kinds of a query.
    KindOccurs,
    Has(&'static [Claim]),
    Shows(Trait),
    /// The subject is a string whose length stands in this relation to the first slot, of any symbols that follow.
    Spelled(Comparator),
}

pub(super) const PHRASES: &[(&str, Meaning)] = &[
    // Bounds
    ("is|are|be? between <expr> and <expr>", Between),
    ("in|within range [ <expr> , <expr> ]", Between),
    ("between [ <expr> , <expr> ]", Between),
    ("fit|fits|lie|lies? in|into|within? range? from <expr> to|through <expr>", Between),
    ("in|within range <expr> …|to <expr>", Between),
    ("lie|lies between <expr> and <expr>", Between),
    ("by|in their|its? absolute value|values", Magnitude),
    ("absolute value|values of", Magnitude),
    ("at most <expr>", Is(AtMost)),
    ("up to <expr>", Is(AtMost)),
    ("does|do|will? not exceed|exceeding <expr>", Is(AtMost)),
    ("not|no greater|more|larger|longer than|that <expr>", Is(AtMost)),
    ("less|smaller than or equal to <expr>", Is(AtMost)),
    ("less|smaller than <expr>", Is(Below)),
    ("at least <expr>", Is(AtLeast)),
    ("not|no less|smaller than <expr>", Is(AtLeast)),
    ("greater|larger than or equal to <expr>", Is(AtLeast)),
    ("greater|larger than <expr>", Is(Above)),
    ("equal to <expr>", Is(Equal)),
    ("is|are|equals exactly|both? <expr>", Is(Equal)),
    ("integer|integers", Integers),
    ("has|have|contain|contains at most|least <expr>", Unknown),
    ("positive", From(1)),
    ("nonnegative", From(0)),
    ("equal|same", AllEqual),
    ("even", Leaves(0)),
    ("odd", Leaves(1)),
    ("multiple|multiples of <expr>", Leaves(0)),
    ("divisible by <expr>", Leaves(0)),
    ("natural", From(1)),
    ("prime|primes", Shows(Trait::Prime)),
    ("power of two", Shows(Trait::PowerOfTwo)),
    ("perfect square", Shows(Trait::Square)),
    // Strings
    ("string|strings|word|words", Strings),
    (
        "consist|consists|consisting|contain|contains|containing|of|with of? exactly? <count> <symbols>? characters|symbols",
        Spelled(Equal),
    ),
    (
        "consist|consists|consisting|contain|contains|containing|of|with of? exactly? <count> <letters>",
        Spelled(Equal),
    ),
    (
        "consist|consists|consisting|contain|contains|containing|of|with of? <most> <count> <symbols>? characters|symbols",
        Spelled(AtMost),
    ),
    (
        "consist|consists|consisting|contain|contains|containing|of|with of? <most> <count> <letters>",
        Spelled(AtMost),
    ),
    ("palindrome", Shows(Trait::Palindrome)),
    (
        "regular|correct|balanced|valid bracket|parenthesis|parentheses sequence|string",
        Shows(Trait::Balanced),
    ),
    ("binary string|strings", MadeOf("01")),
    ("nonempty", NonEmpty),
    ("length|lengths of?", Length),
    ("number of letters|characters|symbols in", Length),
    ("of|with length|lengths|size <expr>", HasLength),
    ("has|have length|lengths of? <expr>", HasLength),
    (
        "<lengths> is|are|denotes|denote length|lengths of string|strings? <anything> and? <term>? ,? respectively?",
        Nothing,
    ),
    ("length <expr> string|strings", HasLength),
    ("of|with|has|have length|lengths <expr> to <expr>", Between),
    ("consist|consists|consisting|composed|formed|made only|solely|entirely|up? of <symbols>", MadeOf("")),
    ("consist|consists|consisting only <symbols>", MadeOf("")),
    ("consist|consists|consisting only? of|from only? zeros|zeroes and ones", MadeOf("01")),
    ("consist|consists|consisting only? of only? ones and zeros|zeroes", MadeOf("01")),
    ("string|strings of <symbols>", MadeOf("")),
    ("only contain|contains|containing <symbols>", MadeOf("")),
    ("contain|contains|containing|has|have only <symbols>", MadeOf("")),
    ("contain|contains <symbols> only", MadeOf("")),
    ("is|are|be|being equal? to? either? <symbols>", OneOf),
    ("is|are|be one of <symbols>", OneOf),
    ("no characters except <symbols> occur|appear", MadeOf("")),
    ("is|are not <symbols>", NoneOf),
    ("does|do not contain <symbols>", NoneOf),
    ("first character|digit of", First),
    ("begins|starts with <symbols>", StartsWith),
    ("does|do not begin|start with <symbols>", StartsWithout),
    ("does|do not have|contain any? leading zero|zeros|zeroes", StartsWithout),
    ("no|without leading zero|zeros|zeroes", StartsWithout),
    // Counts
    (
        "exactly|only? <count> of? each? occurrence|occurrences|square|cell|character* of|represented? as? <symbol>",
        Occur(Equal),
    ),
    ("only|exactly one of each character? <symbols>", Occur(Equal)),
    (
        "has|contain|contains? at least <count> occurrence|occurrences|square|cell|character* of|with? <symbol>",
        Occur(AtLeast),
    ),
    (
        "has|contain|contains? at most <count> occurrence|occurrences|square|cell|character* of|with? <symbol>",
        Occur(AtMost),
    ),
    ("<symbols> each? occur|occurs|appear|appears|exist|exists exactly once", Occur(Equal)),
    ("<symbols> each? occur|occurs|appear|appears|exist|exists at least once", Occur(AtLeast)),
    ("at least one query|event|operation of|with type|kind <expr>", KindOccurs),
    ("at least one query|event|operation of|in <ordinal> type|kind|format", KindOccurs),
    ("exactly|only <count> pair|cell|square? <anything> such that <term> = <symbol>", Occur(Equal)),
    ("at least <count> pair|cell|square? <anything> such that <term> = <symbol>", Occur(AtLeast)),
    ("at least <count> of <anything> is|are <symbol>", Occur(AtLeast)),
    ("consisting|formed|composed? of|containing exactly? <count> <symbol> and <count> <symbol>", Composition),
    ("at least one type <expr> query|event|operation", KindOccurs),
    // Arrays
    ("sum|total of?", Sum),
    ("distinct|different|unique", Has(&[Property(DISTINCT)])),
    ("no duplicate|duplicates|repeated values|elements|integers|point|points?", Has(&[Property(DISTINCT)])),
    ("permutation|permutations of <symbols>", Arranges),
    ("contains|containing each of <symbols> exactly once", Arranges),
    ("permutation|permutations", Has(&[Property(PERMUTATION)])),
    ("permutation|permutations of integers|size|length? <anything>", Has(&[Property(PERMUTATION)])),
    (
        "permutation|permutations of integers|numbers? from|between? <expr> to|through|and <expr>",
        Has(&[Property(PERMUTATION)]),
    ),
    ("permutation|permutations of integers|numbers? in range <anything>", Has(&[Property(PERMUTATION)])),
    ("sorted in ascending|nondecreasing order", Has(&[Property(SORTED)])),
    ("sorted? in? strictly descending|decreasing order?", Unknown),
    ("sorted? in? nonincreasing order?", Shows(Trait::Descending)),
    ("sorted in descending|decreasing", Unknown),
    ("nondecreasing|sorted order?", Has(&[Property(SORTED)])),
    ("sorted? in? strictly increasing order?", Has(&[Property(SORTED), Property(DISTINCT)])),
    ("each|every row|column is|are sorted in ascending|nondecreasing order", Has(&[Property(MONOTONE)])),
    (
        "rows and columns of? <anything>? are guaranteed? to? be? sorted in ascending|nondecreasing order",
        Has(&[Property(MONOTONE)]),
    ),
    ("symmetric", Has(&[Property(SYMMETRIC)])),
    ("pair|pairs|triples|points|coordinates|tuples", Tuples),
    // Graphs
    ("valid? tree", Has(&[Property(TREE)])),
    ("simple", Has(&[Property(SIMPLE)])),
    ("connected", Has(&[Property(CONNECTED)])),
    ("acyclic|dag", Has(&[Property(ACYCLIC)])),
    ("no selfloop|selfloops|selfedges", Has(&[NoLoops])),
    ("no multiple|duplicate|repeated|parallel edges|roads|connections", Has(&[NoRepeatedEdges])),
    ("no self loops", Has(&[NoLoops])),
    ("at most one direct? edge|road between|connecting <rest>", Has(&[NoRepeatedEdges])),
    ("no multiedges", Has(&[NoRepeatedEdges])),
    (
        "no|neither selfloops|selfloop or|and|nor no? multiple|double|duplicate|repeated|parallel? edges|multiedges",
        Has(&[Property(SIMPLE)]),
    ),
    (
        "no|neither multiple|double|duplicate|repeated|parallel? edges|multiedges or|and|nor no? selfloops",
        Has(&[Property(SIMPLE)]),
    ),
    ("one|you can travel|get|go between any|every two <word> <means>", Has(&[Property(CONNECTED)])),
    ("it is possible to travel|get|go between any|every two <word> <means>", Has(&[Property(CONNECTED)])),
    (
        "one|you can travel|get|go from any|every <word> to any|every other? <word> <means>",
        Has(&[Property(CONNECTED)]),
    ),
    // Subjects that are not named
    ("numerical? values|numbers|inputs in|of? input", Anything),
    ("values|numbers in? input? except for? <anything> are integers", Nothing),
    ("input values|numbers", Anything),
    // Where a constraint applies. It is applied everywhere, which rules out more and never less.
    ("if|when|whenever|for all|any|each|every? (? <indices> )? ,? then?", Nothing),
    ("for all|any|each|every <word> = <anything>", Nothing),
    ("for all|any|each|every valid? <anything>", Nothing),
    (
        "for|in all|any|each|every test? query|queries|case|cases|event|events|operation|operations|input|file",
        Nothing,
    ),
    ("for|in each|every? type <symbols> query|queries|event|events", Nothing),
    ("for|in each|every? query|queries|event|events of type <symbols>", Nothing),
    ("for|in each|every? query|queries of first|second|third|fourth|and|,* type|types|kind", Nothing),
    ("for|in first|second|third|fourth type|kind of query|queries", Nothing),
    ("over|across|in|for|among|of all? <anything>? test|input? cases|testcases|tests", Nothing),
    ("in|within|for single|each|one input|file file?", Nothing),
    // How values are written
    ("separated by|with single|one|exactly* space|spaces|whitespace", Nothing),
    ("space|single? separated|spaceseparated", Nothing),
    ("without quotes|spaces", Nothing),
    // Remarks
    ("with <anything> vertices and <anything> edges", Nothing),
    ("in other words", Nothing),
    ("note : this question <rest>", Nothing),
    ("that is ,", Nothing),
    ("i . e .", Nothing),
    ("( i . e . <rest>", Nothing),
    ("( <anything> represents|denotes <rest>", Nothing),
    ("( = <expr> )", Nothing),
    ("( added|fixed|modified|corrected <rest>", Nothing),
    ("it is? guaranteed that", Nothing),
    ("it's|guaranteed guaranteed? ,? that", Nothing),
    ("it is also? guaranteed ,? that", Nothing),
    ("you are guaranteed that", Nothing),
    ("it is given|known that", Nothing),
    ("please? note that", Nothing),
    ("additional constraint|constraints on|of? input? :", Nothing),
    ("one integer|number? per line", Nothing),
    ("input|inputs|testcases|tests is|are generated such|so that", Nothing),
    ("constraints|we guarantee that", Nothing),
    ("you may|can assume that?", Nothing),
    ("there is|are|exist|exists", Nothing),
    ("there will be", Nothing),
    ("guaranteed to", Nothing),
    ("and so is|are", SoIs),
    ("such that", Nothing),
    ("satisfying|satisfies|satisfy", Nothing),
];

/// Words that change no meaning.
pub(super) const FILLERS: &str = ", . ; : ( ) => and also all each every of in among is are be will has have with whose \
    there here where only either both given input inputs value values number numbers element elements \
    character characters cell cells square squares array sequence grid matrix whole pairwise mutually inclusive \
    graph G edges undirected directed represent represents represented by form forms contains contain containing consists \
    single respectively correspondingly inclusively them which that symbol symbols condition holds satisfied strictly always initial original spaced";
