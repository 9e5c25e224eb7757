//! What part a class plays in Android: by its name where it has one, and by its structure where R8 renamed it.

use seedwalk_apk::Origin;

use super::{Class, ClassId, Program};

/// Whose code a class is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    App,
    /// Renamed by a shrinker, so either the app's or a library's.
    Renamed,
    /// A library that has no models here, and is read like the app's own code.
    Library,
    /// One of the [`TOOLKITS`].
    Toolkit,
    /// Not in the app.
    Platform,
}

/// The libraries that stand in for parts of the platform's UI.
const TOOLKITS: [&str; 4] = ["Landroid/", "Landroidx/", "Lcom/google/android/material/", "Lcom/actionbarsherlock/"];

/// Toolkit code that is only glue between calls that have models, and so is read.
const GLUE: [&str; 2] = ["Landroidx/navigation/ui/NavigationUI", "Landroidx/navigation/Navigation"];

bitflags::bitflags! {
    /// The parts that a class plays, itself or through its supertypes.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Traits: u64 {
        const ACTIVITY = 1;
        const FRAGMENT = 1 << 1;
        const DIALOG_FRAGMENT = 1 << 2;
        const DIALOG = 1 << 3;
        const DIALOG_BUILDER = 1 << 4;
        const VIEW = 1 << 5;
        const MENU = 1 << 6;
        const MENU_ITEM = 1 << 7;
        const POPUP_MENU = 1 << 8;
        const POPUP_WINDOW = 1 << 9;
        const TRANSACTION = 1 << 10;
        const NAV_CONTROLLER = 1 << 11;
        const LAUNCHER = 1 << 12;
        const PREFERENCE = 1 << 13;
        const INTENT = 1 << 14;
        const BUNDLE = 1 << 15;
        const ASYNC_TASK = 1 << 16;
        const THREAD = 1 << 17;
        const HANDLER = 1 << 18;
        const ENUM = 1 << 19;
        const DIALOG_LISTENER = 1 << 20;
        const LIVE_DATA = 1 << 21;
        const DATA_BINDING = 1 << 22;
        const COMPOSER = 1 << 23;
        const COMPOSABLE_LAMBDA = 1 << 24;
        const FRAGMENT_MANAGER = 1 << 25;
        const DIALOG_INTERFACE = 1 << 26;
        /// A toolkit's machinery, which draws and dispatches but decides nothing about pages.
        const MACHINERY = 1 << 27;
        const LIST = 1 << 28;
        const TAB = 1 << 29;
        const VIEW_MODEL_PROVIDER = 1 << 30;
        /// Compose's `MutableState`.
        const STATE = 1 << 31;
        /// The window of a dialog or a popup of Compose's.
        const COMPOSE_WINDOW = 1 << 32;
    }
}

/// Parts of the libraries' messages, which survive R8, and the part that the class holding each one plays.
pub const MARKERS: [(&str, Traits); 16] = [
    ("Only known types of MutableState's SnapshotMutationPolicy", Traits::STATE),
    ("Dialog:", Traits::COMPOSE_WINDOW),
    ("Popup:", Traits::COMPOSE_WINDOW),
    ("Content has view with id attribute 'android.R.id.list_container'", Traits::MACHINERY),
    ("Local and anonymous classes can not be ViewModels", Traits::VIEW_MODEL_PROVIDER),
    ("You need to use a Theme.AppCompat theme", Traits::MACHINERY),
    ("LifecycleOwner of this LifecycleRegistry is already", Traits::MACHINERY),
    ("moveto CREATE_VIEW: ", Traits::MACHINERY),
    ("Inconsistency detected. Invalid item position ", Traits::MACHINERY),
    (" must be a public static class to be  properly recreated", Traits::TRANSACTION),
    (" cannot be found from the current destination ", Traits::NAV_CONTROLLER),
    ("Attempting to launch an unregistered ActivityResultLauncher", Traits::LAUNCHER),
    ("Cannot add the same observer with different lifecycles", Traits::LIVE_DATA),
    ("FragmentManager is already executing transactions", Traits::FRAGMENT_MANAGER),
    ("Reentrant composition is not supported", Traits::COMPOSER),
    ("null cannot be cast to non-null type kotlin.Function2<@[ParameterName(name = 'c')]", Traits::COMPOSABLE_LAMBDA),
];

impl Owner {
    /// The owner of a class that the app defines.
    pub(super) fn of(class: &Class, origin: Origin) -> Self {
        let innermost = class.simple_name().rsplit('$').find(|name| name.parse::<u32>().is_err()).unwrap_or_default();
        match origin {
            Origin::App => Self::App,
            Origin::Unknown => Self::Renamed,
            // R8 also moves an app's code into the classes of libraries.
            Origin::Library if is_renamed(innermost) => Self::Renamed,
            Origin::Library if is_in_toolkit(class) => Self::Toolkit,
            Origin::Library => Self::Library,
        }
    }
}

/// Whether a shrinker made this name up.
pub fn is_renamed(name: &str) -> bool {
    name.len() <= 2
}

fn is_in_toolkit(class: &Class) -> bool {
    TOOLKITS.iter().any(|prefix| class.descriptor.starts_with(prefix))
}

pub(super) fn is_modelled(class: &Class, method: &str) -> bool {
    class.owner == Owner::Toolkit && !is_renamed(method) && !GLUE.iter().any(|glue| class.descriptor.starts_with(glue))
}

fn by_name(class: &Class) -> Traits {
    match class.descriptor {
        "Ljava/lang/Thread;" => return Traits::THREAD,
        "Ljava/lang/Enum;" => return Traits::ENUM,
        _ if class.owner == Owner::App || !is_in_toolkit(class) => return Traits::empty(),
        _ => {}
    }
    match class.simple_name() {
        "DialogFragment" => Traits::FRAGMENT | Traits::DIALOG_FRAGMENT,
        "AlertDialog$Builder" => Traits::DIALOG_BUILDER,
        "DialogInterface$OnClickListener" => Traits::DIALOG_LISTENER,
        "DialogInterface" => Traits::DIALOG_INTERFACE,
        "Menu" | "SubMenu" | "ContextMenu" => Traits::MENU,
        "MenuItem" => Traits::MENU_ITEM,
        "PopupMenu" => Traits::POPUP_MENU,
        "PopupWindow" | "ListPopupWindow" => Traits::POPUP_WINDOW,
        "FragmentTransaction" => Traits::TRANSACTION,
        "FragmentManager" => Traits::FRAGMENT_MANAGER,
        "NavController" => Traits::NAV_CONTROLLER,
        "ActivityResultLauncher" => Traits::LAUNCHER,
        "ViewModelProvider" => Traits::VIEW_MODEL_PROVIDER,
        "LiveData" => Traits::LIVE_DATA,
        "ViewDataBinding" => Traits::DATA_BINDING,
        "MutableState" => Traits::STATE,
        "Composer" => Traits::COMPOSER,
        "ComposableLambda" => Traits::COMPOSABLE_LAMBDA,
        "ActionBar$Tab" | "TabLayout$Tab" => Traits::TAB,
        "AdapterView" | "ListView" | "ExpandableListView" | "GridView" => Traits::VIEW | Traits::LIST,
        "Intent" => Traits::INTENT,
        "Bundle" | "BaseBundle" => Traits::BUNDLE,
        "AsyncTask" => Traits::ASYNC_TASK,
        "Handler" => Traits::HANDLER,
        "View" | "ViewGroup" | "ViewStub" | "SurfaceView" | "GLSurfaceView" | "TextureView" | "WebView" => Traits::VIEW,
        "Preference" | "PreferenceScreen" | "PreferenceGroup" | "PreferenceCategory" => Traits::PREFERENCE,
        // The platform's hierarchy is not in the app, but its names follow it.
        _ if class.owner != Owner::Platform => Traits::empty(),
        name if name.contains('$') => Traits::empty(),
        name if name.ends_with("Activity") || name == "ActivityGroup" => Traits::ACTIVITY,
        name if name.ends_with("Fragment") => Traits::FRAGMENT,
        name if name.ends_with("Dialog") => Traits::DIALOG,
        name if name.ends_with("Preference") => Traits::PREFERENCE,
        name if name.ends_with("Adapter") || name == "Toast" => Traits::empty(),
        _ if class.descriptor.starts_with("Landroid/widget/") => Traits::VIEW,
        _ => Traits::empty(),
    }
}

impl Program<'_> {
    /// Gives each class the traits that its name or structure shows, and passes them down to its subtypes.
    pub(super) fn inherit_traits(&mut self) {
        let mut pending = Vec::new();
        for id in self.class_ids() {
            // A marker may be in the implementation of an abstract class, which is what callers name.
            let marked = self[id].traits & (Traits::TRANSACTION | Traits::LAUNCHER | Traits::COMPOSER);
            let interfaces = self[id].interfaces.iter().filter(|_| marked == Traits::COMPOSER);
            let parents: Vec<ClassId> = self[id].superclass.iter().chain(interfaces).copied().collect();
            for parent in parents.into_iter().filter(|_| !marked.is_empty()) {
                if self[parent].owner == Owner::Renamed && !self[parent].is_concrete() {
                    self.classes[parent.0 as usize].traits |= marked;
                    pending.push(parent);
                }
            }
        }
        for id in self.class_ids() {
            let traits = by_name(&self[id]) | self.by_structure(id);
            self.classes[id.0 as usize].traits |= traits;
            pending.push(id);
        }
        while let Some(id) = pending.pop() {
            let traits = self[id].traits - Traits::MACHINERY;
            for index in 0..self[id].subtypes.len() {
                let subtype = self[id].subtypes[index];
                if !self[subtype].traits.contains(traits) {
                    self.classes[subtype.0 as usize].traits |= traits;
                    pending.push(subtype);
                }
            }
        }
    }

    /// Finds the toolkits' code that R8 has renamed, and has the models stand in for it as they do for the rest.
    pub(super) fn unmask_toolkits(&mut self) {
        // No app has a reason to override these, and each of the libraries' base activities overrides one.
        const TELLING: [&str; 3] = ["onStateNotSaved", "getMenuInflater", "onRetainNonConfigurationInstance"];
        for id in self.class_ids() {
            let class = &self[id];
            let is_base_activity = class.is(Traits::ACTIVITY)
                && !class.subtypes.is_empty()
                && class.methods.iter().any(|&method| TELLING.contains(&self.name(method)));
            if class.owner == Owner::Renamed && (is_base_activity || !self.by_structure(id).is_empty()) {
                for base in self.ancestry(id).filter(|&base| self[base].owner == Owner::Renamed).collect::<Vec<_>>() {
                    self.classes[base.0 as usize].owner = Owner::Toolkit;
                }
            }
        }
        for index in 0..self.methods.len() {
            let method = &self.methods[index];
            let class = &self[method.class];
            let is_machinery = class.is(Traits::MACHINERY | Traits::FRAGMENT_MANAGER)
                || (class.owner == Owner::Toolkit && class.is(Traits::VIEW | Traits::ACTIVITY))
                || (class.owner == Owner::Renamed && !class.is_own && class.is(Traits::VIEW));
            // Static methods may be anyone's, moved here by R8.
            let is_modelled = !method.is_static() && (is_machinery || is_modelled(class, self[method.signature].name));
            self.methods[index].is_modelled |= is_modelled;
        }
    }

    /// R8 cannot drop the platform's interfaces, and the support library's fragments are told by theirs.
    fn by_structure(&self, id: ClassId) -> Traits {
        let implements = |id: ClassId, names: [&str; 2]| {
            names.iter().all(|&name| self[id].interfaces.iter().any(|&interface| self[interface].descriptor == name))
        };
        let is_fragment = |id: ClassId| {
            self[id].superclass == Some(ClassId::OBJECT)
                && implements(
                    id,
                    ["Landroid/content/ComponentCallbacks;", "Landroid/view/View$OnCreateContextMenuListener;"],
                )
        };
        let dialog_listeners = [
            "Landroid/content/DialogInterface$OnCancelListener;",
            "Landroid/content/DialogInterface$OnDismissListener;",
        ];
        if is_fragment(id) {
            Traits::FRAGMENT
        } else if implements(id, dialog_listeners) && self[id].superclass.is_some_and(is_fragment) {
            Traits::DIALOG_FRAGMENT
        } else {
            Traits::empty()
        }
    }
}
