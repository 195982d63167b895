"""Doubles as many of 1000 numbers as the argument says."""
import sys

import numpy
import pyopencl as cl

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
values = numpy.arange(1000, dtype=numpy.int32)
buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=values)
program = cl.Program(context, "kernel void twice(global int *a) { a[get_global_id(0)] *= 2; }").build()
program.twice(queue, (int(sys.argv[1]),), None, buffer)  # [launch]
cl.enqueue_copy(queue, values, buffer)
print("sum", values.sum())
