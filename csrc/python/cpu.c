/* solver._cpu: tells which build of the kernel this processor can run. */
#include <Python.h>

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "solver._cpu"};

PyMODINIT_FUNC PyInit__cpu(void) {
#ifdef __x86_64__
  int avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
             __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  int avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vnni");
#else
  int avx2 = 0, avx512 = 0;
#endif
  PyObject *module = PyModule_Create(&definition);
  if (module && (PyModule_AddObjectRef(module, "HAS_AVX2", avx2 ? Py_True : Py_False) < 0 ||
                 PyModule_AddObjectRef(module, "HAS_AVX512", avx512 ? Py_True : Py_False) < 0))
    Py_CLEAR(module);
  return module;
}
