"""`python -m benchmarks.speed [PART...]`, on a machine that is doing nothing else."""

import sys

from benchmarks.common import chosen
from benchmarks.speed import sizes, targets

_PARTS = {
    each.__name__: each
    for each in (
        targets.train,
        targets.start,
        targets.cold,
        targets.batch,
        targets.jobs,
        sizes.everyday,
        sizes.growth,
        sizes.large,
    )
}

for _name in chosen(sys.argv[1:], list(_PARTS)):
    _PARTS[_name]()
