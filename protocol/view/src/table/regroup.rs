//! What the people at a table can go on to together, with one press.

use parlor_protocol::games::{GameKind, GameSettings};
use parlor_protocol::{Table, Target};

use crate::button::Button;
use crate::form::Form;
use crate::games::setup::{FEWEST_IN_A_GROUP, Keyboard, Setting};
use crate::offer::{Action, Offer, Prominence};

/// The heading of these offers.
pub const TOGETHER: &str = "With the same people";

/// One press should not commit friends to a long game.
const QUICK_TARGET: Target = Target::clamped(50);

/// One for each game, in the order of the menu. The menu's own keys open its forms.
const KEYS: [&str; GameKind::ALL.len()] = ["5", "6", "7"];

/// A new table of the game that was played at `table`.
pub(super) fn same_game(table: &Table) -> Option<Offer> {
    let game = table.settings.game;
    let button = Button::new(format!("{} again", label(game)), "p").with_legend("play again");
    offer(table, game, button)
}

/// Every other game, as its form first has it. Pig is to the target that these people last played to.
pub(super) fn other_games(table: &Table, earlier_target: Option<Target>) -> Vec<Offer> {
    let target = Setting::Target(earlier_target.unwrap_or(QUICK_TARGET));
    let other = |(&kind, key): (&GameKind, _)| {
        let options = Form::new(kind, Keyboard::ONLINE).options().with(target);
        let game = options.settings(Keyboard::ONLINE)?;
        let button = Button::new(label(game), key).with_legend(label(game));
        offer(table, game, button).filter(|_| label(game) != label(table.settings.game))
    };
    GameKind::ALL.iter().zip(KEYS).filter_map(other).collect()
}

/// A tournament's players are not a group.
fn offer(table: &Table, game: GameSettings, button: Button) -> Option<Offer> {
    let (from, game) = (table.code, game.for_a_group_of(FEWEST_IN_A_GROUP));
    let is_possible = !table.is_in_a_tournament();
    is_possible.then(|| Offer::new(Action::Regroup { from, game }, button, Prominence::Main))
}

fn label(game: GameSettings) -> &'static str {
    if let GameSettings::Match(_) = game { "TwentyOne match" } else { game.name() }
}
