# make same  the pinned runs and stored files, with programs from other compilers and settings
# make pin   write today's hashes into tests/stored/pinned.txt

SAME_BUILDS ?= gcc-O0 clang-O0 clang-O2
SAME_RUNS = $(addprefix same-,$(SAME_BUILDS))

.PHONY: same pin $(SAME_RUNS)
same: $(SAME_RUNS)

$(SAME_RUNS): same-%: $(BUILD)/tests/stored/test_promises
	@$(MAKE) BUILD=$(BUILD)/$* CC=$(firstword $(subst -O, ,$*)) CFLAGS=-O$(lastword $(subst -O, ,$*))
	@echo "built with $*:"
	@GRIDTOWN="$(abspath $(BUILD)/$*/gridtown)" GRIDTOWN_SOURCE="$(CURDIR)" $<

pin: $(BUILD)/gridtown
	@PATH="$(abspath $(BUILD)):$$PATH" tools/same/pin.sh tests/stored/pinned.txt
