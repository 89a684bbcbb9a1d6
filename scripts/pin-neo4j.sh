#!/usr/bin/env bash
# Resolves Neo4j's jars with Maven, and writes their coordinates and SHA-256 sums for the local server to fetch.
set -euo pipefail
neo4j=2026.08.1
browser=5.24.0
target="$(cd "$(dirname "$0")/.." && pwd)/src/graph/server/artifacts.json"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cat > "$work/pom.xml" <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>spangraph</groupId><artifactId>pin</artifactId><version>1</version>
  <dependencies>
    <dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>$neo4j</version></dependency>
    <dependency><groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId><version>$browser</version></dependency>
  </dependencies>
</project>
POM
mvn -B -q -f "$work/pom.xml" org.apache.maven.plugins:maven-dependency-plugin:3.6.1:list \
  -DincludeScope=runtime -DoutputAbsoluteArtifactFilename -DoutputFile="$work/list"

# Each line is group:artifact:jar[:classifier]:version:scope:path.
sed -nE 's/^ *([^ ]+:jar:[^ ]+):(compile|runtime):([^ ]+).*/\1 \3/p' "$work/list" | LC_ALL=C sort |
  while read -r coordinates path; do
    echo "  \"$coordinates\": \"$(sha256sum "$path" | cut -d' ' -f1)\","
  done | sed '1i {' | sed '$s/,$/\n}/' > "$target"
