# The launcher that confines and watches each untrusted program.
CONFINE := $(BUILD)/libexec/clbook-confine

$(CONFINE): $(call objects,$(wildcard grader/sandbox/launcher/*.c) grader/sandbox/shared/identity.c)
	$(call link,$(SECCOMP_LIBS))
tools: $(CONFINE)

$(BUILD)/tests/sandbox-subject: $(call objects,tests/sandbox/subject.c)
	$(call link,-pthread $(OPENCL_LIBS))
$(BUILD)/tests/sandbox_test: | $(BUILD)/tests/sandbox-subject
