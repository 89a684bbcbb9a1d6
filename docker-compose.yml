services:
  spangraph:
    build: .
    init: true
    restart: unless-stopped
    ports: ["127.0.0.1:4000:4000"]
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD to at least 8 characters}
      SPANGRAPH_API_KEY: ${SPANGRAPH_API_KEY:?set SPANGRAPH_API_KEY to a secret of your own}
    depends_on:
      neo4j:
        condition: service_healthy

  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    ports: ["127.0.0.1:7474:7474", "127.0.0.1:7687:7687"]
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to at least 8 characters}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_memory_heap_max__size: 4g
    volumes: ["neo4j:/data"]
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--spider", "http://localhost:7474"]
      interval: 5s
      retries: 30

volumes:
  neo4j:
