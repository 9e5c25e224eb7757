//! What `AndroidManifest.xml` declares.

use crate::error::refuse;
use crate::{Element, Resources, Result, Value};

/// An app's manifest, with references resolved and class names made absolute.
#[derive(Debug, Clone)]
pub struct Manifest {
    /// The application id.
    pub package: String,
    /// `versionCode`, or 0.
    pub version_code: u32,
    /// `versionName`.
    pub version_name: Option<String>,
    /// `minSdkVersion`, or 1.
    pub min_sdk: u32,
    /// `targetSdkVersion`, or else the minimum.
    pub target_sdk: u32,
    /// The app's `Application` class.
    pub application: Option<String>,
    /// The name that a launcher shows.
    pub label: Option<String>,
    /// The permissions that it asks for.
    pub permissions: Vec<String>,
    /// Activities, without aliases.
    pub activities: Vec<Component>,
    /// Activity aliases.
    pub aliases: Vec<Component>,
    /// Services.
    pub services: Vec<Component>,
    /// Broadcast receivers.
    pub receivers: Vec<Component>,
    /// Content providers.
    pub providers: Vec<Component>,
    /// The base APK's `<manifest>`, for anything else.
    pub root: Element,
}

/// An activity, alias, service, receiver or provider.
#[derive(Debug, Clone)]
pub struct Component {
    /// The name that an intent gives, such as `com.example.Main`.
    pub name: String,
    /// The activity that an alias stands for.
    pub target: Option<String>,
    /// Whether it is enabled after installing.
    pub enabled: bool,
    /// Whether other apps may start it.
    pub exported: bool,
    /// The permission that they need to.
    pub permission: Option<String>,
    /// The activity that Up leads to.
    pub parent: Option<String>,
    /// Its intent filters.
    pub filters: Vec<IntentFilter>,
    /// Its element, for anything else.
    pub element: Element,
}

/// An `<intent-filter>`. As on Android, the parts of its `<data>` elements are pooled.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct IntentFilter {
    /// Actions.
    pub actions: Vec<String>,
    /// Categories.
    pub categories: Vec<String>,
    /// URI schemes.
    pub schemes: Vec<String>,
    /// Hosts, each with `:port` if it names one.
    pub authorities: Vec<String>,
    /// URI paths.
    pub paths: Vec<PathPattern>,
    /// MIME types.
    pub mime_types: Vec<String>,
}

/// The path that a filter accepts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PathPattern {
    /// `path`
    Literal(String),
    /// `pathPrefix`
    Prefix(String),
    /// `pathSuffix`
    Suffix(String),
    /// `pathPattern`, in which `.` is any character and `*` repeats the one before.
    Glob(String),
}

impl Manifest {
    /// `roots` has the base's manifest first, then those of the splits.
    pub(crate) fn new(mut roots: Vec<Element>, resources: &Resources) -> Result<Self> {
        let root = &roots[0];
        let Some(package) = root.string("package").filter(|name| &*root.name == "manifest" && is_package(name)) else {
            refuse!("AndroidManifest.xml names no valid package; give an APK as Android's build tools make it");
        };
        let reader = Reader { package, resources };
        let components = |tag| {
            let elements = roots.iter().flat_map(|root| root.all("application")).flat_map(|app| app.all(tag));
            elements.filter_map(|element| reader.component(element)).collect()
        };
        let sdk = |name| reader.number(root.all("uses-sdk").next()?, name);
        let application = root.all("application").next();
        let min_sdk = sdk("minSdkVersion").unwrap_or(1);
        Ok(Self {
            package: package.to_owned(),
            version_code: reader.number(root, "versionCode").unwrap_or(0),
            version_name: reader.text(root, "versionName"),
            min_sdk,
            target_sdk: sdk("targetSdkVersion").unwrap_or(min_sdk),
            application: application.and_then(|element| reader.class(element, "name")),
            label: application.and_then(|element| reader.text(element, "label")),
            permissions: reader.names(root, "uses-permission"),
            activities: components("activity"),
            aliases: components("activity-alias"),
            services: components("service"),
            receivers: components("receiver"),
            providers: components("provider"),
            root: roots.swap_remove(0),
        })
    }

    /// Activities and aliases: all that an intent can start.
    pub fn startable(&self) -> impl Iterator<Item = &Component> {
        self.activities.iter().chain(&self.aliases)
    }

    /// The enabled activities and aliases that a launcher lists, a phone's before a television's.
    pub fn launchers(&self) -> impl Iterator<Item = &Component> {
        ["LAUNCHER", "INFO", "LEANBACK_LAUNCHER", "HOME"].into_iter().flat_map(move |category| {
            let lists = move |filter: &IntentFilter| {
                filter.actions.iter().any(|action| action == "android.intent.action.MAIN")
                    && filter.categories.iter().any(|c| c.strip_prefix("android.intent.category.") == Some(category))
            };
            self.startable().filter(move |component| component.enabled && component.filters.iter().any(lists))
        })
    }

    /// Where the app starts. A library's launcher entry, such as a leak detector's, comes after the app's own.
    pub fn launcher(&self) -> Option<&Component> {
        self.launchers().min_by_key(|component| crate::origin::is_known_library(component.class()))
    }
}

impl Component {
    /// The class that runs: an alias's target, or else its own name.
    pub fn class(&self) -> &str {
        self.target.as_deref().unwrap_or(&self.name)
    }
}

/// Devices use the package in paths and commands, so anything that Android would not install is refused.
fn is_package(name: &str) -> bool {
    let is_segment = |segment: &str| {
        segment.starts_with(|c: char| c.is_ascii_alphabetic())
            && segment.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    name.len() <= 255 && name.split('.').all(is_segment)
}

struct Reader<'a> {
    package: &'a str,
    resources: &'a Resources,
}

impl Reader<'_> {
    fn value(&self, element: &Element, name: &str) -> Option<Value> {
        self.resources.resolve(element.android(name)?)
    }

    /// Android itself refuses names past 1,024 characters, and one shared string must not be copied without bound.
    fn text(&self, element: &Element, name: &str) -> Option<String> {
        match self.value(element, name)? {
            Value::String(text) => Some(text[..text.floor_char_boundary(1024)].to_owned()),
            Value::Int(number) => Some(number.to_string()),
            _ => None,
        }
    }

    fn number(&self, element: &Element, name: &str) -> Option<u32> {
        self.text(element, name)?.parse().ok()
    }

    fn flag(&self, element: &Element, name: &str) -> Option<bool> {
        self.value(element, name)?.as_bool()
    }

    fn class(&self, element: &Element, attribute: &str) -> Option<String> {
        let name = self.text(element, attribute).filter(|name| !name.is_empty())?;
        Some(match name.find('.') {
            Some(0) => format!("{}{name}", self.package),
            Some(_) => name,
            None => format!("{}.{name}", self.package),
        })
    }

    fn names(&self, parent: &Element, tag: &str) -> Vec<String> {
        parent.all(tag).filter_map(|element| self.text(element, "name")).collect()
    }

    fn component(&self, element: &Element) -> Option<Component> {
        let filters: Vec<_> = element.all("intent-filter").map(|filter| self.filter(filter)).collect();
        let support_parent = || {
            let is_parent = |meta: &&Element| meta.string("name") == Some("android.support.PARENT_ACTIVITY");
            self.class(element.all("meta-data").find(is_parent)?, "value")
        };
        Some(Component {
            name: self.class(element, "name")?,
            target: self.class(element, "targetActivity"),
            enabled: self.flag(element, "enabled").unwrap_or(true),
            exported: self.flag(element, "exported").unwrap_or(!filters.is_empty()),
            permission: self.text(element, "permission"),
            parent: self.class(element, "parentActivityName").or_else(support_parent),
            filters,
            element: element.clone(),
        })
    }

    fn filter(&self, element: &Element) -> IntentFilter {
        let mut filter = IntentFilter {
            actions: self.names(element, "action"),
            categories: self.names(element, "category"),
            ..IntentFilter::default()
        };
        for data in element.all("data") {
            let text = |name| self.text(data, name);
            filter.schemes.extend(text("scheme"));
            filter.mime_types.extend(text("mimeType"));
            let port = text("port").map(|port| format!(":{port}")).unwrap_or_default();
            filter.authorities.extend(text("host").map(|host| host + &port));
            filter.paths.extend(text("path").map(PathPattern::Literal));
            filter.paths.extend(text("pathPrefix").map(PathPattern::Prefix));
            filter.paths.extend(text("pathSuffix").map(PathPattern::Suffix));
            filter.paths.extend(text("pathPattern").map(PathPattern::Glob));
        }
        filter
    }
}
