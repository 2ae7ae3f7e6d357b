//! The menu of games and the form for a new table, for a page that knows no game's settings.

use parlor_protocol::games::GameKind;
use parlor_protocol::games::pig::USUAL_TARGET;
use parlor_protocol::{Request, Settings, TableCode};
use parlor_view::{
    FEWEST_IN_A_GROUP, Field, Form, FormRow, GameInfo, Keyboard, Setting, TableOptions,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A game's entry in the menu.
#[derive(Debug, Serialize, TS)]
#[ts(rename = "Game")]
pub(crate) struct GameJson {
    kind: GameKind,
    name: &'static str,
    key: char,
    summary: &'static str,
}

/// What has been chosen in a form so far.
#[derive(Debug, Deserialize, TS)]
pub(crate) struct FilledForm {
    game: GameKind,
    #[serde(default)]
    settings: Vec<Setting>,
    /// The table whose players are invited along. The new one is as private as that one.
    from: Option<TableCode>,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "FormRow")]
pub(crate) struct RowJson {
    field: Field,
    label: &'static str,
    when_on: Option<&'static str>,
    chosen: Setting,
    /// What the choice means.
    note: Option<&'static str>,
    choices: Vec<ChoiceJson>,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "FormChoice")]
struct ChoiceJson {
    setting: Setting,
    label: String,
}

impl From<GameKind> for GameJson {
    fn from(kind: GameKind) -> Self {
        let info = GameInfo::of(kind);
        Self { kind, name: info.name, key: info.menu_key, summary: info.summary }
    }
}

impl FilledForm {
    /// The rows to show now.
    pub(crate) fn rows(&self) -> Vec<RowJson> {
        let mut form = Form::new(self.game, Keyboard::ONLINE);
        // The room adds a seat for each who is invited.
        self.from.inspect(|_| form.set(Setting::Seats(FEWEST_IN_A_GROUP)));
        self.settings.iter().for_each(|&setting| form.set(setting));
        let is_open_to_choice = |row: &FormRow| row.field != Field::Private || self.from.is_none();
        form.rows().into_iter().filter(is_open_to_choice).map(RowJson::from).collect()
    }

    /// The request that opens the table. What was chosen is kept as it is, for the room to judge.
    pub(crate) fn request(&self) -> Request {
        let chosen = self.settings.iter().copied();
        let usual = TableOptions::new(self.game).with(Setting::Target(USUAL_TARGET));
        let options = chosen.fold(usual, TableOptions::with);
        let game = options.settings(Keyboard::ONLINE).expect("there is a target");
        match self.from {
            Some(from) => Request::Invite { from, game },
            None => Request::Open(Settings { game, private: options.private }),
        }
    }
}

impl From<FormRow> for RowJson {
    fn from(FormRow { field, label, when_on, chosen, choices }: FormRow) -> Self {
        let choice = |setting: Setting| ChoiceJson { setting, label: setting.to_string() };
        let choices = choices.into_iter().map(choice).collect();
        Self { field, label, when_on, chosen, note: chosen.note(), choices }
    }
}
