terraform {
  required_version = ">= 1.10"

  backend "s3" {
    bucket       = "example-terraform-state"
    key          = "production/terraform.tfstate"
    region       = "us-east-1"
    use_lockfile = true
  }
}

module "web" {
  source = "../../modules/service"

  name     = "web-production"
  replicas = 4
}
