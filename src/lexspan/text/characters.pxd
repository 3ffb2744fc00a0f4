# A view of a string, whose characters can be read in place and without the GIL.

cdef extern from "Python.h" nogil:
    int PyUnicode_KIND(object)
    void* PyUnicode_DATA(object)
    Py_UCS4 PyUnicode_READ(int, const void*, Py_ssize_t)


cdef struct Characters:
    const void* data
    int width
    Py_ssize_t length


cdef inline Characters characters_of(str text):
    return Characters(PyUnicode_DATA(text), PyUnicode_KIND(text), len(text))
