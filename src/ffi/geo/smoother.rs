use crate::{GeoSmoother, ffi::*};

/// Shares each value of a surface with its neighbours. It is immutable, so threads may share it.
pub struct geolect_geo_smoother(GeoSmoother);

exports!(
    /// Makes a Gaussian blur, which suits any cells and keeps a surface's total. `bandwidth_km` is
    /// finite and above 0.
    fn geolect_geo_smoother_kernel(bandwidth_km: f64) -> Created<geolect_geo_smoother> {
        Ok(geolect_geo_smoother(GeoSmoother::kernel(bandwidth_km)?))
    }

    /// Makes the smoother of Doran, Gokhale and Dagnino (2014), which needs a grid. A cell keeps
    /// 1 - `alpha` of its value, and gains `alpha` times the mean of each of the `diameter` square rings
    /// around it, so the total changes. `alpha` is from 0 to 1, and `diameter` is 1 or more.
    fn geolect_geo_smoother_rings(alpha: f64, diameter: usize) -> Created<geolect_geo_smoother> {
        Ok(geolect_geo_smoother(GeoSmoother::rings(alpha, diameter)?))
    }

    /// Makes a smoothed surface over the same cells.
    fn geolect_geo_smoother_smooth(
        smoother: &geolect_geo_smoother,
        surface: &geolect_surface,
    ) -> Created<geolect_surface> {
        Ok(geolect_surface(smoother.0.smooth(&surface.0)?))
    }

    /// Frees a smoother.
    fn geolect_geo_smoother_free(smoother: Box<geolect_geo_smoother>);
);
