use crate::effect::Effect;
use crate::input::Input;
use crate::model::Model;

/// Carries out a model's effects, and brings back what comes of them. A view can reach nothing
/// but its terminal and this.
pub trait Runtime {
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
