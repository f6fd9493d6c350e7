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
    regions: Vec<Region>,
    numbers: HashMap<Key, u32>,
    listed_roots: Vec<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Region {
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

    /// Fails if there is a cycle, which the message spells out, or if there are over 64 levels.
    pub fn check(&self) -> Result<()> {
        self.top_down().map(drop)
    }

    fn number(&mut self, name: &str) -> Option<u32> {
        Some(*self.numbers.entry(Key::of(name)?).or_insert_with(|| {
            self.regions.push(Region { name: name.trim().to_owned(), parents: Vec::new() });
            self.regions.len() as u32 - 1
        }))
    }

    /// The regions, each after all its parents.
    pub(super) fn top_down(&self) -> Result<Vec<Region>> {
        let children = self.children();
        let mut parents = vec![Vec::new(); self.len()];
        for (parent, children) in (0..).zip(&children) {
            children.iter().for_each(|&child| parents[child].push(parent));
        }
        let mut waiting: Vec<usize> = parents.iter().map(Vec::len).collect();
        let mut level: Vec<usize> = (0..self.len()).filter(|&at| waiting[at] == 0).collect();
        let (mut ordered, mut places) = (Vec::new(), vec![0; self.len()]);
        for depth in 1.. {
            if level.is_empty() {
                break;
            }
            Error::check_limit("levels in the hierarchy", depth, MAX_LEVELS)?;
            for at in std::mem::take(&mut level) {
                let name = self.regions[at].name.clone();
                let mut region = Region { name, parents: std::mem::take(&mut parents[at]) };
                region.parents.iter_mut().for_each(|parent| *parent = places[*parent as usize]);
                region.parents.sort_unstable();
                region.parents.dedup();
                places[at] = ordered.len() as u32;
                ordered.push(region);
                for &child in &children[at] {
                    waiting[child] -= 1;
                    level.extend((waiting[child] == 0).then_some(child));
                }
            }
        }
        match waiting.iter().position(|&parents| parents > 0) {
            Some(stuck) => Err(self.cycle_above(stuck, &waiting)),
            None => Ok(ordered),
        }
    }

    /// What lies in each region. A name that comes again on the way down from a root is a smaller
    /// place of the same name, and is left out there.
    fn children(&self) -> Vec<Vec<usize>> {
        let mut unvisited = vec![Vec::new(); self.len()];
        for (child, region) in self.regions.iter().enumerate().rev() {
            region.parents.iter().for_each(|&parent| unvisited[parent as usize].push(child));
        }
        let (mut kept, mut is_above) = (vec![Vec::new(); self.len()], vec![false; self.len()]);
        let roots = (0..self.len()).filter(|&at| self.regions[at].parents.is_empty());
        for root in roots.chain(self.listed_roots.iter().map(|&root| root as usize)) {
            let mut path = vec![root];
            while let Some(&at) = path.last() {
                is_above[at] = true;
                match unvisited[at].pop() {
                    Some(child) if is_above[child] => {}
                    Some(child) => {
                        kept[at].push(child);
                        path.push(child);
                    }
                    None => (is_above[at], _) = (false, path.pop()),
                }
            }
        }
        kept.iter_mut().zip(unvisited).for_each(|(kept, unreached)| kept.extend(unreached));
        kept
    }

    /// A region that still waits has a parent that does too, so climbing must come round.
    fn cycle_above(&self, stuck: usize, waiting: &[usize]) -> Error {
        let parent_of = |&at: &usize| {
            let mut parents = self.regions[at].parents.iter().map(|&parent| parent as usize);
            parents.find(|&parent| waiting[parent] > 0)
        };
        let climb = |from| std::iter::successors(Some(from), parent_of);
        let start = climb(stuck).nth(self.len()).unwrap_or(stuck);
        let rest = climb(start).skip(1).take_while(|&at| at != start).take(MAX_LEVELS);
        let cycle = [start].into_iter().chain(rest).chain([start]);
        let names: Vec<&str> = cycle.map(|at| self.regions[at].name.as_str()).collect();
        Error::invalid("hierarchy", format!("it has a cycle: {}", names.join(" lies in ")))
    }
}
