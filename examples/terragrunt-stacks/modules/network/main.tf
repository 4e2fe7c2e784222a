terraform {
  required_version = ">= 1.10"
}

variable "zones" {
  type = set(string)
}

resource "terraform_data" "vpc" {
  input = "10.0.0.0/16"
}

output "vpc_id" {
  value = terraform_data.vpc.id
}

output "zones" {
  value = var.zones
}
