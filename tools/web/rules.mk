# make web        build/web/gridtown.html: the whole program in one file, for any browser
# make test-web   the page in Chromium and Firefox; BROWSERS=chromium tries only that one
# make lint-web   clang-tidy for the page's own C, and types and ESLint for its JavaScript
# make bench-web  the page's speed, beside the native program's

WEB = $(BUILD)/web
MINI_GMP ?= /usr/share/gnulib/lib
LICENSES ?= /usr/share/common-licenses
BROWSERS ?= chromium firefox
CHROMIUM_TESTS ?= tests/web/test_*.js
FIREFOX_TESTS ?= tests/web/test_*.js

WEB_OWN_SOURCES := $(sort $(wildcard $(subst %,*.c,$(WEB_PATTERNS))))
NATIVE_ONLY = src/cli/% src/platform/sdl/% src/platform/pictures/% src/platform/expat/% \
	$(subst /web/,/posix/,$(WEB_OWN_SOURCES))
WEB_SOURCES = $(filter-out $(NATIVE_ONLY),$(SOURCES)) $(WEB_OWN_SOURCES)
WEB_OBJECTS = $(patsubst %.c,$(WEB)/%.o,$(WEB_SOURCES)) $(WEB)/assets.o $(WEB)/mini-gmp.o
PAGE_FILES = $(wildcard src/web/page/*)

# emcc takes longer to start than clang to compile a file, so it is asked only once for its flags.
# The three extensions of WebAssembly are in all browsers since 2021. With limbs of 32 bits, the
# exact solver would count its work differently, and give up on other games.
WEB_CC ?= $(shell em-config LLVM_ROOT)/clang$(addprefix -,$(filter-out None,$(shell em-config CLANG_ADD_VERSION)))
WEB_FLAGS = @$(WEB)/flags -mbulk-memory -mnontrapping-fptoint -msign-ext $(DIALECT) \
	-Isrc/platform/web -isystem $(MINI_GMP) -DMINI_GMP_LIMB_TYPE='long long'
WEB_CFLAGS ?= -O2
compile_for_web = $$(cat $(WEB)/compiler) $(WEB_FLAGS) $(WEB_CFLAGS) -MMD -MP -c -o $@ $<

.PHONY: web test-web lint-web bench-web
web: $(WEB)/gridtown.html

$(WEB)/flags: | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@emcc --cflags > $@

$(WEB)/compiler: | $(WEB)/flags
	@echo '$(WEB_CC)' > $@

$(WEB)/%.o: %.c | $(WEB)/compiler
	@echo "compile $< for the page"
	@mkdir -p $(@D)
	@$(compile_for_web) $(WARNINGS)

# A call costs more in WebAssembly, so the loops over pixels and over cars take in what they call.
$(WEB)/src/view/canvas/canvas.o: WEB_CFLAGS += -mllvm -inlinehint-threshold=2000
$(WEB)/src/world/traffic/%.o: WEB_CFLAGS += -O3 -mllvm -inline-threshold=1000

$(WEB)/assets.o: $(BUILD)/assets.c | $(WEB)/compiler
	@$(compile_for_web)

$(WEB)/mini-gmp.o: | $(WEB)/compiler
	@$$(cat $(WEB)/compiler) $(WEB_FLAGS) $(WEB_CFLAGS) -DNDEBUG -c -o $@ $(MINI_GMP)/mini-gmp.c

# Debian's Emscripten needs Debian's modules, whichever Node.js is installed. The linker reports
# undefined functions; Emscripten must not, for it does not know those that the page supplies.
EMCC_LINK = NODE_PATH=/usr/share/nodejs emcc -O1 --profiling-funcs -sWASM_BIGINT -sDYNAMIC_EXECUTION=0 \
	-sMODULARIZE -sEXPORT_NAME=createRuntime -sINVOKE_RUN=0 \
	-sEXPORTED_FUNCTIONS=_main,_malloc,_free -sEXPORTED_RUNTIME_METHODS=callMain,FS,ENV \
	-sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sTOTAL_STACK=8MB \
	-sLLD_REPORT_UNDEFINED -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0

# runtime.js is Emscripten's side of the C library.
$(WEB)/gridtown.wasm: tools/web/asyncify.sh $(WEB_OBJECTS)
	@echo "link $@"
	@$(EMCC_LINK) -sENVIRONMENT=web -o $(WEB)/runtime.js $(WEB_OBJECTS)
	@$< $(WEB) $(WEB_OBJECTS)

$(WEB)/gridtown.html: tools/web/bundle.js $(WEB)/gridtown.wasm $(PAGE_FILES) assets/desktop/gridtown.svg
	@node $< $(WEB) $(LICENSES)/LGPL-3 $(LICENSES)/GPL-3
	@echo "The page is $@."

NODE_PACKAGES = tools/web/node_modules/.package-lock.json
$(NODE_PACKAGES): tools/web/package-lock.json | $(AFTER_SETUP)
	@cd tools/web && npm ci --ignore-scripts --no-audit --no-fund

WEB_TEST_ENVIRONMENT = GRIDTOWN="$(abspath $(BUILD)/gridtown)" GRIDTOWN_PAGE="$(abspath $(WEB)/gridtown.html)"

# The page's objects under the command line, for Node.js. It reaches results that the page only draws.
WEB_CLI_OBJECTS = $(patsubst %.c,$(WEB)/%.o,$(filter src/cli/%,$(SOURCES)))
$(WEB)/commands.cjs: $(WEB_CLI_OBJECTS) $(filter-out $(WEB)/src/web/%,$(WEB_OBJECTS))
	@$(EMCC_LINK) -sENVIRONMENT=node -sEXIT_RUNTIME -sNODEJS_CATCH_EXIT=0 -sNODEJS_CATCH_REJECTION=0 \
		-o $(@:.cjs=.js) $^
	@mv $(@:.cjs=.js) $@

test-web: web $(WEB)/commands.cjs $(BUILD)/gridtown $(NODE_PACKAGES)
	@$(WEB_TEST_ENVIRONMENT) node --test --test-reporter=spec tests/web/commands.js
	@for browser in $(BROWSERS); do \
		echo "in $$browser:"; \
		case $$browser in firefox) set -- $(FIREFOX_TESTS) ;; *) set -- $(CHROMIUM_TESTS) ;; esac; \
		$(WEB_TEST_ENVIRONMENT) GRIDTOWN_BROWSER=$$browser \
			node --test --test-reporter=spec --test-concurrency=1 "$$@" || exit; \
	done

bench-web: web $(BUILD)/gridtown $(BUILD)/tools/bench/window $(NODE_PACKAGES)
	@for browser in $(BROWSERS); do \
		$(WEB_TEST_ENVIRONMENT) GRIDTOWN_BROWSER=$$browser \
			node tools/web/bench.js $(BUILD)/tools/bench/window || exit; \
	done

lint-web: $(patsubst %.c,$(WEB)/lint/%.ok,$(WEB_OWN_SOURCES)) $(NODE_PACKAGES)
	tools/web/node_modules/.bin/tsc --project tools/web
	tools/web/node_modules/.bin/eslint --config tools/web/eslint.config.js src/web tests/web tools/web

$(WEB)/lint/%.ok: %.c $(WEB)/%.o .clang-tidy
	@echo "lint $<"
	@mkdir -p $(@D)
	@$$(cat $(WEB)/compiler) $(WEB_FLAGS) $(WARNINGS) -Werror -S -o /dev/null $<
	@$(CLANG_TIDY) $< -- $$(cat $(WEB)/flags) $(filter-out @%,$(WEB_FLAGS)) -fno-caret-diagnostics
	@touch $@

-include $(wildcard $(WEB_OBJECTS:.o=.d) $(WEB_CLI_OBJECTS:.o=.d))
