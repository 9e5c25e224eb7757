//! An app for tests that need no JVM. It passes for the demo, whose APK is installed for it.

use seedwalk_sdk::{
    Command, Connection, Crash, Effects, Hang, Installation, Intent, Response, Result, Screen, Screenshot, Throwable,
    testing,
};

use crate::phone::{ASK_PERMISSION, Runner};

/// One screen with a field and these buttons:
///
/// |Button|What it does|
/// |-|-|
/// |`settings`|Opens Android's Settings|
/// |`camera`|Asks for a permission|
/// |`native`|Crashes in native code|
/// |`freeze`|Blocks the main thread|
///
/// Any other does nothing.
pub fn toy(buttons: &'static str) -> Runner {
    Runner { size: (360, 720), start: Box::new(move |_| Ok(Box::new(Toy { buttons, text: String::new() }))) }
}

struct Toy {
    buttons: &'static str,
    text: String,
}

impl Toy {
    fn screen(&self) -> Screen {
        let buttons: String = self.buttons.split_whitespace().map(|id| format!("\n Button #{id} clickable")).collect();
        let outline = format!("FrameLayout\n EditText #name editable clickable{buttons}");
        let mut capture = testing::capture("dev.seedwalk.demo.MainActivity", &outline);
        capture.nodes[1].text = self.text.as_str().into();
        Screen::new(capture)
    }

    fn press(button: &str) -> Effects {
        let sends = |action: &str| vec![Intent { action: action.to_owned(), ..Intent::default() }];
        let signal = Throwable { class: "SIGSEGV".into(), ..Throwable::default() };
        let mut effects = Effects::default();
        match button {
            "settings" => effects.intents = sends("android.settings.SETTINGS"),
            "camera" => effects.intents = sends(ASK_PERMISSION),
            "native" => effects.crash = Some(Crash { chain: vec![signal], ..Crash::default() }),
            "freeze" => effects.hang = Some(Hang::default()),
            _ => {}
        }
        effects
    }
}

impl Connection for Toy {
    fn installation(&mut self) -> Result<Installation> {
        Ok(Installation::default())
    }

    fn perform(&mut self, command: &Command) -> Result<Response> {
        let mut effects = Effects::default();
        match command {
            Command::Gesture { from, .. } => {
                let screen = self.screen();
                let touched = screen.nodes().iter().rfind(|node| node.bounds.contains(*from));
                effects = Self::press(touched.map_or("", |node| node.short_id()));
            }
            Command::Type(_, text) => self.text.clone_from(text),
            Command::Reinstall => self.text.clear(),
            _ => {}
        }
        let has_ended = *command == Command::Back || effects.crash.is_some() || effects.hang.is_some();
        Ok(Response { screen: if has_ended { Screen::outside() } else { self.screen() }, effects })
    }

    fn screenshot(&mut self) -> Result<Option<Screenshot>> {
        Ok(None)
    }
}
