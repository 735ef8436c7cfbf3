#!/usr/bin/env python3
"""Write the linker script that puts the code of `vecr -e 1` together. Needs valgrind and a release build.

    tools/start_order.py target/release/vecr > src/bin/vecr/start.ld

Linux maps code 64 KiB at a time, so 0.5 MB of scattered functions holds 7 MB. A stale list costs only memory.
"""

import re
import subprocess
import sys
import tempfile

with tempfile.NamedTemporaryFile("r") as profile:
    options = ["--tool=callgrind", "--demangle=no", "--compress-strings=no", f"--callgrind-out-file={profile.name}"]
    subprocess.run(["valgrind", *options, sys.argv[1], "-e", "1"], check=True, capture_output=True)
    called = re.findall(r"^fn=([\w$.]+)", profile.read(), re.MULTILINE)
defined = set(subprocess.check_output(["nm", "--defined-only", "--just-symbols", sys.argv[1]], text=True).split())
# Without the hashes, which change from build to build.
stems = {match[0] for name in called if name in defined and (match := re.match(r"_ZN.*17h(?=[0-9a-f]{16}E)", name))}

print("/* Written by tools/start_order.py. */\nSECTIONS {\n  .text.start : {")
for stem in sorted(stems):
    print(f"    *(.text.{stem}* .text.unlikely.{stem}*)")
# The standard library, the allocator and the stack probe have other kinds of name, and come whole.
print("    *(.text._R* .text.unlikely._R*) *mimalloc*:*(.text .text.*) *psm*:*(.text .text.*)")
print("  }\n} INSERT BEFORE .text;")
