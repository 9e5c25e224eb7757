//! Spread, effect sizes and significance.

use serde::Serialize;
use statrs::{
    distribution::{ContinuousCDF, StudentsT},
    statistics::Statistics,
    stats_tests::{
        Alternative,
        mannwhitneyu::{MannWhitneyUMethod, mannwhitneyu},
    },
};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Spread {
    pub mean: f64,
    /// The sample standard deviation; `None` for one value.
    pub deviation: Option<f64>,
    pub least: f64,
    pub most: f64,
}

impl Spread {
    pub fn of(values: &[f64]) -> Self {
        Self {
            // A running mean is not exact for equal counts, and a run would then miss its own level.
            mean: values.iter().sum::<f64>() / values.len() as f64,
            deviation: (values.len() > 1).then(|| values.std_dev()),
            least: Statistics::min(values),
            most: Statistics::max(values),
        }
    }
}

/// A profile's runs on one app against the baseline's.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Contrast {
    /// Of the means; `None` if the baseline's is 0.
    pub ratio: Option<f64>,
    /// Vargha and Delaney's Â₁₂: the chance that a run beats one of the baseline's, with half for a tie.
    pub a12: f64,
    /// Of the two-sided Mann–Whitney U test.
    pub p: f64,
}

impl Contrast {
    /// `None` if either has no value.
    pub fn of(values: &[f64], baseline: &[f64]) -> Option<Self> {
        // The exact method of statrs 0.19 takes the wrong tail for samples of equal size, and counts have ties anyway.
        let method = MannWhitneyUMethod::AsymptoticInclContinuityCorrection;
        let (u, p) = mannwhitneyu(values, baseline, method, Alternative::TwoSided).ok()?;
        let ratio = Some(Spread::of(values).mean / Spread::of(baseline).mean).filter(|ratio| ratio.is_finite());
        Some(Self { ratio, a12: u / (values.len() * baseline.len()) as f64, p })
    }
}

/// The geometric mean of the apps' ratios.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Pooled {
    pub ratio: f64,
    pub apps: usize,
    /// The 95% interval and the two-sided p of a t test on the logarithms; `None` unless they vary.
    pub interval: Option<(f64, f64)>,
    pub p: Option<f64>,
}

impl Pooled {
    pub fn of(ratios: &[f64]) -> Option<Self> {
        let logarithms: Vec<f64> = ratios.iter().map(|ratio| ratio.ln()).collect();
        let (Spread { mean, deviation, .. }, apps) = (Spread::of(&logarithms), ratios.len());
        let error = deviation.filter(|&deviation| deviation > 1e-12).map(|deviation| deviation / (apps as f64).sqrt());
        let t = error.and_then(|error| StudentsT::new(mean, error, apps as f64 - 1.0).ok());
        (apps > 0).then(|| Self {
            ratio: mean.exp(),
            apps,
            interval: t.map(|t| (t.inverse_cdf(0.025).exp(), t.inverse_cdf(0.975).exp())),
            p: t.map(|t| 2.0 * t.cdf(0.0).min(t.sf(0.0))),
        })
    }
}

/// The median, in which `None` stands for never and is above every number.
pub fn median(values: impl IntoIterator<Item = Option<f64>>) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().map(|value| value.unwrap_or(f64::INFINITY)).collect();
    values.sort_by(f64::total_cmp);
    let middle = (values.get(values.len() / 2)? + values[(values.len() - 1) / 2]) / 2.0;
    middle.is_finite().then_some(middle)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_near(actual: &[f64], expected: &[f64]) {
        assert!(actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6), "{actual:?} is not {expected:?}");
    }

    /// The expected values are those of `scipy.stats.mannwhitneyu(a, b, method="asymptotic")`.
    #[test]
    fn contrasts_agree_with_scipy() {
        let cases: [(&[f64], &[f64], [f64; 2]); 5] = [
            (&[910.0, 884.0, 951.0, 902.0, 930.0], &[701.0, 745.0, 690.0, 722.0, 810.0], [1.0, 0.0121858]),
            (&[701.0, 745.0, 690.0, 722.0, 810.0], &[910.0, 884.0, 951.0, 702.0, 930.0], [0.12, 0.0601028]),
            (&[14.0, 14.0, 13.0, 15.0, 14.0], &[13.0, 12.0, 14.0, 13.0, 13.0], [0.84, 0.0746392]),
            (&[3.0, 5.0, 4.0], &[1.0, 4.0, 2.0, 2.0, 6.0, 0.0, 1.0], [0.7857143, 0.2058282]),
            (&[7.0, 7.0, 7.0], &[7.0, 7.0, 7.0], [0.5, 1.0]),
        ];
        for (values, baseline, expected) in cases {
            let contrast = Contrast::of(values, baseline).unwrap();
            assert_near(&[contrast.a12, contrast.p], &expected);
        }
    }

    /// The expected values are those of `gmean`, and of `ttest_1samp(log(ratios), 0)` with its `confidence_interval`.
    #[test]
    fn the_pooled_ratio_agrees_with_scipy() {
        let Pooled { ratio, interval, p, .. } = Pooled::of(&[1.31, 0.97, 1.62, 1.18, 1.44]).unwrap();
        let (low, high) = interval.unwrap();
        assert_near(&[ratio, low, high, p.unwrap()], &[1.2845781, 1.0073315, 1.6381308, 0.0459358]);
    }

    #[test]
    fn too_little_data_gives_no_figure() {
        assert!(Pooled::of(&[]).is_none());
        for (ratios, mean) in [(&[2.0][..], 2.0), (&[1.0, 1.0], 1.0), (&[0.0, 3.0], 0.0)] {
            let pooled = Pooled::of(ratios).unwrap();
            assert_near(&[pooled.ratio], &[mean]);
            assert_eq!((pooled.interval, pooled.p), (None, None));
        }
        assert_eq!(Contrast::of(&[1.0], &[0.0]).unwrap().ratio, None);
        assert_eq!(Spread::of(&[4.0]).deviation, None);
        assert_near(&[Spread::of(&[2.0, 4.0, 9.0]).deviation.unwrap()], &[13f64.sqrt()]);
    }

    #[test]
    fn a_run_that_never_arrives_counts_in_the_median() {
        assert_eq!(median([Some(9.0), None, Some(1.0)]), Some(9.0));
        assert_eq!(median([Some(2.0), Some(1.0)]), Some(1.5));
        assert_eq!(median([Some(1.0), None]), None);
        assert_eq!(median([]), None);
    }
}
