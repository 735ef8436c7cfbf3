//! Matching a regular expression with edits, by Wagner and Fischer's table.
//!
//! A row has the score of matching some start of the pattern up to each place in the text. Each part of the pattern
//! takes a row to the next.

use regex_syntax::hir::{Class, Hir, HirKind, Look, Repetition};

use crate::value::{Result, poll, with_stack};

/// In the order of their costs and counts.
#[derive(Clone, Copy)]
pub enum Edit {
    Insertion,
    Deletion,
    Substitution,
}

/// How the ways to a cell of the table are judged.
pub trait Scoring {
    type Score: Clone + PartialEq;

    /// The score of no edits at all.
    fn perfect(&self) -> Self::Score;
    fn unreachable(&self) -> Self::Score;
    /// Takes into `best` the ways of `score`, each with one more `edit`, where they are better.
    fn improve(&self, best: &mut Self::Score, score: &Self::Score, edit: Option<Edit>);
}

/// The best score of `pattern` against any part of `text`.
pub fn best_match<S: Scoring>(scoring: &S, pattern: &Hir, text: &[char]) -> Result<S::Score> {
    let row = Table { scoring, text }.after(pattern, vec![scoring.perfect(); text.len() + 1])?;
    let mut best = scoring.unreachable();
    row.iter().for_each(|score| scoring.improve(&mut best, score, None));
    Ok(best)
}

type Row<S> = Vec<<S as Scoring>::Score>;

struct Table<'a, S> {
    scoring: &'a S,
    text: &'a [char],
}

impl<S: Scoring> Table<'_, S> {
    fn after(&self, part: &Hir, row: Row<S>) -> Result<Row<S>> {
        poll()?;
        with_stack(|| match part.kind() {
            HirKind::Empty => Ok(row),
            HirKind::Literal(literal) => String::from_utf8_lossy(&literal.0)
                .chars()
                .try_fold(row, |row, letter| poll().map(|()| self.after_letter(&row, |other| other == letter))),
            HirKind::Class(class) => Ok(self.after_letter(&row, |letter| contains(class, letter))),
            HirKind::Look(look) => {
                let stay = |best: &mut S::Score, at| {
                    if self.holds(*look, at) {
                        self.scoring.improve(best, &row[at], None);
                    }
                };
                Ok(self.row_of(stay))
            }
            HirKind::Capture(group) => self.after(&group.sub, row),
            HirKind::Concat(parts) => parts.iter().try_fold(row, |row, part| self.after(part, row)),
            HirKind::Alternation(choices) => choices.iter().try_fold(self.row_of(|_, _| {}), |best, choice| {
                Ok(self.merged(best, &self.after(choice, row.clone())?))
            }),
            HirKind::Repetition(repetition) => self.after_repeats(repetition, row),
        })
    }

    /// The row whose cells are reached as `reach` says, or by an insertion after the one before.
    fn row_of(&self, reach: impl Fn(&mut S::Score, usize)) -> Row<S> {
        let mut row: Row<S> = Vec::with_capacity(self.text.len() + 1);
        for at in 0..=self.text.len() {
            let mut best = self.scoring.unreachable();
            reach(&mut best, at);
            if let Some(before) = row.last() {
                self.scoring.improve(&mut best, before, Some(Edit::Insertion));
            }
            row.push(best);
        }
        row
    }

    fn after_letter(&self, row: &[S::Score], fits: impl Fn(char) -> bool) -> Row<S> {
        self.row_of(|best, at| {
            self.scoring.improve(best, &row[at], Some(Edit::Deletion));
            if let Some(before) = at.checked_sub(1) {
                self.scoring.improve(best, &row[before], (!fits(self.text[before])).then_some(Edit::Substitution));
            }
        })
    }

    /// Any number of letters that fit, in one sweep.
    fn after_run(&self, mut row: Row<S>, fits: impl Fn(char) -> bool) -> Row<S> {
        for (at, &letter) in self.text.iter().enumerate() {
            let (before, after) = row.split_at_mut(at + 1);
            self.scoring.improve(&mut after[0], &before[at], (!fits(letter)).then_some(Edit::Substitution));
            self.scoring.improve(&mut after[0], &before[at], Some(Edit::Insertion));
        }
        row
    }

    /// Other optional repeats go on for as long as they improve any cell.
    fn after_repeats(&self, Repetition { min, max, sub, .. }: &Repetition, row: Row<S>) -> Result<Row<S>> {
        let mut row = (0..*min).try_fold(row, |row, _| self.after(sub, row))?;
        match sub.kind() {
            HirKind::Class(class) if max.is_none() => return Ok(self.after_run(row, |letter| contains(class, letter))),
            HirKind::Literal(only) if let (None, &[only]) = (max, &only.0[..]) => {
                return Ok(self.after_run(row, |letter| letter == char::from(only)));
            }
            _ => {}
        }
        for _ in *min..max.unwrap_or(u32::MAX) {
            let longer = self.merged(row.clone(), &self.after(sub, row.clone())?);
            if longer == row {
                break;
            }
            row = longer;
        }
        Ok(row)
    }

    fn merged(&self, mut row: Row<S>, other: &[S::Score]) -> Row<S> {
        row.iter_mut().zip(other).for_each(|(best, score)| self.scoring.improve(best, score, None));
        row
    }

    fn holds(&self, look: Look, at: usize) -> bool {
        let is_word = |letter: Option<&char>| letter.is_some_and(|&letter| regex_syntax::is_word_character(letter));
        let (before, after) = (is_word(self.text[..at].last()), is_word(self.text.get(at)));
        // In GNU R the ends of a text are boundaries, whatever stands there.
        let is_boundary = before != after || at == 0 || at == self.text.len();
        match look {
            Look::Start | Look::StartLF | Look::StartCRLF => at == 0,
            Look::End | Look::EndLF | Look::EndCRLF => at == self.text.len(),
            Look::WordAscii | Look::WordUnicode => is_boundary,
            Look::WordAsciiNegate | Look::WordUnicodeNegate => !is_boundary,
            Look::WordStartAscii | Look::WordStartUnicode => !before && after,
            Look::WordEndAscii | Look::WordEndUnicode => before && !after,
            Look::WordStartHalfAscii | Look::WordStartHalfUnicode => !before,
            Look::WordEndHalfAscii | Look::WordEndHalfUnicode => !after,
        }
    }
}

fn contains(class: &Class, letter: char) -> bool {
    match class {
        Class::Unicode(class) => class.iter().any(|range| (range.start()..=range.end()).contains(&letter)),
        Class::Bytes(class) => class.to_unicode_class().is_some_and(|class| contains(&Class::Unicode(class), letter)),
    }
}
