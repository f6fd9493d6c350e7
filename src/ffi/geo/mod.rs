mod area;
mod cells;
mod position;
mod smoother;
mod surface;

pub use area::*;
pub use cells::*;
pub use position::*;
pub use smoother::*;
pub use surface::*;
