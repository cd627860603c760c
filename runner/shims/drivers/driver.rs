//! Calls a function-style solution: reads its arguments as JSON and prints its result as JSON, until the input ends.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd};

unsafe extern "C" {
    safe fn dup2(from: i32, to: i32) -> i32;
}

pub fn fail(message: impl Display) -> ! {
    eprintln!("{message}");
    std::process::exit(2)
}

/// The other end of the standard streams.
pub struct Judge {
    answers: File,
}

impl Judge {
    /// Takes the standard output, and sends nowhere whatever else is printed.
    pub fn connect() -> Self {
        let take = || {
            let answers = io::stdout().as_fd().try_clone_to_owned()?.into();
            let nowhere = File::create("/dev/null")?;
            match dup2(nowhere.as_raw_fd(), io::stdout().as_raw_fd()) {
                -1 => Err(io::Error::last_os_error()),
                _ => Ok(Self { answers }),
            }
        };
        take().unwrap_or_else(|error| fail(error))
    }

    /// `answer` reads the arguments of one test, and writes its result.
    pub fn answer_all(&mut self, mut answer: impl FnMut(&mut Arguments, &mut String)) {
        let mut text = String::new();
        io::stdin().read_to_string(&mut text).unwrap_or_else(|error| fail(error));
        let mut arguments = Arguments { rest: &text, position: 0 };
        while !arguments.rest.trim_start().is_empty() {
            let mut line = String::new();
            arguments.position = 0;
            answer(&mut arguments, &mut line);
            line.push('\n');
            self.answers.write_all(line.as_bytes()).unwrap_or_else(|error| fail(error));
        }
    }
}

pub struct Arguments<'a> {
    rest: &'a str,
    position: usize,
}

impl Arguments<'_> {
    pub fn read<T: Json>(&mut self) -> T {
        self.position += 1;
        accept(&mut self.rest, ',');
        T::read(&mut self.rest).unwrap_or_else(|| self.misfit())
    }

    fn misfit(&self) -> ! {
        fail(format!("argument {} does not fit the type of its parameter", self.position))
    }

    /// Does the work between the brackets of a list.
    fn within_list<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.position = 0;
        accept(&mut self.rest, ',');
        accept(&mut self.rest, '[').unwrap_or_else(|| self.misfit());
        let result = work(self);
        accept(&mut self.rest, ']').unwrap_or_else(|| self.misfit());
        result
    }

    /// Reads the names and the arguments of a class's calls. `call` makes one, and writes its result.
    pub fn answer_calls<T>(
        &mut self,
        out: &mut String,
        construct: impl FnOnce(&mut Self) -> T,
        mut call: impl FnMut(&mut T, &str, &mut Self, &mut String),
    ) {
        let names: Vec<String> = self.read();
        *out += "[null";
        self.within_list(|all| {
            let mut object = all.within_list(construct);
            for name in &names[1..] {
                out.push(',');
                all.within_list(|arguments| call(&mut object, name, arguments, out));
            }
        });
        out.push(']');
    }
}

pub trait Json: Sized {
    /// Takes one value from the start of the text.
    fn read(text: &mut &str) -> Option<Self>;
    fn write(&self, out: &mut String);
}

fn accept(text: &mut &str, sign: char) -> Option<()> {
    *text = text.trim_start().strip_prefix(sign)?;
    Some(())
}

macro_rules! json_as_in_rust {
    ($($scalar:ty)*) => {$(
        impl Json for $scalar {
            fn read(text: &mut &str) -> Option<Self> {
                let start = text.trim_start();
                let (word, rest) = start.split_at(start.find([',', ']', '\n']).unwrap_or(start.len()));
                *text = rest;
                word.trim().parse().ok()
            }

            fn write(&self, out: &mut String) {
                *out += &format!("{self:?}");
            }
        }
    )*};
}
json_as_in_rust!(bool i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);

impl Json for String {
    fn read(text: &mut &str) -> Option<Self> {
        accept(text, '"')?;
        // UTF-16, since an escape may be half of a character.
        let mut units = Vec::new();
        let mut letters = text.chars();
        loop {
            match letters.next()? {
                '"' => break,
                '\\' => units.push(match letters.next()? {
                    'u' => u16::from_str_radix(&letters.by_ref().take(4).collect::<String>(), 16).ok()?,
                    'b' => 0x08,
                    't' => 0x09,
                    'n' => 0x0A,
                    'f' => 0x0C,
                    'r' => 0x0D,
                    sign => sign as u16,
                }),
                letter => units.extend_from_slice(letter.encode_utf16(&mut [0; 2])),
            }
        }
        *text = letters.as_str();
        String::from_utf16(&units).ok()
    }

    fn write(&self, out: &mut String) {
        out.push('"');
        for letter in self.chars() {
            match letter {
                '"' | '\\' => out.extend(['\\', letter]),
                '\0'..' ' => *out += &format!("\\u{:04x}", u32::from(letter)),
                _ => out.push(letter),
            }
        }
        out.push('"');
    }
}

impl Json for () {
    fn read(_: &mut &str) -> Option<Self> {
        None
    }

    fn write(&self, out: &mut String) {
        *out += "null";
    }
}

impl Json for char {
    fn read(text: &mut &str) -> Option<Self> {
        String::read(text)?.parse().ok()
    }

    fn write(&self, out: &mut String) {
        self.to_string().write(out);
    }
}

impl<T: Json> Json for Vec<T> {
    fn read(text: &mut &str) -> Option<Self> {
        accept(text, '[')?;
        let mut items = Vec::new();
        while accept(text, ']').is_none() {
            if !items.is_empty() {
                accept(text, ',')?;
            }
            items.push(T::read(text)?);
        }
        Some(items)
    }

    fn write(&self, out: &mut String) {
        out.push('[');
        for (index, item) in self.iter().enumerate() {
            if index > 0 {
                out.push(',');
            }
            item.write(out);
        }
        out.push(']');
    }
}
