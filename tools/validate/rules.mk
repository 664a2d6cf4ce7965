# The parts of `make validate`. Each is the program in the folder of its name.
#
# make validate-traffic           the traffic model against computed and exact results
# make validate-people            the crowd model against Weidmann, door flows and the RiMEA tests
# make validate-maps MAPS=FOLDER  routes and traffic on the .osm files in that folder
# make validate-mayor             scripted players of the game, from doing nothing to good engineering
# make strength-rpsls             on its own: the champion against sparring opponents

VALIDATORS = $(patsubst %.c,$(BUILD)/%,$(wildcard tools/validate/*/validate.c))
TOOLS += $(VALIDATORS)
$(VALIDATORS): $(BUILD)/%/validate: $$(call objects,$$(wildcard $$*/*.c))
$(BUILD)/tools/validate/maps/validate: $(call objects,tests/support/laws.c tests/support/street_laws.c)

# A few short games of the mayor are a test too.
$(BUILD)/libsupport.a: $(call objects,tools/validate/mayor/players.c)

.PHONY: validate validate-traffic validate-people validate-maps validate-mayor strength-rpsls

# One after the other, so that their tables do not get mixed up.
validate:
	@for part in traffic people maps mayor; do $(MAKE) validate-$$part || exit; done
	@TRIES=300 CK_TIMEOUT_MULTIPLIER=20 $(MAKE) test-world/path

validate-traffic validate-people validate-mayor: validate-%: $(BUILD)/tools/validate/%/validate
	@$<

validate-maps: $(BUILD)/tools/validate/maps/validate
	@$< village $(if $(MAPS),$(wildcard $(MAPS)/*.osm))

strength-rpsls: $(BUILD)/tools/validate/rpsls/validate
	@for symbols in 3 5; do for set in tuning held-out; do $< $$set $$symbols 20 || exit; done; done
