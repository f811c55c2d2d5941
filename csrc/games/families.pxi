# A family is a struct for positions, with a folder for all that is particular to it. Code over one
# of these fused types is compiled once for each family.

ctypedef fused Game:
    Classic
    Cube
    Floors
    Qubic
    InRow
    Wide
    Ultimate

# The families with few enough moves for the playing search to evaluate them all.
ctypedef fused Narrow:
    Classic
    Cube
    Floors
    Qubic
    InRow
    Ultimate

# The families whose position is two sets of cells, `me` and `you`, as in Masks.
ctypedef fused Flat:
    Classic
    Cube
    Floors
    Qubic
    InRow

# A position of any family. Only its own family looks inside.
cdef union Board:
    Classic classic
    Cube cube
    Floors floors
    Qubic qubic
    InRow inrow
    Wide wide
    Ultimate ultimate


cdef inline bint has(const Game* g, Traits wanted) noexcept nogil:
    return declares(g.traits, wanted)
