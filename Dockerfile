# The GPU profile sets BASE to a CUDA image, and CUDA to the name of ONNX Runtime's provider.
ARG BASE=debian:bookworm-slim

FROM node:26-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci
ARG CUDA=skip
RUN ONNXRUNTIME_NODE_INSTALL=$CUDA node node_modules/onnxruntime-node/script/install.js
COPY . .
RUN npm run build && npm prune --omit=dev

# There is no Java here: the container uses the Neo4j that NEO4J_URI names.
FROM $BASE
RUN apt-get update && apt-get install -y --no-install-recommends libatomic1 && rm -rf /var/lib/apt/lists/*
COPY --from=build /usr/local/bin/node /usr/local/bin/
WORKDIR /app
COPY --from=build /app/package.json /app/schema.graphql ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/models models
COPY --from=build /app/examples examples
RUN useradd --system spangraph && install -d -o spangraph /cache
USER spangraph
ENV SPANGRAPH_CACHE=/cache
EXPOSE 4000
ENTRYPOINT ["node", "dist/cli/main.js"]
CMD ["serve", "--host", "0.0.0.0"]
