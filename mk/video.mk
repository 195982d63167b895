# Chapter 5's suites. All draw the sample scene; only the first, about decoding, needs FFmpeg.
include stacker/sample/sample.mk
VIDEO_SUITES := $(filter $(BUILD)/suites/05-%,$(SUITES))
$(VIDEO_SUITES): $(call objects,stacker/sample/scene.c)

DECODE := solutions/05-video-stacking/1-decode
DECODE_SUITE := $(BUILD)/suites/05-video-stacking/1-decode.so
$(DECODE_SUITE): $(call objects,$(DECODE)/clip.c stacker/sample/clip.c)
$(DECODE_SUITE): PART_LIBS = $(LIBAV_LIBS)
$(call objects,$(DECODE)/suite.c $(DECODE)/clip.c): PART_CFLAGS += $(LIBAV_CFLAGS) \
    -DLIBAV_FLAGS=$(call quoted,"$(LIBAV_CFLAGS) $(LIBAV_LIBS)")
$(call objects,$(DECODE)/suite.c): $(CONFIG)
tidy/$(DECODE)/suite.c: TIDY_FLAGS += -DLIBAV_FLAGS='""'
