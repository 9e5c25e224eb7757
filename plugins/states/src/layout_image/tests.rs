use apted::{APTED, BracketStringInputParser, StringUnitCostModel};
use seedwalk_sdk::{
    Screenshot,
    rand::{Rng, RngExt},
    testing::screen,
};

use super::*;

/// Left, top, right, bottom, red, green and blue.
type Patch = [usize; 7];

/// The depth and label of each node, in pre-order.
type Outline = Vec<(usize, char)>;

/// What `reference/generate.py` printed.
#[derive(Deserialize)]
struct Reference {
    trees: Vec<TreeCase>,
    images: Vec<ImageCase>,
}

#[derive(Deserialize)]
struct TreeCase {
    outlines: [String; 2],
    distance: usize,
}

#[derive(Deserialize)]
struct ImageCase {
    width: usize,
    height: usize,
    pictures: [Vec<Patch>; 2],
    correlation: f64,
}

fn reference() -> Reference {
    serde_json::from_str(include_str!("../../reference/values.json")).unwrap()
}

fn plugin(options: LayoutImageOptions) -> LayoutImage {
    LayoutImage::new(options, &Context::default()).unwrap()
}

fn paint(width: usize, height: usize, patches: &[Patch]) -> Option<Screenshot> {
    let mut pixels = vec![[255; 4]; width * height];
    for &[left, top, right, bottom, red, green, blue] in patches {
        for y in top..bottom {
            pixels[y * width..][left..right].fill([red as u8, green as u8, blue as u8, 255]);
        }
    }
    Some(Screenshot::new(width as u32, height as u32, pixels.concat()).unwrap())
}

fn random_outline(rng: &mut impl Rng, size: usize) -> Outline {
    let mut outline = vec![(0, 'R')];
    for last in 0..size {
        let deepest = outline[last].0 + 1;
        let depth = rng.random_range(1..=deepest).max(rng.random_range(1..=deepest));
        outline.push((depth, rng.random_range('A'..='D')));
    }
    outline
}

fn edit(rng: &mut impl Rng, outline: &Outline, most: usize) -> Outline {
    let mut outline = outline.clone();
    for _ in 0..rng.random_range(0..=most) {
        let place = rng.random_range(1..=outline.len());
        match rng.random_range(0..4) {
            _ if place == outline.len() => outline.push((1, 'E')),
            0 => outline[place].1 = 'E',
            1 => outline[place].0 = rng.random_range(1..6),
            2 => outline.insert(place, (rng.random_range(1..6), 'A')),
            _ => drop(outline.remove(place)),
        }
    }
    (1..outline.len()).for_each(|node| outline[node].0 = outline[node].0.min(outline[node - 1].0 + 1));
    outline
}

fn show(activity: &str, outline: &Outline) -> Screen {
    screen(activity, &outline.iter().map(|(depth, label)| format!("{:depth$}{label}\n", "")).collect::<String>())
}

fn apted_distance(a: &Outline, b: &Outline) -> usize {
    let parse = |outline: &Outline| {
        let next_depths = outline.iter().skip(1).map(|node| node.0).chain([0]);
        let brackets = |(&(depth, label), next)| format!("{{{label}{}", "}".repeat(depth + 1 - next));
        BracketStringInputParser::new().from_string(&outline.iter().zip(next_depths).map(brackets).collect::<String>())
    };
    APTED::new(StringUnitCostModel).compute_edit_distance(&parse(a), &parse(b)) as usize
}

#[test]
fn distances_are_those_of_the_published_packages() {
    for TreeCase { outlines, distance } in reference().trees {
        let [a, b] = outlines.each_ref().map(|outline| Tree::of(&screen("app.Main", outline)));
        assert_eq!((a.distance(&b), b.distance(&a)), (distance, distance), "{outlines:?}");
    }
}

#[test]
fn correlations_are_those_of_opencv() {
    for ImageCase { width, height, pictures, correlation } in reference().images {
        let [a, b] = pictures.map(|patches| Thumbnail::of(paint(width, height, &patches).as_ref(), Size(45, 90)));
        let ours = a.correlation(&b);
        assert!((ours - correlation.max(0.0)).abs() < 1e-4, "{ours} is not {correlation} at {width}×{height}");
        assert!(a.most_correlation(&b) >= ours);
    }
}

#[test]
fn a_bounded_distance_is_exact_at_every_limit() {
    let mut rng = Context::default().rng("trees");
    for case in 0..1500 {
        let a = random_outline(&mut rng, case % 40);
        let b = if case % 5 == 0 { random_outline(&mut rng, case % 23) } else { edit(&mut rng, &a, 8) };
        let expected = apted_distance(&a, &b);
        let (one, other) = (Tree::of(&show("app.Main", &a)), Tree::of(&show("app.Main", &b)));
        assert!(one.census().least_distance(&other.census()) <= expected);
        for limit in 0..expected + 3 {
            assert_eq!(one.distance_within(&other, limit), (expected <= limit).then_some(expected), "{a:?} {b:?}");
        }
    }
}

#[test]
fn similarity_follows_the_worked_example() {
    // One insertion among 3 + 4 nodes. A black half and a black quarter inside it correlate at 1/√3.
    let a = screen("app.Main", "Frame\n Button #ok \"Yes\"\n Text");
    let b = screen("app.Main", "Frame\n Button #ok \"Ja\"\n Image\n Text");
    let black = |screen: &Screen, right| screen.with_screenshot(paint(4, 4, &[[0, 0, right, 4, 0, 0, 0]]));
    let mut plugin = plugin(LayoutImageOptions { thumbnail_width: 4, thumbnail_height: 4, ..Default::default() });
    let mut check = |a: &Screen, b: &Screen, expected: f64| {
        let similarity = plugin.similarity(a, b).unwrap();
        assert!((similarity - expected).abs() < 1e-12, "{similarity} is not {expected}");
    };
    check(&black(&a, 2), &black(&b, 1), 0.7 * 6.0 / 7.0 + 0.3 / 3_f64.sqrt());
    check(&black(&a, 2), &b, 6.0 / 7.0);
    check(&black(&a, 0), &black(&a, 4), 1.0);
    check(&black(&a, 0), &black(&a, 2), 0.7);
    check(&screen("app.Main", "Frame"), &screen("app.Other", "Frame"), 0.0);
    check(&screen("app.Main", "Frame #a"), &screen("app.Main", "Frame #b"), 0.5);
    check(&screen("app.Main", "Frame\nText @dialog"), &screen("app.Main", "Grid\nText @dialog"), 1.0);
}

#[test]
fn the_oldest_of_equally_similar_states_wins() {
    let mut plugin = plugin(LayoutImageOptions { threshold: 0.85, ..Default::default() });
    let states = ["R\n A\n X", "R\n Y\n B", "R\n Y\n X", "R\n A\n B"]
        .map(|outline| plugin.classify(&screen("app.Main", outline)).unwrap());
    assert_eq!(states, [0, 1, 0, 0]);
}

/// The definition, with no bounds and with another implementation of the distance.
struct BruteForce {
    threshold: f64,
    known: Vec<(&'static str, Outline, Thumbnail)>,
    /// How many screens had several states to choose from.
    contested: usize,
}

impl BruteForce {
    fn classify(&mut self, activity: &'static str, outline: Outline, thumbnail: Thumbnail) -> u64 {
        let similarity = |(known_activity, known, picture): &(&str, Outline, Thumbnail)| {
            if *known_activity != activity {
                return 0.0;
            }
            let (distance, nodes) = (apted_distance(&outline, known), outline.len() + known.len());
            Formula { layout_weight: 0.7 }.similarity(distance, nodes, thumbnail.correlation(picture))
        };
        let matches: Vec<_> = self.known.iter().map(similarity).zip(0..).filter(|m| m.0 >= self.threshold).collect();
        self.contested += usize::from(matches.len() > 1);
        matches.iter().rev().max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1).unwrap_or_else(|| {
            self.known.push((activity, outline, thumbnail));
            self.known.len() as u64 - 1
        })
    }
}

#[test]
fn matching_gives_the_answer_of_brute_force_also_after_loading() {
    for (threshold, size) in [(0.99, 45), (0.96, 25), (0.9, 12)] {
        let mut rng = Context { seed: size as u64, ..Context::default() }.rng("screens");
        let options = LayoutImageOptions { threshold, ..Default::default() };
        let (mut ours, mut brute) = (plugin(options.clone()), BruteForce { threshold, known: vec![], contested: 0 });
        let bases = [random_outline(&mut rng, size), random_outline(&mut rng, size)];
        for step in 0..250 {
            let activity = if step % 7 == 0 { "app.Other" } else { "app.Main" };
            let outline = edit(&mut rng, &bases[step % 2], 50 / size + 1);
            let mut patches = vec![[0, 0, 45, 10, 30, 60, 200]];
            for _ in 0..rng.random_range(0..3) {
                let (left, top, side) = (rng.random_range(0..3) * 12, rng.random_range(1..5) * 12, 180 / size);
                patches.push([left, top, left + rng.random_range(1..side), top + side, 0, 0, 0]);
            }
            let screenshot = paint(45, 90, if step % 11 == 0 { &[] } else { &patches });
            let state = ours.classify(&show(activity, &outline).with_screenshot(screenshot.clone())).unwrap();
            let expected = brute.classify(activity, outline, Thumbnail::of(screenshot.as_ref(), Size(45, 90)));
            assert_eq!(state, expected, "step {step} at threshold {threshold}");
            if step % 100 == 99 {
                let saved = ours.save().unwrap();
                ours = plugin(options.clone());
                ours.load(saved).unwrap();
            }
        }
        assert!(brute.known.len() > 20 && brute.contested > 10, "{} {}", brute.known.len(), brute.contested);
    }
}
