use super::word_enum::word_enum;

word_enum! {
    /// What anyone at a table can send to it with one press. None of them can be rude.
    Reaction, "reactions" {
        Clap = "clap" "👏",
        Wow = "wow" "😮",
        Laugh = "laugh" "😄",
        Groan = "groan" "😩",
        Luck = "luck" "🍀",
        Fire = "fire" "🔥",
    }
}
