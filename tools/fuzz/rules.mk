# make fuzz       every reader under libFuzzer, ASan and UBSan, for FUZZ_SECONDS each; needs clang
# make fuzz-NAME  the one in tools/fuzz/NAME.c; what it finds is saved in build/fuzz/finds

FUZZ_SECONDS ?= 600
FUZZ_CC ?= clang
FUZZ_NAMES = $(filter-out fuzz,$(basename $(notdir $(wildcard tools/fuzz/*.c))))
FUZZERS = $(addprefix $(BUILD)/tools/fuzz/,$(FUZZ_NAMES))

.PHONY: fuzz fuzzers $(addprefix fuzz-,$(FUZZ_NAMES))
fuzz: $(addprefix fuzz-,$(FUZZ_NAMES))

$(addprefix fuzz-,$(FUZZ_NAMES)): fuzz-%: fuzzers $(BUILD)/gridtown
	@GRIDTOWN=$(abspath $(BUILD)/gridtown) tools/fuzz/run.sh $* $(BUILD)/fuzz $(FUZZ_SECONDS)

fuzzers:
	@$(MAKE) BUILD=$(BUILD)/fuzz CC='$(FUZZ_CC)' CFLAGS='-O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link' \
		$(addprefix $(BUILD)/fuzz/tools/fuzz/,$(FUZZ_NAMES))

$(FUZZERS): %: %.o $(BUILD)/tools/fuzz/fuzz.o $(BUILD)/libfront.a $(BUILD)/libcore.a
	@$(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer -o $@ $(filter %.o,$^) $(filter %.a,$^) $(FRONT_LIBS) $(CORE_LIBS)

$(BUILD)/tools/fuzz/town: $(call objects,tests/support/laws.c tests/support/street_laws.c)
