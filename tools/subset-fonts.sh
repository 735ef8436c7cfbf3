#!/usr/bin/env bash
# Makes crates/plot/fonts from Liberation 2 (Debian's fonts-liberation2). Needs fonttools.
# A subset is a modified version under the Open Font License, so it must not keep the reserved name.
set -euo pipefail
from=${1:-/usr/share/fonts/truetype/liberation2}
cd "$(dirname "$0")/../crates/plot/fonts"

latin_and_greek=20-7E,A0-17F,2C6-2DD,391-3C9,3D1,3D5,3D6
signs=2010-2044,2070-209C,20AC,2122,2190-2195,2202-2265
for family in Sans Serif Mono; do
  for weight in Regular Bold; do
    font=Plot$family-$weight
    pyftsubset "$from/Liberation$family-$weight.ttf" --output-file="$font.ttf" --unicodes="$latin_and_greek,$signs" \
      --no-hinting --notdef-outline --layout-features= --drop-tables+=GSUB,GPOS,GDEF,kern --name-IDs=0,1,2,4,6,13,14
    ttx -q -t name -o "$font.ttx" "$font.ttf"
    sed -i 's/^\( *\)Liberation/\1Plot/' "$font.ttx"
    ttx -q -m "$font.ttf" -o "$font.renamed" --no-recalc-timestamp "$font.ttx"
    mv "$font.renamed" "$font.ttf"
    rm "$font.ttx"
  done
done
