//! Small fixed sets, whose members people type by name.

/// Defines an enum whose variants each have a word and an emoji, and that is parsed from the word.
macro_rules! word_enum {
    ($(#[$doc:meta])* $name:ident, $what:literal { $($variant:ident = $word:literal $emoji:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, ts_rs::TS)]
        #[serde(rename_all = "snake_case")]
        pub enum $name {
            $($variant,)+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)+];

            pub const fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }

            /// It is two columns wide in a terminal.
            pub const fn emoji(self) -> &'static str {
                match self {
                    $(Self::$variant => $emoji,)+
                }
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(typed: &str) -> Result<Self, String> {
                let typed = $crate::values::text::tidy(typed);
                let is_meant = |it: &Self| [it.word(), it.emoji()].contains(&typed.as_str());
                let mistake = || format!("The {} are {}.", $what, [$($word),+].join(", "));
                Self::ALL.iter().copied().find(is_meant).ok_or_else(mistake)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.word())
            }
        }
    };
}

pub(super) use word_enum;
