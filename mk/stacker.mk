# clstack, built where FFmpeg's libraries and CFITSIO are present, with its tests and its benchmark.
include kernels/runtime/runtime.mk stacker/sample/sample.mk
CLSTACK := $(BUILD)/bin/clstack
STACK_OBJECTS := $(call objects,$(wildcard kernels/stack/*.c))
STACKER_OBJECTS := $(call objects,$(wildcard stacker/*.c))
STACK_ENGINE := $(STACK_OBJECTS) $(call embed,$(wildcard kernels/stack/*.cl)) $(RUNTIME_OBJECTS)

$(STACK_OBJECTS) $(STACKER_OBJECTS): PART_CFLAGS += $(LIBAV_CFLAGS) $(CFITSIO_CFLAGS) -fopenmp-simd
tidy/stacker/%: TIDY_FLAGS += $(CFITSIO_CFLAGS)
$(CLSTACK): $(STACKER_OBJECTS) $(STACK_ENGINE)
	$(call link,$(LIBAV_LIBS) $(CFITSIO_LIBS) $(GLIB_LIBS) $(OPENCL_LIBS) -lm)

$(BUILD)/obj/%.py.o: %.py
	$(embed_as_string)

ifneq ($(and $(HAVE_VIDEO),$(HAVE_FITS)),)
all: $(CLSTACK)
$(CLBENCH): $(call objects,bench/stack.c bench/stack_clips.c) $(call embed,bench/stack_peer.py) \
    $(SAMPLE_OBJECTS)
CLBENCH_LIBS += $(LIBAV_LIBS)
endif

bench-stack: $(CLBENCH) $(CLSTACK)
	@$< stack $(BENCH_DEVICE)

CLSTACK_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/clstack*_test.c))
$(CLSTACK_TESTS) $(BUILD)/tests/stack_test: $(SAMPLE_OBJECTS)
$(CLSTACK_TESTS) $(BUILD)/tests/stack_test: PART_LIBS = $(LIBAV_LIBS) $(OPENCL_LIBS)
$(CLSTACK_TESTS): $(call objects,tests/stack/studio.c)
$(BUILD)/tests/stack_test: $(STACK_ENGINE)
$(call objects,bench/stack.c tests/stack/studio.c $(wildcard tests/clstack*_test.c)): \
    PART_CFLAGS += $(LIBAV_CFLAGS)
