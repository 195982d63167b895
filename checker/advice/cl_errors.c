#include "checker/advice/advice.h"

#include "common/errors.h"

#include <stdint.h>

#define TRANSFERS "clEnqueueReadBuffer clEnqueueWriteBuffer"
#define LAUNCH "clEnqueueNDRangeKernel"

const ClErrorRow cl_error_rows[] = {
    {0, NULL, "The call worked. An enqueued command may still fail later, when it runs."},
    {-1, NULL,
     "The platform has no device of the type that was asked for. Try the other platforms, or "
     "CL_DEVICE_TYPE_ALL: a machine's first platform need not hold its GPU."},
    {-2, NULL,
     "The device exists but cannot be used now. Another program may hold it in exclusive mode, or "
     "its driver may be recovering from a fault."},
    {-3, NULL,
     "This device has no compiler, as is usual for FPGAs. Choose another device, or load a binary "
     "with clCreateProgramWithBinary."},
    {-4, NULL,
     "The device could not find memory for a buffer or image. Check its size against "
     "CL_DEVICE_GLOBAL_MEM_SIZE, and look for buffers that are made in a loop and never released."},
    {-4, "clEnqueue*",
     "Drivers often allocate a buffer at its first use, so the fault shows here and not at "
     "clCreateBuffer. The buffers that are alive do not fit on the device together."},
    {-5, NULL,
     "The device ran out of something that the call needs. On NVIDIA it is also how a crashed "
     "kernel shows, in whichever call comes next."},
    {-5, LAUNCH,
     "One work-group needs more local memory or registers than the device has. Use a smaller group "
     "or less local memory, and compare with CL_DEVICE_LOCAL_MEM_SIZE."},
    {-5, TRANSFERS " clEnqueueMapBuffer clFinish clWaitForEvents",
     "A call that waits reports the faults of the commands before it. Most often an earlier kernel "
     "went outside a buffer, or ran so long that the watchdog stopped it."},
    {-6, NULL,
     "The driver could not allocate memory on the host. Look for objects, events above all, that "
     "are made in a loop and never released, and for a limit set by `ulimit -v`."},
    {-7, NULL,
     "The event holds no times. Create the queue with CL_QUEUE_PROFILING_ENABLE and wait for the "
     "command to finish before asking; user events never have times."},
    {-8, NULL,
     "The source and destination of a copy overlap in one buffer or image. Copy through a second "
     "one."},
    {-9, NULL,
     "A copy between images needs the same channel order and data type on both. Convert with a "
     "kernel instead."},
    {-10, NULL,
     "The device does not support this pair of channel order and data type. "
     "clGetSupportedImageFormats lists those that it does; CL_RGBA is the safest order."},
    {-11, NULL,
     "The kernel source did not compile. The reason is in the build log: fetch it with "
     "clGetProgramBuildInfo and CL_PROGRAM_BUILD_LOG."},
    {-12, NULL,
     "The region could not be mapped into the host's address space. Map less at a time, and unmap "
     "what you have finished with."},
    {-13, NULL,
     "A sub-buffer must start at a multiple of the device's CL_DEVICE_MEM_BASE_ADDR_ALIGN. That "
     "figure is in bits, so divide it by 8."},
    {-14, NULL,
     "A command that this call waits for has failed. Ask each event for "
     "CL_EVENT_COMMAND_EXECUTION_STATUS: the negative one is the real error."},
    {-15, NULL,
     "The source given to clCompileProgram did not compile. Fetch the reason with "
     "clGetProgramBuildInfo and CL_PROGRAM_BUILD_LOG."},
    {-16, NULL,
     "This device has no linker (CL_DEVICE_LINKER_AVAILABLE is false). Choose another device, or "
     "load a finished binary."},
    {-17, NULL,
     "clLinkProgram could not join the programs. Usually a function is defined in none of them, or "
     "in two."},
    {-18, NULL, "The device supports this kind of partition but cannot be divided any further."},
    {-19, NULL,
     "The kernel holds no information about its arguments. Build it from source with the option "
     "-cl-kernel-arg-info."},
    {-30, NULL,
     "An argument that is not a handle is wrong. Look for a NULL pointer, a count of zero, flags "
     "that contradict each other, or a size that is too small or too large."},
    {-30, "clGetPlatformIDs clGetDeviceIDs",
     "The list is given with room for 0 entries, or both the list and the count are NULL. To "
     "count, pass 0, NULL and the address of a cl_uint."},
    {-30, "clGet*",
     "The query is not one that this call or this OpenCL version knows, or the space for its "
     "answer is too small. Ask for the size first, with a NULL pointer for the answer."},
    {-30, "clCreateContext",
     "The list of devices is NULL or its count is 0, or user_data is given with no callback."},
    {-30, "clCreateCommandQueue*",
     "The properties are not valid. clCreateCommandQueueWithProperties takes a list of names and "
     "values that ends with 0, where clCreateCommandQueue takes plain flags."},
    {-30, "clCreateBuffer",
     "The flags contradict each other. Choose at most one of CL_MEM_READ_WRITE, CL_MEM_READ_ONLY "
     "and CL_MEM_WRITE_ONLY, and use CL_MEM_USE_HOST_PTR with neither CL_MEM_COPY_HOST_PTR nor "
     "CL_MEM_ALLOC_HOST_PTR."},
    {-30, "clCreateSubBuffer",
     "The region lies outside the parent buffer, or the flags allow what the parent's forbid."},
    {-30, "clCreateProgramWithSource",
     "The count of strings is 0, or a string is NULL. Check that the kernel's file was really "
     "read, and pass the address of the pointer to its text."},
    {-30, "clBuildProgram",
     "The list of devices and their count disagree: one is NULL or 0 and the other is not."},
    {-30, "clCreateKernel", "The kernel's name is NULL."},
    {-30, TRANSFERS,
     "The offset plus the size runs past the end of the buffer, or the host pointer is NULL. Both "
     "are in bytes, and in OpenCL 1.2 the size may not be 0."},
    {-30, "clEnqueueReadBufferRect clEnqueueWriteBufferRect clEnqueueCopyBufferRect",
     "The region leaves the buffer, has an extent of 0, or is wider than its row pitch. The first "
     "extent is in bytes, and an unused one is 1."},
    {-30, "clEnqueueCopyBuffer",
     "An offset plus the size runs past the end of one of the buffers. All three are in bytes."},
    {-30, "clEnqueueFillBuffer",
     "The region leaves the buffer, or the pattern does not fit. Its size must be a power of two "
     "up to 128, and must divide both the offset and the size."},
    {-30, "clEnqueueMapBuffer",
     "The region is empty or leaves the buffer, or the flags are wrong. "
     "CL_MAP_WRITE_INVALIDATE_REGION goes with neither CL_MAP_READ nor CL_MAP_WRITE."},
    {-30, "clEnqueueUnmapMemObject",
     "The pointer is not one that mapping this buffer returned. Pass it back unchanged, and only "
     "once."},
    {-30, "clEnqueueReadImage clEnqueueWriteImage",
     "The region leaves the image, or the host pointer is NULL. For a 2-D image the third origin "
     "is 0 and the third extent is 1."},
    {-30, "clWaitForEvents", "The list of events is NULL or its count is 0."},
    {-31, NULL,
     "The device type is not valid. Pass CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_CPU or "
     "CL_DEVICE_TYPE_ALL, never 0."},
    {-32, NULL,
     "The platform is not one that clGetPlatformIDs returned. Check that call's status; what a "
     "NULL platform means is up to the implementation."},
    {-33, NULL,
     "The device is not valid, or is not one of this context's or program's. Check the status of "
     "clGetDeviceIDs, which sets no handle when it fails."},
    {-34, NULL,
     "The context is not valid. Its creation failed unnoticed, or it has been released."},
    {-34, "clEnqueue* clWaitForEvents",
     "The queue, kernel, buffers and events of one call must all come from the same context. One "
     "of these comes from another."},
    {-35, NULL,
     "The device does not support a property asked of the queue, usually out-of-order execution. "
     "CL_DEVICE_QUEUE_PROPERTIES says which it does."},
    {-36, NULL,
     "The queue is not valid: its creation failed unnoticed, or it has been released. On NVIDIA a "
     "queue also turns invalid after a kernel has gone outside a buffer."},
    {-37, NULL,
     "The host pointer and the flags disagree. A pointer needs CL_MEM_COPY_HOST_PTR or "
     "CL_MEM_USE_HOST_PTR, and either flag needs a pointer."},
    {-38, NULL,
     "The buffer or image is not valid. Its creation failed unnoticed, or it has been released."},
    {-38, "clSetKernelArg",
     "The value is not the address of a valid cl_mem. Pass &buffer, not the buffer itself and not "
     "a host array."},
    {-39, NULL,
     "The image format is NULL, or its channel order and data type do not go together. CL_RGB, for "
     "one, takes only the packed types."},
    {-40, NULL,
     "The image is larger than the device allows. Compare with CL_DEVICE_IMAGE2D_MAX_WIDTH and its "
     "relatives."},
    {-41, NULL,
     "The sampler is not valid. Its creation failed unnoticed, it has been released, or "
     "clSetKernelArg was not given its address."},
    {-42, NULL,
     "The device cannot use this program binary. Binaries belong to one device and one driver "
     "version, so build from source again."},
    {-43, NULL,
     "The compiler does not know one of the build options. Look for a C compiler's option, a "
     "-cl-std that the device lacks, or a path with spaces."},
    {-44, NULL,
     "The program is not valid. Its creation failed unnoticed, or it has been released."},
    {-45, NULL,
     "The program has not been built for this device. Call clBuildProgram first, and check its "
     "status."},
    {-46, NULL,
     "The program has no kernel of that name. Check the spelling, that the function is marked "
     "__kernel, and that the whole source was passed."},
    {-47, NULL,
     "The kernel's parameters differ between the devices that the program was built for. An #if in "
     "its signature is the usual cause."},
    {-48, NULL,
     "The kernel is not valid. clCreateKernel failed unnoticed, or the kernel has been released."},
    {-49, NULL, "The kernel has no parameter with that index. They count from 0."},
    {-50, NULL,
     "The value does not suit the parameter. A __local parameter takes a size and NULL; a number "
     "takes its address; an image must allow the access that the kernel declares."},
    {-51, NULL,
     "The size does not match the kernel's parameter. A buffer takes sizeof(cl_mem), a uint takes "
     "a cl_uint and not a size_t, and a __local array takes its size in bytes, never 0."},
    {-52, NULL,
     "A kernel argument has not been set. Check the status of every clSetKernelArg, and that no "
     "index is used twice."},
    {-53, NULL,
     "The number of dimensions is 0, or more than the device has. It is 1, 2 or 3, and is the "
     "length of the arrays of sizes."},
    {-54, NULL,
     "The local size must divide the global size in each dimension, so round the global size up. "
     "Its product must also be at most CL_KERNEL_WORK_GROUP_SIZE, and it must match any "
     "reqd_work_group_size."},
    {-55, NULL,
     "One dimension of the local size is beyond the device's CL_DEVICE_MAX_WORK_ITEM_SIZES. The "
     "third is often limited to 64."},
    {-56, NULL,
     "The global offset plus the global size overflows the device's size_t. Pass NULL for no "
     "offset, and check that the sizes are not in its place."},
    {-57, NULL,
     "The wait list and its count disagree, or it holds an event that is unset or released. With "
     "nothing to wait for, pass 0 and NULL."},
    {-58, NULL,
     "The event is not valid. The call that should have set it failed or was given NULL, or it has "
     "been released."},
    {-59, NULL,
     "The object is valid, but does not allow this in its present state, or the device lacks the "
     "feature."},
    {-59, "clBuildProgram clCompileProgram",
     "The program still has kernels, or an earlier build of it is still running. Release its "
     "kernels before building it again."},
    {-59, "clEnqueueMapBuffer",
     "The region overlaps one that is still mapped for writing, or the buffer's CL_MEM_HOST_ flag "
     "forbids this access. Unmap before you map again."},
    {-59, TRANSFERS,
     "The buffer's CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY or CL_MEM_HOST_WRITE_ONLY flag "
     "forbids the host this access."},
    {-59, "clCreateImage* clCreateSampler*",
     "No device of this context supports images. Ask for CL_DEVICE_IMAGE_SUPPORT first."},
    {-59, "clSetUserEventStatus", "A user event's status can be set only once."},
    {-60, NULL,
     "The OpenGL object to be shared does not exist or has no storage yet, or the memory object "
     "was not made from one."},
    {-61, NULL,
     "The size is 0, or more than CL_DEVICE_MAX_MEM_ALLOC_SIZE, which may be only a quarter of the "
     "device's memory. A negative int turns into a huge size_t."},
    {-62, NULL, "The OpenGL texture has no such mipmap level, or the driver shares only level 0."},
    {-63, NULL,
     "A global size is too large for the device or, before OpenCL 2.1, is 0 or NULL. The array "
     "must hold size_t values, one for each dimension."},
    {-64, NULL,
     "The list of properties holds an unknown name, a wrong value or one name twice. It is made of "
     "pairs, and ends with 0."},
    {-65, NULL,
     "The cl_image_desc is NULL or holds a wrong value. Set all of it to zero first; the row pitch "
     "stays 0 unless there is a host pointer."},
    {-66, NULL, "clCompileProgram does not know one of the options."},
    {-67, NULL,
     "clLinkProgram does not know one of the options. Those such as -D belong to "
     "clCompileProgram."},
    {-68, NULL,
     "The partition asks for more sub-devices or more compute units than the device has, or for a "
     "negative count."},
    {-69, NULL,
     "A pipe's packet size or number of packets is 0, or the packet is larger than "
     "CL_DEVICE_PIPE_MAX_PACKET_SIZE."},
    {-70, NULL, "A queue_t parameter needs a queue that was created with CL_QUEUE_ON_DEVICE."},
    {-71, NULL, "The SPIR-V program has no specialisation constant with that number."},
    {-72, NULL,
     "The buffer or __local array is larger than the limit that the kernel declares for this "
     "parameter."},
    {-1001, NULL,
     "The loader found no driver: none is installed, or its .icd file is missing or wrong. `make "
     "doctor` finds out which, and how to repair it."},
    {0, NULL, NULL},
};

static bool row_covers(const ClErrorRow *row, const char *call)
{
    g_auto(GStrv) patterns = g_strsplit(row->calls ? row->calls : "", " ", -1);
    for (char **pattern = patterns; call && *pattern; pattern++)
        if (g_pattern_match_simple(*pattern, call))
            return true;
    return false;
}

const char *cl_error_advice(int code, const char *call)
{
    const char *general = NULL;
    for (const ClErrorRow *row = cl_error_rows; row->advice; row++) {
        if (row->code == code && row_covers(row, call))
            return row->advice;
        if (row->code == code && !row->calls)
            general = row->advice;
    }
    return general;
}

static bool names(const char *text, int code)
{
    const char *name = wb_error_name(code);
    return g_ascii_strcasecmp(text, name) == 0 || g_ascii_strcasecmp(text, name + 3) == 0;
}

bool cl_error_parse(const char *text, int *code)
{
    char *end;
    const gint64 number = g_ascii_strtoll(text, &end, g_str_has_prefix(text, "0x") ? 16 : 10);
    const bool is_number = *text && !*end;
    for (const ClErrorRow *row = cl_error_rows; row->advice; row++) {
        /* People drop the sign, and programs print the code as unsigned. */
        if (is_number ? number == row->code || number == -row->code || number == (uint32_t)row->code
                      : names(text, row->code)) {
            *code = row->code;
            return true;
        }
    }
    return false;
}

static bool find_match(const char *pattern, const char *line, int *code)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, line, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 0);
        if (cl_error_parse(word, code) && *code != 0)
            return true;
    }
    return false;
}

bool cl_error_find(const char *line, int *code)
{
    return find_match("\\b[A-Z]+(_[A-Z]+)+\\b", line, code) ||
           (g_regex_match_simple("\\bcl[A-Z]|(?i)err|fail|return|status|code", line, 0, 0) &&
            find_match("(?<![\\w.-])(-\\d+|0x(?i)f{5}\\w+|42949\\d+)\\b(?!\\.\\d)", line, code));
}
