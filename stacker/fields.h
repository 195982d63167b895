/* Interlaced video: the even and the odd rows of a frame, its fields, were taken at two times. */
#pragma once

#include <libavutil/frame.h>
#include <stdbool.h>

/* If the frame is marked as interlaced and the picture moved between its fields, makes a whole
 * frame of each, in the order of time, for the caller to free. A still picture is better left with
 * all its rows. */
bool fields_split(const AVFrame *pixels, AVFrame *fields[2]);
