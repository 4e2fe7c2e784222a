terraform {
  required_version = ">= 1.10"

  backend "s3" {}
}

variable "replicas" {
  description = "How many copies of the service run."
  type        = number
}

resource "terraform_data" "service" {
  input = var.replicas
}
