terraform {
  required_version = ">= 1.10"
}

variable "vpc_id" {
  type = string
}

variable "zones" {
  type = set(string)
}

resource "terraform_data" "replica" {
  for_each = var.zones

  input = {
    zone   = each.key
    vpc_id = var.vpc_id
  }
}

output "hosts" {
  value = [for zone in keys(terraform_data.replica) : "db-${zone}.example.com"]
}
