//! The map as a GeoTIFF (OGC 19-008) in WGS 84 degrees.

use std::io::Cursor;

use tiff::{
    TiffResult,
    encoder::{Compression, DeflateLevel, TiffEncoder, colortype::Gray32Float},
    tags::{ExtraSamples, Tag},
};

use super::{Raster, SurfaceMap};

const NO_DATA: f32 = -1.0;
/// Where GDAL keeps the names of bands.
const GDAL_METADATA: Tag = Tag::Unknown(42112);
/// After the header, each key's number, "the value is here", a count of 1, and the value.
const GEO_KEYS: [[u16; 4]; 4] = [
    [1, 1, 0, 3],       // Version 1.0, with three keys.
    [1024, 0, 1, 2],    // The model is geographic.
    [1025, 0, 1, 1],    // A pixel is an area.
    [2048, 0, 1, 4326], // WGS 84.
];

pub(super) fn encode(map: &SurfaceMap<'_>, raster: &Raster) -> TiffResult<Vec<u8>> {
    let Raster { bounds, rows, columns, pixels } = raster;
    let (second_band, of_cell): (_, Vec<_>) = if map.regions.is_empty() {
        ("cell", (0..map.surface.cells().len()).map(|cell| cell as f32).collect())
    } else {
        ("region", map.levels().into_iter().map(|level| level.unwrap_or(100).into()).collect())
    };
    let ratios = map.ratios();
    let first_band = if ratios.is_some() { "ratio" } else { "probability_per_km2" };
    let bands = pixels.iter().flat_map(|pixel| {
        let Some(pixel) = pixel else { return [NO_DATA; 2] };
        let value = ratios.map_or(Some(pixel.probability_per_km2), |ratios| ratios[pixel.cell]);
        [value.map_or(NO_DATA, |value| value as f32), of_cell[pixel.cell]]
    });
    // Every value is a word of geolect's own, so none needs escaping.
    let status = map.status().map(|status| format!(r#"<Item name="status">{status}</Item>"#));
    let names = [first_band, second_band].into_iter().enumerate().map(|(band, name)| {
        format!(r#"<Item name="DESCRIPTION" sample="{band}" role="description">{name}</Item>"#)
    });
    let items: String = status.into_iter().chain(names).collect();
    let metadata = format!("<GDALMetadata>{items}</GDALMetadata>");
    // Past the antimeridian, longitudes go on above 180, as GDAL expects.
    let north_west = [0.0, 0.0, 0.0, bounds.west(), bounds.north(), 0.0];
    let pixel_degrees = [
        bounds.width_degrees() / *columns as f64,
        (bounds.north() - bounds.south()) / *rows as f64,
        0.0,
    ];

    let mut file = Cursor::new(Vec::new());
    let mut encoder =
        TiffEncoder::new(&mut file)?.with_compression(Compression::Deflate(DeflateLevel::Balanced));
    let mut image = encoder.new_image::<Gray32Float>(*columns as u32, *rows as u32)?;
    image.extra_samples(&[ExtraSamples::Unspecified])?;
    let tags = image.encoder();
    tags.write_tag(Tag::ModelTiepointTag, &north_west[..])?;
    tags.write_tag(Tag::ModelPixelScaleTag, &pixel_degrees[..])?;
    tags.write_tag(Tag::GeoKeyDirectoryTag, GEO_KEYS.as_flattened())?;
    tags.write_tag(Tag::GdalNodata, NO_DATA.to_string().as_str())?;
    tags.write_tag(GDAL_METADATA, metadata.as_str())?;
    image.write_data(&bands.collect::<Vec<_>>())?;
    Ok(file.into_inner())
}
