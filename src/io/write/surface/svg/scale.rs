/// A range of values laid along an axis or a colour ramp. It is never empty.
#[derive(Clone, Copy)]
pub struct Scale {
    /// The least value.
    pub low: f64,
    /// The greatest.
    pub high: f64,
    is_log: bool,
}

impl Scale {
    /// With equal steps for equal differences.
    pub fn linear(low: f64, high: f64) -> Self {
        Self { low, high: if high > low { high } else { low + 1.0 }, is_log: false }
    }

    /// From 0 to a round number that is at least `value`.
    pub fn up_to(value: f64) -> Self {
        let step = Self::linear(0.0, value).step(6);
        Self::linear(0.0, (value / step).ceil() * step)
    }

    /// It spans a factor of five or more, and so has two round numbers.
    pub fn log(low: f64, high: f64) -> Self {
        let high = if high > 0.0 { high } else { 1.0 };
        Self { low: low.clamp(high * 1e-12, high / 5.0), high, is_log: true }
    }

    /// How far along `value` lies, from 0 to 1.
    pub fn share(self, value: f64) -> f64 {
        let value = value.clamp(self.low, self.high);
        if self.is_log {
            (value / self.low).ln() / (self.high / self.low).ln()
        } else {
            (value - self.low) / (self.high - self.low)
        }
    }

    /// The value that lies `share` of the way along.
    pub fn at(self, share: f64) -> f64 {
        if self.is_log {
            self.low * (self.high / self.low).powf(share)
        } else {
            self.low + (self.high - self.low) * share
        }
    }

    /// Round values, and about `most` of them at the most.
    pub fn ticks(self, most: usize) -> Vec<f64> {
        const ROUNDING: f64 = 1e-9;
        if !self.is_log {
            let step = self.step(most);
            let (first, last) = (self.low / step - ROUNDING, self.high / step + ROUNDING);
            return (first.ceil() as i64..=last.floor() as i64).map(|n| n as f64 * step).collect();
        }
        let multiples = |digits: &[f64]| -> Vec<f64> {
            (self.low.log10().floor() as i32..=self.high.log10().ceil() as i32)
                .flat_map(|power| digits.iter().map(move |digit| digit * 10f64.powi(power)))
                .filter(|tick| {
                    (self.low * (1.0 - ROUNDING)..=self.high * (1.0 + ROUNDING)).contains(tick)
                })
                .collect()
        };
        let choices = [&[1.0, 2.0, 5.0][..], &[1.0, 3.0]].map(multiples);
        choices.into_iter().find(|ticks| ticks.len() <= most).unwrap_or_else(|| {
            let powers = multiples(&[1.0]);
            powers.iter().copied().step_by(powers.len().div_ceil(most).max(1)).collect()
        })
    }

    fn step(self, most: usize) -> f64 {
        round_below(2.5 * (self.high - self.low) / (most + 1) as f64)
    }
}

/// The largest of …0.5, 1, 2, 5, 10… that is at most `value`.
pub fn round_below(value: f64) -> f64 {
    let power = 10f64.powf(value.log10().floor());
    [5.0, 2.0].into_iter().map(|digit| digit * power).find(|&round| round <= value).unwrap_or(power)
}
