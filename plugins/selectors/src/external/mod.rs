//! A selector that asks another program.

mod program;
mod protocol;
#[cfg(test)]
mod tests;
mod xml;

use std::{collections::VecDeque, time::Duration};

use program::Program;
use protocol::Setting;
use seedwalk_sdk::{
    BadInput, Choice, Context, Model, Plugin, Result, Selector, Situation, Step, Transition, anyhow::Context as _,
};

/// A request tells of at most this many steps, so that a long phase of another selector does not pile up here.
const MOST_STEPS: usize = 1000;

seedwalk_sdk::options! {
    /// Options of [`External`].
    pub struct ExternalOptions {
        /// The program and its arguments. No shell reads them, and it runs with your rights.
        #[schemars(extend("x-privileged" = true))]
        command: Vec<String> = Vec::new(),
        /// How many seconds a reply may take.
        #[schemars(range(min = 1))]
        timeout: u32 = 60,
        /// Whether requests hold the screen as uiautomator XML too.
        xml: bool = true,
    }
}

/// The `external` selector.
pub struct External {
    program: Program,
    patience: Duration,
    setting: Setting,
    /// The steps since the last request.
    steps: VecDeque<Step>,
}

impl Plugin for External {
    const NAME: &str = "external";
    const ABOUT: &str = "Asks your program, in JSON lines on its standard input and output";
    type Options = ExternalOptions;

    fn new(options: ExternalOptions, context: &Context) -> Result<Self> {
        let missing = || BadInput("`external` needs a command, such as [\"python3\", \"policy.py\"]".to_owned());
        let (name, arguments) = options.command.split_first().ok_or_else(missing)?;
        Ok(Self {
            program: Program::start(name, arguments)?,
            patience: Duration::from_secs(options.timeout.into()),
            setting: Setting { package: context.graph.package.clone(), seed: context.seed, xml: options.xml },
            steps: VecDeque::new(),
        })
    }

    fn observe(&mut self, transition: &Transition<'_>, _: &Model) -> Result<()> {
        if self.steps.len() == MOST_STEPS {
            self.steps.pop_front();
        }
        self.steps.push_back(transition.step.clone());
        Ok(())
    }
}

impl Selector for External {
    fn select(&mut self, situation: &Situation<'_>) -> Result<Choice> {
        let request = protocol::request(situation, self.steps.make_contiguous(), &self.setting);
        self.steps.clear();
        let Some(reply) = self.program.ask(request, self.patience)? else { return Ok(Choice::Done) };
        let excerpt = || reply.trim_end().chars().take(200).collect::<String>();
        protocol::choice(&reply, situation).with_context(|| format!("cannot follow the reply {:?}", excerpt()))
    }
}
