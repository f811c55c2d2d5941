# Builds Python's objects from the items of an answer.

cdef extern from "Python.h":
    str PyUnicode_InternFromString(const char* text)

cdef enum:
    KEY_SLOTS = 251

# Recent keys, as bytes and as str, by their address. Making each anew would take a quarter of the
# time of a tiny search.
cdef list recent_bytes = [b""] * KEY_SLOTS
cdef list recent_keys = [""] * KEY_SLOTS


cdef str key_named(const char* text):
    cdef size_t slot = <size_t>text % KEY_SLOTS
    if strcmp(<bytes>recent_bytes[slot], text):
        recent_bytes[slot], recent_keys[slot] = <bytes>text, PyUnicode_InternFromString(text)
    return recent_keys[slot]


@cython.final
cdef class Builder:
    """Makes a dict of what is added to `writer`.

    Given the game's Moves, it uses them and tuples, for the attributes of a result. Given None, it
    uses names and lists, as JSON does.
    """
    cdef Writer writer
    cdef tuple moves
    cdef object current  # the dict or list that is being filled
    cdef list unfinished  # for each that holds it: that dict or list, and the key it will be under
    cdef object error

    def __cinit__(self, State state, tuple moves):
        self.writer.take, self.writer.context = take_item, <void*>self
        if state is not None:  # without one, it takes no moves
            self.writer.rules = state.position.rules
        if moves is not None and len(moves) != state.position.rules.cells:
            raise ValueError("those are not the game's moves")
        self.moves, self.current, self.unfinished = moves, {}, []

    cdef dict built(self):
        if self.error is not None:
            raise self.error
        return self.current

    cdef int take(self, str key, Item item) except -1:
        if item.kind in (LIST_START, OBJECT_START):
            self.unfinished.append((self.current, key))
            self.current = [] if item.kind == LIST_START else {}
            return 0
        if item.kind in (LIST_END, OBJECT_END):
            value = self.current
            self.current, key = self.unfinished.pop()
            if item.kind == LIST_END and self.moves is not None:
                value = tuple(value)
        else:
            value = self.scalar(item)
        if key is None:
            (<list>self.current).append(value)
        else:
            (<dict>self.current)[key] = value
        return 0

    cdef object scalar(self, Item item):
        cdef char[NAME_BYTES] name
        if item.kind == FLAG_ITEM:
            return item.number != 0
        if item.kind == WHOLE_ITEM:
            return item.number
        if item.kind == REAL_ITEM:
            return item.real
        if item.kind == TEXT_ITEM:
            return item.text.decode()
        if item.kind == MOVE_ITEM and self.moves is not None:
            return self.moves[item.number]
        if item.kind == MOVE_ITEM:
            write_move(self.writer.rules, item.number, name)
            return name.decode()
        return None


cdef void take_item(const Writer* out, const char* key, Item item) noexcept with gil:
    """An error waits for `built`."""
    cdef Builder builder = <Builder>out.context
    try:
        if builder.error is None:
            builder.take(key_named(key) if key else None, item)
    except BaseException as error:
        builder.error = error
