package no_public_bucket

changed contains resource if {
	some resource in input.resource_changes
	some action in resource.change.actions
	action in {"create", "update"}
}

deny contains message if {
	some resource in changed
	resource.type in {"aws_s3_bucket", "aws_s3_bucket_acl"}
	resource.change.after.acl in {"public-read", "public-read-write", "authenticated-read"}
	message := sprintf("%s makes a bucket public", [resource.address])
}

deny contains message if {
	some resource in changed
	resource.type == "google_storage_bucket_iam_member"
	resource.change.after.member in {"allUsers", "allAuthenticatedUsers"}
	message := sprintf("%s makes a bucket public", [resource.address])
}

warn contains message if {
	some resource in changed
	resource.type == "aws_s3_bucket_public_access_block"
	some setting in ["block_public_acls", "block_public_policy", "ignore_public_acls", "restrict_public_buckets"]
	resource.change.after[setting] == false
	message := sprintf("%s leaves %s off", [resource.address, setting])
}
