# The simulator: an OpenCL driver that compiles kernels for this machine and watches them run.
SIM_LIBRARY := $(BUILD)/libexec/clbook-sim.so
SIM_OBJECTS := $(call objects,$(wildcard checker/simulator/*.c checker/simulator/*/*.c))

$(SIM_OBJECTS): PART_CFLAGS += -fvisibility=hidden $(OPENCL_CFLAGS)

# A kernel's library finds the simulator by its soname.
$(SIM_LIBRARY): $(SIM_OBJECTS) $(call objects,checker/evidence.c)
	$(call link,-shared -Wl$(COMMA)-soname=$(@F)$(COMMA)-z$(COMMA)defs $(SIM_LIBS) $(GLIB_LIBS) -lm)

.PHONY: simulator
simulator: $(SIM_LIBRARY)
