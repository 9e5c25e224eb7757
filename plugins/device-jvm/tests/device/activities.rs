//! Tasks and life cycles, after developer.android.com/guide/components/activities.

use seedwalk_sdk::{Command, Intent, SystemEvent, WindowKind};

use crate::support::Phone;

/// Has the activity in front carry out an order, and returns the callbacks that followed.
#[track_caller]
fn order(phone: &mut Phone, order: &str) -> String {
    phone.type_into("order", order);
    phone.perform(Command::Submit(phone.target("order")));
    calls(phone)
}

fn calls(phone: &Phone) -> String {
    phone.logged("life").join(", ")
}

fn system(phone: &mut Phone, event: SystemEvent) -> String {
    calls(phone.perform(Command::System(event)))
}

/// Presses Back until the app has left, and returns the instances that showed.
fn unwind(phone: &mut Phone) -> Vec<String> {
    let mut stack = Vec::new();
    while phone.screen.page().is_some() {
        stack.push(phone.node("name").text.to_string());
        phone.back();
    }
    stack
}

fn stack_after(phone: &mut Phone, orders: &[&str]) -> Vec<String> {
    phone.perform(Command::Restart);
    for next in orders {
        order(phone, next);
    }
    unwind(phone)
}

#[test]
fn callbacks_come_in_androids_order() {
    let phone = &mut Phone::start("tasks");
    assert_eq!(calls(phone), "Main1 create, Main1 start, Main1 resume");
    // "Coordinating activities"; since Android 9, state is saved after onStop.
    assert_eq!(
        order(phone, "start Plain"),
        "Main1 pause, Plain1 create, Plain1 start, Plain1 resume, Main1 stop, Main1 save"
    );
    assert_eq!(
        calls(phone.back()),
        "Plain1 pause, Main1 restart, Main1 start, Main1 resume, Plain1 stop, Plain1 destroy"
    );

    // An activity that shows through another is only paused.
    assert_eq!(order(phone, "start Floating"), "Main1 pause, Floating1 create, Floating1 start, Floating1 resume");
    let kinds: Vec<_> = phone.screen.windows().iter().map(|window| window.kind).collect();
    assert_eq!(kinds, [WindowKind::Activity, WindowKind::Activity]);
    assert_eq!(calls(phone.back()), "Floating1 pause, Main1 resume, Floating1 stop, Floating1 destroy");

    // Finishing in onCreate goes straight to onDestroy.
    let forwarded = order(phone, "start Trampoline");
    assert!(forwarded.contains("Trampoline1 destroy") && !forwarded.contains("Trampoline1 start"), "{forwarded}");
    assert_eq!(phone.effects.activities, ["dev.seedwalk.tasks.Screens$Trampoline", "dev.seedwalk.tasks.Screens$Plain"]);
    phone.back();

    // Since Android 12, Back moves the launcher's activity to the background and does not finish it.
    assert_eq!(calls(phone.back()), "Main1 pause, Main1 stop, Main1 save");
    assert_eq!(phone.page(), "outside");
    assert_eq!(calls(phone.perform(Command::Launch)), "Main1 restart, Main1 start, Main1 resume");
}

#[test]
fn launch_modes_and_flags_shape_the_back_stack() {
    let phone = &mut Phone::start("tasks");
    let cases: [(&[&str], &[&str]); 11] = [
        (&["start Plain", "start Plain"], &["Plain2", "Plain1", "Main1"]),
        (&["start Top", "start Top"], &["Top1", "Main1"]),
        (&["start Top", "start Plain", "start Top"], &["Top2", "Plain1", "Top1", "Main1"]),
        (&["start OwnTask", "start Plain", "start OwnTask"], &["OwnTask1", "Main1"]),
        // What a single instance starts goes to the app's task, which comes to the front.
        (&["start Alone", "start Plain"], &["Plain1", "Main1", "Alone1"]),
        (&["start Plain", "start Top", "start Plain CLEAR_TOP"], &["Plain2", "Main1"]),
        (&["start Plain", "start Top", "start Plain CLEAR_TOP SINGLE_TOP"], &["Plain1", "Main1"]),
        (&["start Plain", "start Top", "start Plain REORDER_TO_FRONT"], &["Plain1", "Top1", "Main1"]),
        (&["start Top", "start Plain NEW_TASK CLEAR_TASK"], &["Plain1"]),
        (&["start Top NO_HISTORY", "start Plain"], &["Plain1", "Main1"]),
        (&["start Top", "start Plain", "up"], &["Main2"]),
    ];
    for (orders, stack) in cases {
        assert_eq!(stack_after(phone, orders), stack, "{orders:?}");
    }

    phone.perform(Command::Restart);
    order(phone, "start Top");
    assert_eq!(order(phone, "start Top"), "Top1 pause, Top1 intent, Top1 resume");
    order(phone, "affinity");
    assert_eq!(phone.page(), "outside");
}

#[test]
fn results_reach_whoever_asked() {
    let phone = &mut Phone::start("tasks");
    order(phone, "ask Plain");
    let returned = order(phone, "answer yes");
    assert!(returned.contains("Main1 start, Main1 result 7 -1 yes, Main1 resume"), "{returned}");

    order(phone, "ask Plain");
    assert!(calls(phone.back()).contains("Main1 result 7 0 null"));

    order(phone, "ask Plain");
    order(phone, "replace Top FORWARD_RESULT");
    assert!(order(phone, "answer passed").contains("Main1 result 7 -1 passed"));

    order(phone, "choose tasks://plain/1");
    assert!(order(phone, "answer chosen").contains("Main1 result 7 -1 chosen"));

    // An activity in a new task cannot return a result, so the caller hears at once.
    assert!(order(phone, "ask Plain NEW_TASK").contains("Main1 result 7 0 null"));
}

#[test]
fn intents_are_resolved_through_the_manifest() {
    let phone = &mut Phone::start("tasks");
    order(phone, "view tasks://plain/1");
    assert_eq!(phone.page(), "activity:dev.seedwalk.tasks.Screens$Plain");
    order(phone, "start Alias");
    assert_eq!(phone.page(), "activity:dev.seedwalk.tasks.Screens$Top");
    let entry = phone.effects.entry.unwrap();

    assert_eq!(order(phone, "view nobody://takes/this"), "Top1 caught ActivityNotFoundException");
    assert_eq!(order(phone, "start Undeclared"), "Top1 caught ActivityNotFoundException");

    let away = order(phone, "view https://example.org/");
    assert_eq!(away, "Top1 pause, Top1 stop, Top1 save, Top1 restart, Top1 start, Top1 resume");
    assert_eq!(phone.effects.intents[0].data, "https://example.org/");

    phone.perform(Command::Restart).perform(Command::Resend(entry));
    assert_eq!(unwind(phone), ["Top1", "Main1"]);

    let link =
        Intent { action: "android.intent.action.VIEW".into(), data: "tasks://plain/2".into(), ..Intent::default() };
    assert_eq!(phone.perform(Command::Open(link)).node("name").text, "Plain1");
    let private = Intent { component: "dev.seedwalk.tasks.Screens$Alone".into(), ..Intent::default() };
    assert!(phone.attempt(Command::Open(private)).effects.refused.is_some());
}

#[test]
fn rotation_recreates_activities_that_do_not_handle_it() {
    let phone = &mut Phone::start("tasks");
    let size = |phone: &Phone| (phone.screen.facts().width, phone.screen.nodes()[0].bounds.width());
    phone.type_into("order", "kept");
    let recreated =
        "Main1 pause, Main1 stop, Main1 save, Main1 destroy, Main2 create from Main1, Main2 start, Main2 resume";
    assert_eq!(system(phone, SystemEvent::Rotate), recreated);
    assert_eq!((size(phone), phone.node("order").text.as_str()), ((720, 720), "kept"));

    order(phone, "start Flexible");
    assert_eq!(system(phone, SystemEvent::Rotate), "Flexible1 portrait");
    assert_eq!(size(phone), (360, 360));
    // A stopped activity learns of the change only when it is needed again.
    assert!(calls(phone.back()).contains("Main2 destroy, Main3 create from Main2"));

    order(phone, "start Wide");
    assert_eq!(size(phone), (720, 720));
    assert_eq!(system(phone, SystemEvent::Rotate), "");
    system(phone, SystemEvent::Rotate);
    assert_eq!(size(phone.back()), (360, 360));

    assert!(order(phone, "recreate").ends_with("Main4 create from Main3, Main4 start, Main4 resume"));
}

#[test]
fn a_task_outlives_its_process() {
    let phone = &mut Phone::start("tasks");
    order(phone, "start Plain");
    order(phone, "ask Plain");
    phone.type_into("order", "kept");
    assert_eq!(
        system(phone, SystemEvent::Background),
        "Plain2 pause, Plain2 stop, Plain2 save, Plain2 restart, Plain2 start, Plain2 resume"
    );
    // The new process counts its instances from one again, and creates only the activity in front.
    assert_eq!(
        system(phone, SystemEvent::ProcessDeath),
        "Plain2 pause, Plain2 stop, Plain2 save, Plain1 create from Plain2, Plain1 start, Plain1 resume"
    );
    assert_eq!(phone.node("order").text, "kept");
    let returned = order(phone, "answer late");
    assert!(returned.contains("Plain2 create from Plain1, Plain2 start, Plain2 result 7 -1 late"), "{returned}");
}

#[test]
fn an_old_app_gets_the_behaviour_of_its_target() {
    let phone = &mut Phone::start("tasks:old");
    // Before Android 9, state is saved before onStop; before Android 11, a text toast has a view.
    assert!(order(phone, "start Plain").ends_with("Main1 save, Main1 stop"));
    assert_eq!(order(phone, "toast"), "Plain1 toast has view true");
    assert_eq!(order(&mut Phone::start("tasks"), "toast"), "Main1 toast has view false");
}
