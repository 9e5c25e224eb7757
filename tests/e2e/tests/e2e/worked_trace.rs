//! A run of RLDroid worked out on paper from the method's formulas. It must never change.
//!
//! Home has two buttons: More, on top, opens a menu of Sort and Help; Next opens Second, and is the only event that the
//! seed knows. Second has Stay, which does nothing.
//!
//! reward = 1 / runs + unexecuted events on the next screen + 1 for a new state; Back earns 0.
//! Q += 0.1 · (reward + 0.9 · max Q(next) − Q).

use crate::support::Scratch;

/// The action, its reward, and its Q-value afterwards.
const TRACE: [(&str, f64, f64); 16] = [
    ("reinstall", 0.0, 0.0),
    // The seed's event goes before the topmost one. 1 + 1 (Stay) + 1; 0.1 · 3.
    ("Next", 3.0, 0.3),
    ("Stay", 1.0, 0.1),
    // Nothing is left here. 0.1 · 0.9 · 0.3.
    ("back", 0.0, 0.027),
    // 1 + 2 (Sort, Help) + 1.
    ("More", 4.0, 0.4),
    // More still counts as unexecuted, because Help is: 1 + 1. 0.1 · (2 + 0.9 · 0.4).
    ("Sort", 2.0, 0.236),
    // 1/2 + 1 (Help). 0.4 + 0.1 · (1.5 + 0.9 · 0.236 − 0.4).
    ("More", 1.5, 0.531_24),
    // 0.1 · (1 + 0.9 · 0.53124).
    ("Help", 1.0, 0.147_811_6),
    // The second half begins with a restart that keeps the Q-table, and with ε = 0 it always takes the highest Q.
    ("restart", 0.0, 0.0),
    // 0.53124 + 0.1 · (1/3 + 0.9 · 0.236 − 0.53124), and so on.
    ("More", 1.0 / 3.0, 0.532_689_33),
    ("Sort", 1.0 / 2.0, 0.310_342_04),
    ("More", 1.0 / 4.0, 0.532_351_18),
    ("Sort", 1.0 / 3.0, 0.360_552_78),
    ("More", 1.0 / 5.0, 0.531_565_81),
    ("Sort", 1.0 / 4.0, 0.397_338_43),
    ("More", 1.0 / 6.0, 0.530_836_36),
];

#[test]
fn the_default_profile_follows_the_trace_through_both_phases() {
    let scratch = Scratch::with_toy("paper");
    scratch.explore_toy("--steps 16 --set phase.epsilon-greedy.epsilon=0").exits(0);
    let steps = scratch.steps("run");
    assert_eq!(steps.len(), TRACE.len());
    for (index, (step, (action, reward, q))) in steps.iter().zip(TRACE).enumerate() {
        let name = step["action"]["widget"]["text"].as_str().or(step["action"]["event"].as_str()).unwrap();
        let earned: f64 = step["reward"].as_array().unwrap().iter().map(|term| term[1].as_f64().unwrap()).sum();
        assert_eq!((name, &step["phase"]), (action, &(index / 8).into()), "{step}");
        assert!((earned - reward).abs() < 1e-12 && (step["q"].as_f64().unwrap() - q).abs() < 2e-8, "{step}");
    }

    let summary = scratch.json("run/summary.json");
    let counts = ["steps", "pages", "states", "transitions"].map(|key| summary[key].as_u64().unwrap());
    // Next, More, Sort and Help; neither Back nor Stay, which is a self-loop.
    assert_eq!(counts, [16, 3, 3, 4]);
    assert_eq!(scratch.json("run/graph.json")["transitions"].as_array().unwrap().len(), 6);
}
