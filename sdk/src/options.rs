//! A plugin's options.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

/// A plugin's options. [`options!`](crate::options) declares them.
pub trait Options: DeserializeOwned + JsonSchema {}

impl<T: DeserializeOwned + JsonSchema> Options for T {}

/// Declares a plugin's options, each with its help, type and default. The engine checks profiles against them.
///
/// In a profile, `_` in a name is written `-`. A field can be a number, a `bool`, a `String`, an `Option`, a `Vec`, a map,
/// or another struct declared with this macro.
///
/// ```
/// seedwalk_sdk::options! {
///     /// Options of my selector.
///     pub struct MyOptions {
///         /// How often to choose at random.
///         #[schemars(range(min = 0.0, max = 1.0))]
///         epsilon: f64 = 0.2,
///     }
/// }
/// assert_eq!(MyOptions::default().epsilon, 0.2);
/// ```
#[macro_export]
macro_rules! options {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty = $default:expr),* $(,)? }
    ) => {
        #[derive(Clone, Debug, $crate::serde::Serialize, $crate::serde::Deserialize, $crate::schemars::JsonSchema)]
        #[serde(crate = "seedwalk_sdk::serde", default, deny_unknown_fields, rename_all = "kebab-case")]
        #[schemars(crate = "seedwalk_sdk::schemars")]
        $(#[$meta])*
        $vis struct $name { $($(#[$field_meta])* pub $field: $type),* }

        #[allow(clippy::derivable_impls)]
        impl ::std::default::Default for $name {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }
    };
}

options! {
    /// The options of a plugin that has none.
    pub struct NoOptions {}
}

/// The JSON Schema that describes `T`.
pub fn schema<T: Options>() -> serde_json::Value {
    let settings = schemars::generate::SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>().to_value()
}
