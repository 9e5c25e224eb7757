//! Layout trees, and the edit distance between them.
//!
//! A match only needs distances up to a small limit. The libraries compute the whole distance, in at least quadratic
//! time, so this is Zhang and Shasha's algorithm confined to the cells that a mapping within the limit can pass through.

use std::ops::RangeInclusive;

use seedwalk_sdk::{Screen, stable_hash};
use serde::{Deserialize, Serialize};

const BUCKETS: usize = 128;

/// Stands for a distance past the limit. Two of them can be added.
const FAR: u32 = u32::MAX / 4;

/// The nodes that the user can reach, in post-order, and then a root that joins their windows.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tree {
    labels: Vec<u64>,
    /// For each node, the first node of its subtree.
    firsts: Vec<usize>,
}

/// How many nodes of a tree have each label, with labels folded into a few buckets.
pub struct Census {
    size: usize,
    counts: [u16; BUCKETS],
}

impl Tree {
    pub fn of(screen: &Screen) -> Self {
        let mut order: Vec<usize> = screen.front().collect();
        order.sort_by_key(|&node| (screen.subtree(node).end, std::cmp::Reverse(node)));
        let label = |&node: &usize| stable_hash((screen.nodes()[node].class.as_str(), screen.nodes()[node].short_id()));
        let firsts = order.iter().enumerate().map(|(place, &node)| place + 1 - screen.subtree(node).len());
        Self { labels: order.iter().map(label).chain([0]).collect(), firsts: firsts.chain([0]).collect() }
    }

    /// The number of nodes, without the joining root.
    pub fn size(&self) -> usize {
        self.labels.len() - 1
    }

    pub fn census(&self) -> Census {
        let mut counts = [0_u16; BUCKETS];
        for &label in &self.labels[..self.size()] {
            let count = &mut counts[label as usize % BUCKETS];
            *count = count.saturating_add(1);
        }
        Census { size: self.size(), counts }
    }

    /// The fewest insertions, deletions and relabellings that turn one tree into the other.
    pub fn distance(&self, other: &Self) -> usize {
        let mut limit = self.census().least_distance(&other.census()).max(4);
        loop {
            match self.distance_within(other, limit) {
                Some(distance) => return distance,
                None => limit *= 2,
            }
        }
    }

    /// The distance, unless it is more than `limit`.
    pub fn distance_within(&self, other: &Self, limit: usize) -> Option<usize> {
        if self == other {
            return Some(0);
        }
        // An edit of a tree is also one edit of its post-order, and sequences are far cheaper to compare.
        let limit = limit.min(self.size() + other.size());
        if !sequences_within(&self.labels, &other.labels, limit) {
            return None;
        }
        Some(Table::new(self, other, limit)?.fill() as usize).filter(|&distance| distance <= limit)
    }

    /// For each leaf, the highest node whose subtree begins with it.
    fn key_roots(&self) -> Vec<Option<usize>> {
        let mut roots = vec![None; self.labels.len()];
        self.firsts.iter().enumerate().for_each(|(node, &first)| roots[first] = Some(node));
        roots
    }
}

impl Census {
    /// A lower bound of the trees' distance: an edit removes at most one surplus label from each side.
    pub fn least_distance(&self, other: &Self) -> usize {
        let unmatched: u32 = self.counts.iter().zip(&other.counts).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
        (unmatched as usize + self.size.abs_diff(other.size)) / 2
    }
}

/// Whether the edit distance of two sequences is at most `limit`, by Ukkonen's furthest-reaching diagonals.
fn sequences_within(a: &[u64], b: &[u64], limit: usize) -> bool {
    if a.len().abs_diff(b.len()) > limit {
        return false;
    }
    // Entry `middle + j - i` holds the largest `i` for which `a[..i]` and `b[..j]` are within the edits so far.
    let middle = limit + 1;
    let mut reach = vec![-1_isize; 2 * middle + 1];
    let goal = middle + b.len() - a.len();
    for edits in 0..=limit {
        // Each edit moves by at most one diagonal, away from the middle and towards the goal.
        let lowest = (middle - edits.min(a.len())).max(goal.saturating_sub(limit - edits));
        let highest = (middle + edits.min(b.len())).min(goal + limit - edits);
        let mut left = reach[lowest - 1];
        for diagonal in lowest..=highest {
            let start = (reach[diagonal].max(reach[diagonal + 1]) + 1).max(left) as usize;
            let start = start.min(a.len()).min(b.len() + middle - diagonal);
            let equal = a[start..].iter().zip(&b[start + diagonal - middle..]).take_while(|(a, b)| a == b).count();
            left = std::mem::replace(&mut reach[diagonal], (start + equal) as isize);
        }
        if reach[goal] == a.len() as isize {
            return true;
        }
    }
    false
}

/// Cell `(i, j)` is about the first `i` nodes of one tree and the first `j` of the other, and `j - i` is its offset.
///
/// A mapping that passes through it, while comparing subtrees that begin at offset `start`, maps the nodes before those
/// subtrees, the nodes up to the cell, and the nodes after it only among themselves. The three differences in size are
/// all paid for, which leaves a narrow band of offsets.
struct Table<'a> {
    a: &'a Tree,
    b: &'a Tree,
    limit: isize,
    band: RangeInclusive<isize>,
    /// The distances between the subtrees that end at each cell.
    subtrees: Vec<u32>,
    /// The distances between the forests that end at each cell, for the pair of key roots in hand.
    forests: Vec<u32>,
}

impl<'a> Table<'a> {
    fn new(a: &'a Tree, b: &'a Tree, limit: usize) -> Option<Self> {
        let mut table = Self { a, b, limit: limit as isize, band: 0..=0, subtrees: Vec::new(), forests: Vec::new() };
        table.band = table.offsets(0)?;
        table.subtrees = vec![FAR; (a.labels.len() + 1) * table.width()];
        table.forests = table.subtrees.clone();
        Some(table)
    }

    fn width(&self) -> usize {
        (self.band.end() - self.band.start() + 1) as usize
    }

    fn cell(&self, i: usize, j: usize) -> usize {
        i * self.width() + (j as isize - i as isize - self.band.start()) as usize
    }

    fn offsets(&self, start: isize) -> Option<RangeInclusive<isize>> {
        let end = self.b.size() as isize - self.a.size() as isize;
        let spare = self.limit - start.abs() - (end - start).abs();
        (spare >= 0).then(|| start.min(end) - spare / 2..=start.max(end) + spare / 2)
    }

    fn fill(mut self) -> u32 {
        let (roots_a, roots_b) = (self.a.key_roots(), self.b.key_roots());
        // Going from right to left puts every key root after those inside its subtree.
        for root_a in roots_a.into_iter().rev().flatten() {
            let first = self.a.firsts[root_a];
            for root_b in roots_b[columns(first, &self.band, 0, self.b.size())].iter().rev().flatten() {
                self.compare(root_a, *root_b);
            }
        }
        self.subtrees[self.cell(self.a.labels.len(), self.b.labels.len())]
    }

    fn compare(&mut self, root_a: usize, root_b: usize) {
        let (first_a, first_b) = (self.a.firsts[root_a], self.b.firsts[root_b]);
        let Some(offsets) = self.offsets(first_b as isize - first_a as isize) else { return };
        for i in first_a..=root_a + 1 {
            let columns = columns(i, &offsets, first_b, root_b + 1);
            if columns.is_empty() {
                break;
            }
            for j in columns {
                let cell = self.cell(i, j);
                if i == first_a || j == first_b {
                    self.forests[cell] = (i - first_a + j - first_b) as u32;
                    continue;
                }
                let forest = |i: usize, j: usize| match offsets.contains(&(j as isize - i as isize)) {
                    true => self.forests[self.cell(i, j)],
                    false => FAR,
                };
                let unmapped = forest(i - 1, j).min(forest(i, j - 1)) + 1;
                let (start_a, start_b) = (self.a.firsts[i - 1], self.b.firsts[j - 1]);
                let whole = (start_a, start_b) == (first_a, first_b);
                let mapped = match whole {
                    true => forest(i - 1, j - 1) + u32::from(self.a.labels[i - 1] != self.b.labels[j - 1]),
                    false => forest(start_a, start_b) + self.subtrees[cell],
                };
                self.forests[cell] = unmapped.min(mapped).min(FAR);
                if whole {
                    self.subtrees[cell] = self.forests[cell];
                }
            }
        }
    }
}

/// The columns from `least` to `most` that lie within `offsets` of `row`.
fn columns(row: usize, offsets: &RangeInclusive<isize>, least: usize, most: usize) -> std::ops::Range<usize> {
    let end = row.saturating_add_signed(offsets.end() + 1).min(most + 1);
    row.saturating_add_signed(*offsets.start()).max(least).min(end)..end
}
