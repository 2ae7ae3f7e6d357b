//! What others say, and whose words are hidden.

use std::collections::{BTreeSet, VecDeque};
use std::mem;

use parlor_protocol::{
    LineNumber, Name, Page, Player, PlayerId, Reaction, Reply, Request, Text, Visitor,
};

use crate::line::Line;
use crate::model::output::{Output, ReplyTo};

#[derive(Default)]
pub(crate) struct Chat {
    /// Known by id, so that a new name does not bring them back.
    ignored: Vec<Player>,
    /// Names to ignore that no one here had when they were typed.
    awaited: Vec<Name>,
    /// The latest to speak are last. They can be ignored even after they have left.
    speakers: VecDeque<Player>,
    /// The lines that the host has removed.
    removed: BTreeSet<LineNumber>,
    search: Search,
    has_new_names: bool,
}

/// Typed names that wait for the list of who is here, and those on its pages so far who match.
#[derive(Default)]
struct Search {
    names: Vec<Name>,
    found: Vec<Player>,
}

pub(crate) enum ChatInput<'a> {
    Said(&'a Player, &'a Text, LineNumber),
    Reacted(&'a Player, Reaction),
    Removed(&'a [LineNumber]),
    Renamed(&'a Player),
    /// Hide someone's chat, or show it again.
    ToggleIgnoring {
        name: Name,
        /// The server can be asked who is here.
        is_online: bool,
    },
    Replied(Reply),
}

/// Several classes' worth.
const SPEAKERS_REMEMBERED: usize = 256;

impl Chat {
    pub(crate) fn update(&mut self, input: ChatInput, out: &mut Output) {
        match input {
            ChatInput::Said(from, text, number) => {
                self.note_speaker(from);
                out.show([Line::chat(from, text, number)]);
            }
            ChatInput::Reacted(from, reaction) => {
                self.note_speaker(from);
                out.show([Line::reaction(from, reaction)]);
            }
            ChatInput::Removed(numbers) => self.removed.extend(numbers),
            ChatInput::Renamed(player) => {
                let known = self.speakers.iter_mut().chain(&mut self.ignored);
                known.filter(|it| it.id == player.id).for_each(|it| it.name = player.name.clone());
                self.has_new_names = true;
            }
            ChatInput::ToggleIgnoring { name, is_online: true } => {
                self.search.names.push(name);
                out.send(0, Request::Who { after: None }, ReplyTo::Chat);
            }
            ChatInput::ToggleIgnoring { name, is_online: false } => self.toggle(name, &[], out),
            ChatInput::Replied(Reply::Who(page)) => self.on_page(page, out),
            ChatInput::Replied(_) => self.finish_search(out),
        }
    }

    /// Every line is put out, so that a view that keeps them can show the hidden ones again.
    pub(crate) fn hides(&self, line: &Line) -> bool {
        line.chat.is_some_and(|(speaker, number)| {
            self.ignores(speaker) || number.is_some_and(|it| self.removed.contains(&it))
        })
    }

    pub(crate) fn update_names<'a>(&mut self, lines: impl Iterator<Item = &'a mut Line>) {
        if !mem::take(&mut self.has_new_names) {
            return;
        }
        for line in lines {
            let Some((speaker, _)) = line.chat else { continue };
            let speaker = self.speakers.iter().rfind(|it| it.id == speaker);
            // No name holds a colon, so the first one ends it.
            if let Some((speaker, (_, said))) = speaker.zip(line.text.split_once(": ")) {
                line.text = format!("{}: {said}", speaker.name.in_a_line());
            }
        }
    }

    fn ignores(&self, player: PlayerId) -> bool {
        self.ignored.iter().any(|ignored| ignored.id == player)
    }

    fn note_speaker(&mut self, speaker: &Player) {
        if self.stop_awaiting(&speaker.name) && !self.ignores(speaker.id) {
            self.ignored.push(speaker.clone());
        }
        self.speakers.retain(|earlier| earlier.id != speaker.id);
        self.speakers.push_back(speaker.clone());
        self.speakers.drain(..self.speakers.len().saturating_sub(SPEAKERS_REMEMBERED));
    }

    /// Says whether the name was awaited.
    fn stop_awaiting(&mut self, name: &Name) -> bool {
        self.awaited.extract_if(.., |awaited| awaited.folded() == name.folded()).count() > 0
    }

    fn on_page(&mut self, page: Page<Visitor>, out: &mut Output) {
        let next = page.items.last().filter(|_| page.more).map(|last| last.player.id);
        let Search { names, found } = &mut self.search;
        let is_sought = |it: &Player| names.iter().any(|name| name.folded() == it.name.folded());
        found.extend(page.items.into_iter().map(|visitor| visitor.player).filter(is_sought));
        match next {
            Some(_) => out.send(0, Request::Who { after: next }, ReplyTo::Chat),
            None => self.finish_search(out),
        }
    }

    fn finish_search(&mut self, out: &mut Output) {
        let Search { names, found } = mem::take(&mut self.search);
        names.into_iter().for_each(|name| self.toggle(name, &found, out));
    }

    fn toggle(&mut self, name: Name, here: &[Player], out: &mut Output) {
        if self.stop_awaiting(&name) {
            return out.say(format!("You see what {name} says again."));
        }
        let known = here.iter().chain(self.speakers.iter().rev()).chain(&self.ignored);
        match name.find_among(known, |player| &player.name).cloned() {
            Some(player) if self.ignores(player.id) => {
                self.ignored.retain(|ignored| ignored.id != player.id);
                out.say(format!("You see what {player} says again."));
            }
            Some(player) => {
                out.say(format!(
                    "You no longer see what {player} says. The same command undoes that."
                ));
                self.ignored.push(player);
            }
            None => {
                out.alert(format!(
                    "No one here is called {name}. /who lists the names. Anyone who comes under that name will be ignored."
                ));
                self.awaited.push(name);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::Notice;

    use super::*;
    use crate::model::fixtures::{name, player};

    /// Types `/ignore` in a room with one person on each page of its list, and gives the answer.
    fn ignore(chat: &mut Chat, typed: &str, here: &[&Player]) -> String {
        let mut out = Output::default();
        chat.update(ChatInput::ToggleIgnoring { name: name(typed), is_online: true }, &mut out);
        while let [(_, Request::Who { after })] = out.requests()[..] {
            let later = here.iter().filter(|it| Some(it.id) > after);
            let visitor =
                |it: &&Player| Visitor { player: (*it).clone(), is_host: false, table: None };
            chat.update(ChatInput::Replied(Reply::Who(Page::of(1, later.map(visitor)))), &mut out);
        }
        out.printed().concat()
    }

    fn says(chat: &mut Chat, from: &Player) -> Line {
        let mut out = Output::default();
        chat.update(
            ChatInput::Said(from, &Text::lossy("Hi"), LineNumber(from.id.0.into())),
            &mut out,
        );
        out.take_lines().remove(0)
    }

    #[test]
    fn a_line_is_worded_as_the_protocol_words_it() {
        for (called, expected) in
            [("Ben", "[chat] Ben: Hi"), ("[chat] Ann", r#"[chat] "[chat] Ann": Hi"#)]
        {
            let (from, text) = (player(0, called), Text::lossy("Hi"));
            assert_eq!(says(&mut Chat::default(), &from).to_string(), expected);
            assert_eq!(Notice::Chat { from, text, number: LineNumber(0) }.to_string(), expected);
        }
    }

    #[test]
    fn someone_who_has_left_is_hidden_and_stays_so_under_a_new_name() {
        let mut chat = Chat::default();
        let before = says(&mut chat, &player(1, "Ben"));
        assert!(ignore(&mut chat, "BEN", &[]).starts_with("You no longer see what Ben says."));
        let after = says(&mut chat, &player(1, "Benji"));
        assert!(chat.hides(&before) && chat.hides(&after));
        assert_eq!(ignore(&mut chat, "benji", &[]), "You see what Benji says again.");
        assert!(!chat.hides(&before) && !chat.hides(&after));
    }

    #[test]
    fn what_was_said_is_shown_under_the_speakers_new_name() {
        let mut chat = Chat::default();
        let mut lines = [player(1, "Ben"), player(2, "Cy")].map(|it| says(&mut chat, &it));
        chat.update(ChatInput::Renamed(&player(1, "Benji")), &mut Output::default());
        chat.update_names(lines.iter_mut());
        assert_eq!(lines.map(|it| it.text), ["Benji: Hi", "Cy: Hi"]);
    }

    #[test]
    fn a_line_that_the_host_has_removed_is_hidden() {
        let mut chat = Chat::default();
        let lines = [player(1, "Ben"), player(2, "Cy")].map(|it| says(&mut chat, &it));
        chat.update(ChatInput::Removed(&[LineNumber(2)]), &mut Output::default());
        assert_eq!(lines.map(|it| chat.hides(&it)), [false, true]);
    }

    #[test]
    fn two_players_whose_names_fold_alike_are_hidden_one_at_a_time() {
        let (mut chat, plain, smart) = (Chat::default(), player(1, "O'Neil"), player(2, "O’Neil"));
        let lines = [says(&mut chat, &plain), says(&mut Chat::default(), &smart)];
        let mut hidden_after = |typed| {
            ignore(&mut chat, typed, &[&plain, &smart]);
            lines.each_ref().map(|line| chat.hides(line))
        };
        assert_eq!(hidden_after("O’Neil"), [false, true]);
        assert_eq!(hidden_after("O'Neil"), [true, true]);
        assert_eq!(hidden_after("O’Neil"), [true, false]);
    }

    #[test]
    fn a_name_that_no_one_has_says_so_and_applies_to_whoever_brings_it() {
        let (mut chat, ann) = (Chat::default(), player(0, "Ann"));
        for typed in ["O'Neil", "Cy"] {
            assert!(ignore(&mut chat, typed, &[&ann]).starts_with("No one here is called"));
        }
        ignore(&mut chat, "Cy", &[&ann]);
        let lines = [player(1, "O’Neil"), player(2, "Cy")].map(|it| says(&mut chat, &it));
        assert_eq!(lines.map(|line| chat.hides(&line)), [true, false]);
    }
}
