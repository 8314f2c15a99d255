//! A program's checklist, and the points that it earns.

use std::str::FromStr;

use serde_json::Number;
use strum::{EnumMessage, VariantArray};
use ttt_referee::{Checklist, Criterion, Grade};
use ttt_text::{echo, words};

/// No criterion is worth more points than this.
const MOST_POINTS: f64 = 1e6;

/// One line for each criterion.
pub fn lines(checklist: &Checklist) -> Vec<String> {
    let line = |(&criterion, grade): (&Criterion, &Grade)| {
        format!("{grade:7}  {criterion:10}  {}", criterion.get_message().unwrap_or_default())
    };
    checklist.iter().map(line).collect()
}

/// The names of the criteria that have this grade.
pub fn names_with(grade: Grade, checklist: &Checklist) -> Vec<String> {
    let graded = checklist.iter().filter(|&(_, &other)| other == grade);
    graded.map(|(criterion, _)| criterion.to_string()).collect()
}

/// What some criteria are worth, as in `wins=4,draws=2`.
#[derive(Clone)]
pub struct Points(Vec<(Criterion, f64)>);

impl Points {
    /// The points for the criteria that passed, unless one that has any is unknown.
    pub fn earned(&self, checklist: &Checklist) -> Option<Number> {
        let mut total = 0.0;
        for (criterion, points) in &self.0 {
            match checklist.get(criterion) {
                Some(Grade::Pass) => total += points,
                Some(Grade::Unknown) => return None,
                None if checklist.is_empty() => return None,
                Some(Grade::Fail) | None => {}
            }
        }
        // Rounding keeps 0.1 and 0.2 from adding up to 0.30000000000000004.
        ((total * 1e6).round() / 1e6).to_string().parse().ok()
    }
}

impl FromStr for Points {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut all = Vec::new();
        for entry in text.split(',') {
            let (name, points) = entry.split_once('=').unwrap_or((entry, ""));
            let known = Criterion::VARIANTS.iter().find(|known| known.to_string() == name.trim());
            let Some(&name) = known else {
                let names: Vec<_> = Criterion::VARIANTS.iter().map(Criterion::to_string).collect();
                let names = words::series(&names, "and");
                return Err(format!("`{}` is not one of {names}", echo::short(name)));
            };
            let points = points.trim().parse().ok().filter(|n| (0.0..=MOST_POINTS).contains(n));
            let points = points.ok_or_else(|| {
                format!("{name} needs a number from 0 to {MOST_POINTS}, as in {name}=2")
            })?;
            if all.iter().any(|&(earlier, _)| earlier == name) {
                return Err(format!("{name} is named twice"));
            }
            all.push((name, points));
        }
        Ok(Self(all))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_added_for_what_passed_unless_one_is_unknown() {
        let checklist = Checklist::from([
            (Criterion::Wins, Grade::Pass),
            (Criterion::Moves, Grade::Pass),
            (Criterion::Taken, Grade::Fail),
            (Criterion::Draws, Grade::Unknown),
        ]);
        let earned = |text: &str| {
            text.parse::<Points>().unwrap().earned(&checklist).map(|points| points.to_string())
        };
        assert_eq!(earned("wins=4, taken=1,again=3").unwrap(), "4");
        assert_eq!(earned("wins=0.1,moves=0.2").unwrap(), "0.3");
        assert_eq!(earned("wins=4,draws=2"), None);
        for bad in ["", "wins", "win=1", "wins=-1", "wins=nan", "wins=inf", "wins=1,wins=2"] {
            assert!(bad.parse::<Points>().is_err(), "{bad}");
        }
    }
}
