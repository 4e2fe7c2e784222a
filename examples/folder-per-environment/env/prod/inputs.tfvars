environment = "prod"
replicas    = 4
