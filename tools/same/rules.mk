# make same  the pinned runs and stored files, with programs from other compilers and settings
# make pin   write today's hashes into tests/stored/pinned.txt

SAME_BUILDS ?= gcc-O0 clang-O0 clang-O2
SAME_RUNS = $(addprefix same-,$(SAME_BUILDS))

# These runs have no window and no pictures, so the code for those is compiled only once.
UNUSED_BY_SAME = $(filter $(BUILD)/src/app/% $(BUILD)/src/view/%,$(FRONT_OBJECTS))
front_objects_in = $(UNUSED_BY_SAME) \
	$(patsubst $(BUILD)/%,$(1)/%,$(filter-out $(UNUSED_BY_SAME),$(FRONT_OBJECTS)))

.PHONY: same pin $(SAME_RUNS)
same: $(SAME_RUNS)

$(SAME_RUNS): same-%: $(BUILD)/tests/stored/test_promises $(UNUSED_BY_SAME)
	@$(MAKE) BUILD=$(BUILD)/$* CC=$(firstword $(subst -O, ,$*)) CFLAGS=-O$(lastword $(subst -O, ,$*)) \
		FRONT_OBJECTS='$(call front_objects_in,$(BUILD)/$*)'
	@echo "built with $*:"
	@GRIDTOWN="$(abspath $(BUILD)/$*/gridtown)" GRIDTOWN_SOURCE="$(CURDIR)" $<

pin: $(BUILD)/gridtown
	@PATH="$(abspath $(BUILD)):$$PATH" tools/same/pin.sh tests/stored/pinned.txt
