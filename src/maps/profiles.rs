//! A cached map as each profile in use sees it.
//!
//! Each is a `CachedMap` of its own, with its own working copies and preparations, and takes the same changes. A profile
//! that has been used once is on probation, and can take the place only of another such, or of an idle one. So a client
//! that sends a new one with every request evicts none that is in use.

use std::ops::Deref;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::cached::CachedMap;
use crate::solver::maze::{Maze, Profile};

const MOST_PROFILES: usize = 16;
const MOST_ON_PROBATION: usize = 6;
const IDLE_AFTER: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct Profiles(Vec<Kept>);

struct Kept {
    map: Arc<CachedMap>,
    used_at: Instant,
    is_on_probation: bool,
}

impl Kept {
    fn is_for(&self, profile: &Profile) -> bool {
        self.map.maze.kinds.profile == *profile
    }

    /// Copy on write, as `Arc::make_mut`.
    fn map_mut(&mut self) -> &mut CachedMap {
        if Arc::get_mut(&mut self.map).is_none() {
            self.map = Arc::new(self.map.shallow_clone());
        }
        Arc::get_mut(&mut self.map).expect("it is not shared")
    }
}

impl Profiles {
    pub fn maps(&self) -> impl Iterator<Item = &CachedMap> {
        self.0.iter().map(|kept| &*kept.map)
    }

    pub fn maps_mut(&mut self) -> impl Iterator<Item = &mut CachedMap> {
        self.0.iter_mut().map(Kept::map_mut)
    }

    pub fn byte_count(&self) -> usize {
        self.maps().map(CachedMap::byte_count).sum()
    }

    fn take_for_use(&mut self, profile: &Profile) -> Option<Arc<CachedMap>> {
        let kept = self.0.iter_mut().find(|kept| kept.is_for(profile))?;
        (kept.used_at, kept.is_on_probation) = (Instant::now(), false);
        Some(kept.map.clone())
    }

    /// Returns whether it has found room, with all of them in `most_bytes`.
    fn admit(&mut self, map: &Arc<CachedMap>, most_bytes: usize) -> bool {
        self.0.sort_by_key(|kept| kept.used_at);
        loop {
            let has_too_many_on_probation =
                self.0.iter().filter(|kept| kept.is_on_probation).count() >= MOST_ON_PROBATION;
            let has_room =
                self.0.len() < MOST_PROFILES && self.byte_count() + map.byte_count() <= most_bytes;
            if has_room && !has_too_many_on_probation {
                break;
            }
            let may_go = |kept: &Kept| {
                kept.is_on_probation || !has_room && kept.used_at.elapsed() > IDLE_AFTER
            };
            let Some(oldest) = self.0.iter().position(may_go) else {
                return false;
            };
            self.0.remove(oldest);
        }
        self.0.push(Kept {
            map: map.clone(),
            used_at: Instant::now(),
            is_on_probation: true,
        });
        true
    }

    /// Takes the profiles of an equal map, and keeps what it has for those.
    pub fn merge_caches(&mut self, other: &Self) {
        let mut earlier = std::mem::take(&mut self.0);
        for theirs in &other.0 {
            let map = match earlier
                .iter()
                .position(|ours| ours.is_for(&theirs.map.maze.kinds.profile))
            {
                Some(index) => {
                    let mut ours = earlier.swap_remove(index);
                    ours.map_mut().merge_caches(&theirs.map);
                    ours.map
                }
                None => Arc::new(theirs.map.shallow_clone()),
            };
            self.0.push(Kept { map, ..*theirs });
        }
    }
}

/// A map under one profile, or under none.
pub(crate) struct PricedMap<'a> {
    pub(super) whole: &'a CachedMap,
    priced: Option<Arc<CachedMap>>,
    is_kept: bool,
}

impl Deref for PricedMap<'_> {
    type Target = CachedMap;

    fn deref(&self) -> &CachedMap {
        self.priced.as_deref().unwrap_or(self.whole)
    }
}

impl PricedMap<'_> {
    /// What it may take, if all the profiles of its map together may take `share`.
    pub(super) fn most_bytes(&self, share: usize) -> usize {
        let others = match &self.priced {
            _ if !self.is_kept => share,
            Some(priced) => self.whole.byte_count().saturating_sub(priced.byte_count()),
            None => self.whole.profiles.lock().byte_count(),
        };
        share.saturating_sub(others)
    }
}

impl CachedMap {
    /// `None` if it keeps no maze for that profile.
    pub fn priced_by(&self, profile: &Profile) -> Option<PricedMap<'_>> {
        let priced = match profile.is_empty() {
            true => None,
            false => Some(self.profiles.lock().take_for_use(profile)?),
        };
        Some(PricedMap {
            whole: self,
            priced,
            is_kept: true,
        })
    }

    /// Keeps a maze that has a profile, unless it would then take over `most_bytes`.
    pub(super) fn keep_priced(&self, maze: Maze, most_bytes: usize) -> PricedMap<'_> {
        let (new, own_bytes) = (Arc::new(Self::new(self.id.clone(), maze)), self.own_bytes());
        let mut profiles = self.profiles.lock();
        let (priced, is_kept) = match profiles.take_for_use(&new.maze.kinds.profile) {
            Some(earlier) => (earlier, true),
            None => (
                new.clone(),
                profiles.admit(&new, most_bytes.saturating_sub(own_bytes)),
            ),
        };
        PricedMap {
            whole: self,
            priced: Some(priced),
            is_kept,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maps::MapId;
    use crate::solver::Cancel;

    #[test]
    fn a_new_profile_with_every_request_evicts_none_in_use_and_takes_bounded_memory() {
        let maze = Maze::from_fn(40, 40, |cell| cell.col != 9).unwrap();
        let map = CachedMap::new(MapId::Named("world".into()), maze.clone());
        let digger = |cost: u32| Profile::new().with_cost("wall", cost.into()).unwrap();
        let keep = |cost, most_bytes| {
            let priced = maze
                .clone()
                .with_profile(&digger(cost), &Cancel::default())
                .unwrap();
            map.keep_priced(priced, most_bytes).byte_count()
        };
        let bytes = keep(2, usize::MAX);
        assert!(map.priced_by(&digger(2)).is_some());
        for cost in 3..100 {
            keep(cost, usize::MAX);
        }
        assert_eq!(
            map.byte_count(),
            map.own_bytes() + (1 + MOST_ON_PROBATION) * bytes
        );
        keep(100, 0);
        assert_eq!(map.byte_count(), map.own_bytes() + bytes);
        assert!(map.priced_by(&digger(2)).is_some());
    }
}
