/* The text that the WebAssembly face answers with. Cython cannot define a function like printf. */
#pragma once
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static char *reply;
static size_t reply_length, reply_room;

__attribute__((format(printf, 1, 2))) static void put(const char *format, ...) {
  for (;;) {
    va_list values;
    va_start(values, format);
    size_t length = vsnprintf(reply + reply_length, reply_room - reply_length, format, values);
    va_end(values);
    if (reply_length + length < reply_room) {
      reply_length += length;
      return;
    }
    reply_room = 2 * (reply_length + length) + 1;
    reply = realloc(reply, reply_room);
    if (!reply) __builtin_trap();
  }
}

/* Every item is written with a comma after it, and the last loses its own to the bracket. */
static void end(const char *bracket) {
  reply_length -= reply[reply_length - 1] == ',';
  put("%s", bracket);
}
