//! YAML in which every value remembers its line. Every scalar is a string, so that `007` stays as it was typed.

use saphyr_parser::{Event, Parser, StrInput};

use super::document::{Item, Origin, Table, Value};
use crate::Result;

const MAX_DEPTH: usize = 40;

/// The documents of the file called `name`.
pub fn parse(name: &str, text: &str) -> Result<Vec<Item>> {
    let mut reader = Reader { name, events: Parser::new_from_str(text.trim_start_matches('\u{feff}')) };
    reader.items(0)
}

struct Reader<'a> {
    name: &'a str,
    events: Parser<'a, StrInput<'a>>,
}

impl Reader<'_> {
    /// The items up to the end of the enclosing list, map or file.
    fn items(&mut self, depth: usize) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        while let Some(event) = self.events.next() {
            let (event, span) =
                event.map_err(|error| Origin::line(self.name, error.marker().line()).error(error.info()))?;
            let origin = Origin::line(self.name, span.start.line());
            let value = match event {
                _ if depth > MAX_DEPTH => return Err(origin.error("this is nested too deeply")),
                Event::Scalar(text, ..) => Value::Scalar(text.into()),
                Event::SequenceStart(..) => Value::Array(self.items(depth + 1)?),
                Event::MappingStart(..) => Value::Table(table(self.items(depth + 1)?)?),
                Event::SequenceEnd | Event::MappingEnd | Event::StreamEnd => break,
                Event::Alias(_) => return Err(origin.error("YAML's aliases are not supported; write the value out")),
                _ => continue,
            };
            items.push(Item { value, origin });
        }
        Ok(items)
    }
}

/// Keys and values take turns in `items`. A value's place is its key's.
fn table(items: Vec<Item>) -> Result<Table> {
    let (mut items, mut table) = (items.into_iter(), Table::default());
    while let Some((key, item)) = items.next().zip(items.next()) {
        table.0.push((key.text("a key")?.to_owned(), Item { value: item.value, origin: key.origin.clone() }));
    }
    Ok(table)
}
