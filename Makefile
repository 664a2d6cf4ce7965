# make            build build/gridtown
# make setup run  install what is missing, build, and play
# make setup web  build build/web/gridtown.html, which runs in a browser
# make test       run every test; make test-world/lights runs tests/world/test_lights.c alone
# make tidy       formatting, clang-tidy, shellcheck and the layers
# make lint       those, and every file compiled with -Werror
# make sanitize   the tests under AddressSanitizer and UndefinedBehaviorSanitizer
# make bench      speed, beside plain C loops, SUMO and 1.0.0
# make validate   the models against published and computed results
#
# More targets, such as install, deb, fuzz and same, are explained at the top of tools/*/rules.mk.

BUILD ?= build
CFLAGS ?= -O2 -g
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
MAKEFLAGS += $(if $(filter 0,$(MAKELEVEL)),-j$(JOBS)) --no-print-directory

WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
# Without contraction every compiler and processor rounds alike.
DIALECT = -std=c11 -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE -ffp-contract=off -fno-math-errno -Isrc
SANITIZERS = -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

# Asked when a recipe runs, which is after `setup` has installed the packages.
FRONT_PACKAGES = sdl2 SDL2_ttf fontconfig libpng libjpeg expat
FRONT_CFLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(FRONT_PACKAGES)))
FRONT_LIBS = $(shell pkg-config --libs $(FRONT_PACKAGES))
CORE_CFLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags gmp))
CORE_LIBS = $(shell pkg-config --libs gmp) -lm -pthread $(if $(filter Darwin,$(shell uname)),-liconv)
TEST_CFLAGS = -Itests $(shell pkg-config --cflags check)
TEST_LIBS = $(shell pkg-config --libs check) -lgif

# The core is compiled and tested without SDL's headers and libraries, so it cannot come to
# depend on them.
CORE_FOLDERS = base language world dice rpsls run
CORE_PATTERNS = $(foreach folder,$(CORE_FOLDERS),src/$(folder)/% tests/$(folder)/%) \
	src/platform/posix/% tests/platform/%

# The page has a compiler of its own: see tools/web/rules.mk.
WEB_PATTERNS = src/web/% src/platform/web/%

files = $(sort $(shell find $(1) -name node_modules -prune -o -name '$(2)' -print))
SOURCES := $(filter-out $(WEB_PATTERNS),$(call files,src,*.c))
TEST_SOURCES := $(call files,tests,test_*.c)
SUPPORT_SOURCES := $(sort $(wildcard tests/support/*.c))
TOOL_SOURCES := $(call files,tools,*.c)
ALL_SOURCES = $(SOURCES) $(TEST_SOURCES) $(SUPPORT_SOURCES) $(TOOL_SOURCES)
C_FILES := $(call files,src tests tools,*.[ch])
ASSETS := $(sort $(wildcard assets/scenarios/*.town assets/dice/*.dice assets/bots/*.script))
LOCALES := $(sort $(wildcard assets/locale/*.po))

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
CORE_OBJECTS = $(call objects,$(filter $(CORE_PATTERNS),$(SOURCES))) $(BUILD)/assets.o
FRONT_OBJECTS = $(call objects,$(filter-out $(CORE_PATTERNS) src/cli/main.c,$(SOURCES)))
CORE_TESTS = $(patsubst %.c,$(BUILD)/%,$(filter $(CORE_PATTERNS),$(TEST_SOURCES)))
FRONT_TESTS = $(patsubst %.c,$(BUILD)/%,$(filter-out $(CORE_PATTERNS),$(TEST_SOURCES)))
TEST_RUNS = $(subst /test_,/,$(patsubst tests/%.c,test-%,$(TEST_SOURCES)))

# In `make setup run` and `make setup test` nothing may start before the packages are there.
AFTER_SETUP = $(filter setup,$(MAKECMDGOALS))
purpose_of = $(if $(filter run all install,$(1)),play,$(or $(filter web,$(1)),$(if $(filter %-web,$(1)),test-web,test)))
SETUP_FOR = $(or $(sort $(foreach goal,$(filter-out setup,$(MAKECMDGOALS)),$(call purpose_of,$(goal)))),play)

.PHONY: all setup run test bench sanitize objects tidy lint format clean $(TEST_RUNS)
.DELETE_ON_ERROR:
.SECONDEXPANSION:

all: $(BUILD)/gridtown

setup:
	@for purpose in $(SETUP_FOR); do tools/setup.sh $$purpose || exit; done

run: $(BUILD)/gridtown
	@tools/run.sh $<

$(BUILD)/gridtown: $(BUILD)/src/cli/main.o $(BUILD)/libfront.a $(BUILD)/libcore.a
	@echo "link $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(FRONT_LIBS) $(CORE_LIBS)

$(BUILD)/libcore.a: $(CORE_OBJECTS)
$(BUILD)/libfront.a: $(FRONT_OBJECTS)
$(BUILD)/libsupport.a: $(call objects,$(SUPPORT_SOURCES))
$(BUILD)/%.a:
	@rm -f $@ && $(AR) qcs $@ $^

flags_for = $(DIALECT) $(WARNINGS) $(CPPFLAGS) $(CORE_CFLAGS) \
	$(if $(filter $(CORE_PATTERNS),$(1)),,$(FRONT_CFLAGS)) $(if $(filter tests/%,$(1)),$(TEST_CFLAGS))

# GCC turns the loops of the fast path into vector instructions only at -O3.
$(BUILD)/src/world/traffic/%.o: override CFLAGS := $(CFLAGS:-O2=-O3)

$(BUILD)/%.o: %.c | $(AFTER_SETUP)
	@echo "compile $<"
	@mkdir -p $(@D)
	@$(CC) $(call flags_for,$<) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/assets.c: tools/embed.sh $(ASSETS) $(LOCALES) assets/scenarios assets/dice assets/bots \
		assets/locale
	@mkdir -p $(@D)
	@tools/embed.sh bundled $(ASSETS) > $@
	@tools/embed.sh locale $(LOCALES) >> $@

$(BUILD)/assets.o: $(BUILD)/assets.c src/base/bundle.h | $(AFTER_SETUP)
	@$(CC) $(DIALECT) $(CFLAGS) -c -o $@ $<

$(CORE_TESTS): %: %.o $(BUILD)/libsupport.a $(BUILD)/libcore.a
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(TEST_LIBS) $(CORE_LIBS)

$(FRONT_TESTS): %: %.o $(BUILD)/libsupport.a $(BUILD)/libfront.a $(BUILD)/libcore.a | $(BUILD)/gridtown
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(TEST_LIBS) $(FRONT_LIBS) $(CORE_LIBS)

test: $(TEST_RUNS)
	@echo "All $(words $(TEST_RUNS)) test suites passed."

$(TEST_RUNS): test-%: $(BUILD)/tests/$$(*D)/test_$$(*F)
	@GRIDTOWN="$(abspath $(BUILD)/gridtown)" GRIDTOWN_SOURCE="$(CURDIR)" $<

# Each folder in tools/ brings its own targets, and lists its programs in TOOLS.
include $(wildcard tools/*/rules.mk)

$(TOOLS): %: %.o $(BUILD)/libfront.a $(BUILD)/libcore.a
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(FRONT_LIBS) $(CORE_LIBS)

# One after the other, so that their timings do not disturb each other.
bench:
	@for part in world maps dice rpsls window growth $(if $(wildcard .git),release); do \
		$(MAKE) bench-$$part || exit; \
	done

# AddressSanitizer cannot start under the `ulimit -v` of tests/limits, and the packages are built
# without it. -g1 is enough for the lines in a report.
sanitize:
	@$(MAKE) BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g1 $(SANITIZERS)' \
		$(filter-out test-limits/% test-package/%,$(TEST_RUNS))

objects: $(call objects,$(ALL_SOURCES))

lint: tidy
	@$(MAKE) BUILD=$(BUILD)/strict CFLAGS='-O2 -Werror' objects

tidy: $(patsubst %.c,$(BUILD)/lint/%.ok,$(ALL_SOURCES))
	@clang-format --dry-run --Werror $(C_FILES)
	tools/layers.sh
	shellcheck .ci/run $(call files,tools,*.sh)

# The analyzer roams through much memory, and is quicker with huge pages and a larger pool.
MALLOC_TUNING = glibc.malloc.hugetlb=1:glibc.malloc.tcache_count=1000:glibc.malloc.top_pad=67108864
CLANG_TIDY = GLIBC_TUNABLES=$(MALLOC_TUNING) clang-tidy --quiet

$(BUILD)/lint/%.ok: %.c .clang-tidy | $(AFTER_SETUP)
	@echo "lint $<"
	@mkdir -p $(@D)
	@$(CC) $(call flags_for,$<) -MM -MP -MT $@ -MF $(@:.ok=.d) $<
	@$(CLANG_TIDY) $< -- $(call flags_for,$<) -fno-caret-diagnostics
	@touch $@

format:
	@clang-format -i $(C_FILES)

clean:
	rm -rf $(BUILD)

-include $(wildcard $(foreach to,$(BUILD) $(BUILD)/lint,$(patsubst %.c,$(to)/%.d,$(ALL_SOURCES))))
