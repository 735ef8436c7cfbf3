//! Time zones, and the clock.
//!
//! A zone's name is only ever looked up in the listing of the system's zone database, or read as a POSIX rule. It
//! never becomes a path.

use crate::eval::FromArgument;
use jiff::Timestamp;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};
use rustc_hash::FxHashMap;

use super::calendar::{DAY, HOUR, days_carried, near};
use super::times::Times;
use super::{ZONE, date_times, dates, remark};
use crate::library::prelude::*;

builtins![now, today, date, current_zone, zone_names];

#[derive(Clone)]
pub struct Zone {
    /// As the script gave it: empty for the current zone.
    pub name: Str,
    /// The name, or for the current zone what `TZ` says.
    pub setting: Str,
    rules: Rules,
}

#[derive(Clone)]
enum Rules {
    /// `UTC` or `GMT`, which need no database.
    Universal(Str),
    Local(TimeZone),
    /// A name that is no zone's keeps the time of UTC, under this abbreviation.
    Unknown(Str),
}

/// How a zone keeps time at one moment.
#[derive(Clone)]
pub struct Regime {
    pub offset: i64,
    pub is_summer: bool,
    pub abbreviation: Str,
}

#[derive(Default)]
struct Known(FxHashMap<Str, Rules>);

impl Rules {
    fn find(name: &str) -> Rules {
        // The `TZ` variable may name a file, of which only the zone's name counts.
        let name = name.rsplit_once("zoneinfo/").map_or(name.trim_start_matches(':'), |(_, name)| name);
        match name {
            "UTC" | "GMT" => Rules::Universal(name.into()),
            "" | "/etc/localtime" => match TimeZone::try_system_with_tz_env(None) {
                Ok(zone) if !matches!(zone.iana_name(), Some("UTC" | "Etc/UTC")) => Rules::Local(zone),
                _ => Zone::UTC.rules,
            },
            _ => listed(name).or_else(|| by_rule(name)).map_or_else(|| Rules::unknown(name), Rules::Local),
        }
    }

    /// The abbreviation is that of a POSIX rule: the leading letters, if there are three or more.
    fn unknown(name: &str) -> Rules {
        let letters = name.bytes().take_while(u8::is_ascii_alphabetic).count();
        Rules::Unknown(if letters < 3 { Str::EMPTY } else { name[..letters].into() })
    }
}

/// jiff ignores the case of a name, and GNU R does not.
fn listed(name: &str) -> Option<TimeZone> {
    jiff::tz::db().get(name).ok().filter(|zone| zone.iana_name() == Some(name))
}

/// A rule that names a summer time and gives it no dates has those of the United States.
fn by_rule(rule: &str) -> Option<TimeZone> {
    TimeZone::posix(rule).or_else(|_| TimeZone::posix(&format!("{rule},M3.2.0,M11.1.0"))).ok()
}

#[cold]
fn remark_on_unknown(cx: &mut Context, name: &str) -> Result<()> {
    let advice = match name.contains('%') {
        true => "a format must be named, as format =",
        false => "OlsonNames() lists the zones",
    };
    remark(cx, format!("the unknown time zone '{name}' is read as UTC, here and in GNU R: {advice}"))
}

/// Empty for the system's zone. A host that withholds the environment leaves its scripts in UTC.
fn zone_variable(cx: &mut Context) -> Str {
    if cx.gate.has_environment() { cx.gate.setting("TZ").map(Str::from).unwrap_or_default() } else { Zone::UTC.name }
}

impl Zone {
    pub const UTC: Zone =
        Zone { name: Str::short("UTC"), setting: Str::short("UTC"), rules: Rules::Universal(Str::short("UTC")) };

    pub fn named(cx: &mut Context, name: Str) -> Result<Zone> {
        let key = if name.is_empty() { zone_variable(cx) } else { name.as_str().into() };
        let Known(known) = cx.state::<Known>();
        if let Some(rules) = known.get(&key).cloned() {
            return Ok(Zone { name, setting: key, rules });
        }
        let rules = Rules::find(&key);
        known.insert(key.clone(), rules.clone());
        if let Rules::Unknown(_) = rules {
            remark_on_unknown(cx, &key)?;
        }
        Ok(Zone { name, setting: key, rules })
    }

    /// The zone that the script asks for, or else that of the date-time `x`.
    pub fn of(cx: &mut Context, x: &Value, asked: Option<Str>) -> Result<Zone> {
        if asked.is_none() {
            check_label(x)?;
        }
        Zone::named(cx, asked.unwrap_or_else(|| name_of(x)))
    }

    /// Whether this is `UTC` or `GMT`.
    pub fn is_universal(&self) -> bool {
        matches!(self.rules, Rules::Universal(_))
    }

    #[inline]
    pub fn offset(&self, second: i64) -> i64 {
        match &self.rules {
            Rules::Universal(_) | Rules::Unknown(_) => 0,
            Rules::Local(zone) => zone.to_offset(near(second).0).seconds().into(),
        }
    }

    #[inline]
    pub fn regime(&self, second: i64) -> Regime {
        match &self.rules {
            Rules::Universal(name) | Rules::Unknown(name) => {
                Regime { offset: 0, is_summer: false, abbreviation: name.clone() }
            }
            Rules::Local(zone) => {
                let info = zone.to_offset_info(near(second).0);
                let (offset, is_summer) = (info.offset().seconds().into(), info.dst().is_dst());
                Regime { offset, is_summer, abbreviation: info.abbreviation().into() }
            }
        }
    }

    /// When the zone's clocks show `local`. A time that they skip is read as if they had not yet changed, and one
    /// that they show twice as the first, or with `is_repeat` the second.
    #[inline]
    pub fn moment(&self, local: i64, is_repeat: bool) -> i64 {
        let Rules::Local(zone) = &self.rules else { return local };
        let offset = match zone.to_ambiguous_timestamp(Offset::UTC.to_datetime(near(local).0)).offset() {
            AmbiguousOffset::Unambiguous { offset } => offset,
            AmbiguousOffset::Fold { after, .. } if is_repeat => after,
            AmbiguousOffset::Gap { before, .. } | AmbiguousOffset::Fold { before, .. } => before,
        };
        local - i64::from(offset.seconds())
    }

    /// When clocks show `local` that keep summer time, or winter time, even if the zone's then do not.
    #[inline]
    pub fn moment_in_season(&self, local: i64, is_summer: bool) -> i64 {
        if self.is_universal() {
            return local;
        }
        let second = self.moment(local, !is_summer);
        let actual = self.regime(second);
        if actual.is_summer == is_summer {
            return second;
        }
        let mut seasons = [-91, 91, -182, 182].into_iter().map(|days| self.regime(second + days * DAY));
        let usual = actual.offset + if is_summer { HOUR } else { -HOUR };
        local - seasons.find(|regime| regime.is_summer == is_summer).map_or(usual, |regime| regime.offset)
    }

    /// The `tzone` of a `POSIXlt`: the name, then the abbreviations for winter and for the last summer time it had.
    pub fn description(&self) -> Value {
        let zone = match &self.rules {
            Rules::Universal(name) => return name.clone().into(),
            Rules::Unknown(winter) => return vec![self.setting.clone(), winter.clone(), Str::EMPTY].into(),
            Rules::Local(zone) => zone,
        };
        let mut seasons = [0, 6].map(|month| self.regime(days_carried(2024, month, 1) * DAY));
        seasons.sort_by_key(|regime| regime.is_summer);
        let [winter, summer] = seasons;
        let last = zone.preceding(near(days_carried(2025, 0, 1) * DAY).0).find(|change| change.dst().is_dst());
        let summer = last.map_or(summer.abbreviation, |change| change.abbreviation().into());
        vec![self.setting.clone(), winter.abbreviation, summer].into()
    }

    /// The abbreviation and offset of a time that is not known.
    pub fn for_unknown_time(&self) -> (Str, i64) {
        match &self.rules {
            Rules::Universal(name) => (name.clone(), 0),
            Rules::Local(_) | Rules::Unknown(_) => (Str::EMPTY, NA_INTEGER.into()),
        }
    }

    /// Days since the epoch, on the zone's calendar.
    pub fn today(&self) -> i64 {
        let second = Timestamp::now().as_second();
        (second + self.offset(second)).div_euclid(DAY)
    }
}

/// A `tz` argument that overrides the zone of a date-time, unless it is absent or `NULL`.
pub struct AskedZone(pub Option<Str>);

impl FromArgument for AskedZone {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<AskedZone> {
        Option::read(cx, value, name, || Some(Value::NULL)).map(AskedZone)
    }

    fn read(cx: &mut Context, value: Value, name: &str, _: impl FnOnce() -> Option<Value>) -> Result<AskedZone> {
        AskedZone::from_value(cx, value, name)
    }
}

/// A `tz` argument that only becomes a `tzone` attribute. An unknown name is remarked on at once, and anything but a
/// name is refused when a clock is first read from it.
pub struct ZoneLabel(pub Value);

impl FromArgument for ZoneLabel {
    fn from_value(cx: &mut Context, value: Value, _: &str) -> Result<ZoneLabel> {
        if let Some([name, ..]) = value.as_strings() {
            Zone::named(cx, name.clone())?;
        }
        Ok(ZoneLabel(value))
    }
}

/// The first zone that any of `times` names, with a warning if another names a different one.
pub fn leading_zone<'a>(cx: &mut Context, times: impl IntoIterator<Item = &'a Value>) -> Result<Option<Str>> {
    let mut named = times.into_iter().map(name_of).filter(|zone| !zone.is_empty());
    let first = named.next();
    if named.any(|other| Some(&other) != first.as_ref()) {
        cx.warn("'tzone' attributes are inconsistent")?;
    }
    Ok(first)
}

/// Refuses a date-time whose `tzone` is neither a name nor a `description`.
pub fn check_label(x: &Value) -> Result<()> {
    let is_label = |texts: &[Str]| texts.len() == 1 || texts.len() == 3 && !texts.iter().any(Str::is_na);
    if x.attribute(ZONE).is_some_and(|own| !own.as_strings().is_some_and(is_label)) {
        bail!("invalid 'tz' value: the \"tzone\" attribute is not the name of a time zone");
    }
    Ok(())
}

/// The name of the zone of the date-time `x`.
pub fn name_of(x: &Value) -> Str {
    x.attribute(ZONE).and_then(|zone| zone.as_strings()?.first().cloned()).unwrap_or_default()
}

/// The present time.
#[builtin("Sys.time()")]
fn now() -> Result<Value> {
    date_times(Timestamp::now().as_microsecond() as f64 / 1e6, Value::NULL)
}

/// The present date, in the current time zone.
#[builtin("Sys.Date()")]
fn today(cx: &mut Context) -> Result<Value> {
    dates(Zone::named(cx, Str::EMPTY)?.today() as f64)
}

/// The present time as text, such as `"Tue Mar  5 14:07:09 2024"`.
#[builtin("date()")]
fn date(cx: &mut Context) -> Result<Value> {
    Times::of(cx, &now()?, None)?.format(cx, &["%c".into()], false, 0.0)
}

/// The name of the current time zone: that in the `TZ` variable, or else the system's.
#[builtin("Sys.timezone(location = TRUE)")]
fn current_zone(cx: &mut Context, _: Unsupported) -> Result<Str> {
    let name = zone_variable(cx);
    if !name.is_empty() {
        return Ok(name);
    }
    Ok(TimeZone::try_system_with_tz_env(None).unwrap_or(TimeZone::UTC).iana_name().map_or(Str::NA, Str::new))
}

/// The names of the time zones.
#[builtin("OlsonNames()")]
fn zone_names(cx: &mut Context) -> Result<Vec<Str>> {
    let mut names: Vec<Str> = jiff::tz::db().available().map(|name| name.as_str().into()).collect();
    cx.collation.sort(&mut names)?;
    Ok(names)
}
