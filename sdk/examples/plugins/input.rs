//! An input plugin that knows what the app's own kinds of field take.

use std::collections::BTreeMap;

use seedwalk_sdk::{Context, Input, Node, Plugin, Result, Screen, Value};

seedwalk_sdk::options! {
    pub struct Options {
        /// What to type into a field whose id or hint contains a word, by that word in lower case.
        words: BTreeMap<String, String> = BTreeMap::new(),
        /// What to type into any other field.
        otherwise: String = "42".to_owned(),
    }
}

pub struct ByName(Options);

impl Plugin for ByName {
    const NAME: &str = "by-name";
    const ABOUT: &str = "Fills fields by the words in their ids and hints";
    type Options = Options;

    fn new(options: Options, _: &Context) -> Result<Self> {
        Ok(Self(options))
    }
}

impl Input for ByName {
    fn fill(&mut self, screen: &Screen, fields: &[usize]) -> Result<Vec<Value>> {
        let value = |node: &Node| {
            let name = format!("{} {}", node.short_id(), node.hint).to_lowercase();
            let known = self.0.words.iter().find(|(word, _)| name.contains(*word));
            Value::Text(known.map_or(&self.0.otherwise, |(_, text)| text).clone())
        };
        Ok(fields.iter().map(|&field| value(&screen.nodes()[field])).collect())
    }
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::testing::screen;

    use super::*;

    #[test]
    fn each_field_gets_its_value() -> Result<()> {
        let options = Options { words: [("order".into(), "A-1001".into())].into(), ..Options::default() };
        let form = screen("app.Form", "Frame\n EditText #order_number editable\n EditText #count editable");
        let values = ByName::new(options, &Context::default())?.fill(&form, &[1, 2])?;
        assert_eq!(values, [Value::Text("A-1001".into()), Value::Text("42".into())]);
        Ok(())
    }
}
