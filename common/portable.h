/* What every OpenCL GPU in use offers. Code that stays within these limits runs anywhere. */
#pragma once

enum { PORTABLE_GROUP_SIZE = 256, PORTABLE_LOCAL_BYTES = 32768, PORTABLE_CONSTANT_BYTES = 65536 };
