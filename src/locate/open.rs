//! Loads a locator from its file, and checks what queries rely on.

use super::{
    Method, ModelInfo, RegionInfo,
    adaptive::TermTable,
    estimate::Guess,
    familiarity::Familiarity,
    locator::Locator,
    mixture::{INPUTS, Mixer},
    region::{Region, Scorer},
    root::{Distances, MAX_CELLS_IN_ALL, MAX_REGIONS, Root},
    sections::{FarBar, Options, RootRadius, RootTable, StoredMixer, StoredRegion},
};
use crate::{
    FormatError,
    format::{ModelFile, Span, require, wire},
    learn::Network,
    names::table::StoredTable,
    text::Rules,
};

/// Above any distance on the globe.
const MAX_KM: f64 = 1e5;

impl Locator {
    pub fn open(file: ModelFile) -> Result<Self, FormatError> {
        let rules = Rules::from_number(file.section::<wire::TextRules>()?.0)?;
        let mut info = ModelInfo::from(file.section::<wire::Training>()?);
        let Options { anonymous, atlas } = file.optional()?.unwrap_or_default();
        (info.settings.anonymous, info.settings.atlas) = (anonymous, atlas);
        let places = StoredTable::open(&file)?;
        info.places = places.as_ref().map_or(0, |places| places.view().len() as u64);

        require(
            places.is_none() || info.settings.method == Method::Adaptive,
            "its method takes no places",
        )?;
        let scorers = Scorer::all_of(&file, info.settings.method)?;
        let calibrations: Vec<wire::Calibration> = file.sections()?;
        require(
            (usize::from(places.is_none())..=MAX_REGIONS).contains(&scorers.len()),
            "its number of regions is out of range",
        )?;
        require(calibrations.len() == scorers.len(), "a region has no calibration")?;
        let (mut stored, mut regions) = (file.sections()?.into_iter(), Vec::new());
        let mut mixers = file.sections::<StoredMixer>()?.into_iter();
        let mut bars = file.sections::<FarBar>()?.into_iter();
        for (scorer, calibration) in scorers.into_iter().zip(calibrations) {
            let stored = stored.next().unwrap_or_else(|| region_of_format_1(&info, &calibration));
            let mut region = Region::open(file.bytes(), scorer, calibration, &stored)?;
            if let Some(StoredMixer { weights, usual_names }) = mixers.next() {
                let network = Network::from_weights(INPUTS, weights)?;
                let mut mixer = Mixer::new(network, stored.authors, region.constant);
                mixer.usual_names = usual_names;
                mixer.far_bar = bars.next().map_or(mixer.far_bar, |bar| bar.0);
                region.mixer = Some(mixer);
            }
            let first_cell = info.regions.last().map_or(0, |before| before.cells.end);
            info.regions.push(RegionInfo {
                bounds: stored.bounds,
                posts: stored.posts,
                authors: stored.authors,
                cells: first_cell..first_cell + region.scorer.cells().len(),
                constant_guess: region.constant.location,
                max_error_km: region.max_error_km,
            });
            regions.push(region);
        }
        let root = (regions.len() > 1).then(|| Root::open(&file, regions.len())).transpose()?;
        let cells = info.regions.last().map_or(0, |last| last.cells.end);
        require(cells <= MAX_CELLS_IN_ALL, "it has too many cells")?;
        let limits_km = regions.iter().map(|region| region.max_error_km);
        let of_places_km = places.as_ref().map_or(0.0, |places| places.view().region_km.into());
        let default_max_error_km = limits_km.reduce(f64::max).unwrap_or(of_places_km);
        let (within, ground) = Default::default();
        Ok(Self { file, rules, info, root, regions, places, default_max_error_km, within, ground })
    }
}

/// Such a model is one region, which calls no text foreign and whose credible regions are as they come.
fn region_of_format_1(info: &ModelInfo, calibration: &wire::Calibration) -> StoredRegion<'static> {
    StoredRegion {
        bounds: info.region,
        posts: info.posts,
        authors: info.authors,
        max_error_km: Guess::from(calibration).default_max_error_km(),
        levels: None,
        familiarity: Familiarity::default(),
    }
}

impl From<&wire::Calibration> for Guess {
    fn from(calibration: &wire::Calibration) -> Self {
        Self { location: calibration.constant, expected_error_km: calibration.constant_error_km }
    }
}

impl Region {
    fn open(
        file: &[u8],
        scorer: Scorer,
        calibration: wire::Calibration,
        stored: &StoredRegion<'_>,
    ) -> Result<Self, FormatError> {
        let (constant, &StoredRegion { max_error_km, levels, .. }) =
            (Guess::from(&calibration), stored);
        let are_distances =
            [constant.expected_error_km, max_error_km].iter().all(|km| (0.0..MAX_KM).contains(km));
        require(are_distances, "its constant guess is invalid")?;
        calibration.radius.validate()?;
        let familiarity = stored.familiarity.map(|&table| Span::new(file, table));
        Ok(Self {
            bounds: stored.bounds,
            mixer: None,
            scorer,
            constant,
            max_error_km,
            radius: calibration.radius,
            levels,
            familiarity,
        })
    }
}

impl Root {
    fn open(file: &ModelFile, regions: usize) -> Result<Self, FormatError> {
        let (RootTable(payload), RootRadius(radius)) = (file.section()?, file.section()?);
        require(payload.cells.len() == regions, "its root does not match its regions")?;
        radius.validate()?;
        let table = TermTable::new(file.bytes(), &payload)?;
        Ok(Self { distances: Distances::new(&table.geometry.cells), table, radius })
    }
}
