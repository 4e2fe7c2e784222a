module "web" {
  source = "./modules/service"

  name     = "web-${var.environment}"
  replicas = var.replicas
}

resource "terraform_data" "legacy_queue" {
  input = "jobs-${var.environment}"
}
