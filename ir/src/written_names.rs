//! The names that values had in the text. They are not stored, but read again on demand.

use std::borrow::Cow;

use crate::{Definition, Value};

/// Results with more names than this after their own count as unnamed, to bound the search.
const MOST_NAMES: usize = 64;

fn is_name_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_$.-".contains(byte)
}

/// Splits `%name` or `%name:count` off the end of `text`, and gives the rest, the name and the count.
fn last_name(text: &[u8]) -> Option<(&[u8], &str, usize)> {
    fn last_word(text: &[u8]) -> Option<(&[u8], &str)> {
        let text = text.trim_ascii_end();
        let (rest, word) = text.split_at(text.iter().rposition(|byte| !is_name_byte(byte))? + 1);
        Some((rest.trim_ascii_end(), str::from_utf8(word).ok()?))
    }
    let (rest, word) = last_word(text)?;
    let ((rest, name), count) = match rest.strip_suffix(b":") {
        Some(rest) => (last_word(rest)?, word.parse().ok()?),
        None => ((rest, word), 1),
    };
    Some((rest.strip_suffix(b"%")?, name, count))
}

impl<'a> Value<'a> {
    /// The name that the value's producer gave it: that of its tensor in a binary graph, or the one in its location.
    ///
    /// Ops that a pass made at the location of another share that op's names.
    pub fn producer_name(self) -> Option<Cow<'a, str>> {
        let (ctx, loc) = (self.ir().ctx(), self.loc());
        let index = match self.definition()? {
            Definition::Result(_, index) => index,
            Definition::Argument(..) => 0,
        };
        let tensor = loc.part(ctx).and_then(|part| part.names.get(index));
        let name = loc.producer_name(ctx).or(tensor.map(|name| String::from_utf8_lossy(name)));
        name.filter(|name| !name.is_empty())
    }

    /// The name, without its `%`, that the text gives the value at its location.
    ///
    /// It is a hint for people: the results of `%pair:2` share it, and so does an op that a pass
    /// made at the location of another.
    pub fn written_name(self) -> Option<&'a str> {
        let (source, offset) = self.loc().position(self.ir().ctx())?;
        let (before, after) = source.bytes().split_at_checked(offset)?;
        if let Some(name) = after.strip_prefix(b"%") {
            let len = name.iter().take_while(|byte| is_name_byte(byte)).count();
            return str::from_utf8(&name[..len]).ok();
        }
        let Definition::Result(op, index) = self.definition()? else { return None };
        let mut later_results = op.num_results() - index - 1;
        let mut names = before.trim_ascii_end().strip_suffix(b"=")?;
        for _ in 0..MOST_NAMES {
            let (rest, name, count) = last_name(names)?;
            match later_results.checked_sub(count) {
                None => return Some(name),
                Some(left) => later_results = left,
            }
            names = rest.trim_ascii_end().strip_suffix(b",")?;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use crate::{Context, Ir, Source};

    #[test]
    fn values_know_their_names() {
        let ctx = Context::new(&[]);
        ctx.set_allows_unregistered_dialects(true);
        let mut ir = Ir::new(&ctx);
        let text = r#"%a.b, %pair:2, %7 = "t.op"() ({ ^bb0(%x: i1): "t.op"() : () -> i1 }) : () -> (i1, i1, i1, i1)"#;
        let module = ir.parse(&Source::new("names", text)).unwrap().module;
        let op = ir.op(module).children().next().unwrap();
        let inner = op.children().next().unwrap();
        let values = op.results().chain(op.region(0).arguments()).chain(inner.results());
        let names: Vec<_> = values.map(|value| value.written_name().unwrap_or("-")).collect();
        assert_eq!(names, ["a.b", "pair", "pair", "7", "x", "-"]);
    }
}
