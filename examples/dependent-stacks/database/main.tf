terraform {
  required_version = ">= 1.10"

  backend "s3" {
    bucket       = "example-terraform-state"
    key          = "database/terraform.tfstate"
    region       = "us-east-1"
    use_lockfile = true
  }
}

data "terraform_remote_state" "network" {
  backend = "s3"

  config = {
    bucket = "example-terraform-state"
    key    = "network/terraform.tfstate"
    region = "us-east-1"
  }
}

resource "terraform_data" "replica" {
  for_each = data.terraform_remote_state.network.outputs.zones

  input = {
    zone   = each.key
    vpc_id = data.terraform_remote_state.network.outputs.vpc_id
  }
}

output "hosts" {
  value = [for zone in keys(terraform_data.replica) : "db-${zone}.example.com"]
}
