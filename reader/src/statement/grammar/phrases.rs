//! The phrases of constraints, and what each means. Of those that match, the longest wins, and then the first.
//!
//! A word that could turn a meaning round, such as "not", "or" or "if", stands only within a phrase.

use gridiff_harness::input::property::{
    ACYCLIC, AMONG, APART, BALANCED, CONNECTED, DESCENDING, DISTINCT, DRAWN, Definition, MONOTONE,
    PALINDROME, PERMUTATION, POWER_OF_TWO, PRIME, ROTATED, SIMPLE, SINGLE_SPACED, SORTED, SQUARE, SYMMETRIC,
    TREE, TRIMMED, UNIMODAL,
};

use self::Meaning::*;
use super::fact::Claim::{self, *};
use crate::statement::math::Comparator::{self, Above, AtLeast, AtMost, Below, Different, Equal};
use crate::statement::math::Function;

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
    /// What follows is about the subject's sum, its product, or the number of its different values.
    Measure(Function),
    /// The clause's sums are over all test cases.
    OverCases,
    /// What follows, or else what stands before, holds for the kinds of line that start with the symbols.
    ForKinds,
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
    LengthBetween,
    AllEqual,
    SameLength,
    /// What is left on dividing the subject by the first slot, or else by 2, stands in this relation to this number.
    Leaves(Comparator, i128),
    /// Halving the subject's length leaves this.
    LengthLeaves(i128),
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
    /// The subject has this property together with the array of the first slot.
    Relates(Definition),
    /// Each subject is at most its own slot.
    EachAtMost,
    /// The number of the subject's different values stands in this relation to the first slot.
    HasDifferent(Comparator),
    /// The first slot is a multiple of the subject.
    Divides,
    Real,
    /// The number of the subject's digits after the point stands in this relation to the first slot.
    Places(Comparator),
    UnequalNeighbours,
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
    ("range|ranges|ranging from <expr> to|through <expr>", Between),
    ("in|within range from? <expr> to|through <expr>", Between),
    ("in|within range of [ <expr> , <expr> ]", Between),
    ("does|do|will? not exceed <expr> and <expr> ,? respectively|correspondingly", EachAtMost),
    ("has|have absolute value|values that|which?", Magnitude),
    ("by|in their|its? absolute value|values", Magnitude),
    ("absolute value|values of", Magnitude),
    ("at most <expr>", Is(AtMost)),
    ("up to <expr>", Is(AtMost)),
    ("does|do|will? not exceed|exceeding <expr>", Is(AtMost)),
    ("not|no greater|more|larger|longer than|that|then <expr>", Is(AtMost)),
    ("not be greater|more|larger|longer than|then <expr>", Is(AtMost)),
    ("never exceed|exceeds <expr>", Is(AtMost)),
    ("less|smaller than or equal to? <expr>", Is(AtMost)),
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
    ("even", Leaves(Equal, 0)),
    ("odd", Leaves(Equal, 1)),
    ("multiple|multiples|divisible of|by <expr>", Leaves(Equal, 0)),
    ("not|neither|nor multiple|multiples|divisible of|by <expr>", Leaves(Different, 0)),
    ("not equal to <expr>", Is(Different)),
    ("natural", From(1)),
    ("divides <expr>", Divides),
    ("is? divisor of <expr>", Divides),
    ("prime|primes", Has(&[Property(PRIME)])),
    ("mutually|pairwise|relatively prime", Unknown),
    ("at least|most <count> of which|them|these", Unknown),
    ("contain|contains|has odd|even|prime|positive element|number|integer|value", Unknown),
    ("odd length", LengthLeaves(1)),
    ("even length", LengthLeaves(0)),
    ("power of <two>", Has(&[Property(POWER_OF_TWO)])),
    ("perfect|is square", Has(&[Property(SQUARE)])),
    ("real|decimal|floatingpoint number|numbers|value|values", Real),
    ("floating point number|numbers", Real),
    ("has|have|with? <most> <count> decimal? digits|characters|places after decimal? point", Places(AtMost)),
    ("has|have|with? <most> <count> decimals", Places(AtMost)),
    ("with precision till|of|to <count> decimal? digits|places after? decimal? point?", Places(AtMost)),
    ("has|have|with|to? <most> <count> decimal places", Places(AtMost)),
    ("has|have|with? exactly? <count> decimal? digits|places after decimal? point", Places(Equal)),
    ("has|have|with|to? exactly? <count> decimals", Places(Equal)),
    ("has|have|with|to? exactly? <count> decimal places", Places(Equal)),
    // Strings
    ("string|strings|word|words", Strings),
    ("<with> of? exactly? <count> letters", Spelled(Equal)),
    ("<with> of? exactly? <count> <symbols>? characters|symbols", Spelled(Equal)),
    ("<with> of? exactly? <count> <letters>", Spelled(Equal)),
    ("no|without leading or|and|nor trailing spaces|whitespace", Has(&[Property(TRIMMED)])),
    ("does|do|will not have|contain any? leading or|and trailing spaces", Has(&[Property(TRIMMED)])),
    ("does|do not begin|start or end with space|spaces", Has(&[Property(TRIMMED)])),
    ("separated by|with single|one|exactly* space", Has(&[Property(SINGLE_SPACED)])),
    (
        "only? single|one space between two|consecutive|adjacent? <count>? words",
        Has(&[Property(SINGLE_SPACED)]),
    ),
    ("no two? consecutive spaces", Has(&[Property(SINGLE_SPACED)])),
    ("two? consecutive words|tokens", Nothing),
    ("<with> of? exactly? <count> characters|symbols|letters <symbols>", Spelled(Equal)),
    ("<with> of? <most> <count> letters", Spelled(AtMost)),
    ("<with> of? <most> <count> <symbols>? characters|symbols", Spelled(AtMost)),
    ("<with> of? <most> <count> <letters>", Spelled(AtMost)),
    ("<with> of? between|from <count> and|to <count> characters|symbols|letters", LengthBetween),
    ("<with> of? at least <count> and at most <count> <symbols>", LengthBetween),
    ("is|are? between <count> and <count> characters|letters long", LengthBetween),
    ("is|are? <most> <count> characters|letters long", Spelled(AtMost)),
    ("palindrome", Has(&[Property(PALINDROME)])),
    (
        "regular|correct|balanced|valid bracket|parenthesis|parentheses sequence|string",
        Has(&[Property(BALANCED)]),
    ),
    (
        "no two adjacent|neighboring|neighbouring|consecutive <word> in|of <subject> are equal|same",
        UnequalNeighbours,
    ),
    ("binary|bit string|strings|sequence", MadeOf("01")),
    ("<with> of? <count> bits", Spelled(Equal)),
    ("has|have|of same|equal length|lengths", SameLength),
    ("not|cannot be? empty string?", NonEmpty),
    ("made|comprise|comprises|comprising|comprised only? of only? <symbols>", MadeOf("")),
    ("only consist|consists|consisting of <symbols>", MadeOf("")),
    ("only of <symbols>", MadeOf("")),
    ("has|have <symbols> only", MadeOf("")),
    ("nonempty", NonEmpty),
    ("length|lengths|size of?", Length),
    ("number of letters|characters|symbols in", Length),
    ("of|with length|lengths|size exactly? <expr>", HasLength),
    ("has|have length|lengths of? <expr>", HasLength),
    (
        "<lengths> is|are|denotes|denote length|lengths of string|strings? <anything> and? <term>? ,? respectively?",
        Nothing,
    ),
    ("length <expr> string|strings", HasLength),
    ("of|with|has|have length|lengths <expr> to <expr>", Between),
    ("consist|consists|consisting|composed|formed|made only|solely|entirely|up? of <symbols>", MadeOf("")),
    ("consist|consists|consisting only <symbols>", MadeOf("")),
    ("of <letters>", MadeOf("")),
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
    ("does|do not equal to? <symbols>", NoneOf),
    ("first character|digit of|in", First),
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
    ("<symbols> each? occur|occurs|appear|appears in <subject> <most> once", Occur(AtMost)),
    ("<symbols> each? occur|occurs|appear|appears in <word> description? exactly once", Occur(Equal)),
    ("contains each of <symbols> at least once", Occur(AtLeast)),
    ("at least <count> values|elements of|in <subject> is|are equal? to? <symbol>", Occur(AtLeast)),
    (
        "there is|exists integer|index? <anything> (? <indices>? )? such that <subject> = <symbol>",
        Occur(AtLeast),
    ),
    ("there is|exists <line> of|in <ordinals> type|kind|format", KindOccurs),
    ("<symbol> occur|occurs|appear|appears exactly <count> times", Occur(Equal)),
    ("exactly|only <count> letter|digit|symbol|number|sign <symbol>", Occur(Equal)),
    ("has|contain|contains? at least <count> letter|digit|symbol|number|sign <symbol>", Occur(AtLeast)),
    ("symbol|character|letter <symbol> is|occurs|appears present? in string? <subject>", Occur(AtLeast)),
    ("at least one call will be made to <methods>", KindOccurs),
    ("at least one <line> of|with type|kind <symbol>", KindOccurs),
    ("at least one <line> of|in <ordinals> type|kind|format", KindOccurs),
    ("at least one of <line> is of type|kind <symbol>", KindOccurs),
    ("at least one <ordinals> type <line>", KindOccurs),
    ("exactly|only <count> pair|cell|square? <anything> such that <subject> = <symbol>", Occur(Equal)),
    (
        "at least <count> pair|cell|square? <anything> (? <indices>? )? such that <subject> = <symbol>",
        Occur(AtLeast),
    ),
    ("<count> or more <anything> such that <subject> = <symbol>", Occur(AtLeast)),
    ("at least <count> of <anything> is|are <symbol>", Occur(AtLeast)),
    ("consisting|formed|composed? of|containing exactly? <count> <symbol> and <count> <symbol>", Composition),
    ("at least one type <symbol> <line>", KindOccurs),
    // Arrays
    ("total? sum|sums of?", Measure(Function::Sum)),
    ("total of?", Measure(Function::Sum)),
    ("product of all? values|elements|numbers in|of", Measure(Function::Product)),
    ("product of all", Measure(Function::Product)),
    ("number of distinct|different <word> in|of|among?", Measure(Function::Different)),
    (
        "has|have|contain|contains? at least <count> distinct|different <word> in|among?",
        HasDifferent(AtLeast),
    ),
    ("has|have|contain|contains? <most> <count> distinct|different <word> in|among?", HasDifferent(AtMost)),
    ("has|have|contain|contains? exactly <count> distinct|different <word> in|among", HasDifferent(Equal)),
    ("permutation|rearrangement|anagram of array|sequence|string? <array>", Relates(DRAWN)),
    (
        "is|are|exists|exist|appear|appears|occur|occurs present|contained? in array|sequence|list|string? <array>",
        Relates(AMONG),
    ),
    ("is|are integer|element|value|one from|of array|sequence|list? <array>", Relates(AMONG)),
    (
        "is|are|does|do|will not be? present|contained|appear|occur|exist? in array|sequence|list|string? <array>",
        Relates(APART),
    ),
    ("mountain array", Has(&[Property(UNIMODAL)])),
    ("unimodal", Has(&[Property(UNIMODAL)])),
    ("ascending|sorted array? that? is? and? possibly? rotated <clause>", Has(&[Property(ROTATED)])),
    ("guaranteed to be rotated <clause>", Has(&[Property(ROTATED)])),
    ("distinct|different|unique", Has(&[Property(DISTINCT)])),
    ("no duplicate|duplicates|repeated values|elements|integers|point|points?", Has(&[Property(DISTINCT)])),
    ("does|do not contain|have any? duplicates", Has(&[Property(DISTINCT)])),
    ("character|element|value occurs|appears at most once", Has(&[Property(DISTINCT)])),
    ("permutation|permutations of <symbols>", Arranges),
    ("contains|containing each of <symbols> exactly once", Arranges),
    ("permutation|permutations", Has(&[Property(PERMUTATION)])),
    ("permutation|permutations of integers|size|length? <anything>", Has(&[Property(PERMUTATION)])),
    (
        "permutation|permutations of integers|numbers? from|between? <expr> to|through|and <expr>",
        Has(&[Property(PERMUTATION)]),
    ),
    ("permutation|permutations of integers|numbers? in range <anything>", Has(&[Property(PERMUTATION)])),
    (
        "each|every integer|number from|between <expr> to|and <expr> occurs|appears? exactly once",
        Has(&[Property(PERMUTATION)]),
    ),
    ("sorted in ascending|nondecreasing order", Has(&[Property(SORTED)])),
    ("sorted? in? strictly descending|decreasing order?", Has(&[Property(DESCENDING), Property(DISTINCT)])),
    ("sorted? in? nonincreasing order?", Has(&[Property(DESCENDING)])),
    ("sorted in descending order", Has(&[Property(DESCENDING)])),
    ("is increasing", Has(&[Property(SORTED), Property(DISTINCT)])),
    ("nondecreasing|sorted order?", Has(&[Property(SORTED)])),
    ("sorted? in? strictly increasing order?", Has(&[Property(SORTED), Property(DISTINCT)])),
    ("each|every row|column is|are sorted in ascending|nondecreasing order", Has(&[Property(MONOTONE)])),
    (
        "rows and columns of? <anything>? are guaranteed? to? be? sorted in ascending|nondecreasing order",
        Has(&[Property(MONOTONE)]),
    ),
    ("symmetric", Has(&[Property(SYMMETRIC)])),
    ("pair|pairs|triples|points|coordinates|tuples", Tuples),
    ("<count> pairs|points|coordinates", Tuples),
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
        "does|do|will not have|contain any? multiple|duplicate|repeated|parallel edges|roads",
        Has(&[NoRepeatedEdges]),
    ),
    ("does|do|will not have|contain any? self? loops|selfloops", Has(&[NoLoops])),
    (
        "does|do not have|contain any? self? loops|selfloops or|and|nor multiple|parallel edges",
        Has(&[Property(SIMPLE)]),
    ),
    (
        "does|do not have|contain any? multiple|parallel edges or|and|nor self? loops|selfloops",
        Has(&[Property(SIMPLE)]),
    ),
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
    // Where a constraint applies. But for kinds of line, it is applied everywhere, which rules out more and never less.
    ("if|when|whenever|for all|any|each|every? (? <indices> )? ,? then?", Nothing),
    ("for all|any|each|every <word> = <anything>", Nothing),
    ("for all|any|each|every valid? <anything>", Nothing),
    (
        "for|in all|any|each|every test? query|queries|case|cases|event|events|operation|operations|input|file",
        Nothing,
    ),
    ("for|in|within single|each|one|this? input|file|test|testcase file|case?", Nothing),
    ("over|across|in|for|among|of|on all? <anything>? given? input? test? cases|testcases|tests", OverCases),
    ("each|every test case contains|has|describes", Nothing),
    ("in whole|entire input|file", OverCases),
    ("over|across|among|in all <line>", Nothing),
    ("on|in field|board|grid|table|matrix|list|line", Nothing),
    // Kinds of line
    ("for|in each|every|all? type <symbols> <line>", ForKinds),
    ("for|in each|every|all? <line> of type|kind <symbols>", ForKinds),
    ("for|in each|every|all? <line> of|in <ordinals> type|types|kind|kinds|format", ForKinds),
    ("for|in <ordinals> type|types|kind|kinds of? <line>", ForKinds),
    ("if|when|for <subject> = <symbols> ,? then?", ForKinds),
    // How values are written
    ("separated|divided by|with single|one|exactly* space|spaces|whitespace", Nothing),
    ("written|given in decimal notation", Nothing),
    ("space|single? separated|spaceseparated|singlespaceseparated", Nothing),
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
    ("guaranteed ,? that", Nothing),
    ("it holds that", Nothing),
    ("will be present", Nothing),
    ("meet|meets|satisfy|satisfies inequality|inequation|constraint|constraints", Nothing),
    ("for all|any|each|every integer|integers|index|indices <anything> where|with <indices>", Nothing),
    ("for all|any|each|every pair|pairs of? integers|indices? <anything> such that <indices>", Nothing),
    ("where <term> lies|is in range [ <expr> , <expr> ]", Nothing),
    ("it is also? guaranteed ,? that", Nothing),
    ("you are guaranteed that", Nothing),
    ("it is given|known that", Nothing),
    ("please? note that", Nothing),
    ("additional constraint|constraints on|of? input? :", Nothing),
    ("one integer|number? per line", Nothing),
    ("input|inputs|testcases|tests|test cases|data? is|are generated in? such|so way? that", Nothing),
    (": it has", Nothing),
    ("should be", Nothing),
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
    single respectively correspondingly inclusively them which that symbol symbols condition holds satisfied strictly always initial original spaced \
similarly moreover additionally furthermore again products data resulting table";
