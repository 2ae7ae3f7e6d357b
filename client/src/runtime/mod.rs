//! All that the model cannot do for itself: servers, links and files.

mod backend;
pub(crate) mod discovery;
pub(crate) mod export;
mod host;
mod local;
mod opponent;
mod options;
mod profile;
mod roaming;
mod solo;

pub(crate) use local::LocalRuntime;
pub(crate) use opponent::Opponent;
pub(crate) use options::{RuntimeOptions, SshService};

use crate::model::{Effect, Input, Model};

/// Carries out a model's effects, and brings back what comes of them. A view can reach nothing
/// but its terminal and this.
pub(crate) trait Runtime {
    /// The model's first input.
    fn begin(&self) -> Input;

    /// This never waits. Any result, or failure, comes as an input.
    fn carry_out(&mut self, effect: Effect);

    /// Waits for the next thing that the model should know. It is safe to cancel.
    async fn next(&mut self) -> Input;

    /// Gives the model one input, and does what it then asks for.
    fn feed(&mut self, model: &mut Model, input: Input) {
        model.update(input).into_iter().for_each(|effect| self.carry_out(effect));
    }
}
