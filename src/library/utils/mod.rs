//! R's utils package.

topics! {}
