//! A device that only pretends: whatever the package, it shows an app of two screens.

use seedwalk_sdk::{
    Attach, Command, Connection, Context, Device, Effects, Installation, NoOptions, Plugin, Response, Result, Screen,
    Screenshot, testing,
};

pub struct Pretend;

impl Plugin for Pretend {
    const NAME: &str = "pretend";
    const ABOUT: &str = "Shows a made-up app of two screens";
    type Options = NoOptions;

    fn new(_: NoOptions, _: &Context) -> Result<Self> {
        Ok(Self)
    }
}

impl Device for Pretend {
    /// A real device installs `Context::app` here. Connections share nothing.
    fn connect(&mut self, _: &Attach) -> Result<Box<dyn Connection>> {
        Ok(Box::new(Showing::Nothing))
    }
}

#[derive(Clone, Copy)]
enum Showing {
    Nothing,
    Main,
    Help,
}

impl Connection for Showing {
    fn installation(&mut self) -> Result<Installation> {
        let activities = vec!["app.Main".to_owned(), "app.Help".to_owned()];
        Ok(Installation { package: "app".to_owned(), activities, ..Installation::default() })
    }

    fn perform(&mut self, command: &Command) -> Result<Response> {
        *self = match (command, *self) {
            (Command::Reinstall | Command::Restart, _) | (Command::Launch, Self::Nothing) => Self::Main,
            (Command::Click(_), Self::Main) => Self::Help,
            (Command::Back, Self::Help) => Self::Main,
            (Command::Back, _) => Self::Nothing,
            (_, unchanged) => unchanged,
        };
        // A real device gives `Screen::new` a `Capture` of the windows and nodes that it sees.
        let screen = match self {
            Self::Nothing => Screen::outside(),
            Self::Main => testing::screen("app.Main", r#"Button #help "Help" clickable"#),
            Self::Help => testing::screen("app.Help", r#"TextView "Nothing to see""#),
        };
        Ok(Response { screen, effects: Effects::default() })
    }

    fn screenshot(&mut self) -> Result<Option<Screenshot>> {
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::Target;

    use super::*;

    #[test]
    fn a_tap_opens_the_help_and_back_twice_leaves_the_app() -> Result<()> {
        let mut connection = Pretend.connect(&Attach::default())?;
        let first = connection.perform(&Command::Reinstall)?.screen;
        let help = connection.perform(&Command::Click(Target { node: 0, point: first.touch_point(0) }))?.screen;
        assert_eq!(help.facts().activity, "app.Help");
        connection.perform(&Command::Back)?;
        assert!(connection.perform(&Command::Back)?.screen.page().is_none());
        Ok(())
    }
}
