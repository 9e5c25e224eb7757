//! The other ways into the fixture app `doors`, and what the device sees inside its code.

use seedwalk_device_jvm::JvmOptions;
use seedwalk_sdk::{Action, Command, Door, DoorKind, Needs, SystemEvent};

use crate::support::{Phone, through};

const MAIN: &str = "activity:dev.seedwalk.doors.MainActivity";
const BOOT: &str = "android.intent.action.BOOT_COMPLETED";
const SMS: &str = "android.provider.Telephony.SMS_RECEIVED";

fn start(asks: bool) -> Phone {
    let needs = Needs { logs: true, doors: asks, branches: asks, comparisons: asks, ..Needs::default() };
    Phone::start_with(seedwalk_fixtures::apk("doors"), JvmOptions::default(), 1, needs)
}

fn door(kind: DoorKind, name: &str) -> Command {
    Command::Enter(Door { kind, name: name.into() })
}

impl Phone {
    /// Goes through a door, and gives what the app logged.
    #[track_caller]
    fn enter(&mut self, kind: DoorKind, name: &str) -> Vec<&str> {
        self.perform(door(kind, name)).logged("Seen")
    }

    fn is_closed(&mut self, kind: DoorKind, name: &str) -> bool {
        self.attempt(door(kind, name)).effects.refused.is_some()
    }

    /// The names of the doors that the last command opened.
    fn opened(&self) -> Vec<&str> {
        let names = self.effects.doors.iter().map(|action| match action {
            Action::Enter { door } => Some(door.name.as_str()),
            _ => None,
        });
        names.flatten().collect()
    }
}

#[test]
fn doors_open_and_lead_into_the_app() {
    let phone = &mut start(true);
    // Since Android 8 the manifest's receivers do not hear that the power is connected.
    assert_eq!(phone.opened(), ["compose", ".Board", SMS, BOOT]);
    links_carry_what_their_filters_ask_for(phone);
    shortcuts_start_private_activities(phone);
    a_widget_is_configured_filled_and_tapped(phone);
    an_alarm_posts_a_notification(phone);
    assert_eq!(phone.enter(DoorKind::Broadcast, SMS), ["Hello"]);
    assert_eq!(phone.perform(Command::Reinstall).opened(), ["compose", ".Board", SMS, BOOT]);
    assert!(phone.is_closed(DoorKind::Shortcut, "recent"));

    // Alarms do not survive a reboot.
    assert_eq!(phone.click("Remind").enter(DoorKind::Broadcast, BOOT), [BOOT]);
    assert!(phone.is_closed(DoorKind::Broadcast, "alarm for .Listener"));
}

/// The private alias and the invented action are not among them.
fn links_carry_what_their_filters_ask_for(phone: &mut Phone) {
    let links: Vec<_> = phone.doors.iter().filter(|door| matches!(door, Action::Open { .. })).map(through).collect();
    let seen: Vec<_> = links.into_iter().map(|link| phone.perform(link).logged("Seen").join(", ")).collect();
    assert_eq!(seen, ["apples true", "640 2, 640 2", "Shopping list", "https://www.example.org/note/1"]);
}

fn shortcuts_start_private_activities(phone: &mut Phone) {
    assert_eq!(phone.enter(DoorKind::Shortcut, "compose"), ["compose 0"]);
    // A shortcut of the manifest clears its task.
    assert_eq!(phone.back().page(), "outside");
    assert_eq!(phone.perform(Command::Launch).click("Publish").logged("Seen"), ["Compose 1"]);
    assert_eq!(phone.opened(), ["recent"]);
    assert_eq!(phone.perform(Command::Restart).enter(DoorKind::Shortcut, "recent"), ["recent 7"]);
}

fn a_widget_is_configured_filled_and_tapped(phone: &mut Phone) {
    assert_eq!(phone.enter(DoorKind::Widget, ".Board"), ["ENABLED", "UPDATE"]);
    assert_eq!(phone.back().logged("Seen"), ["DELETED", "DISABLED"]);
    phone.enter(DoorKind::Widget, ".Board");
    assert_eq!(phone.click("Done").logged("Seen"), ["UPDATE_OPTIONS", "rows on the main thread: false"]);
    assert_eq!(phone.opened(), [".Board: add", ".Board: notes row 1 title", ".Board (remove)"]);
    let saved = phone.connection.snapshot().unwrap().unwrap();
    assert_eq!(phone.enter(DoorKind::Widget, ".Board: add"), ["add 0"]);
    assert_eq!(phone.enter(DoorKind::Widget, ".Board (remove)"), ["DELETED", "DISABLED"]);
    assert!(phone.is_closed(DoorKind::Widget, ".Board: add"));
    phone.perform(Command::Restore(saved));
    assert_eq!(phone.enter(DoorKind::Widget, ".Board: notes row 1 title"), ["row 5"]);
}

fn an_alarm_posts_a_notification(phone: &mut Phone) {
    assert_eq!(
        phone.perform(Command::Restart).click("Remind").opened(),
        ["alarm for .Listener", "job of .Listener$Job"]
    );
    // A snapshot holds the date, the alarms and the way that the phone is held.
    let saved = phone.connection.snapshot().unwrap().unwrap();
    phone.enter(DoorKind::Broadcast, "job of .Listener$Job");
    phone.perform(Command::System(SystemEvent::Rotate)).perform(Command::Restore(saved));
    assert_eq!(phone.screen.facts().width, 360);
    assert_eq!(phone.enter(DoorKind::Broadcast, "alarm for .Listener"), ["alarm 2025-06-12"]);
    // One without a channel is never shown.
    assert_eq!((phone.page(), phone.opened()), (MAIN, vec!["reminders", "reminders: Reply"]));
    assert_eq!(phone.perform(Command::Restart).enter(DoorKind::Notification, "reminders: Reply"), ["Thanks"]);
    assert_eq!(phone.enter(DoorKind::Notification, "reminders"), ["reminded 0"]);
    assert!(phone.is_closed(DoorKind::Notification, "reminders"));

    // A job starts a process that has died.
    phone.perform(Command::Restart).click("Exit").perform(Command::System(SystemEvent::ProcessDeath));
    assert_eq!(phone.perform(Command::Wait { millis: 2 * 86_400_000 }).logged("Seen"), ["job 2025-06-14"]);
}

#[test]
fn comparisons_and_branches_are_reported_to_those_who_ask() {
    let check = |phone: &mut Phone, text: &str| phone.type_into("code", text).click("Check").effects.clone();
    let phone = &mut start(true);
    let wrong = check(phone, " guess ");
    assert_eq!(wrong.comparisons, ["ID-", "east", "open", "AA111", "north", "south", "sesame"]);
    assert!(!wrong.branches.is_empty());
    assert!(check(phone, "other").branches.is_empty());
    let north = check(phone, "north").branches;
    assert_eq!(phone.logged("Seen"), ["up"]);

    // A JVM that loads the classes in another order gives the same numbers.
    let other = &mut start(true);
    other.enter(DoorKind::Broadcast, SMS);
    assert_eq!(check(other, " guess ").branches, wrong.branches);
    assert!(!north.is_empty() && check(other, "north").branches == north);

    // A replay asks for nothing, and still gets through a door.
    let replay = &mut start(false);
    let quiet = check(replay, "guess");
    assert!(replay.doors.is_empty() && quiet.branches.is_empty() && quiet.comparisons.is_empty());
    assert_eq!(replay.enter(DoorKind::Shortcut, "compose"), ["compose 0"]);
}
