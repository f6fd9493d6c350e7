//! Makes a locator from its file, and checks what queries rely on.

use super::{
    Method, ModelInfo, RegionInfo,
    answer::Guess,
    classifier::{MAX_CELLS_IN_ALL, MAX_REGIONS, RegionClassifier},
    domain::DomainFilter,
    locator::Locator,
    mixture::{Mixer, MixerNetwork},
    region::{Region, Scorer},
    sections::{
        ElsewhereThreshold, StoredCalibration, StoredMixer, StoredRegion, StoredTextRules, migrate,
    },
    terms::PostTerms,
};
use crate::{
    Bounds, FormatError,
    format::{ModelFile, require},
    learn::set_weights,
    names::table::{Side, StoredTable},
    text::Rules,
};

pub(super) fn open_locator(file: ModelFile) -> Result<Locator, FormatError> {
    let file = migrate(file)?;
    let rules = Rules::from_number(file.section::<StoredTextRules>()?.0)?;
    let mut info = ModelInfo::decode(&file)?;
    let places = StoredTable::open(&file)?;
    info.places = places.as_ref().map_or(0, |places| places.view().len() as u64);

    require(
        places.is_none() || info.settings.method == Method::Adaptive,
        "its method takes no places",
    )?;
    let scorers = Scorer::all_of(&file, info.settings.method)?;
    let calibrations: Vec<StoredCalibration> = file.sections()?;
    require(
        (usize::from(places.is_none())..=MAX_REGIONS).contains(&scorers.len()),
        "its number of regions is out of range",
    )?;
    require(calibrations.len() == scorers.len(), "a region has no calibration")?;
    let (mut stored, mut regions) = (file.sections()?.into_iter(), Vec::new());
    let mut mixers = file.sections::<StoredMixer>()?.into_iter();
    let mut thresholds = file.sections::<ElsewhereThreshold>()?.into_iter();
    for (scorer, calibration) in scorers.into_iter().zip(calibrations) {
        let stored = stored.next().unwrap_or_else(|| region_of_format_1(&info, &calibration));
        let mut region = Region::open(file.bytes(), scorer, calibration, &stored)?;
        if let Some(StoredMixer { weights, usual_names }) = mixers.next() {
            let mut network = MixerNetwork::ZERO;
            let is_valid = set_weights(network.blocks_mut(), weights.into_iter());
            require(is_valid, "the weights for its places are invalid")?;
            let mut mixer = Mixer::new(network, stored.authors, region.constant);
            mixer.usual_names = usual_names;
            mixer.elsewhere_threshold =
                thresholds.next().map_or(mixer.elsewhere_threshold, |threshold| threshold.0);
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
    let classifier =
        (regions.len() > 1).then(|| RegionClassifier::open(&file, regions.len())).transpose()?;
    let cells = info.regions.last().map_or(0, |last| last.cells.end);
    require(cells <= MAX_CELLS_IN_ALL, "it has too many cells")?;
    let limits_km = regions.iter().map(|region| region.max_error_km);
    let of_places_km = places.as_ref().map_or(0.0, |places| places.view().region_km.into());
    let default_max_error_km = limits_km.reduce(f64::max).unwrap_or(of_places_km);
    let (within, cells, priors) = Default::default();
    Ok(Locator {
        dead_ends: Default::default(),
        file,
        rules,
        info,
        classifier,
        regions,
        places,
        default_max_error_km,
        within,
        cells,
        priors,
    })
}

/// Narrows a whole model to `bounds`, unless neither its posts nor its places are there.
pub(super) fn narrow(mut locator: Locator, bounds: Bounds) -> Option<Locator> {
    let (file, nothing) = (locator.file.bytes(), PostTerms::of(locator.rules, ""));
    let (mut shares, mut limit_km) = (Vec::new(), None::<f64>);
    for (region, info) in locator.regions.iter_mut().zip(&mut locator.info.regions) {
        let share = region.restrict(file, &nothing, bounds);
        (info.constant_guess, info.max_error_km) = (region.constant.location, region.max_error_km);
        if share > 0.0 {
            limit_km = Some(region.max_error_km.max(limit_km.unwrap_or(0.0)));
        }
        shares.push(share);
    }
    if let Some(classifier) = &mut locator.classifier {
        classifier.table.geometry.restrict(&shares);
    }
    if limit_km.is_none() {
        // Only names can say anything of a part that has no posts.
        let mut places = locator.places.as_ref()?.view().records();
        places.find(|place| place.side == Side::Inside && bounds.contains(place.position()))?;
        (locator.classifier, locator.regions, locator.info.regions) = Default::default();
    }
    let default_max_error_km = limit_km.unwrap_or(locator.default_max_error_km);
    Some(Locator { within: Some(bounds), default_max_error_km, ..locator })
}

/// A model of format 1 is one region. It has no domain filter, and its credible regions are not calibrated.
fn region_of_format_1(info: &ModelInfo, calibration: &StoredCalibration) -> StoredRegion<'static> {
    StoredRegion {
        bounds: info.region,
        posts: info.posts,
        authors: info.authors,
        max_error_km: Guess::from(calibration).default_max_error_km(),
        levels: None,
        domain: DomainFilter::default(),
    }
}
