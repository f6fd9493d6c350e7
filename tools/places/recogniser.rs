//! Fits the recogniser's rows by AdaGrad (Duchi, Hazan and Singer, 2011).

use geolect::maintenance::{
    Random,
    recogniser::{FEATURES, LINEAR, NAME_FEATURES, OUTPUTS, ROWS, STEPS_PER_UNIT, WIDTH},
};

const EPOCHS: usize = 10;
/// The rows are the mean of those after the last so many epochs, which takes out most of the noise.
const AVERAGED: usize = 8;
const RATE: f32 = 0.08;
/// Each epoch pulls a row towards zero as hard as this many examples would.
const PENALTY: f32 = 30.0;
/// A row that fewer examples use stays at zero.
const LEAST_USES: u32 = 5;
/// How often the features that tell the name are hidden, and how often any other is.
const NAME_HIDDEN: f64 = 0.35;
const DROPOUT: f64 = 0.08;

pub struct Example {
    pub rows: [u16; FEATURES],
    /// The probabilities that it is a place, and that it only points to one.
    pub target: [f32; 2],
}

type Row = [f32; WIDTH];

/// The bytes of `recogniser.bin`.
pub fn fit(examples: &[Example]) -> Vec<u8> {
    let (mut random, mut uses) = (Random::new(2), vec![0; ROWS]);
    examples.iter().flat_map(|example| example.rows).for_each(|row| uses[usize::from(row)] += 1);
    let mut small =
        |is_used: bool| if is_used { 0.06 * (random.fraction() as f32 - 0.5) } else { 0.0 };
    let mut table: Vec<Row> =
        uses.iter().map(|&uses| [(); WIDTH].map(|()| small(uses >= LEAST_USES))).collect();

    let (mut squares, mut order) = (vec![0.5f32; ROWS], (0..examples.len()).collect::<Vec<_>>());
    let (mut shown, mut mean) = (Vec::new(), vec![[0.0; WIDTH]; ROWS]);
    for epoch in 0..EPOCHS {
        random.shuffle(&mut order);
        for Example { rows, target } in order.iter().map(|&at| &examples[at]) {
            let hidden = if random.fraction() < NAME_HIDDEN { NAME_FEATURES } else { 0 };
            let rows = rows[hidden..].iter().map(|&row| usize::from(row));
            shown.clear();
            shown.extend(
                rows.filter(|&row| uses[row] >= LEAST_USES && random.fraction() >= DROPOUT),
            );
            let slope = slope(&table, &shown, *target);
            for &row in &shown {
                const LARGEST: f32 = i8::MAX as f32 / STEPS_PER_UNIT;
                squares[row] += dot(&slope, &slope) / WIDTH as f32;
                let (rate, pull) = (RATE / squares[row].sqrt(), PENALTY / uses[row] as f32);
                for (weight, slope) in table[row].iter_mut().zip(slope) {
                    *weight = (*weight - rate * (slope + pull * *weight)).clamp(-LARGEST, LARGEST);
                }
            }
        }
        if epoch >= EPOCHS - AVERAGED {
            let pairs = mean.as_flattened_mut().iter_mut().zip(table.as_flattened());
            pairs.for_each(|(mean, weight)| *mean += weight / AVERAGED as f32);
        }
    }
    mean.into_flattened()
        .into_iter()
        .map(|weight: f32| (weight * STEPS_PER_UNIT).round() as i8 as u8)
        .collect()
}

/// How the cross-entropy changes with each sum.
fn slope(table: &[Row], rows: &[usize], target: [f32; 2]) -> Row {
    let outputs = OUTPUTS.map(|weights| weights.map(|twice| f32::from(twice) / 2.0));
    let sums: Row = std::array::from_fn(|unit| rows.iter().map(|&row| table[row][unit]).sum());
    let if_active =
        |unit: usize, value: f32| if unit < LINEAR || sums[unit] > 0.0 { value } else { 0.0 };
    let units = std::array::from_fn(|unit| if_active(unit, sums[unit]));
    let odds = outputs.map(|weights| dot(&weights, &units).min(30.0).exp());
    let errors = [0, 1].map(|output| odds[output] / (1.0 + odds[0] + odds[1]) - target[output]);
    std::array::from_fn(|unit| {
        if_active(unit, errors[0] * outputs[0][unit] + errors[1] * outputs[1][unit])
    })
}

fn dot(a: &Row, b: &Row) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
