use hashbrown::HashMap;

use crate::text::{hash, pair_key};

/// For each key, the text that has most votes. Of texts that tie, the first to get there wins.
#[derive(Default)]
pub struct Poll {
    votes: HashMap<u64, u32>,
    leaders: HashMap<u64, Leader>,
}

#[derive(Default)]
pub struct Leader {
    pub text: String,
    pub votes: u32,
    /// The votes for all texts.
    pub turnout: u32,
}

impl Poll {
    pub fn vote(&mut self, key: u64, text: &str) {
        let votes = self.votes.entry(pair_key(key, hash(text.as_bytes()))).or_default();
        let leader = self.leaders.entry(key).or_default();
        *votes += 1;
        leader.turnout += 1;
        if *votes > leader.votes {
            leader.votes = *votes;
            text.clone_into(&mut leader.text);
        }
    }

    pub fn leader(&self, key: u64) -> Option<&Leader> {
        self.leaders.get(&key)
    }
}
