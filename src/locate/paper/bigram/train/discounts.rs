/// For a discount that a sparse cell leaves undefined or out of range: half of its count.
const FALLBACK: [f64; 3] = [0.5, 1.0, 1.5];

/// Modified Kneser-Ney's d₁, d₂ and d₃, by the paper's closed forms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Discounts([f64; 3]);

impl Discounts {
    /// From how often each distinct bigram of a cell occurs.
    pub fn new(counts: impl Iterator<Item = u32>) -> Self {
        let mut n = [0.0; 6];
        counts.for_each(|count| n[count.min(5) as usize] += 1.0);
        let closed_forms = [
            1.0 - 2.0 * n[2] / (n[1] + 2.0 * n[2]),
            2.0 - 3.0 * n[3] * n[1] / (n[2] * (n[1] + 2.0 * n[2])),
            3.0 - 4.0 * n[4] * n[1] / (n[3] * (n[1] + 2.0 * n[2])),
        ];
        Self([0, 1, 2].map(|k| {
            let discount = closed_forms[k];
            if discount > 0.0 && discount < k as f64 + 1.0 { discount } else { FALLBACK[k] }
        }))
    }

    /// The discount of a bigram that occurs `count` times, which is at least once.
    pub fn of(self, count: u32) -> f64 {
        self.0[count.min(3) as usize - 1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn discounts(bigrams_by_count: &[usize]) -> [f64; 3] {
        let counts = (1..).zip(bigrams_by_count).flat_map(|(count, &n)| vec![count; n]);
        let discounts = Discounts::new(counts);
        [1, 2, 7].map(|count| discounts.of(count))
    }

    #[test]
    fn discounts_match_the_closed_forms() {
        // Chen and Goodman's form: Y = n₁ / (n₁ + 2n₂) = 0.6, and dₖ = k − (k + 1) Y nₖ₊₁ / nₖ.
        let expected = [1.0 - 1.2 / 3.0, 2.0 - 1.8 / 2.0, 3.0 - 2.4 * 0.4];
        for (actual, expected) in discounts(&[60, 20, 10, 4, 9]).into_iter().zip(expected) {
            assert!((actual - expected).abs() < 1e-12, "{actual} is not {expected}");
        }
    }

    #[test]
    fn a_discount_that_is_undefined_or_out_of_range_falls_back() {
        assert_eq!(discounts(&[]), FALLBACK);
        assert_eq!(discounts(&[5]), FALLBACK);
        assert_eq!(discounts(&[0, 3, 2, 1]), FALLBACK);
        // d₂ would be 2 − 3 × 0.75 × 4 = −7.
        assert_eq!(discounts(&[6, 1, 4, 2]), [0.75, 1.0, 1.5]);
    }
}
