terraform {
  required_version = ">= 1.10"
}

variable "name" {
  description = "The name of the service."
  type        = string
}

variable "replicas" {
  description = "How many copies run."
  type        = number
}

resource "terraform_data" "service" {
  input = {
    name     = var.name
    replicas = var.replicas
  }
}

output "name" {
  description = "The name of the service."
  value       = var.name
}
