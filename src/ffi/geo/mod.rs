mod area;
mod cells;
mod outline;
mod position;
mod region;
mod smoother;
mod surface;

pub use area::*;
pub use cells::*;
pub use outline::*;
pub use position::*;
pub use region::*;
pub use smoother::*;
pub use surface::*;
