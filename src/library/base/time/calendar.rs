//! The Gregorian calendar, for any year that R can hold.
//!
//! jiff stops at the year 9999, and 9999-12-31 is a common stand-in for "never". The calendar repeats every 400
//! years, weekdays included, so a far day is moved by whole cycles to one that jiff has.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

pub const HOUR: i64 = 3600;
pub const DAY: i64 = 24 * HOUR;
pub const WEEK: i64 = 7 * DAY;
const CYCLE_DAYS: i64 = 146_097;
const CYCLE_YEARS: i64 = 400;
const EPOCH: Date = Date::constant(1970, 1, 1);

/// Beyond this many seconds the year does not fit an integer.
pub const FARTHEST: f64 = 6.7e16;

pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
pub const WEEKDAYS: [&str; 7] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

/// The time that stands in for `second`, and how many cycles earlier it is. It stays well away from the years in
/// which zones changed their rules.
#[inline]
pub fn near(second: i64) -> (Timestamp, i64) {
    const CYCLE: i64 = CYCLE_DAYS * DAY;
    let cycles = second / CYCLE - (second / CYCLE).clamp(-2, 2);
    (Timestamp::from_second(second - cycles * CYCLE).expect("three cycles are within jiff's range"), cycles)
}

#[derive(Clone, Copy)]
pub struct Day {
    near: Date,
    cycles: i64,
}

impl Day {
    #[inline]
    pub fn new(days_since_epoch: i64) -> Day {
        let (time, cycles) = near(days_since_epoch * DAY);
        Day { near: Offset::UTC.to_datetime(time).date(), cycles }
    }

    pub fn year(self) -> i64 {
        i64::from(self.near.year()) + self.cycles * CYCLE_YEARS
    }

    /// From zero.
    pub fn month(self) -> i64 {
        i64::from(self.near.month()) - 1
    }

    /// From one.
    pub fn of_month(self) -> i64 {
        self.near.day().into()
    }

    /// From zero.
    pub fn of_year(self) -> i64 {
        i64::from(self.near.day_of_year()) - 1
    }

    /// From zero, for Sunday.
    pub fn of_week(self) -> i64 {
        self.near.weekday().to_sunday_zero_offset().into()
    }

    /// The year and week of ISO 8601.
    pub fn iso_week(self) -> (i64, i64) {
        let week = self.near.iso_week_date();
        (i64::from(week.year()) + self.cycles * CYCLE_YEARS, week.week().into())
    }
}

/// Days since the epoch, if there is such a day. The month counts from zero.
#[inline]
pub fn days(year: i64, month: i64, day: i64) -> Option<i64> {
    let (month, day) = (i8::try_from(month + 1).ok()?, i8::try_from(day).ok()?);
    let near = Date::new(year.rem_euclid(CYCLE_YEARS) as i16, month, day).ok()?;
    Some(near.duration_since(EPOCH).as_secs() / DAY + year.div_euclid(CYCLE_YEARS) * CYCLE_DAYS)
}

/// Like `days`, but months past December and days past the month's end carry over.
#[inline]
pub fn days_carried(year: i64, month: i64, day: i64) -> i64 {
    days(year + month.div_euclid(12), month.rem_euclid(12), 1).expect("every month has a first day") + day - 1
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_day_survives_its_fields(count in prop_oneof![-800_000..3_000_000_i64, -700_000_000_000..700_000_000_000_i64]) {
            let day = Day::new(count);
            prop_assert_eq!(days(day.year(), day.month(), day.of_month()), Some(count));
            prop_assert_eq!(days_carried(day.year(), 0, day.of_year() + 1), count);
            prop_assert_eq!(day.of_week(), (count + 4).rem_euclid(7));
        }
    }
}
