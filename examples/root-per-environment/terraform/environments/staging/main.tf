terraform {
  required_version = ">= 1.10"

  backend "s3" {
    bucket       = "example-terraform-state"
    key          = "staging/terraform.tfstate"
    region       = "us-east-1"
    use_lockfile = true
  }
}

module "web" {
  source = "../../modules/service"

  name     = "web-staging"
  replicas = 2
}
