package instance_sizes

allowed := {"t3.micro", "t3.small", "t3.medium", "m6i.large"}

deny contains message if {
	some resource in input.resource_changes
	some action in resource.change.actions
	action in {"create", "update"}
	resource.type in {"aws_instance", "aws_launch_template"}
	size := resource.change.after.instance_type
	is_string(size)
	not size in allowed
	message := sprintf("%s is a %s; allowed are %s", [resource.address, size, concat(", ", sort(allowed))])
}
