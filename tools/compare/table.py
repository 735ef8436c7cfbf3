"""The builtins to compare: vecr's own table, less those that cannot be compared or are unsafe to call at random."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

LIBRARY = Path(__file__).resolve().parents[2] / "src" / "library"

# Each reason, with a pattern for the whole name.
LEFT_OUT = {
    "reads the clock, the machine or the process": r"Sys\..*|date|proc\.time|system\.time|gc|object\.size|commandArgs"
    r"|R\.[vV]ersion|sessionInfo|l10n_info|OlsonNames|timestamp",
    "quits, waits or reads input": r"q|quit|readline|menu|browser|system2?|stdin",
    "touches files or connections": r"(file|dir)\.(?!path).*|unlink|[gs]etwd|list\.(files|dirs)|temp(dir|file)|sink.*"
    r"|(sys\.)?source|save.*|load|dump|write|close.*|.*Connection.*",
    "changes the session for later calls": r"options|library|require.*|attach|detach|RNG.*|registerS3method|data"
    r"|lock.*|parent\.env<-|<<-",
    "jumps, or looks at the calls around it": r"return|break|next|repeat|while|function|Recall|(Use|Next)Method"
    r"|on\.exit|sys\..*|parent\.frame|eval\.parent|match\.call|nargs|traceback|warnings|geterrmessage|.*Restarts?",
    "draws": r"plot.*|dev\..*",
    "gives a value that holds GNU R's own code": r"gaussian|inverse\.gaussian|Gamma|(quasi)?(binomial|poisson)|quasi",
    "lists or shows the interpreter's own functions": r"help.*|\?|example|apropos|methods|getS3method|search|:::?",
}
LEFT_OUT_FOLDERS = {"files": "touches files", "connections": "touches files", "graphics": "draws", "devices": "draws"}
# Never passed. A function that cannot do without one is left out.
FILE_PARAMETERS = {"file", "con", "filename", "outFile", "description", "connection"}

LISTING = r"""
for (name in ls(baseenv())) if (is.function(f <- get(name))) {
  defaults <- as.list(formals(args(f)))
  # Within a call, strings keep their quotes and an absent default is empty.
  shown <- vapply(seq_along(defaults), function(i) deparse1(as.call(c(quote(f), unname(defaults[i]), 0))), "")
  cat(name, rbind(names(defaults), sub("^f\\((.*), 0\\)$", "\\1", shown)), sep = "\t")
  cat("\n")
}"""


@dataclass(frozen=True)
class Builtin:
    name: str
    defaults: dict[str, str]  # by parameter, in order; empty where there is no default
    source: str  # relative to src/library

    def draws(self) -> bool:
        return bool(re.fullmatch(LEFT_OUT["draws"], self.name)) or any(
            LEFT_OUT_FOLDERS.get(folder) == "draws" for folder in Path(self.source).parts
        )

    def is_left_out(self) -> bool:
        return (
            any(re.fullmatch(pattern, self.name) for pattern in LEFT_OUT.values())
            or any(folder in LEFT_OUT_FOLDERS for folder in Path(self.source).parts)
            or any(self.defaults.get(parameter) == "" for parameter in FILE_PARAMETERS)
        )


def sources() -> dict[str, str]:
    """The file of each name. A macro may declare it, so failing a `#[builtin]` any string that spells it will do."""
    texts = {str(path.relative_to(LIBRARY)): path.read_text("utf-8") for path in sorted(LIBRARY.rglob("*.rs"))}
    patterns = [r'"([^"(`\s]+)"', r'"`?([^"(`\s]+)`?\(', r'(?:builtin\(\s*r?#?"|alias = ")`?([^"(`]+)']
    return {name: path for pattern in patterns for path, text in texts.items() for name in re.findall(pattern, text)}


def builtins(vecr: Path) -> list[Builtin]:
    listing = subprocess.run([vecr, "-e", LISTING], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    declared_in = sources()
    table = []
    for name, *fields in (line.split("\t") for line in listing.splitlines() if line):
        source = declared_in.get(name) or declared_in.get(name.removesuffix(".default"), "")
        table.append(Builtin(name, dict(zip(fields[::2], fields[1::2], strict=False)), source))
    return table
