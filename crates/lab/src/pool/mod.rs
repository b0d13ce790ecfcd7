//! Plays many matches on several threads, and hands back their reports in order.

mod conditions;
mod match_list;
mod queue;
#[cfg(test)]
mod tests;
mod threads;
mod worker;

pub(crate) use conditions::Pool;
pub(crate) use match_list::MatchList;
