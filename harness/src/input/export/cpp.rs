//! A strict validator, as C++ that needs nothing but its standard library. It reads the whole input, and then
//! checks the constraints.

use super::cpp_text::{braced, expression, field, literal, number};
use crate::input::alphabet::Alphabet;
use crate::input::decimals::Decimals;
use crate::input::expr::VarId;
use crate::input::layout::{Block, End, Word, states};
use crate::input::schema::Schema;
use crate::input::variable::{ROOT, VariableKind};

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
        let lists =
            (ROOT..self.variables.len()).rev().filter(|&var| matches!(self[var].kind, VariableKind::List(_)));
        let checks: Vec<_> = lists.map(|list| self.cpp_checks(list)).collect();
        let mut statements = vec![
            format!("now.resize({}), sums.resize({});", self.variables.len(), self.sums.len()),
            format!("columns.resize({}), pools.resize({});", self.variables.len(), self.pools.len()),
            format!("Record record({});", self.list(ROOT).fields.len()),
        ];
        statements.extend(self.read_record(ROOT, &self.layout));
        statements.push("require(at == text.size(), \"extra text after the input\");".into());
        statements.push(format!("check_{ROOT}(record);"));
        let main = braced("void validate()", statements);
        format!("{head}\n{}\n{}\n{main}\n", include_str!("validator.cpp"), checks.join("\n"))
    }

    fn read_record(&self, list: VarId, blocks: &[Block]) -> Vec<String> {
        let mut statements = Vec::new();
        // A value that is not written is a length that reading shows, or else the only one that it can be.
        for &var in &self.list(list).fields {
            if self[var].is_scalar() && self[var].presence.is_none() {
                statements.push(self.assign(var, &number(self[var].alphabet.plain().into())));
            }
        }
        for block in blocks {
            statements.push(self.read_block(block));
        }
        statements
    }

    fn assign(&self, var: VarId, value: &str) -> String {
        format!("now[{var}] = {}.set({value});  // {}", field(self, var), literal(&self[var].name))
    }

    fn read_block(&self, block: &Block) -> String {
        match *block {
            Block::Line(ref words) => self.read_line(words),
            Block::Kinds { tag, ref lines } => self.read_kinds(tag, lines),
            Block::Rows { grid, is_spaced, has_gaps } => {
                let extent = self.extent_of(grid);
                let cell = self.read_element(grid, is_spaced);
                let own = field(self, grid);
                format!("{own}.grid = rows({extent}, {is_spaced}, {has_gaps}, [&] {{ return {cell}; }});")
            }
            Block::Points { grid, is_col_first, base } => {
                let extent = self.extent_of(grid);
                let counts = &self[grid].as_grid().expect("the block is a grid's").counts;
                let listed = counts.iter().find(|count| count.value == Block::LISTED_TILE);
                let count = expression(&listed.expect("a grid of points has their count").min);
                format!("{}.grid = points({extent}, {count}, {is_col_first}, {base});", field(self, grid))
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

    fn read_kinds(&self, tag: VarId, lines: &[Vec<Word>]) -> String {
        let mut branches = String::new();
        for (words, kind) in lines.iter().zip(0..) {
            let head = format!("if (next_word() == {})", literal(&self[tag].alphabet.word(kind)));
            branches += &braced(&head, [self.read_line(words)]);
            branches += " else ";
        }
        branches + "require(false, \"unknown kind of line\");"
    }

    fn extent_of(&self, grid: VarId) -> String {
        self[grid].lengths().iter().map(expression).collect::<Vec<_>>().join(", ")
    }

    /// Without a condition, the list has its stated length. With one, its length is set.
    fn read_list(&self, list: VarId, goes_on: Option<String>, body: Vec<String>) -> String {
        let kind = self.list(list);
        let condition = match &goes_on {
            Some(condition) => condition.clone(),
            None => format!("now[{list}] < {}", expression(&kind.len)),
        };
        let head =
            format!("Value &list_{list} = {};\nfor (now[{list}] = 0; {condition};)", field(self, list));
        let mut statements = vec![
            format!("Record &record = list_{list}.add({});", kind.fields.len()),
            format!("now[{list}]++;"),
        ];
        statements.extend(body);
        let mut code = braced(&head, statements);
        if goes_on.is_some()
            && let Some((len, _)) = kind.len.as_shifted()
        {
            code.push('\n');
            code += &self.assign(len, &format!("now[{list}]"));
        }
        code
    }

    fn read_line(&self, words: &[Word]) -> String {
        let mut reads = Vec::new();
        for word in words {
            reads.push(match *word {
                Word::Words(list) => self.read_array(list, true),
                Word::Letters(list) => self.read_array(list, false),
                _ => format!("start_word();\n{}", self.read_word(word, " ")),
            });
        }
        reads.push("newline();".into());
        reads.join("\n")
    }

    /// `stop` is the text that follows the word.
    fn read_word(&self, word: &Word, stop: &str) -> String {
        match word {
            &Word::Value(var) => self.assign(var, &self.parse(var, &format!("word({})", literal(stop)))),
            Word::Text(text) => format!("require(skip({}), \"expected fixed text\");", literal(text)),
            Word::Joined(parts) => {
                let mut reads = Vec::new();
                for (index, part) in parts.iter().enumerate() {
                    let stop = if let Some(Word::Text(next)) = parts.get(index + 1) { next } else { " " };
                    reads.push(self.read_word(part, stop));
                }
                reads.join("\n")
            }
            Word::Words(_) | Word::Letters(_) => unreachable!("an array is no part of a joined word"),
        }
    }

    fn read_array(&self, list: VarId, is_spaced: bool) -> String {
        let mut body = Vec::new();
        if let Some(string) = self.string_in(list) {
            body.push(self.read_array(string, false));
        } else {
            let start = if is_spaced {
                "start_word();".into()
            } else {
                format!("if (now[{list}] == 1) start_word();")
            };
            for &var in &self.list(list).fields {
                body.push(format!("{start}\n{}", self.assign(var, &self.read_element(var, is_spaced))));
            }
        }
        let is_stated = self.list(list).len.as_shifted().is_none_or(|(len, _)| states(&self.layout, len));
        let goes_on = if is_stated {
            None
        } else if is_spaced {
            Some("!is_at('\\n')".into())
        } else {
            Some(format!("!is_at('\\n') && (now[{list}] == 0 || !is_at(' '))"))
        };
        self.read_list(list, goes_on, body)
    }

    /// Reads a value of an array or a grid: a word, or else one character.
    fn read_element(&self, var: VarId, is_spaced: bool) -> String {
        self.parse(var, if is_spaced { "word(\" \")" } else { "character()" })
    }

    /// Makes a value of the variable from what the C++ expression `text` gives.
    fn parse(&self, var: VarId, text: &str) -> String {
        match &self[var].alphabet {
            Alphabet::Numbers(span) => {
                let digits = match self[var].decimals {
                    Some(Decimals { places, is_padded }) => {
                        format!("digits_of({text}, {places}, {is_padded})")
                    }
                    None => text.into(),
                };
                format!("number({digits}, {}, {})", number(span.min.into()), number(span.max.into()))
            }
            Alphabet::Tiles(tiles) => {
                let symbols: Vec<_> = tiles.iter().map(|tile| literal(&tile.symbol)).collect();
                format!("symbol({text}, {{{}}})", symbols.join(", "))
            }
        }
    }
}
