/* Comes before Cython's C, and makes the module's entry point static. Nothing then refers to the code
 * that needs Python, so the compiler leaves it all out. */
#pragma once
#include <Python.h>

#undef PyMODINIT_FUNC
#define PyMODINIT_FUNC static inline PyObject *
