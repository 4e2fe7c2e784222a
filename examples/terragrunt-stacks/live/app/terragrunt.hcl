include "root" {
  path = find_in_parent_folders("root.hcl")
}

terraform {
  source = "../../modules//app"
}

dependency "database" {
  config_path = "../database"

  # tfpr needs no mocks. These let `terragrunt plan` work by hand before the first apply.
  mock_outputs_allowed_terraform_commands = ["validate", "plan"]
  mock_outputs = {
    hosts = ["mock.example.com"]
  }
}

inputs = {
  database_hosts = dependency.database.outputs.hosts
}
