//! Waiting for the app's screen to settle, past whatever comes in front of it.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use seedwalk_sdk::{Facts, Flags, Node, Rect, Screen, progress};

use super::Session;
use crate::capture::capture;
use crate::dialogs;
use crate::drive::{Input, key};
use crate::parse::dumpsys::{Keyboard, Layer};
use crate::parse::hierarchy::{Hierarchy, Root};
use crate::parse::reports::Kind;

/// The most dialogs and other apps' screens that one step closes.
const MAX_DETOURS: u32 = 8;
const STARTING_PATIENCE: u32 = 5;
/// Android calls an app not responding five seconds after it was given input, so one that shows nothing gets longer.
const SILENT_PATIENCE: u32 = 3;
const POLL: Duration = Duration::from_millis(50);
const REPORT_LIMIT: Duration = Duration::from_secs(3);
const SYSTEM_UI: &str = "com.android.systemui";

/// The active window.
#[derive(PartialEq)]
struct Look {
    window: Root,
    rotation: u32,
    settled: bool,
}

impl Look {
    fn has(&self, wanted: impl Fn(&Node) -> bool) -> bool {
        self.window.nodes.iter().any(wanted)
    }
}

/// What one look at the device leads to.
enum Next {
    /// The step ends on this screen.
    Show(Screen),
    /// It does so unless there is time to wait for a better one.
    Wait(Screen),
    /// This closes something that is in the way.
    Close(Input),
}

impl Session {
    /// Sets the screen, and returns whether it had settled. `starting` says that the app is expected to come up.
    pub(super) fn observe(&mut self, starting: bool) -> Result<bool> {
        let limit = Duration::from_secs_f64(self.options.settle_seconds);
        let (began, mut detours, mut failed_dumps) = (Instant::now(), 0, 0);
        loop {
            let (mut look, keyboard) = (self.settle()?, self.front.keyboard);
            self.read_front(look.as_ref().is_some_and(|look| look.has(|node| node.is(Flags::FOCUSED))))?;
            if self.logbook.failure().is_some() {
                return self.finish_report().map(|()| true);
            }
            let is_apps = look.as_ref().is_some_and(|look| look.window.package == self.app.package());
            if keyboard != Keyboard::Requested && self.front.keyboard == Keyboard::Requested && began.elapsed() < limit
            {
                // One that came up after this step would take the next tap.
                thread::sleep(self.quiet() * 3);
                continue;
            } else if self.front.keyboard == Keyboard::Shown && is_apps {
                // It covers widgets, and would take the next Back.
                self.driver.send(&[Input::Key(key::BACK)])?;
                look = self.settle()?;
            }
            failed_dumps += u32::from(look.is_none());
            let patience = if starting {
                STARTING_PATIENCE
            } else if look.is_none() {
                SILENT_PATIENCE
            } else {
                1
            };
            let is_late = began.elapsed() >= limit * patience && (look.is_some() || failed_dumps > 1);
            let settled = look.as_ref().is_some_and(|look| look.settled);
            self.screen = match self.judge(look, starting)? {
                Next::Show(screen) => screen,
                Next::Wait(screen) if is_late => screen,
                Next::Wait(_) => {
                    thread::sleep(POLL);
                    continue;
                }
                Next::Close(input) if detours < MAX_DETOURS => {
                    detours += 1;
                    self.driver.send(&[input])?;
                    continue;
                }
                Next::Close(_) => Screen::outside(),
            };
            self.seen = Some(Instant::now());
            return Ok(settled);
        }
    }

    pub(super) fn quiet(&self) -> Duration {
        Duration::from_millis(self.options.quiet_millis.into())
    }

    fn judge(&mut self, look: Option<Look>, starting: bool) -> Result<Next> {
        let package = self.app.package();
        let in_front = self.front.activity_of(package).is_some();
        if self.front.locked {
            self.phone.wake()?;
            return Ok(Next::Wait(Screen::outside()));
        }
        let Some(look) = look else {
            if !in_front {
                return Ok(Next::Wait(Screen::outside()));
            }
            // Android notices a blocked main thread only while input waits for it.
            self.driver.send(&[Input::Key(key::SHIFT)])?;
            return Ok(Next::Wait(self.unreadable()));
        };
        if look.window.package == package && in_front {
            let screen = self.screen_of(look.window.nodes, look.rotation, self.front.layer_of(package));
            let is_splash = starting && !screen.nodes().iter().any(|node| node.is(Flags::TOUCHABLE));
            return Ok(if is_splash || self.front.is_changing(&self.app) {
                Next::Wait(screen)
            } else {
                Next::Show(screen)
            });
        }
        let is_dumped_one = self.front.activity.as_ref().is_none_or(|front| front.package == look.window.package);
        let back = Next::Close(Input::Key(key::BACK));
        Ok(match dialogs::answer(&look.window, self.reply) {
            Some(input) => Next::Close(input),
            // The shade, or a question of the system's.
            None if [SYSTEM_UI, "android"].contains(&look.window.package.as_str()) => back,
            None if is_dumped_one && self.logbook.intents().next().is_some() && !Self::is_launcher(&look) => back,
            None if starting || !is_dumped_one => Next::Wait(Screen::outside()),
            None => Next::Show(Screen::outside()),
        })
    }

    /// Whether the active window is the app's. If that cannot be dumped, whether its activity is in front.
    pub(super) fn is_active(&mut self) -> Result<bool> {
        if let Some(look) = self.look()? {
            return Ok(look.window.package == self.app.package());
        }
        self.read_front(false)?;
        Ok(self.front.activity_of(self.app.package()).is_some())
    }

    /// Back leads nowhere from there.
    fn is_launcher(look: &Look) -> bool {
        look.window.package.contains("launcher") || look.has(|node| node.short_id() == "workspace")
    }

    /// Dumps until two dumps agree or time is up. `None` if the last one failed.
    fn settle(&mut self) -> Result<Option<Look>> {
        let deadline = Instant::now() + Duration::from_secs_f64(self.options.settle_seconds);
        let mut look = self.look()?;
        while !self.driver.waits_for_idle() && look.is_some() && Instant::now() < deadline {
            thread::sleep(self.quiet());
            let earlier = std::mem::replace(&mut look, self.look()?);
            if look == earlier {
                return Ok(look.map(|look| Look { settled: true, ..look }));
            }
        }
        Ok(look)
    }

    fn look(&mut self) -> Result<Option<Look>> {
        let began = Instant::now();
        let dump = self.driver.dump()?.inspect_err(|error| log::debug!("no dump: {error:#}"));
        if began.elapsed() > Duration::from_secs(5) {
            progress("Waiting for the screen to settle");
        }
        let Ok(Hierarchy { rotation, mut roots, .. }) = dump else { return Ok(None) };
        // Only the active window is asked for. Of several, one that is not the app's may cover it.
        roots.sort_by_key(|root| (root.package != SYSTEM_UI, root.package != self.app.package()));
        Ok(roots.pop().map(|window| Look { window, rotation, settled: self.driver.waits_for_idle() }))
    }

    /// A crash's report is written line by line, and a tombstone only after its stack has been unwound.
    fn finish_report(&mut self) -> Result<()> {
        let deadline = Instant::now() + REPORT_LIMIT;
        loop {
            thread::sleep(self.quiet());
            let grown = self.read_log()?;
            let announced = self.logbook.failure().is_some_and(|it| it.kind == Kind::Native && it.process.is_empty());
            if !(grown || announced) || Instant::now() >= deadline {
                return Ok(());
            }
        }
    }

    /// The app is in front and cannot be dumped. Its screen has no widgets, so all that can be done there is to leave.
    fn unreadable(&self) -> Screen {
        let facts = self.facts(u32::from(self.sideways));
        let bounds = Rect { left: 0, top: 0, right: facts.width as i32, bottom: facts.height as i32 };
        let root = Node { class: "android.view.View".into(), bounds, ..Node::default() };
        Screen::new(capture(facts, Layer::Activity, vec![root]))
    }

    fn screen_of(&self, nodes: Vec<Node>, rotation: u32, layer: Layer) -> Screen {
        Screen::new(capture(self.facts(rotation), layer, nodes))
    }

    fn facts(&self, rotation: u32) -> Facts {
        let (width, height) = self.phone.size;
        let (width, height) = if rotation % 2 == 1 { (height, width) } else { (width, height) };
        let activity = self.front.activity.as_ref().map(|activity| self.app.activity(&activity.class));
        Facts {
            activity: activity.unwrap_or_default().into(),
            width,
            height,
            density: self.phone.density,
            ..Facts::default()
        }
    }
}
