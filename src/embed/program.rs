//! Source text as statements, and code that is parsed once to run many times.

use std::rc::Rc;
use std::sync::Arc;

use super::{Diagnostic, Error, Interpreter, Value};
use crate::eval::{Eval, Machine, Severity, Statement};
use crate::library::environment_of;
use crate::syntax::Statements;
use crate::value::{self, Env, Location, Realm, Source};

/// Reads a script one statement at a time.
pub(super) struct Parser<'s> {
    source: Arc<Source>,
    code: &'s str,
    statements: Statements<'s>,
}

impl Parser<'_> {
    pub fn new<'s>(name: &str, code: &'s str) -> Parser<'s> {
        Parser {
            source: Arc::new(Source { name: name.into(), text: code.into() }),
            code,
            statements: Statements::new(code),
        }
    }

    pub fn skip_to(&mut self, start: usize) {
        self.statements = Statements::starting_at(self.code, start);
    }

    /// The next statement. Its warnings go to the host.
    pub fn next(&mut self, m: &mut Machine) -> Result<Option<(value::Value, Location)>, Error> {
        let (statement, source) = (self.statements.next().transpose(), &self.source);
        for warning in self.statements.take_warnings() {
            let warning = Diagnostic::of_syntax(Severity::Warning, warning.message, source, warning.span, None);
            m.host.warning(warning.into_report()).map_err(Error::Output)?;
        }
        let statement = statement.map_err(|error| {
            Error::Script(Diagnostic::of_syntax(Severity::Error, error.message, source, error.span, error.hint))
        })?;
        Ok(statement.map(|statement| {
            (value::Value::from_syntax(&statement, source), Location { source: source.clone(), span: statement.span })
        }))
    }
}

/// Code that is parsed and ready to run. Any interpreter on its thread can run it, and its maker does so fastest.
///
/// ```
/// let mut r = vecr::Interpreter::new();
/// let formula = r.prepare("price * (1 + rate)")?;
/// r.set("rate", 0.25);
/// for (price, gross) in [(8.0, 10.0), (20.0, 25.0)] {
///     r.set("price", price);
///     assert_eq!(f64::try_from(r.execute(&formula)?)?, gross);
/// }
/// # Ok::<(), vecr::Error>(())
/// ```
pub struct Program {
    parsed: Vec<(value::Value, Location)>,
    lowered: Vec<Statement>,
    /// Lowered code knows which of the library's names this realm has redefined, and holds for no other.
    realm: Rc<Realm>,
}

fn lower(m: &Machine, parsed: &[(value::Value, Location)]) -> Vec<Statement> {
    parsed.iter().map(|(expression, location)| Statement::new(m, expression, location.clone())).collect()
}

#[inline]
fn run_all(statements: &[Statement], m: &mut Machine, env: &Env) -> Eval {
    let Some((last, earlier)) = statements.split_last() else { return Ok(value::Value::NULL) };
    for statement in earlier {
        m.poll()?;
        statement.eval(m, env)?;
    }
    m.poll()?;
    last.eval(m, env)
}

impl Program {
    #[inline]
    fn run(&self, m: &mut Machine, env: &Env) -> Eval {
        if Rc::ptr_eq(&self.realm, &m.realm) {
            run_all(&self.lowered, m, env)
        } else {
            run_all(&lower(m, &self.parsed), m, env)
        }
    }
}

impl Interpreter {
    /// Parses all of `code` and runs none of it.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::new();
    /// assert!(r.prepare("not_defined_yet + 1").is_ok());
    /// assert!(r.prepare("1 +* 2").is_err());
    /// ```
    pub fn prepare(&mut self, code: &str) -> Result<Program, Error> {
        let (m, mut parser) = (&mut self.machine, Parser::new("<eval>", code));
        let parsed: Vec<_> = std::iter::from_fn(|| parser.next(m).transpose()).collect::<Result<_, _>>()?;
        Ok(Program { lowered: lower(m, &parsed), parsed, realm: m.realm.clone() })
    }

    /// Runs `program` in the global environment, and gives the value of its last statement.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::new();
    /// let count = r.prepare("n <- n + 1L")?;
    /// r.set("n", 0);
    /// r.execute(&count)?;
    /// assert_eq!(i32::try_from(r.execute(&count)?)?, 2);
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn execute(&mut self, program: &Program) -> Result<Value, Error> {
        self.enter(|m| program.run(m, &m.global.clone())).map(Value)
    }

    /// Like [`execute`](Self::execute), among the columns of a data frame or the items of a named list, as R's `with`
    /// does. What the program assigns with `<-` is gone afterwards.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::new();
    /// let table = vecr::DataFrame::new([("price", [2.0, 4.0]), ("count", [10.0, 5.0])])?;
    /// let formula = r.prepare("sum(price * count)")?;
    /// assert_eq!(f64::try_from(r.execute_with(&formula, &table)?)?, 40.0);
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn execute_with(&mut self, program: &Program, data: impl AsRef<Value>) -> Result<Value, Error> {
        let data = data.as_ref();
        if data.0.as_list().is_none_or(|items| data.0.names().is_none() && !items.is_empty()) {
            return Err(data.mismatch("a data frame or a named list"));
        }
        let env = environment_of(&data.0, &self.machine.global).map_err(Error::of_library)?;
        let run = |m: &mut Machine| {
            m.charge_environment();
            program.run(m, &env)
        };
        self.enter(run).map(Value)
    }
}
