#!/usr/bin/env python3
"""Have GNU R write the answers of the cases in tests/cases that have none yet.

    tools/record.py FILE.R...

To record a case again, delete its `#>` lines. tests/cases.rs describes the format.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path


def answer(code: str) -> str:
    settings = {**os.environ, "LC_ALL": "C.UTF-8", "TZ": "UTC"}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "case.R").write_text(code, encoding="utf-8")
        run = subprocess.run(
            ["Rscript", "--vanilla", "case.R"], cwd=folder, env=settings, check=False, stdout=subprocess.PIPE
        )
    lines = run.stdout.decode().removesuffix("\n").split("\n") if run.stdout else []
    status = f"#! exit {run.returncode}\n" if run.returncode else ""
    return "".join(f"#> {line}\n" if line else "#>\n" for line in lines) + status


def recorded(case: str) -> str:
    code = case.rstrip("\n") + "\n"
    return code if re.search(r"^(#>|#! exit )", code, re.MULTILINE) else code + answer(code)


for path in map(Path, sys.argv[1:]):
    cases = re.split(r"^(?=#### )", path.read_bytes().decode(), flags=re.MULTILINE)
    path.write_bytes("\n".join(recorded(case) for case in cases if case.strip()).encode())
