//! Flag values that several commands take.

use clap::ValueEnum;

use crate::game::messages::Lang;
use crate::records::rulings::Rules;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Language {
    En,
    Tr,
}

impl Language {
    pub fn lang(self) -> Lang {
        if self == Language::Tr { Lang::Turkish } else { Lang::English }
    }

    pub fn or_locale(chosen: Option<Language>) -> Lang {
        chosen.map_or_else(|| Lang::of_locale(&sys_locale::get_locale().unwrap_or_default()), Language::lang)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum RuleSet {
    Fide,
    #[value(alias = "okul")]
    School,
}

impl RuleSet {
    pub fn rules(self) -> Rules {
        if self == RuleSet::School { Rules::School } else { Rules::Fide }
    }
}
