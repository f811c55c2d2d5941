/* solver._cpu: what Python must know of the machine before it loads a kernel. */
#include <Python.h>

#include "platform/cpu.h"
#include "platform/platform.h"

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "solver._cpu"};

PyMODINIT_FUNC PyInit__cpu(void) {
  uint64_t mib = machine_bytes() >> 20;
  PyObject *module = PyModule_Create(&definition);
  if (module && (PyModule_AddIntConstant(module, "LEVEL", chosen_cpu_path()) < 0 ||
                 PyModule_AddIntConstant(module, "MEMORY_MIB", mib < INT_MAX ? mib : INT_MAX) < 0))
    Py_CLEAR(module);
  return module;
}
