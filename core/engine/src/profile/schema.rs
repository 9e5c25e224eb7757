//! Checks values against the JSON Schema that a plugin gives of its options, so that errors can name file and line.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json};

use super::document::{Item, Table, Value};
use crate::{Result, error::unknown};

/// Marks an option that lifts a safeguard or reaches outside the run. A stored profile cannot set it.
pub const PRIVILEGED: &str = "x-privileged";

/// Marks an option whose strings are paths, which are relative to the profile that they are written in.
pub const PATH: &str = "x-path";

/// Checks a table of options. `siblings` are other keys that are valid beside them, for suggestions.
pub fn check_table(table: &Table, schema: &Json, what: &str, siblings: &[&str]) -> Result<Map<String, Json>> {
    let none = Map::new();
    let properties = schema["properties"].as_object().unwrap_or(&none);
    let others = Some(&schema["additionalProperties"]).filter(|others| **others != false);
    let checked = table.0.iter().map(|(key, item)| {
        let valid = properties.keys().map(String::as_str).chain(siblings.iter().copied());
        let schema = properties.get(key).or(others).ok_or_else(|| item.origin.error(unknown(what, key, valid)))?;
        Ok((key.clone(), check(item, schema, key)?))
    });
    checked.collect()
}

/// Checks `table` against `T`'s schema and builds a `T`.
pub fn parse<T: seedwalk_sdk::Options + DeserializeOwned>(table: &Table, siblings: &[&str]) -> Result<T> {
    let checked = check_table(table, &seedwalk_sdk::schema::<T>(), "key", siblings)?;
    serde_json::from_value(checked.into()).map_err(|error| crate::Error::BadInput(format!("the profile: {error}")))
}

fn check(item: &Item, schema: &Json, key: &str) -> Result<Json> {
    if let Some(names) = names(schema) {
        let name = item.text(key)?;
        if !names.contains(&name) {
            return Err(item.origin.error(unknown(&format!("value of `{key}`:"), name, names)));
        }
        return Ok(name.into());
    }
    if let Some(variants) = schema["anyOf"].as_array().or(schema["oneOf"].as_array()) {
        let attempts = variants.iter().map(|variant| check(item, variant, key));
        return attempts.reduce(|first, next| first.or_else(|error| next.or(Err(error)))).unwrap_or(Ok(Json::Null));
    }

    let types = types(schema);
    let allows = |name: &str| types.is_empty() || types.contains(&name);
    match &item.value {
        Value::Table(table) if allows("object") => {
            Ok(check_table(table, schema, &format!("key of `{key}`:"), &[])?.into())
        }
        Value::Array(items) if allows("array") => items.iter().map(|item| check(item, &schema["items"], key)).collect(),
        Value::Scalar(Json::String(text)) if allows("string") => Ok(text.as_str().into()),
        Value::Scalar(Json::Bool(flag)) if allows("boolean") => Ok((*flag).into()),
        Value::Scalar(Json::Number(number)) if allows("number") || (allows("integer") && !number.is_f64()) => {
            check_range(item, number.as_f64().unwrap_or_default(), schema, key)?;
            Ok(number.clone().into())
        }
        _ => match &item.origin.typed {
            Some(typed) if allows("string") => Ok((**typed).into()),
            _ => Err(item.origin.error(format!("`{key}` must be {}", option_type(schema)))),
        },
    }
}

fn check_range(item: &Item, number: f64, schema: &Json, key: &str) -> Result<()> {
    let (minimum, maximum) = (schema["minimum"].as_f64(), schema["maximum"].as_f64());
    if minimum.is_none_or(|minimum| number >= minimum) && maximum.is_none_or(|maximum| number <= maximum) {
        return Ok(());
    }
    let bounds = [minimum.map(|bound| format!("at least {bound}")), maximum.map(|bound| format!("at most {bound}"))];
    let bounds: Vec<String> = bounds.into_iter().flatten().collect();
    Err(item.origin.error(format!("`{key}` must be {}, not {number}", bounds.join(" and "))))
}

/// The names that a schema allows, if it allows nothing else.
fn names(schema: &Json) -> Option<Vec<&str>> {
    if let Some(variants) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
        let variants = variants.iter().filter(|variant| variant["type"] != "null");
        return variants.map(names).collect::<Option<Vec<_>>>().map(|names| names.concat());
    }
    match (&schema["enum"], &schema["const"]) {
        (Json::Array(values), _) => values.iter().filter(|value| !value.is_null()).map(Json::as_str).collect(),
        (_, constant) => constant.as_str().map(|name| vec![name]),
    }
}

fn types(schema: &Json) -> Vec<&str> {
    match &schema["type"] {
        Json::Array(types) => types.iter().filter_map(Json::as_str).collect(),
        other => other.as_str().into_iter().collect(),
    }
}

/// What an option's schema allows, in words.
pub fn option_type(schema: &Json) -> String {
    if let Some(names) = names(schema) {
        return format!("one of {}", names.join(", "));
    }
    match types(schema).first().copied().unwrap_or_default() {
        "array" => return format!("a list, each item {}", option_type(&schema["items"])),
        "object" => "a table",
        "boolean" => "true or false",
        "integer" => "a whole number",
        "number" => "a number",
        "string" => "a string",
        _ => "any value",
    }
    .to_owned()
}
