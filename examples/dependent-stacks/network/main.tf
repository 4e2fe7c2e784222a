terraform {
  required_version = ">= 1.10"

  backend "s3" {
    bucket       = "example-terraform-state"
    key          = "network/terraform.tfstate"
    region       = "us-east-1"
    use_lockfile = true
  }
}

locals {
  zones = toset(["a", "b"])
}

resource "terraform_data" "vpc" {
  input = "10.0.0.0/16"
}

output "vpc_id" {
  value = terraform_data.vpc.id
}

output "zones" {
  value = local.zones
}
