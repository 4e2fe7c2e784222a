terraform {
  required_version = ">= 1.10"
}

variable "database_hosts" {
  type = list(string)
}

resource "terraform_data" "service" {
  input = join(",", var.database_hosts)
}
