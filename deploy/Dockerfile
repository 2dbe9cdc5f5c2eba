# From the repository's root: docker build -f deploy/Dockerfile --target SERVICE -t lodewright/SERVICE .

# The bundles and their packages are plain JavaScript, so one build serves every platform.
FROM --platform=$BUILDPLATFORM node:24-bookworm AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.npm \
    NX_DAEMON=false node tools/scripts/build.mjs \
    && node tools/scripts/assemble-images.mjs /images

FROM node:24-bookworm-slim AS runtime
# tini reaps what the bot, the sandbox and Claude Code leave behind.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends tini \
    && rm -rf /var/lib/apt/lists/* /usr/local/lib/node_modules /opt/yarn* /usr/local/bin/np[mx] \
      /usr/local/bin/corepack /usr/local/bin/yarn* \
    && install -d -o 1000 -g 1000 /var/lib/lodewright
LABEL org.opencontainers.image.licenses=MIT
ENV NODE_ENV=production \
    LODEWRIGHT_GATEWAY__HOST=0.0.0.0 \
    LODEWRIGHT_HEALTH__HOST=0.0.0.0 \
    LODEWRIGHT_HEALTH__PORT=7421
WORKDIR /app
# A number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 7421
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.LODEWRIGHT_HEALTH__PORT}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["tini", "--"]

FROM runtime AS gateway
COPY --from=build /images/gateway /app
EXPOSE 7420
CMD ["node", "dist/gateway/main.js"]

FROM runtime AS agent-orchestrator
USER 0
# For Claude Code's installer.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/*
USER 1000:1000
COPY --from=build /images/agent-orchestrator /app
CMD ["node", "dist/agent-orchestrator/main.js"]

FROM runtime AS memory
COPY --from=build /images/memory /app
CMD ["node", "dist/memory/main.js"]

FROM runtime AS prompt-vote
COPY --from=build /images/prompt-vote /app
CMD ["node", "dist/prompt-vote/main.js"]

FROM runtime AS mc-connector
COPY --from=build /images/mc-connector /app
CMD ["node", "dist/mc-connector/main.js"]
