/* Asks a Python interpreter that is in the process, from 3.9 on, through its stable interface. */
#include "checker/source/stack.h"

#include <sys/types.h>

enum { DEEPEST = 24 };

#define WEAK __attribute__((weak, visibility("default")))
WEAK int Py_IsInitialized(void);
WEAK void Py_IncRef(void *object);
WEAK void Py_DecRef(void *object);
WEAK void *PyGILState_GetThisThreadState(void);
WEAK int PyGILState_Ensure(void);
WEAK void PyGILState_Release(int state);
WEAK void PyErr_Fetch(void **type, void **value, void **traceback);
WEAK void PyErr_Restore(void *type, void *value, void *traceback);
WEAK void *PyEval_GetFrame(void);
WEAK void *PyFrame_GetBack(void *frame);
WEAK void *PyFrame_GetCode(void *frame);
WEAK int PyFrame_GetLineNumber(void *frame);
WEAK void *PyObject_GetAttrString(void *object, const char *name);
WEAK const char *PyUnicode_AsUTF8AndSize(void *text, ssize_t *size);

static void add_frame(Stack *stack, void *frame)
{
    void *code = PyFrame_GetCode(frame);
    void *name = PyObject_GetAttrString(code, "co_filename");
    const char *file = name ? PyUnicode_AsUTF8AndSize(name, NULL) : NULL;
    if (file)
        list_add(*stack, {(char *)g_intern_string(file), .line = PyFrame_GetLineNumber(frame)});
    Py_DecRef(name);
    Py_DecRef(code);
}

void python_add_frames(Stack *stack)
{
    if (!PyFrame_GetBack || !Py_IsInitialized() || !PyGILState_GetThisThreadState())
        return;
    const int state = PyGILState_Ensure();
    /* Objects are also released while an exception is on its way. */
    void *type, *value, *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    void *frame = PyEval_GetFrame();
    Py_IncRef(frame);
    for (int depth = 0; frame && depth < DEEPEST; depth++) {
        add_frame(stack, frame);
        void *caller = PyFrame_GetBack(frame);
        Py_DecRef(frame);
        frame = caller;
    }
    Py_DecRef(frame);
    PyErr_Restore(type, value, traceback);
    PyGILState_Release(state);
}
