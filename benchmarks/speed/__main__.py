"""`python -m benchmarks.speed [PART...]`, on a machine that is doing nothing else."""

import sys

from benchmarks.common import chosen
from benchmarks.speed import populations, sizes, targets

_PARTS = {
    each.__name__: each
    for each in (
        targets.train,
        targets.linear,
        targets.start,
        targets.cold,
        targets.batch,
        targets.jobs,
        targets.cluster,
        populations.reference,
        populations.calibrate,
        sizes.everyday,
        sizes.others,
        sizes.growth,
        sizes.large,
    )
}

if __name__ == "__main__":
    for _name in chosen(sys.argv[1:], list(_PARTS)):
        _PARTS[_name]()
