variable "environment" {
  description = "The name of the environment."
  type        = string
}

variable "replicas" {
  description = "How many copies of the service run."
  type        = number
}
