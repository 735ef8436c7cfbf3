//! Dates and date-times of any class, unpacked to one form that the calendar code works on.

use super::calendar::{DAY, Day, FARTHEST};
use super::zone::{Regime, Zone};
use super::{Class, date_times, dates, fields};
use crate::library::prelude::*;

/// The fraction is apart because, added to the seconds since 1970, it would lose its last digits.
#[derive(Clone, Copy)]
pub struct Moment {
    /// A whole number, which may be beyond the calendar, or not finite.
    pub second: f64,
    pub fraction: f64,
}

impl Moment {
    pub const NA: Moment = Moment { second: NA_REAL, fraction: 0.0 };

    #[inline]
    pub fn new(seconds: f64) -> Moment {
        let second = seconds.floor();
        Moment { second, fraction: if second.is_finite() { seconds - second } else { 0.0 } }
    }

    #[inline]
    pub fn whole(self) -> Option<i64> {
        (self.second.abs() < FARTHEST).then_some(self.second as i64)
    }

    /// What stands for a time that is not within the calendar: NA, NaN or an infinity.
    pub fn unknown(self) -> f64 {
        if self.second.is_finite() { NA_REAL } else { self.second }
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
    /// What a `POSIXlt` says of each of its times. It is shown in place of what the zone would say.
    pub regimes: Option<Vec<Regime>>,
}

impl Times {
    pub fn new(moments: Vec<Moment>, zone: Zone, names: Option<Vec<Str>>) -> Times {
        Times { moments, zone, names, regimes: None }
    }

    /// Missing times, which need no zone but the current one.
    pub fn unknown(cx: &mut Context, len: usize, names: Option<&[Str]>) -> Result<Times> {
        let mut moments = allocate(len)?;
        moments.resize(len, Moment::NA);
        Ok(Times::new(moments, Zone::named(cx, Str::EMPTY)?, names.map(<[Str]>::to_vec)))
    }

    /// A `Date` is midnight in UTC. The zone that is `asked` for shows a `POSIXct`, and reads a `POSIXlt`.
    pub fn of(cx: &mut Context, x: &Value, asked: Option<Str>) -> Result<Times> {
        let class = Class::of(x);
        let zone = if class == Some(Class::Date) { Zone::UTC } else { Zone::of(cx, x, asked)? };
        if class == Some(Class::Fields) {
            return fields::unpack(x, zone);
        }
        let mut moments = allocate(x.len())?;
        let seconds =
            |x: f64| if class == Some(Class::Date) && x.abs() < FARTHEST { x.floor() * DAY as f64 } else { x };
        moments.extend(x.cast::<f64>(cx)?.iter().map(|&x| Moment::new(seconds(x))));
        Ok(Times::new(moments, zone, x.names().map(<[Str]>::to_vec)))
    }

    /// Like `of`, but a `POSIXlt` keeps its own clocks, whatever its zone makes of them.
    pub fn shown(cx: &mut Context, x: &Value, asked: Option<Str>) -> Result<Times> {
        if Class::of(x) == Some(Class::Fields) { fields::as_stated(cx, x) } else { Times::of(cx, x, asked) }
    }

    #[inline]
    pub fn local(&self, at: usize) -> Option<Local> {
        let second = self.moments[at].whole()?;
        Some(Local(second + self.regimes.as_ref().map_or_else(|| self.zone.offset(second), |all| all[at].offset)))
    }

    /// How the clock is set at a time that is within the calendar.
    #[inline]
    pub fn regime(&self, at: usize) -> Regime {
        self.regimes.as_ref().map_or_else(|| self.zone.regime(self.moments[at].second as i64), |all| all[at].clone())
    }

    pub fn into_dates(self) -> Result<Value> {
        let day = |at: usize| self.local(at).map_or(self.moments[at].unknown(), |local| local.days() as f64);
        dates((0..self.moments.len()).map(day).collect::<Value>().with_names(self.names))
    }

    pub fn into_seconds(self) -> Result<Value> {
        let seconds: Value = self.moments.iter().map(|moment| moment.seconds()).collect();
        date_times(seconds.with_names(self.names), self.zone.name)
    }
}
