//! A server that is stopped and continued, as by a closed lid.

use std::thread::sleep;
use std::time::Duration;

use parlor_tests::TestServer;
use rustix::process::Signal;

#[test]
fn a_turn_that_would_have_run_out_meanwhile_is_still_there() {
    let mut server = TestServer::start("--turn-seconds 4 --draws 3,4");
    let mut ann = server.player("Ann", "craps --seats 2");
    let mut ben = server.player("Ben", &format!("join {}", ann.table_code()));
    ben.sees("Bet>");
    server.process.signal(Signal::STOP);
    sleep(Duration::from_secs(5));
    server.process.signal(Signal::CONT);
    for player in [&mut ann, &mut ben] {
        player.types("5");
    }
    assert_eq!(ben.sees_any(&["Ben wins", "Ben runs out"]), "Ben wins $5.00.");
}
