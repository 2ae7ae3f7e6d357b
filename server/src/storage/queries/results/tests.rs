use parlor_protocol::games::GameSettings;
use parlor_protocol::games::pig::{self, Strategy};
use parlor_protocol::{Departure, PlayerId, Seat, Table, TableId, Terms};
use parlor_rules::{Action, Position, Shoe};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::limits::RESULTS_SEARCHED;
use crate::storage::memory::in_memory;
use crate::storage::records::account::Credential;
use crate::storage::records::table::Save;
use crate::storage::store::Store;

/// A store in which Ann has forfeited a game of Pig at each of tables 1 to `games`, and her id.
async fn after_games(games: usize) -> (Store, PlayerId) {
    let store = Store::new(in_memory().unwrap());
    let credential = Credential { token_hash: [0; 32], password_proof: None };
    let ann = store.add_player("Ann".parse().unwrap(), credential).await.unwrap().unwrap().player;
    for id in 1..=games as u32 {
        let (target, computer) = (pig::USUAL_TARGET, Some(Strategy::Hold20));
        let game = GameSettings::Pig(pig::Settings { target, computer, hints: false });
        let table = Table::new(TableId(id), "KQ7M".parse().unwrap(), game.into(), Terms::default());
        let mut position = Position::new(table, Shoe::new([2].into()));
        for action in [Action::Sit(ann.clone()), Action::Leave(Seat::FIRST, Departure::Quit)] {
            let step = position.step(&action, |_| true, &mut StdRng::seed_from_u64(0)).unwrap();
            let save = Save {
                table: TableId(id),
                after: position.table.last_event,
                events: step.events,
                answered: None,
                checkpoint: None,
                round_start: step.round_start.map(|start| Box::new(start.table)),
                round_end: None,
                at: 0,
                results: step
                    .results
                    .into_iter()
                    .map(|(who, it)| (who, it, Default::default()))
                    .collect(),
                partings: Vec::new(),
                closes: false,
            };
            store.save(save).await.unwrap();
            position = step.end;
        }
    }
    (store, ann.id)
}

/// Makes the first result one that cannot be parsed, so that a look-up which reads it fails.
async fn damage_the_oldest(store: &Store) {
    let update = "UPDATE results SET result = 'damaged' WHERE number = 1";
    assert_eq!(store.call(|sql| Ok(sql.execute(update, [])?)).await.unwrap(), 1);
}

#[tokio::test]
async fn the_search_for_an_outcome_stops_where_it_finds_it() {
    let (store, ann) = after_games(3).await;
    damage_the_oldest(&store).await;
    assert!(store.outcome_at(TableId(2), ann).await.unwrap().is_some());
    assert!(store.outcome_at(TableId(1), ann).await.is_err());
}

#[tokio::test]
async fn the_search_for_an_outcome_gives_up_at_its_limit() {
    let (store, ann) = after_games(RESULTS_SEARCHED + 1).await;
    assert!(store.outcome_at(TableId(2), ann).await.unwrap().is_some());
    assert!(store.outcome_at(TableId(1), ann).await.unwrap().is_none());
}

#[tokio::test]
async fn the_latest_sitting_is_read_only_as_far_as_the_result_before_it() {
    let (store, ann) = after_games(3).await;
    damage_the_oldest(&store).await;
    let sitting = store.latest_sitting(ann).await.unwrap();
    assert_eq!(sitting.iter().map(|round| round.start.id).collect::<Vec<_>>(), [TableId(3)]);
}
