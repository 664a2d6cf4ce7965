# make validate-mayor  scripted players of the game, from doing nothing to good engineering

TOOLS += $(BUILD)/tools/validate_mayor/validate
$(BUILD)/tools/validate_mayor/validate: $(call objects,tools/validate_mayor/players.c)

.PHONY: validate-mayor
validate-mayor: $(BUILD)/tools/validate_mayor/validate
	@$<

# A few short games are a test too.
$(BUILD)/libsupport.a: $(call objects,tools/validate_mayor/players.c)
