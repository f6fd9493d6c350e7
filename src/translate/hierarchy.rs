//! The regions that photographed places lie in.

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use crate::{Error, Result, names::Key};

/// Real hierarchies have under a dozen levels. The limit keeps walks to the top short.
pub(super) const MAX_LEVELS: usize = 64;

/// Administrative regions and what each lies in.
///
/// Photographers tag a place with its city and country too. Knowing those, the translator does not
/// take "Taipei" for the name of everything in Taipei.
///
/// ```
/// let mut regions = geolect::Hierarchy::new();
/// regions.add("台北", Some("台灣"));
/// assert_eq!(regions.len(), 2);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Hierarchy {
    regions: Vec<HierarchyRegion>,
    numbers: HashMap<Key, u32>,
    listed_roots: Vec<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct HierarchyRegion {
    pub name: String,
    /// Places in the same list.
    pub parents: Vec<u32>,
}

impl Hierarchy {
    /// A hierarchy without regions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a region, and its parent if that is new. Add a name again to give it another parent.
    ///
    /// A region may lie in one of the same name, as New York does, also with others between them.
    /// A cycle that leads up to no root is reported by [`Self::check`], and when mining starts.
    pub fn add(&mut self, name: &str, parent: Option<&str>) {
        match (parent.and_then(|parent| self.number(parent)), self.number(name)) {
            (Some(above), Some(region)) if above != region => {
                self.regions[region as usize].parents.push(above)
            }
            (None, Some(region)) => self.listed_roots.push(region),
            _ => {}
        }
    }

    /// The number of regions. Spellings of one name count once.
    pub fn len(&self) -> usize {
        self.regions.len()
    }

    /// Whether there are no regions.
    pub fn is_empty(&self) -> bool {
        self.regions.is_empty()
    }

    /// Checks it as mining does.
    ///
    /// # Errors
    /// If there is a cycle, which the message spells out, or if there are over 64 levels.
    pub fn check(&self) -> Result<()> {
        self.top_down().map(drop)
    }

    fn number(&mut self, name: &str) -> Option<u32> {
        Some(*self.numbers.entry(Key::of(name)?).or_insert_with(|| {
            self.regions
                .push(HierarchyRegion { name: name.trim().to_owned(), parents: Vec::new() });
            self.regions.len() as u32 - 1
        }))
    }

    /// The regions, each after all its parents.
    pub(super) fn top_down(&self) -> Result<Vec<HierarchyRegion>> {
        let (order, parents) = self.walk_down();
        let mut places = vec![None; self.len()];
        order.iter().zip(0..).for_each(|(&at, place)| places[at] = Some(place));
        if let Some(unreached) = places.iter().position(Option::is_none) {
            return Err(self.cycle_above(unreached));
        }
        let region = |&at: &usize| {
            let mut parents: Vec<u32> =
                parents[at].iter().filter_map(|&parent| places[parent]).collect();
            parents.sort_unstable();
            parents.dedup();
            HierarchyRegion { name: self.regions[at].name.clone(), parents }
        };
        let regions: Vec<_> = order.iter().map(region).collect();
        Error::check_limit("levels in the hierarchy", levels(&regions).unwrap_or(0), MAX_LEVELS)?;
        Ok(regions)
    }

    /// The regions that a root leads to, in reverse postorder, and the parents of each. A name that comes
    /// again on the way down from a root is a smaller place of the same name, and is left out there.
    fn walk_down(&self) -> (Vec<usize>, Vec<Vec<usize>>) {
        let mut children = vec![Vec::new(); self.len()];
        for (child, region) in self.regions.iter().enumerate() {
            region.parents.iter().for_each(|&parent| children[parent as usize].push(child));
        }
        let (mut order, mut parents) = (Vec::new(), vec![Vec::new(); self.len()]);
        let (mut is_above, mut is_done) = (vec![false; self.len()], vec![false; self.len()]);
        let roots = (0..self.len()).filter(|&at| self.regions[at].parents.is_empty());
        for root in roots.chain(self.listed_roots.iter().map(|&root| root as usize)) {
            let mut path = vec![root];
            while let Some(&at) = path.last() {
                is_above[at] = true;
                match children[at].pop() {
                    Some(child) if is_above[child] => {}
                    Some(child) => {
                        parents[child].push(at);
                        path.push(child);
                    }
                    None => {
                        order.extend(path.pop().filter(|_| !is_done[at]));
                        (is_above[at], is_done[at]) = (false, true);
                    }
                }
            }
        }
        order.reverse();
        (order, parents)
    }

    /// No root leads to this region or to any above it, so climbing must come round.
    fn cycle_above(&self, unreached: usize) -> Error {
        let parent_of =
            |&at: &usize| self.regions[at].parents.first().map(|&parent| parent as usize);
        let climb = |from| std::iter::successors(Some(from), parent_of);
        let start = climb(unreached).nth(self.len()).unwrap_or(unreached);
        let rest = climb(start).skip(1).take_while(|&at| at != start).take(MAX_LEVELS);
        let cycle = [start].into_iter().chain(rest).chain([start]);
        let names: Vec<&str> = cycle.map(|at| self.regions[at].name.as_str()).collect();
        Error::invalid("hierarchy", format!("it has a cycle: {}", names.join(" lies in ")))
    }
}

/// The number of levels in a list of regions, or `None` if one comes before its parent.
pub(super) fn levels(regions: &[HierarchyRegion]) -> Option<usize> {
    let mut levels = Vec::new();
    for region in regions {
        let deeper = |most: usize, &at: &u32| Some(most.max(*levels.get(at as usize)?));
        levels.push(region.parents.iter().try_fold(0, deeper)? + 1);
    }
    Some(levels.into_iter().max().unwrap_or(0))
}
