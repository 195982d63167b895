# This suite encodes its clips with FFmpeg's libraries, and is built only where they are.
DECODE := 05-video-stacking/1-decode
ifndef HAVE_VIDEO
SUITES := $(filter-out %/$(DECODE).so,$(SUITES))
endif
$(BUILD)/suites/$(DECODE).so: PART_LIBS = $(LIBAV_LIBS)
$(BUILD)/obj/solutions/$(DECODE)/%: PART_CFLAGS += $(LIBAV_CFLAGS) \
    -DLIBAV_FLAGS=$(call quoted,"$(LIBAV_CFLAGS) $(LIBAV_LIBS)")
$(call objects,solutions/$(DECODE)/suite.c): $(CONFIG)
tidy/solutions/$(DECODE)/suite.c: TIDY_FLAGS += -DLIBAV_FLAGS='""'
