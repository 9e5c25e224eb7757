//! How long `layout-image` takes to find a screen's state, beside comparing the screen with every known state.
//!
//!     cargo bench -p seedwalk-states
//!
//! All states belong to one activity, which is the hard case. Screenshots are 360 × 720.

use std::time::Instant;

use seedwalk_sdk::{
    Context, Plugin, Result, Screen, Screenshot, StateAbstraction,
    rand::{Rng, RngExt, seq::SliceRandom},
    testing::screen,
};
use seedwalk_states::{LayoutImage, LayoutImageOptions};

const TIMED: usize = 200;

/// The baseline is timed on this many known states and scaled up.
const SAMPLE: usize = 20;

const ROWS: [&str; 4] = [
    " Row\n  Image\n  Column\n   Text #title\n   Text #date\n",
    " Row\n  Column\n   Text #title\n   Text #body\n  Check\n",
    " Card\n  Row\n   Image\n   Button #more\n  Text #body\n",
    " Card\n  Text #header\n  Row\n   Chip\n   Chip\n",
];

#[derive(Clone, Copy, Debug)]
enum Scene {
    /// One tree, with different texts in the picture.
    Texts,
    /// The same rows in any order under one picture, so that neither labels nor pictures rule anything out.
    Shuffled,
    /// Any rows, and any texts.
    Mixed,
}

fn draw(scene: Scene, nodes: usize, rng: &mut impl Rng) -> Result<Screen> {
    let mut rows: Vec<&str> = ROWS.into_iter().cycle().take(nodes / 5).collect();
    match scene {
        Scene::Texts => {}
        Scene::Shuffled => rows.shuffle(rng),
        Scene::Mixed => rows.fill_with(|| ROWS[rng.random_range(0..ROWS.len())]),
    }
    let mut rgba = vec![250; 360 * 720 * 4];
    rgba[..360 * 56 * 4].fill(90);
    for line in (2..22).filter(|_| !matches!(scene, Scene::Shuffled)) {
        let end = rng.random_range(40..340);
        (line * 32..line * 32 + 12).for_each(|y| rgba[(y * 360 + 16) * 4..(y * 360 + end) * 4].fill(150));
    }
    Ok(screen("app.Main", &format!("List\n{}", rows.concat())).with_screenshot(Some(Screenshot::new(360, 720, rgba)?)))
}

fn main() -> Result<()> {
    println!("|Screens|Nodes|Known states|A step, ms|Comparing with all, ms|\n|-|-:|-:|-:|-:|");
    for scene in [Scene::Texts, Scene::Mixed, Scene::Shuffled] {
        for (nodes, count) in [(100, 100), (400, 4000)] {
            let mut rng = Context::default().rng("screens");
            let mut plugin = LayoutImage::new(LayoutImageOptions::default(), &Context::default())?;
            let mut states = 0;
            while states < count {
                states = states.max(plugin.classify(&draw(scene, nodes, &mut rng)?)? + 1);
            }
            let screens = (0..TIMED).map(|_| draw(scene, nodes, &mut rng)).collect::<Result<Vec<_>>>()?;
            let start = Instant::now();
            screens.iter().try_for_each(|screen| plugin.classify(screen).map(drop))?;
            let step = start.elapsed().as_secs_f64() * 1e3 / TIMED as f64;

            // Without screenshots the baseline pays for no thumbnails and no correlation, which favours it.
            let start = Instant::now();
            let bare = screens[SAMPLE].with_screenshot(None);
            screens[..SAMPLE].iter().try_for_each(|screen| plugin.similarity(&bare, screen).map(drop))?;
            let all = start.elapsed().as_secs_f64() * 1e3 / SAMPLE as f64 * count as f64;
            println!("|{scene:?}|{nodes}|{count}|{step:.2}|{all:.0}|");
        }
    }
    Ok(())
}
