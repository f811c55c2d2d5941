/* Stands in for the configuration of Python's headers where they are used for another system than
 * their own. The compiler knows all that the stable ABI needs. */
#pragma once
#define Py_PYCONFIG_H
#define _GNU_SOURCE 1
#define _DARWIN_C_SOURCE 1

#define SIZEOF_INT __SIZEOF_INT__
#define SIZEOF_LONG __SIZEOF_LONG__
#define SIZEOF_LONG_LONG __SIZEOF_LONG_LONG__
#define SIZEOF_SIZE_T __SIZEOF_SIZE_T__
#define SIZEOF_VOID_P __SIZEOF_POINTER__
#define SIZEOF_WCHAR_T __SIZEOF_WCHAR_T__
#define ALIGNOF_SIZE_T __SIZEOF_SIZE_T__
#define ALIGNOF_LONG __SIZEOF_LONG__
#define HAVE_ERRNO_H 1
#define HAVE_STDDEF_H 1
#define HAVE_WCHAR_H 1
#define DOUBLE_IS_LITTLE_ENDIAN_IEEE754 1

#if defined(_WIN32)
#define MS_WINDOWS
#define MS_WIN64
#define NT_THREADS
#define HAVE_DECLSPEC_DLL
#define Py_ENABLE_SHARED 1
#elif defined(__wasm__)
#define HAVE_PTHREAD_STUBS 1
#else
#define HAVE_PTHREAD_H 1
#endif
