# Game records, for Python.


def next_record(bytes text not None, int offset, int line, bint is_whole, bint has_pairs):
    cdef RecordText game
    if not 0 <= offset <= len(text):
        raise ValueError("the offset is outside the text")
    cdef const char* start = <const char*>text + offset
    cdef Scanner s = scanner_at(start, line)
    s.has_pairs = has_pairs
    if not scan_record(&s, is_whole, &game):
        return None
    cdef Builder builder = Builder(None, None)
    if add_record(&builder.writer, &game, s.at - start) != OK:
        raise MemoryError
    return builder.built(), offset + (s.at - start), s.line
