//! Faces, reactions, silence and personal bests.

use parlor_protocol::{
    Avatar, Colour, Creature, Notice, Order, PlayerId, Reaction, Refusal, Reply, Request,
    ServerMessage, Text,
};
use parlor_tests::games::{craps, winner_stays};
use parlor_tests::{InProcessServer, TestClient};

use crate::admin::{KEY, order};
use crate::seconds_pass;

const CLAP: Request = Request::React(Reaction::Clap);
const BLUE_FOX: Avatar = Avatar(Colour::Blue, Creature::Fox);

async fn avatars_told(client: &mut TestClient) -> Vec<(PlayerId, Avatar)> {
    client.catch_up().await;
    let told = client.messages.drain(..).filter_map(|message| match message {
        ServerMessage::Notice(Notice::Avatars(chosen)) => Some(chosen),
        _ => None,
    });
    told.flatten().collect()
}

async fn reactions(client: &mut TestClient) -> Vec<String> {
    let lines = client.unread_lines().await.into_iter();
    lines.filter_map(|line| Some(line.strip_prefix("[reaction] ")?.to_owned())).collect()
}

async fn room() -> InProcessServer {
    InProcessServer::with_config(|config| config.host_key = Some(KEY)).await
}

#[tokio::test(start_paused = true)]
async fn a_face_reaches_those_here_and_those_who_come_and_is_kept_until_its_owner_is_forgotten() {
    let server = room().await;
    let (mut ann, mut ben) = (server.client("Ann").await, server.client("Ben").await);
    let chosen = [(ann.welcome.you.id, BLUE_FOX)];
    let told = Reply::Report(vec![Text::lossy("Your face is now the blue fox.")]);
    assert_eq!(ann.request(Request::ChooseAvatar(BLUE_FOX)).await, told);
    assert_eq!(avatars_told(&mut ben).await, chosen);
    let server = server.restart().await;
    assert_eq!(avatars_told(&mut server.client("Cy").await).await, chosen);

    order(&server, Order::Forget("Ann".parse().unwrap())).await;
    assert_eq!(avatars_told(&mut server.client("Cy").await).await, []);
    let server = server.restart().await;
    assert_eq!(avatars_told(&mut server.client("Cy").await).await, []);
}

#[tokio::test(start_paused = true)]
async fn a_face_cannot_be_changed_without_end() {
    let mut ann = InProcessServer::start().await.client("Ann").await;
    for _ in 0..30 {
        assert!(matches!(ann.request(Request::ChooseAvatar(BLUE_FOX)).await, Reply::Report(_)));
    }
    let refusal = ann.is_refused(Request::ChooseAvatar(BLUE_FOX)).await;
    assert_eq!(refusal, Refusal::ChangesAvatarTooFast);
}

#[tokio::test(start_paused = true)]
async fn players_the_queue_and_watchers_react_to_their_table_alone_even_with_chat_off() {
    let server = room().await;
    let [mut ann, _ben, mut queued] = server.table(winner_stays(50), ["Ann", "Ben", "Cy"]).await;
    let ([mut elsewhere], mut in_the_lobby) =
        (server.table(craps(4), ["Eve"]).await, server.client("Flo").await);
    let mut watcher = server.client("Di").await;
    watcher.does(Request::Watch(ann.table().code)).await;
    order(&server, Order::AllowChat(false)).await;
    for client in [&mut ann, &mut queued, &mut watcher] {
        client.does(CLAP).await;
    }
    assert_eq!(reactions(&mut ann).await, ["Ann: clap", "Cy: clap", "Di: clap"]);
    assert_eq!(
        [reactions(&mut elsewhere).await.len(), reactions(&mut in_the_lobby).await.len()],
        [0, 0]
    );
    assert_eq!(in_the_lobby.is_refused(CLAP).await, Refusal::NoTableToReactTo);
}

#[tokio::test(start_paused = true)]
async fn no_one_reacts_while_muted_or_paused_or_too_often_even_after_reconnecting() {
    let server = room().await;
    let [mut ann, mut ben] = server.table(craps(4), ["Ann", "Ben"]).await;
    order(&server, Order::Mute { name: "Ben".parse().unwrap(), muted: true }).await;
    assert_eq!(ben.is_refused(CLAP).await, Refusal::Muted);
    order(&server, Order::Pause(None)).await;
    assert_eq!(ann.is_refused(CLAP).await, Refusal::Paused);
    order(&server, Order::Resume).await;
    for _ in 0..4 {
        ann.does(CLAP).await;
    }
    let mut ann = server.client("Ann").await;
    assert_eq!(ann.is_refused(CLAP).await, Refusal::ReactsTooFast);
    seconds_pass(2).await;
    ann.does(CLAP).await;
    assert_eq!(reactions(&mut ben).await.len(), 5);
}

#[tokio::test(start_paused = true)]
async fn silence_outlasts_a_restart_and_is_told_to_whoever_comes() {
    let server = room().await;
    order(&server, Order::AllowSound(false)).await;
    let server = server.restart().await;
    let mut ann = server.client("Ann").await;
    ann.receives("The host has silenced the room.").await;
    order(&server, Order::AllowSound(true)).await;
    ann.receives("The host has allowed sound again.").await;
}

#[tokio::test(start_paused = true)]
async fn a_streak_is_read_from_the_stored_results_across_tables() {
    let server = InProcessServer::rehearsing("5,6,5,6,5,6,1,1").await;
    let [mut ann] = server.table(craps(1), ["Ann"]).await;
    let mut feats_after = async |answers, opens_another| {
        if opens_another {
            ann.does(Request::Leave(ann.table().code)).await;
            ann.opens(craps(1)).await;
        }
        ann.answers(answers).await;
        let Reply::Report(lines) = ann.request(Request::Feats).await else { panic!("no report") };
        Vec::from_iter(lines.iter().map(Text::to_string)).concat()
    };
    assert_eq!(feats_after("5;y;5", false).await, "");
    assert_eq!(feats_after("5", true).await, "Your longest streak yet: 3 wins!");
    assert_eq!(feats_after("y;5;y;5;y;5", false).await, "");
    assert_eq!(feats_after("5;y;5;y;5", true).await, "3 wins in a row!");
}
