//! For the fuzzer in `tests/fuzz`.

use std::process::ExitStatus;

use clap::ValueEnum;
use parlor_protocol::Target;

use super::replies::{Chatter, Replies};
use super::{crash, uncalled};
use crate::marks::Scale;
use crate::program::{Language, Source, fingerprint};
use crate::questions::BotGame;

/// Takes the bytes as all that comes from a student: a source in each language, and what it prints.
pub fn read_program(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes).into_owned();
    let _ = text.parse::<Scale>();
    let cause = crash::cause(ExitStatus::default(), &text);
    assert!(!cause.contains(char::is_control), "{cause:?}");
    for game in [BotGame::Pig(Target::MAX), BotGame::TwentyOne] {
        let (output, unasked) = bytes.split_at(bytes.len() / 2);
        let chatter = Chatter::infer(game, output, unasked, 5).unwrap_or_default();
        assert!(Replies::of(game, &chatter, 5, output).answers.len() <= 5);
        for &language in Language::value_variants() {
            let source =
                Source { path: "bot".into(), language, text: text.clone(), is_utf16: false };
            let _ =
                (source.could_be_main(), source.game(), source.uses("helper"), source.java_names());
            let _ = (uncalled::remedy(&source, game), crash::line_in(&source, &text));
            let _ = (uncalled::missing_main(&source, game), fingerprint(&source, &[], game.kind()));
        }
    }
}

#[test]
fn a_starter_is_read_in_every_language() {
    read_program(Language::Java.starter(crate::questions::Game::Pig).as_bytes());
}
