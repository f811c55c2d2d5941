# The playing search's numbers that tools/tune.py sets by self-play in ultimate. Each is from 1 to
# WHOLE - 1. None can change a proof.

cdef enum:
    WHOLE = 256  # a weight or a trust of 1

cdef struct Margins:
    # In estimate units.
    int futility_base
    int futility_per_ply
    int singular_gap
    int surplus_per_reduction
    int promise_margin
    int gap_per_rank
    # Out of WHOLE.
    int free_move_trust
    int frontier_weight
    int deep_weight


cdef void use_tuned_margins(Margins* margins) noexcept nogil:
    margins.futility_base = 20
    margins.futility_per_ply = 42
    margins.singular_gap = 60
    margins.surplus_per_reduction = 160
    margins.promise_margin = 100
    margins.gap_per_rank = 6
    margins.free_move_trust = 144
    margins.frontier_weight = 100
    margins.deep_weight = 120
