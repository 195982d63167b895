// A launch through Khronos's C++ bindings, whose exception nothing catches.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>

int main()
{
    cl::Program program("kernel void fill(global int *out) { out[get_global_id(0)] = 1; }", true);
    cl::KernelFunctor<cl::Buffer> fill(program, "fill");
    cl::Buffer out(CL_MEM_READ_WRITE, 100 * sizeof(int));
    fill(cl::EnqueueArgs(cl::NDRange(100), cl::NDRange(64)), out); // [launch]
}
