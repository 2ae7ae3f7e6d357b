//! Reading the options that say who is playing.

use parlor_protocol::Secret;

/// An empty one, as an unset variable in a script gives, is none.
pub fn secret(option: Option<&String>) -> Option<Secret> {
    option.filter(|text| !text.is_empty()).map(|text| text.clone().into())
}

/// Given names both before and after the command, clap keeps only the later ones.
pub fn every_name(mut words: impl Iterator<Item = String>) -> Vec<String> {
    let mut names = Vec::new();
    while let Some(word) = words.next() {
        match word.strip_prefix("--name=") {
            Some(name) => names.push(name.to_owned()),
            None if word == "--name" => names.extend(words.next()),
            None => {}
        }
    }
    names
}
