//! Typed pass options, and their spelling in MLIR's option text.

use std::fmt::Display;
use std::str::FromStr;

use tilir_ir::suggest::did_you_mean;

use crate::syntax::{Span, SyntaxError};

/// A type that a pass option can have.
pub trait OptionValue: Sized {
    /// Reads a value, which is empty where the option stands without `=`. The error says what is allowed.
    fn parse(text: &str) -> Result<Self, String>;

    /// The text that [`parse`](Self::parse) reads back to this value.
    fn text(&self) -> String;

    /// What stands for the value in help texts, such as `int` or `8k|none`.
    fn placeholder() -> String;

    /// Takes the value of a repeated option. The last one wins, except in lists.
    fn repeat(&mut self, later: Self) {
        *self = later;
    }
}

impl OptionValue for bool {
    fn parse(text: &str) -> Result<Self, String> {
        match text {
            "" | "true" | "True" | "TRUE" | "1" => Ok(true),
            "false" | "False" | "FALSE" | "0" => Ok(false),
            _ => Err("expected true or false".into()),
        }
    }

    fn text(&self) -> String {
        self.to_string()
    }

    fn placeholder() -> String {
        "bool".into()
    }
}

macro_rules! numeric_options {
    ($($ty:ty: $placeholder:literal, $expected:expr;)*) => {$(
        impl OptionValue for $ty {
            fn parse(text: &str) -> Result<Self, String> {
                text.parse().map_err(|_| $expected)
            }

            fn text(&self) -> String {
                self.to_string()
            }

            fn placeholder() -> String {
                $placeholder.into()
            }
        }
    )*};
}

numeric_options! {
    i32: "int", expected_integer(Self::MIN, Self::MAX);
    i64: "int", expected_integer(Self::MIN, Self::MAX);
    u32: "uint", expected_integer(Self::MIN, Self::MAX);
    u64: "uint", expected_integer(Self::MIN, Self::MAX);
    usize: "uint", expected_integer(Self::MIN, Self::MAX);
    f64: "number", "expected a number".to_owned();
}

fn expected_integer(min: impl Display, max: impl Display) -> String {
    format!("expected an integer from {min} to {max}")
}

impl OptionValue for String {
    fn parse(text: &str) -> Result<Self, String> {
        Ok(text.into())
    }

    fn text(&self) -> String {
        self.clone()
    }

    fn placeholder() -> String {
        "string".into()
    }
}

/// An option that may be left out.
impl<T: OptionValue> OptionValue for Option<T> {
    fn parse(text: &str) -> Result<Self, String> {
        T::parse(text).map(Some)
    }

    fn text(&self) -> String {
        self.as_ref().map(T::text).unwrap_or_default()
    }

    fn placeholder() -> String {
        T::placeholder()
    }
}

/// A list separated by commas. An element that holds a comma is written in braces or quotes.
impl<T: OptionValue> OptionValue for Vec<T> {
    fn parse(text: &str) -> Result<Self, String> {
        let elements =
            Span::whole(text).split(|byte| byte == b',').map_err(|error| error.message)?;
        let elements = elements.into_iter().filter(|element| !element.text.is_empty());
        elements.map(|element| T::parse(element.unquoted().text)).collect()
    }

    fn text(&self) -> String {
        self.iter().map(|element| quoted(element.text(), &[','])).collect::<Vec<_>>().join(",")
    }

    fn placeholder() -> String {
        format!("{},...", T::placeholder())
    }

    fn repeat(&mut self, later: Self) {
        self.extend(later);
    }
}

/// Makes an option of any type that has [`FromStr`] and [`Display`], such as one from another crate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parsed<T>(pub T);

impl<T: FromStr<Err: Display> + Display> OptionValue for Parsed<T> {
    fn parse(text: &str) -> Result<Self, String> {
        text.parse().map(Parsed).map_err(|error: T::Err| error.to_string())
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn placeholder() -> String {
        "name".into()
    }
}

/// Declares an enum whose cases are the values of a pass option.
///
/// ```
/// # use tilir_pass::OptionValue;
/// tilir_pass::choice! {
///     /// How hard to try.
///     pub enum Effort { Low = "low", High = "high" }
/// }
/// assert_eq!(Effort::parse("high"), Ok(Effort::High));
/// ```
#[macro_export]
macro_rules! choice {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$case_meta:meta])* $case:ident = $text:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $name { $($(#[$case_meta])* $case),+ }

        impl $crate::OptionValue for $name {
            fn parse(text: &str) -> ::std::result::Result<Self, String> {
                $crate::choose(text, &[$(($text, Self::$case)),+])
            }

            fn text(&self) -> String {
                match self { $(Self::$case => $text),+ }.into()
            }

            fn placeholder() -> String {
                [$($text),+].join("|")
            }
        }
    };
}

/// The value that `text` names among `cases`, or an error that lists them.
pub fn choose<T: Copy>(text: &str, cases: &[(&str, T)]) -> Result<T, String> {
    cases.iter().find(|(name, _)| *name == text).map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<&str> = cases.iter().map(|&(name, _)| name).collect();
        format!("expected one of {}{}", names.join(", "), did_you_mean(text, names.iter().copied()))
    })
}

/// Wraps `text` so that it reads back as one value, where it holds one of `separators` or starts like a group.
pub(crate) fn quoted(text: String, separators: &[char]) -> String {
    let span = Span::whole(&text);
    match span.split(|byte| separators.contains(&char::from(byte))) {
        Ok(pieces) if pieces.len() == 1 && span.unquoted().text == text => text,
        Ok(_) => format!("{{{text}}}"),
        Err(_) if text.contains('"') => format!("'{text}'"),
        Err(_) => format!("\"{text}\""),
    }
}

/// One `name=value` or bare `name` of an option text.
pub(crate) struct Setting<'t> {
    pub name: Span<'t>,
    pub value: Span<'t>,
}

/// Splits an option text at the white space outside brackets and quotes.
pub(crate) fn settings(text: Span<'_>) -> Result<Vec<Setting<'_>>, SyntaxError> {
    let pieces = text.split(|byte| byte.is_ascii_whitespace())?;
    let settings =
        pieces.into_iter().filter(|piece| !piece.text.is_empty()).map(|piece| {
            match piece.text.find('=') {
                Some(equals) => Setting {
                    name: piece.slice(0..equals),
                    value: piece.after(equals + 1).unquoted(),
                },
                None => Setting { name: piece, value: piece.after(piece.text.len()) },
            }
        });
    Ok(settings.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_keep_groups_and_quotes_whole() {
        let found = settings(Span::whole(" a=1  flag list={x, y} text='p q' nested=f(g{h=1 i=2})"))
            .unwrap();
        let found: Vec<_> =
            found.iter().map(|setting| (setting.name.text, setting.value.text)).collect();
        assert_eq!(
            found,
            [
                ("a", "1"),
                ("flag", ""),
                ("list", "x, y"),
                ("text", "p q"),
                ("nested", "f(g{h=1 i=2})")
            ]
        );
    }

    #[test]
    fn lists_read_back() {
        let list: Vec<String> =
            ["plain", "a,b", "{braced}", "it's", "open("].map(String::from).into();
        assert_eq!(Vec::<String>::parse(&list.text()), Ok(list));
    }

    #[test]
    fn integers_state_their_range() {
        assert_eq!(u32::parse("-1"), Err("expected an integer from 0 to 4294967295".into()));
    }
}
