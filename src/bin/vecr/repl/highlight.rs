//! Code in colour, with the partner of the bracket at the cursor marked.

use console::Style;
use vecr::{Category, Lexeme, lexemes};

pub fn paint(code: &str, cursor: Option<usize>) -> String {
    let all = Vec::from_iter(lexemes(code));
    let pair = cursor.and_then(|cursor| pair_at(&all, cursor));
    let (mut painted, mut done) = (String::new(), 0);
    for (at, lexeme) in all.iter().enumerate() {
        let is_called = all.get(at + 1).is_some_and(|next| next.text == "(");
        let style = match lexeme.category() {
            _ if pair.is_some_and(|pair| pair.contains(&at)) => Style::new().bold().underlined(),
            Category::Name if is_called => Style::new().blue(),
            Category::Keyword => Style::new().magenta(),
            Category::Constant => Style::new().cyan(),
            Category::String | Category::Unclosed => Style::new().green(),
            Category::Operator => Style::new().yellow(),
            Category::Comment => Style::new().dim(),
            Category::Invalid => Style::new().red(),
            _ => Style::new(),
        };
        painted += &format!("{}{}", &code[done..lexeme.range.start], style.apply_to(lexeme.text));
        done = lexeme.range.end;
    }
    painted + &code[done..]
}

/// The places of the bracket that touches the cursor and of its partner. Those in strings and comments are none.
fn pair_at(lexemes: &[Lexeme], cursor: usize) -> Option<[usize; 2]> {
    let (mut open, mut pairs) = (Vec::new(), Vec::new());
    for (at, lexeme) in lexemes.iter().enumerate() {
        open.extend(std::iter::repeat_n(at, lexeme.opens()));
        pairs.extend(open.pop_if(|_| lexeme.closes()).map(|opener| [opener, at]));
    }
    let with =
        |touches: &dyn Fn(&Lexeme) -> bool| pairs.iter().find(|pair| pair.iter().any(|&at| touches(&lexemes[at])));
    with(&|bracket| bracket.range.contains(&cursor)).or_else(|| with(&|bracket| bracket.range.end == cursor)).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_pair_past_strings_and_comments() {
        let code = "f(')', # (\n x[[1]])";
        let all = Vec::from_iter(lexemes(code));
        let starts = |cursor| pair_at(&all, cursor).map(|pair| pair.map(|at| all[at].range.start));
        assert_eq!(
            [starts(code.len()), starts(1), starts(3), starts(16)],
            [Some([1, 18]), Some([1, 18]), None, Some([13, 16])]
        );
    }
}
