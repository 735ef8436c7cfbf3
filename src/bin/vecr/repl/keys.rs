//! The keys that know about R's blocks: Enter indents, `}` unindents, and Tab does so where there is no word.

use rustyline::{
    Cmd, ConditionalEventHandler, Event, EventContext, EventHandler, KeyCode, KeyEvent, Modifiers, RepeatCount,
};
use vecr::{Category, lexemes};

use super::LineEditor;

const INDENT: &str = "  ";

/// Chooses a command from all the code and the part of it before the cursor, or leaves the key as it is.
struct Rule(fn(&str, &str) -> Option<Cmd>);

impl ConditionalEventHandler for Rule {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, context: &EventContext) -> Option<Cmd> {
        self.0(context.line(), &context.line()[..context.pos()])
    }
}

pub fn bind(editor: &mut LineEditor) {
    let rules = [
        (
            KeyEvent(KeyCode::Enter, Modifiers::NONE),
            Rule(|code, before| (!vecr::is_complete(code)).then(|| new_line(before))),
        ),
        (KeyEvent(KeyCode::Enter, Modifiers::ALT), Rule(|_, before| Some(new_line(before)))),
        (KeyEvent::from('\t'), Rule(|_, before| indentation(before).map(|_| Cmd::Insert(1, INDENT.into())))),
        (KeyEvent::from('}'), Rule(|_, before| closing_brace(before).map(|_| Cmd::Complete))),
    ];
    for (key, rule) in rules {
        editor.bind_sequence(key, EventHandler::Conditional(Box::new(rule)));
    }
}

/// How many brackets are open at the end of `code`, or `None` inside a string, where blanks would count.
fn depth(code: &str) -> Option<usize> {
    lexemes(code).try_fold(0, |depth: usize, lexeme| {
        (lexeme.category() != Category::Unclosed)
            .then(|| (depth + lexeme.opens()).saturating_sub(lexeme.closes().into()))
    })
}

/// The first line stands after the prompt, which is as wide as one indent.
fn margin(depth: usize) -> String {
    INDENT.repeat(depth + 1)
}

fn new_line(before: &str) -> Cmd {
    Cmd::Insert(1, format!("\n{}", depth(before).map(margin).unwrap_or_default()))
}

/// The blanks before the cursor, if they are all that a later line of code holds so far.
fn indentation(before: &str) -> Option<&str> {
    before
        .rsplit_once('\n')
        .map(|(_, line)| line)
        .filter(|line| line.bytes().all(|byte| byte == b' ') && depth(before).is_some())
}

/// Where a `}` belongs, if it is the first thing on a line that is indented for the block's contents.
///
/// Of rustyline's commands, only a completion replaces text and leaves the cursor after it, so `}` asks for one.
pub fn closing_brace(before: &str) -> Option<usize> {
    (indentation(before)?.len() >= margin(depth(before)?.max(1)).len()).then(|| before.len() - INDENT.len())
}
