# Why input was refused, as data. The reason names no flag, keyword or field: each face words the
# way out in its own terms. docs/games.md lists the causes.

cdef enum:
    NO_DETAIL = -1
    MOST_CHOICES = 3

cdef struct Refusal:
    const char* cause   # a code, such as "unknown-sign"
    int detail          # the cell, board or count that the cause is about; or NO_DETAIL
    const char* option  # "game", "marks", "order" or "notation", if one would settle the reading
    int choice_count
    const char* choices[MOST_CHOICES]  # the option's values that are worth trying
    char reason[TEXT_BYTES]


cdef char* refuse_as(
    Refusal* refusal, const char* cause, int detail=NO_DETAIL, const char* option=NULL
) noexcept nogil:
    """Returns the place for the reason."""
    refusal.cause, refusal.detail, refusal.option, refusal.choice_count = cause, detail, option, 0
    return refusal.reason


cdef bint refuse_with(
    Refusal* refusal, const char* cause, const char* reason, const char* option=NULL
) noexcept nogil:
    """Returns False, as every step of reading does when it refuses."""
    snprintf(refuse_as(refusal, cause, NO_DETAIL, option), TEXT_BYTES, "%s", reason)
    return False


cdef void add_choice(Refusal* refusal, const char* choice) noexcept nogil:
    refusal.choices[refusal.choice_count] = choice
    refusal.choice_count += 1


cdef void add_to_reason(Refusal* refusal, const char* words) noexcept nogil:
    cdef int used = strlen(refusal.reason)
    snprintf(refusal.reason + used, TEXT_BYTES - used, "%s", words)


cdef inline bint has_cause(const Refusal* refusal, const char* cause) noexcept nogil:
    return strcmp(refusal.cause, cause) == 0


cdef bint refuse_fault(Refusal* refusal, const Rules* rules, Fault fault) noexcept nogil:
    """For cells that were read, and that no game can have."""
    if fault.kind == NEEDS_BOARD:
        refuse_as(refusal, "needs-board")
    elif fault.kind == BAD_COUNTS:
        refuse_as(refusal, "bad-counts", abs(fault.detail))
    else:
        refuse_as(refusal, "impossible")
    explain_fault(rules, fault, refusal.reason)
    return False


cdef char* room_for(Span text, Refusal* refusal) noexcept nogil:
    """A block for `made_plain`, which the caller frees; NULL if the text is refused."""
    if text.end - text.start > LONGEST_INPUT:
        refuse_with(refusal, "too-long", "the input is longer than 64 KiB")
        return NULL
    cdef char* room = <char*>malloc(span_length(text) + 1)
    if not room:
        refuse_with(refusal, "too-long", "there is no memory to read the input")
    return room
