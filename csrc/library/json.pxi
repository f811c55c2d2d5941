# Writes the items of an answer as JSON text.

cdef extern from "library/json.h" nogil:
    char* reply
    size_t reply_length
    void put(const char* format, ...)
    void end(const char* bracket)


cdef void put_text(const char* text) noexcept nogil:
    cdef int plain
    put('"')
    while text[0]:
        plain = 0
        while <uint8_t>text[plain] >= c' ' and text[plain] not in b'"\\':
            plain += 1
        put("%.*s", plain, text)
        text += plain
        if text[0]:
            put("\\u%04x", text[0])
            text += 1
    put('",')


cdef void put_item(const Writer* out, const char* key, Item item) noexcept nogil:
    cdef char[NAME_BYTES] name
    if key:
        put('"%s":', key)
    if item.kind == NULL_ITEM:
        put("null,")
    elif item.kind == FLAG_ITEM:
        put("%s,", <const char*>"true" if item.number else <const char*>"false")
    elif item.kind == WHOLE_ITEM:
        put("%lld,", item.number)
    elif item.kind == REAL_ITEM:
        put("%.6f,", item.real)
    elif item.kind == TEXT_ITEM:
        put_text(item.text)
    elif item.kind == MOVE_ITEM:
        write_move(out.rules, item.number, name)
        put('"%s",', name)
    elif item.kind == LIST_START:
        put("[")
    elif item.kind == LIST_END:
        end("],")
    elif item.kind == OBJECT_START:
        put("{")
    else:
        end("},")


cdef void begin_reply() noexcept nogil:
    global reply_length
    reply_length = 0


cdef Writer begin_answer(const Rules* rules) noexcept nogil:
    """Starts a reply that is an object. `end_answer` must follow its keys."""
    cdef Writer out
    out.take, out.context, out.rules = put_item, NULL, rules
    begin_reply()
    put("{")
    return out


cdef const char* end_answer() noexcept nogil:
    end("}")
    return reply
