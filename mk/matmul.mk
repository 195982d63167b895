# kernels/matmul, its part of clbench, and its tests.
include kernels/runtime/runtime.mk
MATMUL_OBJECTS := $(call objects,$(wildcard kernels/matmul/*.c)) \
                  $(call embed,$(wildcard kernels/matmul/*.cl))

# The library that docs/matmul.md describes.
$(BUILD)/lib/libmatmul.a: $(MATMUL_OBJECTS) $(RUNTIME_OBJECTS)
	@mkdir -p $(@D) && rm -f $@ && $(AR) rcs $@ $^
all: $(BUILD)/lib/libmatmul.a

# A peer takes part if it is installed.
MATMUL_PEERS := $(if $(CLBLAST_LIBS),clblast) $(if $(OPENBLAS_LIBS),openblas)
MATMUL_BENCH_OBJECTS := $(call objects,bench/matmul.c \
    $(patsubst %,bench/matmul_%.c,data problem ladder tuned cublas $(MATMUL_PEERS)))
MATMUL_LADDER := $(patsubst %,solutions/04-matmul/%/kernel.cl,1-naive 2-coalesced 3-tiled 4-register-blocks)

$(BUILD)/obj/bench/matmul_clblast.o: PART_CFLAGS = $(CLBLAST_CFLAGS)
$(BUILD)/obj/bench/matmul_openblas.o: PART_CFLAGS = $(OPENBLAS_CFLAGS)
$(CLBENCH): $(MATMUL_BENCH_OBJECTS) $(MATMUL_OBJECTS) $(call embed,$(MATMUL_LADDER))
CLBENCH_LIBS += $(CLBLAST_LIBS) $(OPENBLAS_LIBS) -ldl

# Large square, odd and oblong shapes. A GPU needs larger ones than this: see docs/performance.md.
MATMUL_SHAPES ?= 1024 2048 1531x1777x1279 4096x512x1024 512x4096x1024 2048x2048x256
bench-matmul: $(CLBENCH)
	@$< matmul $(BENCH_DEVICE) $(MATMUL_SHAPES)

$(BUILD)/tests/matmul_test: PART_LIBS = $(OPENCL_LIBS)
$(BUILD)/tests/matmul_test: $(MATMUL_OBJECTS) $(RUNTIME_OBJECTS) \
    $(call objects,tests/matmul/trial.c tests/matmul/awkward.c bench/matmul_data.c) \
    $(call embed,tests/matmul/emulated_ptx.cl)
test: $(if $(filter matmul_simulator,$(ONLY)),$(BUILD)/tests/matmul_test)
$(BUILD)/tests/matmul_bench_test: PART_LIBS = $(OPENCL_LIBS)
$(BUILD)/tests/matmul_bench_test: $(MATMUL_OBJECTS) $(RUNTIME_OBJECTS) \
    $(call objects,bench/matmul_problem.c bench/matmul_data.c)
