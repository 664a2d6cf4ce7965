# make validate-traffic  the traffic model against computed and exact results

TOOLS += $(BUILD)/tools/validate_traffic/validate
$(BUILD)/tools/validate_traffic/validate: $(call objects,tools/validate_traffic/mirror.c)

.PHONY: validate-traffic
validate-traffic: $(BUILD)/tools/validate_traffic/validate
	@$<
