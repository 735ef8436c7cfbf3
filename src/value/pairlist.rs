//! Pairlists, which are lists with another name for their type.
//!
//! Invariant: a pairlist is never empty, since that is `NULL`.

use super::{Argument, Data, Result, Str, Value};

impl Value {
    pub fn pairlist(cells: impl IntoIterator<Item = Argument>) -> Value {
        let cells = Vec::from_iter(cells);
        if cells.is_empty() {
            return Value::NULL;
        }
        let names = Argument::names(&cells);
        Value::boxed(Data::Pairlist(cells.into_iter().map(|cell| cell.value.into_data()).collect())).with_names(names)
    }

    #[inline]
    pub fn is_pairlist(&self) -> bool {
        self.as_vector().is_some_and(|vector| matches!(vector.data, Data::Pairlist(_)))
    }

    /// The items of a list, each with its name.
    pub fn cells(&self) -> impl Iterator<Item = Argument> {
        let name = |at: usize| self.names().map(|names| &names[at]).filter(|name: &&Str| !name.is_na());
        self.as_list()
            .unwrap_or_default()
            .iter()
            .enumerate()
            .map(move |(at, item)| Argument::new(name(at), item.clone()))
    }

    /// The plain list for a pairlist, and any other value as it is.
    pub fn without_pairs(mut self) -> Result<Value> {
        if self.is_pairlist()
            && let data = &mut self.vector_mut()?.data
            && let Data::Pairlist(items) = data
        {
            *data = Data::List(std::mem::take(items));
        }
        Ok(self)
    }
}
