# The probe, which asks the drivers questions on behalf of clbook.
$(BUILD)/libexec/probe: $(call objects,common/device/probe/main.c common/device/answer.c \
        common/opencl/device_list.c common/device_selector.c common/schema.c common/files.c)
	$(call link,$(GLIB_LIBS) $(JANSSON_LIBS) $(OPENCL_LIBS) -ldl)
tools: $(BUILD)/libexec/probe

# `make doctor [FIX=1] [JSON=1]` works before anything is set up, and installs nothing.
.PHONY: doctor
doctor:
	+@$(if $(ONLY_LOOKING),:) $(SETUP_ENVIRONMENT) scripts/doctor $(BUILD) $(if $(FIX),--fix) $(if $(JSON),--json)

$(BUILD)/tests/doctor-driver.so: $(call objects,tests/doctor/driver.c)
	$(call link,-shared -ldl)
$(BUILD)/tests/doctor-choose: $(call objects,tests/doctor/choose.c grader/course/places.c \
        $(wildcard common/*.c common/device/*.c grader/doctor/*.c))
	$(call link,$(GLIB_LIBS) $(JANSSON_LIBS))
test: $(BUILD)/tests/doctor-driver.so $(BUILD)/tests/doctor-choose
