# The launcher that confines and watches each untrusted program.
CONFINE := $(BUILD)/libexec/clbook-confine

$(CONFINE): $(call objects,$(wildcard grader/sandbox/launcher/*.c) grader/sandbox/shared/identity.c)
	$(call link,$(SECCOMP_LIBS))
tools: $(CONFINE)

$(call objects,grader/sandbox/system.c): PART_CFLAGS += $(SIM_TOOLS)
tidy/grader/sandbox/system.c: TIDY_FLAGS += $(SIM_TOOLS)

$(BUILD)/tests/sandbox-subject: $(call objects,tests/sandbox/subject.c)
	$(call link,-pthread $(OPENCL_LIBS))
$(BUILD)/tests/sandbox_test: | $(BUILD)/tests/sandbox-subject
