#!/bin/sh
# The runner of these tests hides no failure, and in CI no skip for want of a package.
set -u
. tests/support/expect.sh

while IFS='|' read -r title script plain strict; do
    printf '#!/bin/sh\n%s\n' "$script" >"$scratch/sample" && chmod +x "$scratch/sample"
    env -u CI tests/run.sh "$scratch/sample" >"$scratch/out"
    says "$plain: sample"
    CI=true tests/run.sh "$scratch/sample" >"$scratch/out"
    says "$strict: sample"
done <<'END'
a package is lacking|echo "Not tested: no gdb."; exit 77|skipped|FAILED
for one part|echo "Not tested: no gdb."|ok|FAILED
no reason is given|exit 77|skipped|FAILED
the machine cannot|echo "Not tested here: no root."; exit 77|skipped|skipped
another part fails|echo "Not tested here: no root."; exit 1|FAILED|FAILED
END

[ "$failures" -eq 0 ]
