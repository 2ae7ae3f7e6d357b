//! What others say, and whose words are hidden.

use std::collections::BTreeSet;

use parlor_protocol::{Name, Text, tidy};

use super::line::Tone;
use super::output::Output;

#[derive(Default)]
pub(super) struct Chat {
    /// Tidied, so that letter case does not matter.
    ignored: BTreeSet<String>,
}

pub(super) enum ChatInput<'a> {
    Said(&'a Name, &'a Text),
    /// Hide someone's chat, or show it again.
    ToggleIgnoring(&'a Name),
}

impl Chat {
    pub(super) fn update(&mut self, input: ChatInput, out: &mut Output) {
        match input {
            ChatInput::Said(name, _) if self.ignored.contains(&tidy(name.as_str())) => {}
            ChatInput::Said(name, text) => out.tell(Tone::Chat, format!("{name}: {text}")),
            ChatInput::ToggleIgnoring(name) => {
                if self.ignored.remove(&tidy(name.as_str())) {
                    out.say(format!("You see what {name} says again."));
                } else {
                    self.ignored.insert(tidy(name.as_str()));
                    out.say(format!(
                        "You no longer see what {name} says. The same command undoes that."
                    ));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::Notice;

    use super::*;
    use crate::model::fixtures::{name, player};

    #[test]
    fn a_line_is_printed_as_the_protocol_words_it_unless_its_speaker_is_ignored() {
        let (mut chat, from, text) = (Chat::default(), player(0, "Ben"), Text::lossy("Hi"));
        let heard = |chat: &mut Chat| {
            let mut out = Output::default();
            chat.update(ChatInput::Said(&from.name, &text), &mut out);
            out.printed()
        };
        let line = Notice::Chat { from: from.clone(), text: text.clone() }.to_string();
        assert_eq!(heard(&mut chat), [line.as_str()]);
        chat.update(ChatInput::ToggleIgnoring(&name("BEN")), &mut Output::default());
        assert_eq!(heard(&mut chat), [""; 0]);
        chat.update(ChatInput::ToggleIgnoring(&name("ben")), &mut Output::default());
        assert_eq!(heard(&mut chat), [line]);
    }
}
