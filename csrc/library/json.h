/* The text that the WebAssembly face answers with. Cython cannot define a function like printf. */
#pragma once
#include <stdarg.h>
#include <stdio.h>

static char reply[1 << 17]; /* twice the longest answer */
static size_t reply_length;

__attribute__((format(printf, 1, 2))) static void put(const char *format, ...) {
  va_list values;
  va_start(values, format);
  reply_length += vsnprintf(reply + reply_length, sizeof reply - reply_length, format, values);
  va_end(values);
  if (reply_length >= sizeof reply) __builtin_trap();
}

/* Every item is written with a comma after it, and the last loses its own to the bracket. */
static void end(const char *bracket) {
  reply_length -= reply[reply_length - 1] == ',';
  put("%s", bracket);
}
