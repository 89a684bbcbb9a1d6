x-spangraph: &spangraph
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 1m
  # Models from the registry, and the checkpoints of retrainings.
  volumes: ["cache:/cache"]
  environment:
    NEO4J_URI: bolt://neo4j:7687
    NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD to at least 8 characters}
    SPANGRAPH_API_KEY: ${SPANGRAPH_API_KEY:?set SPANGRAPH_API_KEY to a secret of your own}
  depends_on:
    neo4j:
      condition: service_healthy

services:
  spangraph:
    <<: *spangraph
    ports: ["127.0.0.1:4000:4000"]
    healthcheck:
      test:
        [
          "CMD",
          "node",
          "-e",
          "fetch('http://127.0.0.1:4000/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))",
        ]
      interval: 10s
      start_period: 1m

  worker:
    <<: *spangraph
    profiles: [workers]
    command: [worker]
    deploy:
      replicas: ${SPANGRAPH_WORKERS:-2}

  gpu-worker:
    <<: *spangraph
    profiles: [gpu]
    build:
      context: .
      args:
        BASE: nvidia/cuda:12.8.1-cudnn-runtime-ubuntu24.04
        CUDA: cuda12
    command: [worker, --device, cuda]
    deploy:
      resources:
        reservations:
          devices:
            - { driver: nvidia, count: 1, capabilities: [gpu] }

  neo4j:
    image: neo4j:2026.08.1-community
    restart: unless-stopped
    ports: ["127.0.0.1:7474:7474", "127.0.0.1:7687:7687"]
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to at least 8 characters}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_server_fleet__discovery_enabled: "false"
      NEO4J_server_memory_heap_max__size: 4g
    volumes: ["neo4j:/data"]
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--spider", "http://localhost:7474"]
      interval: 5s
      retries: 30

volumes:
  neo4j:
  cache:
