//! Adding costs up to what a person would get: 0.1 three times is 0.3, and two thirds three times
//! is 2.

/// A sum that keeps what each addition rounds away (Kahan, 1965).
#[derive(Default)]
pub(crate) struct CostSum {
    sum: f64,
    excess: f64,
}

impl CostSum {
    #[inline]
    pub fn add(&mut self, cost: f64) {
        let corrected = cost - self.excess;
        let sum = self.sum + corrected;
        self.excess = (sum - self.sum) - corrected;
        self.sum = sum;
    }

    /// A decimal such as 0.1 has no exact binary form. So a sum that is within that error of a
    /// number with six decimals is given as that number.
    pub fn total(&self) -> f64 {
        let whole = self.sum.trunc();
        let millionths = ((self.sum - whole) * 1e6).round();
        let short = (whole * 1e6 + millionths) / 1e6;
        let is_within_error = (short - self.sum).abs() <= 2.0 * f64::EPSILON * self.sum;
        if is_within_error && self.sum != whole {
            short
        } else {
            self.sum
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_are_what_a_person_would_get() {
        for (cost, count, expected) in [
            (0.1, 3, 0.3),
            (0.01, 1_000_001, 10_000.01),
            (2.0 / 3.0, 3, 2.0),
            (2.0 / 3.0, 1, 2.0 / 3.0),
            (9_999.99, 7, 69_999.93),
            (10_000.0, 999_999, 9_999_990_000.0),
        ] {
            let mut sum = CostSum::default();
            (0..count).for_each(|_| sum.add(cost));
            assert_eq!(sum.total(), expected);
        }
    }
}
