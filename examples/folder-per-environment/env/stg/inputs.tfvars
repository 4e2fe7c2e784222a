environment = "stg"
replicas    = 2
