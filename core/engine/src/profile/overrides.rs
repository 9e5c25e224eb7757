//! `--set KEY=VALUE`.

use super::{
    document::{self, Item, Origin, Table, Value},
    layers::{lay, lay_section, name_key},
};
use crate::{Result, error::unknown};

/// Applies one assignment. In a list of plugins, the key's second part is a plugin's name or its position from 1.
pub fn apply(profile: &mut Table, assignment: &str) -> Result<()> {
    let (key, text) = assignment.split_once('=').map_or((assignment, None), |(key, text)| (key, Some(text.trim())));
    let origin = Origin::flag(&format!("--set {assignment}"), text);
    let text = text.ok_or_else(|| origin.error("expected KEY=VALUE, such as state.threshold=0.95"))?;
    let value = document::parse_value(text, &origin)?;
    let path: Vec<&str> = key.trim().split('.').collect();
    let nested = |path: &[&str]| {
        path.iter().rfold(value.clone(), |inner, key| Item::table(Table(vec![((*key).to_owned(), inner)]), &origin))
    };

    let section = path[0];
    let is_list = matches!(section, "phase" | "detector" | "output");
    let (entry, rest) = match path[1..] {
        [entry, _, ..] if is_list || section == "reward" => (entry, &path[2..]),
        [_] if is_list => return Err(origin.error(format!("expected {section}.NAME.KEY=VALUE"))),
        _ => {
            lay_section(profile, section, nested(&path[1..]));
            return Ok(());
        }
    };

    let mut entries = profile.take(section).map_or_else(Vec::new, Item::into_entries);
    let mut matched = false;
    for (index, known) in entries.iter_mut().enumerate() {
        if known.text_at(name_key(section)) == Some(entry) || entry.parse() == Ok(index + 1) {
            *known = set_in_entry(known.clone(), nested(rest));
            matched = true;
        }
    }
    if !matched && section == "phase" {
        return Err(origin.error(unknown(
            "phase",
            entry,
            entries.iter().filter_map(|phase| phase.text_at("selector")),
        )));
    } else if !matched {
        let named = Item::table(Table(vec![("plugin".to_owned(), Item::scalar(entry, &origin))]), &origin);
        entries.push(lay(Some(named), nested(rest)));
    }
    profile.set(section, Item { value: Value::Array(entries), origin });
    Ok(())
}

/// A phase that gets another selector drops the old one's options but keeps its place in the budget.
fn set_in_entry(entry: Item, change: Item) -> Item {
    let Value::Table(table) = &entry.value else { return change };
    let kept = table.0.iter().filter(|(key, _)| key == "share" || key == "restart").cloned().collect();
    let kept = Item::table(Table(kept), &entry.origin);
    let changed = lay(Some(entry), change);
    match (kept.value, changed.value) {
        (Value::Table(mut table), Value::Table(changed)) => {
            changed.0.into_iter().for_each(|(key, item)| table.set(&key, item));
            Item::table(table, &kept.origin)
        }
        (_, value) => Item { value, origin: changed.origin },
    }
}
