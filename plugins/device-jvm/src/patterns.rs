//! Turns a regular expression that an app checks text with into a text that passes.

use regex_syntax::hir::{Class, Hir, HirKind};

/// Longer than anything that a user types into a checked field.
const MAX_LENGTH: usize = 200;

/// The characters that are tried first, since a class such as `\w` starts with odd ones.
const PLAIN: &str = "a1A";

/// A short text that matches. `None` for what only Java's syntax has, such as looking ahead.
pub(crate) fn example(pattern: &str) -> Option<String> {
    let mut text = String::new();
    write(&regex_syntax::parse(pattern).ok()?, &mut text)?;
    (!text.is_empty()).then_some(text)
}

fn write(pattern: &Hir, text: &mut String) -> Option<()> {
    match pattern.kind() {
        HirKind::Empty | HirKind::Look(_) => {}
        HirKind::Literal(literal) => text.push_str(str::from_utf8(&literal.0).ok()?),
        HirKind::Class(Class::Unicode(class)) => {
            let has = |c: &char| class.iter().any(|range| (range.start()..=range.end()).contains(c));
            text.push(PLAIN.chars().chain(' '..='~').find(has).or(class.iter().next().map(|range| range.start()))?);
        }
        HirKind::Class(Class::Bytes(_)) => return None,
        HirKind::Repetition(repeated) => {
            // What is optional is left out, and what may go on for ever is there once.
            let times = repeated.min.max(u32::from(repeated.max.is_none()));
            let mut once = String::new();
            write(&repeated.sub, &mut once)?;
            text.push_str(&once.repeat((times as usize).min(MAX_LENGTH + 1)));
        }
        HirKind::Capture(group) => write(&group.sub, text)?,
        HirKind::Concat(parts) => parts.iter().try_for_each(|part| write(part, text))?,
        HirKind::Alternation(choices) => write(choices.first()?, text)?,
    }
    (text.len() <= MAX_LENGTH).then_some(())
}

#[cfg(test)]
mod tests {
    use super::example;

    #[test]
    fn an_example_fits_its_pattern() {
        assert_eq!(example(r"^[A-Z]{2}-\d{3,}(x|y)?$").as_deref(), Some("AA-111"));
        assert_eq!(example(r"[\w.]+@[^@]+\.(org|com)").as_deref(), Some("a@a.org"));
    }

    #[test]
    fn there_is_none_of_what_is_huge_empty_or_not_understood() {
        for pattern in ["((a{1000}){1000}){1000}", "(){4000000000}", "a?", r"(?=.*\d).{8}"] {
            assert_eq!(example(pattern), None, "{pattern}");
        }
    }
}
