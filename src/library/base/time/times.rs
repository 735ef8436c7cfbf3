//! Dates and date-times of any class, unpacked to one form that the calendar code works on.

use super::calendar::{DAY, Day, FARTHEST};
use super::zone::Zone;
use super::{Class, date_times, dates, fields};
use crate::library::prelude::*;

/// The fraction is apart because, added to the seconds since 1970, it would lose its last digits.
#[derive(Clone, Copy)]
pub struct Moment {
    /// A whole number, or not finite.
    pub second: f64,
    pub fraction: f64,
}

impl Moment {
    pub const NA: Moment = Moment { second: NA_REAL, fraction: 0.0 };

    #[inline]
    pub fn new(seconds: f64) -> Moment {
        match seconds.floor() {
            second if second.abs() < FARTHEST => Moment { second, fraction: seconds - second },
            second if second.is_finite() => Moment::NA,
            _ => Moment { second: seconds, fraction: 0.0 },
        }
    }

    #[inline]
    pub fn whole(self) -> Option<i64> {
        (self.second.abs() < FARTHEST).then_some(self.second as i64)
    }

    pub fn seconds(self) -> f64 {
        self.second + self.fraction
    }
}

/// What a clock and a calendar show, as seconds since they showed the start of 1970.
#[derive(Clone, Copy)]
pub struct Local(pub i64);

impl Local {
    pub fn days(self) -> i64 {
        self.0.div_euclid(DAY)
    }

    pub fn day(self) -> Day {
        Day::new(self.days())
    }

    pub fn since_midnight(self) -> i64 {
        self.0.rem_euclid(DAY)
    }

    /// The hour, minute and second.
    pub fn clock(self) -> [i64; 3] {
        let seconds = self.since_midnight();
        [seconds / 3600, seconds / 60 % 60, seconds % 60]
    }
}

pub struct Times {
    pub moments: Vec<Moment>,
    pub zone: Zone,
    pub names: Option<Vec<Str>>,
}

impl Times {
    /// A `Date` is midnight in UTC. The zone that is `asked` for shows a `POSIXct`, and reads a `POSIXlt`.
    pub fn of(cx: &mut Context, x: &Value, asked: Option<Str>) -> Result<Times> {
        let class = Class::of(x);
        let zone = if class == Some(Class::Date) { Zone::UTC } else { Zone::of(cx, x, asked)? };
        if class == Some(Class::Fields) {
            return fields::unpack(x, zone);
        }
        let mut moments = allocate(x.len())?;
        let seconds = |x: f64| if class == Some(Class::Date) { x.floor() * DAY as f64 } else { x };
        moments.extend(x.cast::<f64>(cx)?.iter().map(|&x| Moment::new(seconds(x))));
        Ok(Times { moments, zone, names: x.names().map(<[Str]>::to_vec) })
    }

    #[inline]
    pub fn local(&self, moment: Moment) -> Option<Local> {
        moment.whole().map(|second| Local(second + self.zone.offset(second)))
    }

    pub fn into_dates(self) -> Result<Value> {
        let day = |&moment: &Moment| self.local(moment).map_or(moment.second, |local| local.days() as f64);
        dates(self.moments.iter().map(day).collect::<Value>().with_names(self.names))
    }

    pub fn into_seconds(self) -> Result<Value> {
        let seconds: Value = self.moments.iter().map(|moment| moment.seconds()).collect();
        date_times(seconds.with_names(self.names), self.zone.name)
    }
}
