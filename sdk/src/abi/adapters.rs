//! Turns requests into calls of the plain traits.

use std::{cell::RefCell, path::PathBuf, rc::Rc};

use anyhow::{Context as _, Result};

use super::{Reply, Request, guard::guarded, method};
use crate::{
    Connection, Detector, Device, Input, Model, Output, Plugin, Report, Reward, Screen, Seed, Selector, Situation,
    StateAbstraction, Step, Transition,
};

type Answer = Result<Option<Reply>>;

thread_local! {
    /// The step that was parsed last, with its JSON. Every plugin of a library is shown the same one in turn.
    static LAST_STEP: RefCell<Option<(Vec<u8>, Rc<Step>)>> = const { RefCell::new(None) };
}

impl<'a> Request<'a> {
    fn screen(&self, index: usize) -> Result<&'a Screen> {
        self.screens.as_slice().get(index).context("the request lacks a screen")
    }

    fn the_model(&self) -> Result<&'a Model> {
        self.model.into_option().context("the request lacks the model")
    }

    fn step(&self) -> Result<Rc<Step>> {
        LAST_STEP.with_borrow_mut(|last| match last {
            Some((json, step)) if json == self.json.as_slice() => Ok(step.clone()),
            _ => Ok(last.insert((self.json.to_vec(), Rc::new(self.parse()?))).1.clone()),
        })
    }

    fn with_transition<T>(&self, work: impl FnOnce(&Transition<'_>) -> Result<T>) -> Result<T> {
        work(&Transition { step: &*self.step()?, before: self.screen(0)?, after: self.screen(1)? })
    }

    fn situation(&self) -> Result<Situation<'a>> {
        let (worker, state, previous) = self.parse()?;
        let (screen, offers, model) = (self.screen(0)?, self.offers.as_slice(), self.the_model()?);
        Ok(Situation { worker, state, screen, offers, model, previous })
    }
}

fn common(plugin: &mut impl Plugin, request: &Request<'_>) -> Answer {
    match request.method.as_str() {
        method::OBSERVE => Reply::of(request.with_transition(|step| plugin.observe(step, request.the_model()?))?),
        method::NEEDS => Reply::of(plugin.needs()),
        method::SAVE => Reply::of(plugin.save()?),
        method::LOAD => Reply::of(plugin.load(request.parse()?)?),
        _ => return Ok(None),
    }
    .map(Some)
}

/// Defines the adapter of one kind: its own methods, then those that all plugins have.
macro_rules! adapter {
    ($name:ident: $trait:ident, |$plugin:ident, $request:ident| { $($method:ident => $reply:expr,)* }) => {
        pub(super) fn $name<P: $trait>($plugin: &mut P, $request: &Request<'_>) -> Answer {
            Ok(Some(match $request.method.as_str() {
                $(method::$method => $reply,)*
                _ => return common($plugin, $request),
            }))
        }
    };
}

adapter!(seed: Seed, |plugin, request| {
    ANALYZE => Reply::of(plugin.analyze(&request.parse::<PathBuf>()?)?)?,
});

adapter!(device: Device, |plugin, request| {
    CONNECT => Reply::of(())?.with_object(guarded(plugin.connect(&request.parse()?)?, connection)),
    FETCH_APP => Reply::of(plugin.fetch_app()?)?,
});

adapter!(state: StateAbstraction, |plugin, request| {
    CLASSIFY => Reply::of(plugin.classify(request.screen(0)?)?)?,
    SIMILARITY => Reply::of(plugin.similarity(request.screen(0)?, request.screen(1)?)?)?,
    REPLAY_THRESHOLD => Reply::of(plugin.replay_threshold())?,
});

adapter!(reward: Reward, |plugin, request| {
    SCORE => {
        let score = request.with_transition(|step| plugin.score(step, request.the_model()?))?;
        anyhow::ensure!(score.total().is_finite(), "a reward must be a finite number, not {:?}", score.terms);
        Reply::of(score)?
    },
});

adapter!(selector: Selector, |plugin, request| {
    SELECT => Reply::of(plugin.select(&request.situation()?)?)?,
});

adapter!(input: Input, |plugin, request| {
    FILL => Reply::of(plugin.fill(request.screen(0)?, &request.parse::<Vec<usize>>()?)?)?,
});

adapter!(detector: Detector, |plugin, request| {
    CHECK => Reply::of(request.with_transition(|step| plugin.check(step))?)?,
    PROBE => Reply::of(plugin.probe(&request.situation()?)?)?,
});

adapter!(output: Output, |plugin, request| {
    WRITE => {
        let (report, folder): (Report, PathBuf) = request.parse()?;
        Reply::of(plugin.write(&Report { screens: request.screens.to_vec(), ..report }, &folder)?)?
    },
});

fn connection(connection: &mut Box<dyn Connection>, request: &Request<'_>) -> Answer {
    Ok(Some(match request.method.as_str() {
        method::INSTALLATION => Reply::of(connection.installation()?)?,
        method::PERFORM => {
            let response = connection.perform(&request.parse()?)?;
            Reply::of(response.effects)?.with_screen(response.screen)
        }
        method::SCREENSHOT => Reply::of(())?.with_screen(request.screen(0)?.with_screenshot(connection.screenshot()?)),
        method::SNAPSHOT => Reply::of(connection.snapshot()?)?,
        _ => return Ok(None),
    }))
}
