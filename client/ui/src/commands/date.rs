//! Reading the date after `--since` or `--until`, in the ways that people write one.

use std::ffi::OsString;

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{ToSpan, ZonedDateTime};
use parlor_protocol::{UnixTime, plain_punctuation, tidy};

/// The orders in which a day is written. Each is tried, so that a doubt comes to light.
const ORDERS: &[&str] = &[
    "%Y/%m/%d", "%Y/%b/%d", "%Y/%B/%d", "%d/%m/%Y", "%d/%b/%Y", "%d/%B/%Y", "%m/%d/%Y", "%b/%d/%Y",
    "%B/%d/%Y",
];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DateError {
    #[error("give a day such as today, yesterday, 1 Sep 2026 or 2026-09-01")]
    NoSuchDay,
    #[error("that could be {} or {}, so write {} or {}", in_words(.0), in_words(.1), .0, .1)]
    Ambiguous(Date, Date),
}

/// Reads a day, or a day and a time, in this computer's time zone.
pub(super) fn read_date(typed: &str) -> Result<UnixTime, DateError> {
    as_unix_time(read_local(typed, ZonedDateTime::now().date())?)
}

/// The same for the end of a span, which takes in all of a day that is given with no time.
pub fn read_last_date(typed: &str) -> Result<UnixTime, DateError> {
    let end = read_local(typed, ZonedDateTime::now().date())?;
    as_unix_time(if typed.contains(':') { end } else { end.saturating_add(1.day()) })
}

fn as_unix_time(local: DateTime) -> Result<UnixTime, DateError> {
    let moment = local.to_zoned_datetime(TimeZone::system()).map_err(|_| DateError::NoSuchDay)?;
    Ok(moment.timestamp().as_second())
}

/// Makes one argument of all that follows such an option, up to the next option, so it needs no quotes.
pub fn join_date_words(words: impl Iterator<Item = impl Into<OsString>>) -> Vec<OsString> {
    let is_option = |word: &OsString| word.as_encoded_bytes().starts_with(b"-");
    let (mut words, mut joined) = (words.map(Into::into).peekable(), Vec::<OsString>::new());
    while let Some(mut word) = words.next() {
        let starts_a_date = ["--since", "--until"].into_iter().any(|option| {
            word.as_encoded_bytes().starts_with(format!("{option}=").as_bytes())
                || joined.last().is_some_and(|last| last == option)
        });
        while let Some(next) = words.next_if(|next| starts_a_date && !is_option(next)) {
            word.extend([" ".into(), next]);
        }
        joined.push(word);
    }
    joined
}

fn read_local(typed: &str, today: Date) -> Result<DateTime, DateError> {
    let tidied = plain_punctuation(&tidy(typed));
    // After a slash there is no shell to take quotes off.
    let text = tidied.trim_matches(['"', '\'']);
    if let Ok(iso_8601) = text.parse() {
        return Ok(iso_8601);
    }
    let timed = text
        .rsplit_once(' ')
        .and_then(|(day, time)| Some((day, Time::strptime("%H:%M", time).ok()?)));
    let (day, time) = timed.unwrap_or((text, Time::MIN));
    Ok(read_day(day, today)?.to_datetime(time))
}

fn read_day(text: &str, today: Date) -> Result<Date, DateError> {
    let parts = text.split([' ', ',', '.', '/', '-']).filter(|part| !matches!(*part, "" | "of"));
    let parts: Vec<&str> = parts.map(as_jiff_spells_it).collect();
    let days = match parts[..] {
        ["today"] => vec![today],
        ["yesterday"] => Vec::from_iter(today.yesterday()),
        // A day of the week is the latest that has come.
        [word] if let Some(day) = latest_weekday(word, today) => vec![day],
        // With no year, it is the latest such day that has come.
        [first, second] => {
            let this_year = readings(&format!("{first}/{second}/{}", today.year()));
            let latest = |day: Date| if day > today { day.saturating_sub(1.year()) } else { day };
            this_year.into_iter().map(latest).collect()
        }
        _ => readings(&parts.join("/")),
    };
    match days[..] {
        [] => Err(DateError::NoSuchDay),
        [day] => Ok(day),
        [one, other, ..] => Err(DateError::Ambiguous(one, other)),
    }
}

fn latest_weekday(name: &str, today: Date) -> Option<Date> {
    let is_called = |day: &Date| {
        ["%A", "%a"].into_iter().any(|form| tidy(&day.strftime(form).to_string()) == name)
    };
    today.series((-1).day()).take(7).find(is_called)
}

/// Every day that three parts with slashes between them could mean.
fn readings(text: &str) -> Vec<Date> {
    let days = ORDERS.iter().filter_map(|order| Date::strptime(order, text).ok());
    // jiff would take the 26 of `1/9/26` for the year 26.
    let mut days: Vec<Date> = days.filter(|day| day.year() >= 1000).collect();
    days.dedup();
    days
}

/// jiff knows neither `1st` nor `Sept`.
fn as_jiff_spells_it(part: &str) -> &str {
    let number = ["st", "nd", "rd", "th"].iter().find_map(|ending| part.strip_suffix(ending));
    match number {
        Some(number) if number.parse::<u8>().is_ok() => number,
        _ if part == "sept" => "sep",
        _ => part,
    }
}

fn in_words(day: &Date) -> String {
    day.strftime("%-d %B %Y").to_string()
}

#[cfg(test)]
mod tests {
    use jiff::Timestamp;

    use super::*;

    /// Reads each spelling on 1 March 2027.
    fn check(expected: &str, spellings: &[&str]) {
        for typed in spellings {
            let read = read_local(typed, Date::constant(2027, 3, 1));
            let shown =
                read.map_or_else(|why| why.to_string(), |it| it.strftime("%F %R").to_string());
            assert_eq!(shown, expected, "{typed}");
        }
    }

    #[test]
    fn a_day_is_read_in_any_order_and_letter_case() {
        let first = "2026-09-01 00:00";
        check(first, &["2026-09-01", "20260901", "2026/9/1", "2026.9.1", "2026-9-1", "2026–09–01"]);
        check(first, &["1 Sep 2026", "1 SEPTEMBER 2026", "1-sep-2026", "1st of Sept. 2026"]);
        check(first, &["Sep 1, 2026", "september 1st 2026", "2026 Sep 1"]);
        check("2026-08-22 00:00", &["22nd August 2026"]);
        check("2026-05-03 00:00", &["3 May 2026", "May 3, 2026"]);
    }

    #[test]
    fn a_word_or_a_day_with_no_year_is_counted_back_from_today() {
        check("2027-03-01 00:00", &["Today", "1 Mar"]);
        check("2027-02-28 00:00", &["YESTERDAY", "Feb 28", "28/2"]);
        check("2026-03-02 00:00", &["2 March"]);
        check("2027-03-01 00:00", &["Monday"]);
        check("2027-02-23 00:00", &["tue"]);
    }

    #[test]
    fn a_doubt_is_named_and_only_where_there_is_one() {
        let doubt =
            "that could be 1 September 2026 or 9 January 2026, so write 2026-09-01 or 2026-01-09";
        check(doubt, &["1/9/2026", "01.09.2026", "1-9-2026"]);
        check("2026-12-25 00:00", &["25/12/2026", "12/25/2026"]);
        check("2026-09-09 00:00", &["9/9/2026"]);
    }

    #[test]
    fn what_is_no_day_says_what_to_type() {
        let advice = DateError::NoSuchDay.to_string();
        check(
            &advice,
            &["", "soon", "2026-13-01", "31/2/2026", "1/9/26", "Sep 2026", "today 25:00"],
        );
    }

    #[test]
    fn a_span_takes_in_all_of_its_last_day() {
        assert_eq!(read_last_date("15 Jan 2026"), read_date("16 Jan 2026"));
        assert_eq!(read_last_date("15 Jan 2026 9:30"), read_date("2026-01-15T09:30"));
    }

    #[test]
    fn a_date_may_have_a_time_of_day() {
        check("2027-02-28 09:30", &["2027-02-28 09:30", "yesterday 9:30", "Feb 28, 2027, 9:30"]);
        let [midnight, afternoon] =
            ["2026-01-15", "2026-01-15T14:30"].map(|it| read_date(it).unwrap());
        assert_eq!(afternoon - midnight, 14 * 3600 + 30 * 60);
        let local =
            Timestamp::from_second(afternoon).unwrap().to_zoned_datetime(TimeZone::system());
        assert_eq!(local.strftime("%Y-%m-%d %H:%M").to_string(), "2026-01-15 14:30");
        assert!(read_date("Today").unwrap() <= Timestamp::now().as_second());
    }
}
