terraform {
  required_version = ">= 1.10"

  backend "s3" {
    bucket       = "example-terraform-state"
    key          = "app/terraform.tfstate"
    region       = "us-east-1"
    use_lockfile = true
  }
}

data "terraform_remote_state" "database" {
  backend = "s3"

  config = {
    bucket = "example-terraform-state"
    key    = "database/terraform.tfstate"
    region = "us-east-1"
  }
}

resource "terraform_data" "service" {
  input = join(",", data.terraform_remote_state.database.outputs.hosts)
}
