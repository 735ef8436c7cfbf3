//! What an editor asks while code is typed: completions, and the signature of the call at the cursor.
//!
//! Invariant: no R code runs, so asking has no effect and takes no time.

use super::Interpreter;
use super::lexeme::{Lexeme, lexemes};
use crate::eval::Access;
use crate::format::{parameter_list, text};
use crate::syntax::{Token, is_syntactic_name};
use crate::value::{Kind, Str, Value};

/// The ways to finish the word at the end of some code.
///
/// ```
/// let completions = vecr::Interpreter::new().completions("1 + nlevel");
/// assert_eq!((completions.start, &completions.candidates[0][..]), (4, "nlevels("));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    /// The byte at which the word starts.
    pub start: usize,
    /// Each replaces all of the word. A function ends in `(`, an argument's name in ` = `, and a directory in `/`.
    pub candidates: Vec<String>,
}

impl Interpreter {
    /// The variables, functions, argument names, members after `$` or files in quotes that could finish `typed`.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::new();
    /// r.eval("fit <- list(slope = 2, sigma = 0.5)")?;
    /// assert_eq!(r.completions("abs(fit$sl").candidates, ["slope"]);
    /// assert_eq!(r.completions("mean(x, tri").candidates[0], "trim = ");
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn completions(&self, typed: &str) -> Completions {
        let all = Vec::from_iter(lexemes(typed));
        let (before, word) = match &all[..] {
            [before @ .., last] if last.range.end == typed.len() => match last.token {
                Some(Token::UnclosedQuote) if last.text.starts_with('`') => (before, last.text),
                Some(Token::UnclosedQuote) => return self.paths(last),
                Some(_) if is_word(last.text) => (before, last.text),
                None | Some(Token::Number | Token::String) => return Completions::default(),
                Some(_) => (&all[..], ""),
            },
            all => (all, ""),
        };
        let stem = word.trim_start_matches('`');
        // As in `ls`, a name that starts with a dot is hidden.
        let fits =
            |name: &str| name.starts_with(stem) && !name.is_empty() && !(stem.is_empty() && name.starts_with('.'));
        let candidates = match before {
            [owner @ .., last] if last.token == Some(Token::Member) => {
                let names = self.value_at_end(owner).map(|owner| members(&owner)).unwrap_or_default();
                names.iter().filter(|name| fits(name)).map(|name| written(name)).collect()
            }
            _ => {
                let arguments = self.parameters_due(before).into_iter().filter(|name| fits(name));
                let mut candidates = Vec::from_iter(arguments.map(|name| written(&name) + " = "));
                if !stem.is_empty() || candidates.is_empty() {
                    let is_topic = before.last().is_some_and(|last| last.token == Some(Token::Help));
                    candidates.extend(self.variables(fits, if is_topic { "" } else { "(" }));
                }
                candidates
            }
        };
        Completions { start: typed.len() - word.len(), candidates }
    }

    /// The usage of the function whose call is open at the end of `typed`.
    ///
    /// ```
    /// let r = vecr::Interpreter::new();
    /// assert_eq!(r.signature("sum(abs(x), ").as_deref(), Some("sum(..., na.rm = FALSE)"));
    /// ```
    pub fn signature(&self, typed: &str) -> Option<String> {
        let all = Vec::from_iter(lexemes(typed));
        let (name, function) = self.open_call(&all)?;
        Some(format!("{name}{}", parameter_list(&function).ok()??))
    }

    /// Sets `options(width)`, the columns that printed values fill, as near to `columns` as R allows.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::new();
    /// r.set_width(120);
    /// assert_eq!(i32::try_from(r.eval("getOption('width')")?)?, 120);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_width(&mut self, columns: usize) {
        self.machine.options.set(&"width".into(), (columns.clamp(10, 10_000) as i32).into());
    }

    /// The name and the function before the innermost bracket that is still open.
    fn open_call<'a>(&self, lexemes: &[Lexeme<'a>]) -> Option<(&'a str, Value)> {
        let mut open = Vec::new();
        for (at, lexeme) in lexemes.iter().enumerate() {
            open.truncate(open.len().saturating_sub(usize::from(lexeme.closes())));
            open.extend(std::iter::repeat_n(at, lexeme.opens()));
        }
        let (callee, [bracket, ..]) = lexemes.split_at(*open.last()?) else { return None };
        let name = callee.last().filter(|name| name.token == Some(Token::Name) && bracket.text == "(")?;
        let function = match callee {
            [.., before, _] if before.token == Some(Token::Member) => self.value_at_end(callee),
            _ => self.visible(&name.name()).find(Value::is_function),
        };
        Some((name.text, function?))
    }

    /// The parameters of the open call, and of its default method, if an argument starts here.
    fn parameters_due(&self, before: &[Lexeme]) -> Vec<Str> {
        let previous = before.iter().rfind(|lexeme| !matches!(lexeme.token, None | Some(Token::Newline)));
        let is_due = previous.is_some_and(|previous| matches!(previous.text, "(" | ","));
        let Some((name, function)) = self.open_call(before).filter(|_| is_due) else { return Vec::new() };
        let method = self.visible(&format!("{name}.default").into()).next();
        let all = [function].into_iter().chain(method).flat_map(|function| match function.kind() {
            Kind::Builtin(builtin) => {
                let works = |name: &&&str| builtin.unsupported_parameters().all(|refused| refused != **name);
                builtin.native().parameters.iter().filter(works).map(|name| Str::new(name)).collect()
            }
            Kind::Closure(closure) => closure.definition.parameters.iter().map(|each| each.name.clone()).collect(),
            _ => Vec::new(),
        });
        Vec::from_iter(indexmap::IndexSet::<Str>::from_iter(all.filter(|name| name != "...")))
    }

    /// The values that `name` has at top level, nearest first.
    fn visible(&self, name: &Str) -> impl Iterator<Item = Value> + use<> {
        let name = name.clone();
        self.machine.global.ancestors().filter_map(move |env| env.binding(&name)?.settled().cloned())
    }

    /// The value of the chain such as `a$b$c` that ends `lexemes`.
    fn value_at_end(&self, lexemes: &[Lexeme]) -> Option<Value> {
        let (mut rest, mut fields) = (lexemes, Vec::new());
        while let [owner @ .., operator, field] = rest
            && operator.token == Some(Token::Member)
        {
            fields.push(field.name());
            rest = owner;
        }
        let root = self.visible(&rest.last().filter(|root| root.token == Some(Token::Name))?.name()).next()?;
        fields.iter().rev().try_fold(root, |owner, field| match owner.as_environment() {
            Some(env) => env.binding(field)?.settled().cloned(),
            None => owner.as_list()?.get(owner.names()?.iter().position(|name| name == field)?).cloned(),
        })
    }

    /// The workspace's names come before the library's.
    fn variables(&self, fits: impl Fn(&str) -> bool, after_function: &str) -> Vec<String> {
        const RESERVED: [&str; 9] = ["FALSE", "Inf", "NA", "NULL", "NaN", "TRUE", "else", "function(", "repeat"];
        let mut found = indexmap::IndexMap::new();
        for env in self.machine.global.ancestors() {
            let is_library = env == self.machine.base;
            let mut names = env.names();
            names.retain(|name| fits(name) && (!is_library || is_syntactic_name(name) && !name.ends_with(".default")));
            names.sort_by(|a, b| a.as_str().cmp(b));
            for name in names {
                // Looking at a data set would load it.
                let is_data = is_library && crate::library::package_in_gnu_r(&name) == Some("datasets");
                let is_function = !is_data && env.binding(&name).is_some_and(|value| value.is_function());
                let candidate = written(&name) + if is_function { after_function } else { "" };
                found.entry(name).or_insert(candidate);
            }
        }
        found.into_values().chain(RESERVED.into_iter().filter(|word| fits(word)).map(String::from)).collect()
    }

    /// The files that a script may read, whose paths start like the unclosed string `quoted`.
    #[allow(clippy::disallowed_methods, reason = "the directory comes from the gate")]
    fn paths(&self, quoted: &Lexeme) -> Completions {
        let (quote, typed) = quoted.text.split_at(1);
        let (directory, stem) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
        let listed = self.machine.gate.path(if directory.is_empty() { "." } else { directory }, Access::Read);
        let entries = listed.into_iter().flat_map(|path| path.read_dir()).flatten().flatten();
        let mut candidates = Vec::from_iter(entries.filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let escaped = name.replace('\\', "\\\\").replace(quote, &format!("\\{quote}"));
            let fits = escaped.starts_with(stem) && !(stem.is_empty() && name.starts_with('.'));
            let is_plain = !name.contains(char::is_control);
            (fits && is_plain).then(|| format!("{escaped}{}", if entry.path().is_dir() { "/" } else { "" }))
        }));
        candidates.sort();
        Completions { start: quoted.range.end - stem.len(), candidates }
    }
}

/// Keywords count, since `in` may be the start of `integrate`.
fn is_word(text: &str) -> bool {
    text.starts_with(|first: char| first.is_alphabetic() || first == '.') && !text.ends_with(['"', '\''])
}

fn written(name: &str) -> String {
    text::quote_name(name, '`').into_owned()
}

fn members(owner: &Value) -> Vec<Str> {
    let Some(env) = owner.as_environment() else {
        return owner.as_list().and(owner.names()).unwrap_or_default().into();
    };
    let mut names = env.names();
    names.sort_by(|a, b| a.as_str().cmp(b));
    names
}
