//! The longest names and the largest sums, in the smallest window.

use crate::tests::server::TestServer;

const NAMES: [&str; 4] = [
    "Wolfeschlegelsteinha",
    "Bartholomew Kuznetso",
    "Featherstonehaughian",
    "Chandrasekharendrann",
];

#[tokio::test(start_paused = true)]
async fn four_long_names_millions_and_many_cards_are_all_shown_whole() {
    let draws = "1,2,2,2,2,2,2,2,2,3,10,10,10,2,2,2,2,2,2,2,4";
    let room = TestServer::rehearsing(draws).await;
    let mut screens = vec![room.player(NAMES[0], "twentyone --together").await];
    for name in &NAMES[1..] {
        let join = screens[0].join();
        screens.push(room.player(name, &join).await);
    }
    for keys in ["1000000\n", "1000000\n"] {
        for screen in &mut screens {
            screen.plays(keys).await;
        }
    }
    screens[0].plays("yyyyyyyyy").await.sees("1 2 2 2 2 2 2 2 2").sees(" 3 ");
    for screen in &mut screens {
        screen.plays("n").await;
    }
    let screen = screens[1].watches().await.sees("loses $1,000,000 ").sees("bank $2,000,000.00");
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("crowded", screen.text());
    });
}
