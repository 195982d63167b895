# The simulator: an OpenCL driver that compiles kernels for this machine and watches them run.
SIM_LIBRARY := $(BUILD)/libexec/clbook-sim.so
SIM_OBJECTS := $(call objects,$(wildcard checker/simulator/*.c checker/simulator/*/*.c))

$(SIM_OBJECTS): PART_CFLAGS += -fvisibility=hidden $(OPENCL_CFLAGS)

SIM_DRIVER := $(wildcard checker/simulator/driver/*.c)
$(call objects,$(SIM_DRIVER)) $(SIM_DRIVER:%=tidy/%): $(OPENCL_FUNCTIONS)
$(call objects,$(SIM_DRIVER)): C_WARNINGS += -Wno-unused-parameter
$(call objects,$(SIM_DRIVER)): PART_CFLAGS += -I$(BUILD)
tidy/checker/simulator/driver/%: TIDY_FLAGS += -I$(BUILD)
# AddressSanitizer would take a fiber's old frames for live ones.
$(call objects,$(wildcard checker/simulator/*/*.c)): override CFLAGS += -fno-sanitize=address

SIM_TOOLS := $(foreach tool,SIM_CLANG SIM_BITCODE SIM_LINKER,-D$(tool)='"$($(tool))"')
$(call objects,$(wildcard checker/simulator/compile/*.c)): PART_CFLAGS += $(SIM_TOOLS)
tidy/checker/simulator/compile/%: TIDY_FLAGS += $(SIM_TOOLS)

$(call objects,checker/simulator/builtins/printf.c): PART_CFLAGS += -Wno-psabi

# The built-in functions that are written in OpenCL C, with what they use of PoCL's.
SIM_BUILTINS := $(call objects,$(wildcard checker/simulator/builtins/*.cl))
$(SIM_BUILTINS): $(BUILD)/obj/%.o: %.cl $(BUILD)/toolchain
	@mkdir -p $(@D)
	@$(SIM_CLANG) -cl-std=CL3.0 -Xclang -cl-ext=+all,-__opencl_c_generic_address_space \
	    -Xclang -cl-ext=-__opencl_c_pipes,-__opencl_c_device_enqueue \
	    -I. -idirafter $(dir $(SIM_BITCODE))include \
	    -O1 -fno-strict-aliasing -fPIC -fsigned-char -fvisibility=hidden \
	    -Wall -Wno-psabi -Wno-linker-warnings -Wno-unknown-warning-option \
	    $(if $(WERROR),-Werror) -MMD -MP \
	    -Xclang -mlink-builtin-bitcode -Xclang $(SIM_BITCODE) -c -o $@ $<

# Kernels get the arithmetic of `long long`, which has 128 bits in OpenCL C, through the simulator.
SIM_LIBS += -Wl,--push-state,--no-as-needed -lgcc_s -Wl,--pop-state

# A kernel's library finds the simulator by its soname.
$(SIM_LIBRARY): $(SIM_OBJECTS) $(SIM_BUILTINS) $(EVIDENCE_OBJECTS) $(call objects,checker/source/kernel_files.c)
	$(call link,-shared -Wl$(COMMA)-soname=$(@F)$(COMMA)-z$(COMMA)defs $(SIM_LIBS) $(GLIB_LIBS) $(JANSSON_LIBS) -pthread -lm)

.PHONY: simulator
simulator: $(SIM_LIBRARY)
tools: $(if $(HAVE_SIMULATOR),$(SIM_LIBRARY))

SIM_TESTS := simulator simulator_scripts kernel_compiler kernel_debugger builtins every_builtin \
             sampling trace
SIM_TEST_PROGRAMS := $(SIM_TESTS:%=$(BUILD)/tests/%_test)
$(SIM_TEST_PROGRAMS): $(call objects,tests/builtins/simulated.c) $(SIM_LIBRARY)
$(SIM_TEST_PROGRAMS): PART_LIBS += $(OPENCL_LIBS)
$(BUILD)/tests/every_builtin_test: $(call objects,checker/simulator/compile/options.c)
$(call objects,tests/every_builtin_test.c): PART_CFLAGS += $(SIM_TOOLS)
tidy/tests/every_builtin_test.c: TIDY_FLAGS += $(SIM_TOOLS)
test: $(SIM_LIBRARY)

# This machine's gdb cannot follow a program that qemu runs.
.PHONY: test-arm64
test-arm64:
	@MAKEFLAGS= MAKELEVEL=0 scripts/test-arm64 $(BUILD)/arm64 $(SIM_CLANG) \
	    $(or $(ONLY),$(filter-out kernel_debugger,$(SIM_TESTS)))

bench-simulator: $(CLBENCH) $(SIM_LIBRARY)
	@$< simulator
	@if command -v nvcc >/dev/null && nvidia-smi >/dev/null 2>&1; then $(MAKE) bench-racecheck; fi

.PHONY: bench-racecheck
bench-racecheck: $(CLBENCH) $(SIM_LIBRARY) $(BUILD)/bench/racecheck
	@$< simulator --racecheck $(BUILD)/bench/racecheck
$(BUILD)/bench/racecheck: bench/racecheck.cu
	@mkdir -p $(@D) && nvcc -O2 -arch=native -o $@ $<
