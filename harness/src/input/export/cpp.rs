//! A strict validator, as C++ that needs nothing but its standard library. It reads the whole input, and then
//! checks the constraints.

use super::cpp_text::{braced, expression, field, literal, number};
use crate::input::alphabet::Alphabet;
use crate::input::expr::VarId;
use crate::input::layout::{Block, End, Word, states};
use crate::input::schema::Schema;
use crate::input::variable::{Kind, ROOT};

impl Schema {
    /// The source of an input validator, which exits with 42 for a valid input and with 43 for any other.
    pub fn cpp_validator(&self) -> String {
        self.validator_with(42, 43, "")
    }

    /// The same by testlib's conventions, as Polygon takes it: 0 for a valid input, and 3 after `FAIL` for any other.
    pub fn testlib_validator(&self) -> String {
        self.validator_with(0, 3, "FAIL ")
    }

    fn validator_with(&self, valid: u8, invalid: u8, refusal: &str) -> String {
        let head = format!(
            "// A strict input validator. It tells by its exit status, and gives the cause on standard error.\n\
             const int VALID = {valid}, INVALID = {invalid};\nconst char REFUSAL[] = {};\n",
            literal(refusal)
        );
        let lists = (ROOT..self.variables.len()).rev().filter(|&var| matches!(self[var].kind, Kind::List(_)));
        let checks: Vec<_> = lists.map(|list| self.cpp_checks(list)).collect();
        let start = format!("now.resize({}), sums.resize({});", self.variables.len(), self.sums.len());
        let record = format!("Record record({});", self.list(ROOT).fields.len());
        let statements = [start, record].into_iter().chain(self.read_record(ROOT, &self.layout));
        let end = [
            "require(at == text.size(), \"extra text after the input\");".into(),
            format!("check_{ROOT}(record);"),
        ];
        let main = braced("void validate()", statements.chain(end));
        format!("{head}\n{}\n{}\n{main}\n", include_str!("validator.cpp"), checks.join("\n"))
    }

    fn read_record(&self, list: VarId, blocks: &[Block]) -> Vec<String> {
        // A value that is not written is a length that reading shows, or else the only one that it can be.
        let unwritten = self
            .list(list)
            .fields
            .iter()
            .filter(|&&var| self[var].is_scalar() && self[var].presence.is_none());
        let defaults = unwritten.map(|&var| self.assign(var, &number(self[var].alphabet.plain().into())));
        defaults.chain(blocks.iter().map(|block| self.read_block(block))).collect()
    }

    fn assign(&self, var: VarId, value: &str) -> String {
        format!("now[{var}] = {}.set({value});  // {}", field(self, var), literal(&self[var].name))
    }

    fn read_block(&self, block: &Block) -> String {
        match *block {
            Block::Line(ref words) => self.read_line(words),
            Block::Kinds { tag, ref lines } => {
                let kind = |(index, words): (usize, &Vec<Word>)| {
                    let head =
                        format!("if (next_word() == {})", literal(&self[tag].alphabet.word(index as i64)));
                    braced(&head, [self.read_line(words)]) + " else "
                };
                lines.iter().enumerate().map(kind).collect::<String>()
                    + "require(false, \"unknown kind of line\");"
            }
            Block::Rows { grid, is_spaced, has_gaps } => {
                let cell = self.read_value(grid, is_spaced.then_some(" "));
                format!(
                    "{}.grid = rows({}, {is_spaced}, {has_gaps}, [&] {{ return {cell}; }});",
                    field(self, grid),
                    self.extent_of(grid)
                )
            }
            Block::Points { grid, is_col_first, base } => {
                let counts = self[grid].as_grid().map_or(&[][..], |kind| &kind.counts);
                let listed = counts.iter().find(|count| count.value == Block::LISTED_TILE);
                let count = expression(&listed.expect("a grid of points has their count").min);
                format!(
                    "{}.grid = points({}, {count}, {is_col_first}, {base});",
                    field(self, grid),
                    self.extent_of(grid)
                )
            }
            Block::Repeat { list, ref body, ref end } => {
                let goes_on = match end {
                    End::Counted => None,
                    End::Line(last) => Some(format!("!skip({})", literal(&format!("{last}\n")))),
                    End::Input => Some("at < text.size()".into()),
                };
                self.read_list(list, goes_on, self.read_record(list, body))
            }
        }
    }

    fn extent_of(&self, grid: VarId) -> String {
        self[grid].lengths().iter().map(expression).collect::<Vec<_>>().join(", ")
    }

    /// Without a condition, the list has its stated length. With one, its length is set.
    fn read_list(&self, list: VarId, goes_on: Option<String>, body: Vec<String>) -> String {
        let (kind, own) = (self.list(list), field(self, list));
        let condition = goes_on.clone().unwrap_or_else(|| format!("now[{list}] < {}", expression(&kind.len)));
        let start =
            [format!("Record &record = list_{list}.add({});", kind.fields.len()), format!("now[{list}]++;")];
        let head = format!("Value &list_{list} = {own};\nfor (now[{list}] = 0; {condition};)");
        let length = kind
            .len
            .as_shifted()
            .filter(|_| goes_on.is_some())
            .map(|(len, _)| self.assign(len, &format!("now[{list}]")));
        [braced(&head, start.into_iter().chain(body))]
            .into_iter()
            .chain(length)
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn read_line(&self, words: &[Word]) -> String {
        let reads = words.iter().map(|word| match *word {
            Word::Words(list) | Word::Letters(list) => self.read_array(list, matches!(word, Word::Words(_))),
            _ => format!("start_word();\n{}", self.read_word(word, " ")),
        });
        reads.chain(["newline();".into()]).collect::<Vec<_>>().join("\n")
    }

    /// `stop` is the text that follows the word.
    fn read_word(&self, word: &Word, stop: &str) -> String {
        match word {
            &Word::Value(var) => self.assign(var, &self.read_value(var, Some(stop))),
            Word::Text(text) => format!("require(skip({}), \"expected fixed text\");", literal(text)),

            Word::Joined(parts) => {
                let stop =
                    |index: usize| if let Some(Word::Text(next)) = parts.get(index + 1) { next } else { " " };
                parts
                    .iter()
                    .enumerate()
                    .map(|(index, part)| self.read_word(part, stop(index)))
                    .collect::<Vec<_>>()
                    .join("\n")
            }
            Word::Words(_) | Word::Letters(_) => unreachable!("an array is no part of a joined word"),
        }
    }

    fn read_array(&self, list: VarId, is_spaced: bool) -> String {
        let start =
            if is_spaced { "start_word();".into() } else { format!("if (now[{list}] == 1) start_word();") };
        let read = |&var: &VarId| {
            format!("{start}\n{}", self.assign(var, &self.read_value(var, is_spaced.then_some(" "))))
        };
        let is_stated = self.list(list).len.as_shifted().is_none_or(|(len, _)| states(&self.layout, len));
        let goes_on = if is_spaced {
            "!is_at('\\n')".into()
        } else {
            format!("!is_at('\\n') && (now[{list}] == 0 || !is_at(' '))")
        };
        let body = match self.string_in(list) {
            Some(string) => vec![self.read_array(string, false)],
            None => self.list(list).fields.iter().map(read).collect(),
        };
        self.read_list(list, (!is_stated).then_some(goes_on), body)
    }

    /// Reads a word up to `stop`, or else one character.
    fn read_value(&self, var: VarId, stop: Option<&str>) -> String {
        let text = stop.map_or("character()".into(), |stop| format!("word({})", literal(stop)));
        match &self[var].alphabet {
            Alphabet::Numbers(span) => {
                format!("number({text}, {}, {})", number(span.min.into()), number(span.max.into()))
            }
            Alphabet::Tiles(tiles) => {
                let symbols: Vec<_> = tiles.iter().map(|tile| literal(&tile.symbol)).collect();
                format!("symbol({text}, {{{}}})", symbols.join(", "))
            }
        }
    }
}
