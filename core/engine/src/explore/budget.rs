//! How long a run, or one phase of it, may go on.

use std::time::Duration;

/// Limits on exploring. Whichever is reached first ends it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Budget {
    pub steps: Option<u64>,
    pub time: Option<Duration>,
}

impl Budget {
    /// The share that has been used, from 0 to 1.
    pub(crate) fn used(self, steps: u64, time: Duration) -> f64 {
        let part = |used: f64, limit: f64| if used >= limit { 1.0 } else { used / limit };
        let by_steps = self.steps.map_or(0.0, |limit| part(steps as f64, limit as f64));
        by_steps.max(self.time.map_or(0.0, |limit| part(time.as_secs_f64(), limit.as_secs_f64())))
    }

    /// The limits of a phase that starts after `steps` and `time`, and gets `share` of what is left.
    pub(crate) fn portion(self, steps: u64, time: Duration, share: f64) -> Self {
        Self {
            steps: self
                .steps
                .map(|limit| steps.saturating_add((limit.saturating_sub(steps) as f64 * share).round() as u64)),
            time: self.time.map(|limit| time + limit.saturating_sub(time).mul_f64(share)),
        }
    }
}
