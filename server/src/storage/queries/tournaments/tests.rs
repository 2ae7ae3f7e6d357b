use parlor_protocol::{
    Absence, PlayerId, Rounds, TableId, Target, TournamentGame, TournamentPhase,
};
use rusqlite_migration::Migrations;

use super::*;
use crate::storage::database::{Database, MIGRATIONS};
use crate::storage::memory::in_memory;
use crate::storage::records::account::Credential;
use crate::storage::records::tournament::{Finish, Game, Ranking, Setup, Side, Status};

/// As format 1 has one. Ben has been renamed since, and Di is banned.
const WHOLE: &str = r#"{"id":1,"target":50,"length":3,"phase":"playing",
    "entrants":[
        {"player":{"id":2,"name":"Rude"},"withdrawn":false,"absent":true},
        {"player":{"id":1,"name":"Ann"},"withdrawn":false,"absent":false},
        {"player":{"id":3,"name":"Cy"},"withdrawn":true,"absent":false},
        {"player":{"id":4,"name":"Di"},"withdrawn":false,"absent":false},
        {"player":{"id":5,"name":"Ed"},"withdrawn":false,"absent":false}],
    "rounds":[
        {"games":[{"players":[2,1],"table":7,"result":{"winner":1,"margin":12}},
                  {"players":[3,4],"table":null,"result":{"winner":null,"margin":0}}],"bye":5},
        {"games":[{"players":[5,2],"table":8,"result":{"winner":5,"margin":0}},
                  {"players":[1,4],"table":9,"result":null}],"bye":null}]}"#;

fn migrated(states: &[&str]) -> Database {
    let mut sql = Connection::open_in_memory().unwrap();
    Migrations::from_slice(&*MIGRATIONS).to_version(&mut sql, 1).unwrap();
    for name in ["Ann", "Ben", "Cy", "Di", "Ed"] {
        let insert =
            "INSERT INTO players (name, spelling, look, banned) VALUES (?1, ?1, ?1, ?1 = 'Di')";
        sql.execute(insert, [name]).unwrap();
    }
    for state in states {
        sql.execute("INSERT INTO tournaments (state) VALUES (?1)", [state]).unwrap();
    }
    Database::migrate(sql).unwrap()
}

fn game(table: Option<u32>, sides: [(u32, Option<Finish>); 2]) -> Game {
    let sides = sides.map(|(player, finish)| Side { finish, ..Side::of(PlayerId(player)) });
    Game { sides: sides.into(), table: table.map(TableId) }
}

#[test]
fn a_tournament_of_format_1_becomes_rows_with_nothing_lost() {
    let database = migrated(&[&WHOLE.replace("playing", "finished"), "damaged", WHOLE]);
    let tournament = read(database.connection(), u32::MAX).unwrap().unwrap();
    let (kind, length) = (TournamentGame::Pig(Target::clamped(50)), Rounds::clamped(3));
    let (phase, ranking) = (TournamentPhase::Playing, Ranking::Plain);
    let setup = Setup { opened_at: None, phase, ranking, ..Setup::new(kind, length, 0) };
    assert_eq!((tournament.id, tournament.setup), (3, setup));

    let entrants =
        tournament.entrants.values().map(|it| (it.player.name.as_str(), it.lot, it.status));
    let expected = [
        ("Ann", 1, Status::In),
        ("Ben", 0, Status::In),
        ("Cy", 2, Status::Withdrawn),
        ("Di", 3, Status::Removed),
        ("Ed", 4, Status::In),
    ];
    assert_eq!(Vec::from_iter(entrants), expected);

    let placed = |place, margin| Some(Finish::Placed { place, margin });
    let [away, left] = [Absence::Away, Absence::Left].map(|why| Some(Finish::Forfeited(why)));
    let first = vec![
        game(Some(7), [(2, placed(2, -12)), (1, placed(1, 12))]),
        game(None, [(3, away), (4, away)]),
        Game::bye(PlayerId(5)),
    ];
    let mut second =
        vec![game(Some(8), [(5, placed(1, 0)), (2, left)]), game(Some(9), [(1, None), (4, None)])];
    let finished = read(database.connection(), 2).unwrap().unwrap();
    assert_eq!((finished.id, finished.entrants[&PlayerId(4)].status), (1, Status::In));
    assert_eq!(finished.rounds, [first.clone(), second.clone()]);

    // No one gets a free point from the player who is banned.
    second[1].sides.iter_mut().for_each(|side| side.finish = Some(Finish::Void));
    assert_eq!(tournament.rounds, [first, second]);
}

#[tokio::test]
async fn a_change_writes_only_its_own_rows_and_reads_back_whole() {
    let store = Store::new(in_memory().unwrap());
    let (kind, phase) = (TournamentGame::Pig(Target::MAX), TournamentPhase::Playing);
    let mut tournament = Tournament::new(1, Setup { phase, ..Setup::new(kind, Rounds::MAX, 5) });
    for lot in 0..10 {
        let credential = Credential { token_hash: [lot; 32], password_proof: None };
        let added = store.add_player(format!("P{lot}").parse().unwrap(), credential).await;
        let player = added.unwrap().unwrap().player;
        tournament
            .entrants
            .insert(player.id, Entrant { player, lot: lot.into(), status: Status::In });
    }
    let round =
        Vec::from_iter((0..5).map(|it| game(None, [(2 * it + 1, None), (2 * it + 2, None)])));
    tournament.rounds = vec![round; 4];
    let mut saved = Arc::new(tournament);
    store.save_tournament(None, saved.clone()).await.unwrap();

    let rows_written = async || store.call(|sql| Ok(sql.total_changes())).await.unwrap();
    let mut assert_writes = async |rows, change: fn(&mut Tournament)| {
        let (before, mut changed) = (rows_written().await, Tournament::clone(&saved));
        change(&mut changed);
        let earlier = std::mem::replace(&mut saved, Arc::new(changed));
        store.save_tournament(Some(earlier), saved.clone()).await.unwrap();
        assert_eq!(rows_written().await - before, rows);
        assert_eq!(store.tournament_up_to(1).await.unwrap().as_ref(), Some(&*saved));
    };
    assert_writes(1, |it| it.rounds[3][2].table = Some(TableId(4))).await;
    assert_writes(1, |it| it.entrants.get_mut(&PlayerId(3)).unwrap().status = Status::Removed)
        .await;
    assert_writes(1, |it| _ = it.entrants.remove(&PlayerId(4))).await;
    assert_writes(5, |it| _ = it.rounds.pop()).await;
    assert_writes(1, |it| it.setup.phase = TournamentPhase::Finished).await;
}
