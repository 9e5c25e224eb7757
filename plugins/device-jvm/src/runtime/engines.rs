//! Recognises apps whose first screen is drawn by native code or by JavaScript, which the JVM cannot run.

use std::collections::HashMap;

use anyhow::{Result, bail};
use seedwalk_apk::{Apk, dex};

struct Engine {
    name: &'static str,
    /// How the names of its native libraries or assets start.
    files: &'static [&'static str],
    /// The package of the activity that apps made with it extend.
    package: &'static str,
}

const fn engine(name: &'static str, files: &'static [&'static str], package: &'static str) -> Engine {
    Engine { name, files, package }
}

const ENGINES: &[Engine] = &[
    engine("Flutter", &["libflutter.so"], "io.flutter."),
    engine("React Native", &["libreactnative"], "com.facebook.react."),
    engine("Unity", &["libunity.so"], "com.unity3d.player."),
    engine("Unreal Engine", &["libUE4.so", "libUnreal.so"], "com.epicgames."),
    engine("Godot", &["libgodot_android.so"], "org.godotengine."),
    engine("Cocos", &["libcocos"], "org.cocos2dx."),
    engine("libGDX", &["libgdx.so"], "com.badlogic.gdx."),
    engine("GameMaker", &["libyoyo.so"], "com.yoyogames."),
    engine("Solar2D", &["libcorona.so"], "com.ansca.corona."),
    engine("SDL", &["libSDL2.so", "libSDL3.so"], "org.libsdl."),
    // Its generated activities are in packages named for a checksum.
    engine(".NET", &["libmonodroid.so"], "crc64"),
    engine("NativeScript", &["libNativeScript.so"], "com.tns."),
    engine("Qt", &["libQt5Gui", "libQt6Gui"], "org.qtproject."),
    engine("Cordova", &["cordova.js"], "org.apache.cordova."),
    engine("Capacitor", &["capacitor.config."], "com.getcapacitor."),
    engine("a native activity", &["lib"], "android.app.NativeActivity"),
    engine("a native activity", &["lib"], "com.google.androidgamesdk.GameActivity"),
];

/// Fails if the app bundles an engine *and* starts in it. One that merely has a screen of that kind can be explored.
pub fn refuse_native_apps(apk: &Apk) -> Result<()> {
    let paths = apk.entries().map(|entry| entry.name);
    let paths: Vec<_> = paths.filter(|path| path.starts_with("lib/") || path.starts_with("assets/")).collect();
    let files = || paths.iter().filter_map(|path| path.rsplit('/').next());
    let is_bundled = |engine: &&Engine| files().any(|file| engine.files.iter().any(|start| file.starts_with(start)));
    let bundled: Vec<_> = ENGINES.iter().filter(is_bundled).collect();
    let Some(launcher) = apk.manifest().launcher().filter(|_| !bundled.is_empty()) else { return Ok(()) };
    let mut names = lineage(apk, launcher.class());
    // A shrinker may rename the engine's activity, but not the settings that the manifest gives it.
    names.extend(launcher.element.all("meta-data").filter_map(|data| data.string("name")).map(str::to_owned));
    if let Some(engine) = bundled.iter().find(|engine| names.iter().any(|name| name.starts_with(engine.package))) {
        bail!(
            "{} is built on {}, which the built-in device cannot run; \
             connect a phone or an emulator and add --device adb",
            apk.manifest().package,
            engine.name
        );
    }
    Ok(())
}

/// A class and its superclasses, as far as the app's readable code tells.
fn lineage(apk: &Apk, class: &str) -> Vec<String> {
    let mut parents = HashMap::new();
    for file in apk.dex_entries().iter().filter_map(|entry| apk.dex(entry).ok()) {
        for unit in file.units() {
            let name = |index| unit.type_name(index).ok().map(str::to_owned);
            parents.extend(unit.classes().flatten().filter_map(|class| name(class.ty).zip(name(class.superclass?))));
        }
    }
    // Removing each step ends the walk even if the hierarchy has a cycle.
    std::iter::successors(Some(dex::descriptor(class)), |name| parents.remove(name))
        .map(|name| dex::class_name(&name))
        .collect()
}
