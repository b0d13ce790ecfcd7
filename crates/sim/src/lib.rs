//! Matches, seats, intents, the tick, snapshots and the game catalogue.
