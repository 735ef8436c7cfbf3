//! The command in a pipe.
#![cfg(feature = "cli")]

use std::io::{Read, Seek, Write};
use std::process::{Command, Stdio};

/// What `code` prints, to a file as with `>`, when it is fed `input`.
fn piped(input: &str, code: &str) -> String {
    let mut output = tempfile::tempfile().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_vecr"));
    let mut child =
        command.args(["-e", code]).stdin(Stdio::piped()).stdout(output.try_clone().unwrap()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success());
    let mut text = String::new();
    output.rewind().and_then(|()| output.read_to_string(&mut text)).unwrap();
    text
}

#[test]
fn each_reader_of_standard_input_leaves_the_rest() {
    let code = "cat(readLines('stdin', 1), readLines(stdin(), 1), scan(file('stdin'), nlines = 1), scan())";
    assert_eq!(piped("a\r\nb\n1 2\n3\n\n4", code), "a b 1 2 3 4");
}

#[test]
fn a_table_passes_through_in_order() {
    let code = "cat('first\\n'); write.csv(read.csv(file('stdin')), '/dev/stdout', row.names = FALSE); cat('last\\n')";
    assert_eq!(piped("a;b\n1,5;x\n", code), "first\n\"a\",\"b\"\n1.5,\"x\"\nlast\n");
}
