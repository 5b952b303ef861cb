# From the repository's root:  docker build -f deploy/Dockerfile -t lorepool .
# Debian, because the models' runtime has no binary for Alpine.
FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm ci --include=dev && npm pack && npm install --global --prefix /opt/lorepool ./lorepool-*.tgz

FROM build AS models
ARG HF_ENDPOINT
ENV LOREPOOL_MODELS=/opt/lorepool-models
RUN /opt/lorepool/bin/lorepool models pull

FROM node:24-bookworm-slim
COPY --from=models /opt/lorepool-models /opt/lorepool-models
COPY --from=build /opt/lorepool /opt/lorepool
RUN install -d -o node -g node -m 700 /var/lib/lorepool
ENV PATH=/opt/lorepool/bin:$PATH
ENV LOREPOOL_MODELS=/opt/lorepool-models
ENV LOREPOOL_DATA=/var/lib/lorepool
ENV LOREPOOL_HOST=0.0.0.0
ENV LOREPOOL_PORT=7340
# The image's own user, `node`. By number, so that Kubernetes can tell that it is not root.
USER 1000:1000
VOLUME /var/lib/lorepool
EXPOSE 7340
HEALTHCHECK --interval=15s --timeout=5s --start-period=3m CMD ["node", "-e", "http.get(`http://127.0.0.1:${process.env.LOREPOOL_PORT}/readyz`, ({ statusCode }) => process.exit(statusCode === 200 ? 0 : 1))"]
ENTRYPOINT ["lorepool"]
CMD ["serve"]
