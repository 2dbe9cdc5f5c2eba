# sh deploy/compose/init.sh                   writes .env, with new passwords, and lodewright.yml
# docker compose up --build                   Lodewright alone
# docker compose --profile paper up --build   with a Paper server, once you have accepted its EULA in .env
name: lodewright

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  tmpfs: [/tmp]
  logging:
    driver: local

# Each image has its own health check.
x-service: &service
  <<: *confined
  stop_grace_period: 25s
  configs:
    - { source: settings, target: /etc/lodewright/lodewright.yml }
  networks: [backing]
  depends_on:
    nats: { condition: service_healthy }
    postgres: { condition: service_healthy }

x-environment: &environment
  LODEWRIGHT_CONFIG: /etc/lodewright/lodewright.yml
  NATS_URL: nats://nats:4222

x-with-database: &with-database
  <<: *environment
  DATABASE_URL: postgres://lodewright@postgres:5432/lodewright
  PGPASSWORD: ${POSTGRES_PASSWORD:?Run sh deploy/compose/init.sh}

services:
  gateway:
    <<: *service
    build: { context: ., dockerfile: deploy/Dockerfile, target: gateway }
    environment:
      <<: *with-database
      NATS_USER: gateway
      NATS_PASSWORD: ${NATS_PASSWORD_GATEWAY:?Run sh deploy/compose/init.sh}
      LODEWRIGHT_ADMIN_TOKEN: ${LODEWRIGHT_ADMIN_TOKEN:?Run sh deploy/compose/init.sh}
    networks: [backing, outside]
    ports: ['${GATEWAY_ADDRESS:-127.0.0.1:7420}:7420']

  agent-orchestrator:
    <<: *service
    build: { context: ., dockerfile: deploy/Dockerfile, target: agent-orchestrator }
    environment:
      <<: *with-database
      NATS_USER: agent-orchestrator
      NATS_PASSWORD: ${NATS_PASSWORD_AGENT_ORCHESTRATOR:?Run sh deploy/compose/init.sh}
      ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:-}
      OPENAI_API_KEY: ${OPENAI_API_KEY:-}
      LODEWRIGHT_CLAUDE_CODE__OAUTH_TOKEN: ${LODEWRIGHT_CLAUDE_CODE__OAUTH_TOKEN:-}
    # For keys of any other name. No other service gets them.
    env_file: [{ path: models.env, required: false }]
    networks: [backing, outside]
    extra_hosts: ['host.docker.internal:host-gateway']
    volumes: ['claude-code:/home/node']

  memory:
    <<: *service
    build: { context: ., dockerfile: deploy/Dockerfile, target: memory }
    environment:
      <<: *with-database
      NATS_USER: memory
      NATS_PASSWORD: ${NATS_PASSWORD_MEMORY:?Run sh deploy/compose/init.sh}

  prompt-vote:
    <<: *service
    build: { context: ., dockerfile: deploy/Dockerfile, target: prompt-vote }
    environment:
      <<: *with-database
      NATS_USER: prompt-vote
      NATS_PASSWORD: ${NATS_PASSWORD_PROMPT_VOTE:?Run sh deploy/compose/init.sh}

  mc-connector:
    <<: *service
    build: { context: ., dockerfile: deploy/Dockerfile, target: mc-connector }
    environment:
      <<: *environment
      NATS_USER: mc-connector-default
      NATS_PASSWORD: ${NATS_PASSWORD_MC_CONNECTOR_DEFAULT:?Run sh deploy/compose/init.sh}
      LODEWRIGHT_DATA_DIR: /var/lib/lodewright
      LODEWRIGHT_SERVER: default
      LODEWRIGHT_SERVERS__DEFAULT__HOST: ${MINECRAFT_HOST:-paper}
      LODEWRIGHT_SERVERS__DEFAULT__DIRECTORY: /minecraft
    networks: [backing, game]
    extra_hosts: ['host.docker.internal:host-gateway']
    volumes:
      - '${MINECRAFT_FOLDER:-paper}:/minecraft:ro'
      - 'bot-accounts:/var/lib/lodewright'
    depends_on:
      nats: { condition: service_healthy }

  nats:
    <<: *confined
    image: nats:2.10.29-alpine
    command: [nats-server, --config, /etc/nats/lodewright.conf]
    # NATS parses a variable as it does its settings, so each needs quotes of its own.
    environment:
      NATS_PASSWORD_GATEWAY: "'${NATS_PASSWORD_GATEWAY}'"
      NATS_PASSWORD_AGENT_ORCHESTRATOR: "'${NATS_PASSWORD_AGENT_ORCHESTRATOR}'"
      NATS_PASSWORD_MEMORY: "'${NATS_PASSWORD_MEMORY}'"
      NATS_PASSWORD_PROMPT_VOTE: "'${NATS_PASSWORD_PROMPT_VOTE}'"
      NATS_PASSWORD_MC_CONNECTOR_DEFAULT: "'${NATS_PASSWORD_MC_CONNECTOR_DEFAULT}'"
    configs:
      - { source: nats, target: /etc/nats/lodewright.conf }
    networks: [backing]
    volumes: ['nats:/var/lib/nats']
    healthcheck:
      test: [CMD, wget, -q, --spider, 'http://127.0.0.1:8222/healthz']
      interval: 5s
      start_period: 30s

  postgres:
    <<: *confined
    image: postgres:17-bookworm
    user: '999:999'
    command: [--jit=off]
    environment:
      POSTGRES_USER: postgres
      POSTGRES_PASSWORD: ${POSTGRES_ADMIN_PASSWORD:?Run sh deploy/compose/init.sh}
      APP_DATABASE: lodewright
      APP_USER: lodewright
      APP_PASSWORD: ${POSTGRES_PASSWORD}
    configs:
      - { source: create-database, target: /docker-entrypoint-initdb.d/create-database.sh }
    networks: [backing]
    volumes: ['postgres:/var/lib/postgresql/data']
    tmpfs: [/tmp, '/var/run/postgresql:uid=999,gid=999']
    shm_size: 256m
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1]
      interval: 5s
      start_period: 60s

  # The image has its own health check, and does not start until EULA is true.
  paper:
    profiles: [paper]
    image: itzg/minecraft-server:java${MINECRAFT_JAVA:-25}
    restart: on-failure:3
    stop_grace_period: 90s
    environment:
      EULA: ${MINECRAFT_EULA:-}
      TYPE: PAPER
      VERSION: ${MINECRAFT_VERSION:-1.21.11}
      MEMORY: ${MINECRAFT_MEMORY:-2G}
      ONLINE_MODE: ${MINECRAFT_ONLINE_MODE:-true}
      OPS: ${MINECRAFT_OPS:-}
      ENABLE_RCON: 'true'
      RCON_PASSWORD: ${RCON_PASSWORD:?Run sh deploy/compose/init.sh}
      BROADCAST_RCON_TO_OPS: 'false'
    networks: [game]
    ports: ['${MINECRAFT_ADDRESS:-127.0.0.1:25565}:25565']
    volumes: ['paper:/data']

configs:
  settings: { file: ./lodewright.yml }
  nats: { file: ./deploy/compose/nats.conf }
  create-database: { file: ./deploy/helm/lodewright/files/create-database.sh }

networks:
  backing: { internal: true }
  outside:
  game:

volumes:
  nats:
  postgres:
  paper:
  bot-accounts:
  claude-code:
