package required_tags

required := {"Owner", "Environment"}

deny contains message if {
	some resource in input.resource_changes
	some action in resource.change.actions
	action in {"create", "update"}

	# Only resources that can be tagged have the attribute, and `tags_all` includes the provider's default tags.
	"tags" in object.keys(resource.change.after)
	present := {key | some field in ["tags", "tags_all"]; resource.change.after[field][key]}
	missing := required - present
	count(missing) > 0
	message := sprintf("%s lacks the tags %s", [resource.address, concat(", ", sort(missing))])
}
