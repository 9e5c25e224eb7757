//! Android's Monkey, as far as our actions go. It sees only the display's size.

use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use seedwalk_sdk::{
    Action, BadInput, Choice, Context, Facts, Plugin, Point, Result, Selector, Situation, anyhow::ensure,
};

// Codes of `android.view.KeyEvent`.
const HOME: u32 = 3;
const BACK: u32 = 4;
const MENU: u32 = 82;
const DPAD_CENTER: u32 = 23;
const DPAD: [u32; 4] = [19, 20, 21, 22];
/// Home, Back, call, end call, volume up, volume down, mute and mute the microphone.
const SYSTEM_KEYS: [u32; 8] = [HOME, BACK, 5, 6, 24, 25, 164, 91];
/// End call, power, sleep and soft sleep would put a phone to sleep.
const SLEEP_KEYS: [u32; 4] = [6, 26, 223, 276];
/// The last code of Android 7.1, on which the papers ran Monkey.
const LAST_KEY: u32 = 283;

const MOVE_MILLIS: u32 = 10;

seedwalk_sdk::options! {
    /// Options of [`Monkey`]: the weights of its events. The defaults are Monkey's percentages.
    pub struct MonkeyOptions {
        /// Taps.
        touch: u32 = 15,
        /// Short drags.
        motion: u32 = 10,
        /// Trackball moves, sent as the direction keys that Android turns them into.
        trackball: u32 = 15,
        /// Direction keys.
        nav: u32 = 25,
        /// The Menu key and the centre key.
        majornav: u32 = 15,
        /// Back, Home, and the call and volume keys.
        syskeys: u32 = 2,
        /// Launching the app again.
        appswitch: u32 = 2,
        /// Any key.
        anyevent: u32 = 13,
    }
}

type Generator = fn(&mut Xoshiro256PlusPlus, &Facts) -> Action;

/// The kinds of event, each with its weight.
pub(crate) struct Mix([(u32, Generator); 8]);

impl Mix {
    pub fn new(options: &MonkeyOptions) -> Result<Self> {
        let mix: [(u32, Generator); 8] = [
            (options.touch, |rng, display| drag(rng, display, 0)),
            (options.motion, |rng, display| {
                let moves = rng.random_range(1..=10);
                drag(rng, display, moves)
            }),
            (options.trackball, |rng, _| if rng.random_ratio(1, 10) { key(DPAD_CENTER) } else { one_of(rng, &DPAD) }),
            (options.nav, |rng, _| one_of(rng, &DPAD)),
            (options.majornav, |rng, _| one_of(rng, &[MENU, DPAD_CENTER])),
            (options.syskeys, |rng, _| one_of(rng, &SYSTEM_KEYS)),
            (options.appswitch, |_, _| Action::Launch),
            (options.anyevent, |rng, _| one_of(rng, &Vec::from_iter(1..=LAST_KEY))),
        ];
        ensure!(mix.iter().any(|event| event.0 > 0), BadInput("Monkey needs an event with a weight above 0".into()));
        Ok(Self(mix))
    }

    pub fn draw(&self, rng: &mut Xoshiro256PlusPlus, situation: &Situation<'_>) -> Result<Choice> {
        let (_, generate) = self.0.choose_weighted(rng, |event| u64::from(event.0))?;
        Ok(Choice::Act(generate(rng, situation.screen.facts())))
    }
}

/// The `monkey` selector.
pub struct Monkey {
    mix: Mix,
    memory: Xoshiro256PlusPlus,
}

impl Plugin for Monkey {
    const NAME: &str = "monkey";
    const ABOUT: &str = "Android Monkey's mix of keys and touches at random coordinates";
    type Options = MonkeyOptions;

    fn new(options: MonkeyOptions, context: &Context) -> Result<Self> {
        Ok(Self { mix: Mix::new(&options)?, memory: context.rng(Self::NAME) })
    }

    remembers!();
}

impl Selector for Monkey {
    fn select(&mut self, situation: &Situation<'_>) -> Result<Choice> {
        self.mix.draw(&mut self.memory, situation)
    }
}

fn key(code: u32) -> Action {
    match code {
        BACK => Action::Back,
        MENU => Action::Menu,
        _ => Action::Key { code },
    }
}

fn one_of(rng: &mut Xoshiro256PlusPlus, codes: &[u32]) -> Action {
    loop {
        let code = codes[rng.random_range(0..codes.len())];
        if !SLEEP_KEYS.contains(&code) {
            return key(code);
        }
    }
}

/// Each move goes a random part of the way along one vector of up to 25 pixels each way.
fn drag(rng: &mut Xoshiro256PlusPlus, display: &Facts, moves: u32) -> Action {
    let mut along = |size: u32| {
        let last = size.max(1) as i32 - 1;
        let (start, step) = (rng.random_range(0..=last), rng.random_range(-25.0..25.0));
        let way: f64 = (0..moves).map(|_| rng.random::<f64>() * step).sum();
        (start, (start + way as i32).clamp(0, last))
    };
    let (x, y) = (along(display.width), along(display.height));
    Action::Gesture { from: Point { x: x.0, y: y.0 }, to: Point { x: x.1, y: y.1 }, millis: (moves + 1) * MOVE_MILLIS }
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::{
        Rect,
        testing::{Walk, screen},
    };

    use super::*;
    use crate::simulation::{create, shares};

    #[test]
    fn the_mix_is_monkeys() {
        let display = Rect::from([0, 0, 360, 720]);
        let shares = shares(&mut create::<Monkey>(), &Walk::new(screen("app.Main", "Frame")), |action| match action {
            Action::Gesture { from, to, .. } if !display.contains(*from) || !display.contains(*to) => "outside",
            Action::Gesture { millis: MOVE_MILLIS, .. } => "tap",
            Action::Gesture { .. } => "drag",
            Action::Key { code } if SLEEP_KEYS.contains(code) => "sleep",
            Action::Key { code } if DPAD.contains(code) => "direction",
            Action::Menu => "menu",
            _ => "other",
        });
        assert_eq!(shares, [("direction", 40), ("drag", 10), ("menu", 8), ("other", 27), ("tap", 15)]);
    }

    #[test]
    fn a_mix_of_nothing_is_refused() {
        let names = ["touch", "motion", "trackball", "nav", "majornav", "syskeys", "appswitch", "anyevent"];
        let options = seedwalk_sdk::serde_json::from_value(names.map(|name| (name, 0)).into_iter().collect()).unwrap();
        assert!(Monkey::new(options, &Context::default()).is_err_and(|error| error.is::<BadInput>()));
    }
}
