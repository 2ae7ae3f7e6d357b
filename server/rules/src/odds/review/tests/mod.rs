mod charts;
mod coach;
mod figures;
mod lessons;
mod random_play;
mod stories;
mod verdicts;
