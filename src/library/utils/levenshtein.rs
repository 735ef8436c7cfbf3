//! The number of edits from a short word to any text, by Myers's bit vectors.
//!
//! Neighbouring cells of Wagner and Fischer's table differ by at most one. So two integers hold a whole column: a bit
//! for each cell that is more than the one above it, and a bit for each that is less.

/// From 1 to 64 letters.
pub struct Word<'a> {
    letters: &'a [char],
    /// `places_of` each letter of ASCII.
    ascii: [u64; 128],
}

impl<'a> Word<'a> {
    pub fn new(letters: &'a [char]) -> Option<Word<'a>> {
        if !(1..=u64::BITS as usize).contains(&letters.len()) {
            return None;
        }
        let mut ascii = [0; 128];
        for (at, &letter) in letters.iter().enumerate().filter(|(_, letter)| letter.is_ascii()) {
            ascii[letter as usize] |= 1 << at;
        }
        Some(Word { letters, ascii })
    }

    /// A bit for each place where the word has `letter`.
    fn places_of(&self, letter: char) -> u64 {
        let search = || self.letters.iter().rfold(0, |places, &own| places << 1 | u64::from(own == letter));
        self.ascii.get(letter as usize).copied().unwrap_or_else(search)
    }

    pub fn distance(&self, text: &[char]) -> usize {
        let (mut rises, mut falls) = (u64::MAX, 0_u64);
        for &letter in text {
            let matches = self.places_of(letter) | falls;
            let same_as_diagonal = ((matches & rises).wrapping_add(rises) ^ rises) | matches;
            // The changes from the last column. The top row counts the letters of the text, so it always grows.
            let grows = (falls | !(same_as_diagonal | rises)) << 1 | 1;
            let shrinks = (rises & same_as_diagonal) << 1;
            (rises, falls) = (shrinks | !(same_as_diagonal | grows), grows & same_as_diagonal);
        }
        let count = |cells: u64| (cells << (u64::BITS as usize - self.letters.len())).count_ones() as usize;
        text.len() + count(rises) - count(falls)
    }
}
