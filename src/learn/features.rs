//! Sets of named numbers, which serve both as a linear model's inputs and as its weights.

/// A struct of `f32`, as the macro `features!` makes it.
pub trait Features: Copy + Default {
    /// Its fields' names, in order.
    const NAMES: &[&str];

    /// Its fields, in order.
    fn values(&self) -> impl AsRef<[f32]>;

    /// The reverse of [`Self::values`].
    fn from_values(values: &[f32]) -> Self;

    /// The sum of each field times its weight.
    #[inline(always)]
    fn dot(&self, weights: &Self) -> f32 {
        // Several sums, so that each addition need not wait for the one before.
        let (values, weights, mut sums) = (self.values(), weights.values(), [0.0; 4]);
        for (values, weights) in values.as_ref().chunks(4).zip(weights.as_ref().chunks(4)) {
            for (sum, (value, weight)) in sums.iter_mut().zip(values.iter().zip(weights)) {
                *sum += value * weight;
            }
        }
        (sums[0] + sums[1]) + (sums[2] + sums[3])
    }

    /// Reads a file of weights: a line for each field with its name and value, and comments after `#`.
    /// `None` unless it has exactly these fields, in order.
    fn parse(text: &str) -> Option<Self> {
        let lines =
            || text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split_once(' '));
        let is_whole = lines().map(|line| Some(line?.0)).eq(Self::NAMES.iter().copied().map(Some));
        let values: Option<Vec<f32>> = lines().map(|line| line?.1.parse().ok()).collect();
        values.filter(|_| is_whole).map(|values| Self::from_values(&values))
    }

    /// What [`Self::parse`] reads.
    #[cfg(any(test, feature = "maintenance"))]
    fn to_text(&self) -> String {
        let line = |(name, value)| format!("{name} {value:.3}\n");
        Self::NAMES.iter().zip(self.values().as_ref()).map(line).collect()
    }
}

/// Defines a struct of `f32` fields that implements [`Features`].
macro_rules! features {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $name {
            $($(#[$field_doc])* pub(crate) $field: f32,)*
        }

        impl $crate::learn::Features for $name {
            const NAMES: &[&str] = &[$(stringify!($field)),*];

            #[inline(always)]
            fn values(&self) -> impl AsRef<[f32]> {
                [$(self.$field),*]
            }

            fn from_values(values: &[f32]) -> Self {
                let mut values = values.iter().copied();
                Self { $($field: values.next().unwrap_or_default(),)* }
            }
        }
    };
}
pub(crate) use features;

/// 1 or 0.
#[inline(always)]
pub(crate) fn flag(is_so: bool) -> f32 {
    f32::from(u8::from(is_so))
}
