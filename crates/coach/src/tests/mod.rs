mod no_judge;
mod reel;
mod scales;
