name: Images and real servers

on:
  workflow_dispatch:
  schedule:
    - cron: '17 3 * * 1'
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: real-servers-${{ github.ref }}
  cancel-in-progress: true

# Whatever starts a game server waits for the repository's owner to accept https://aka.ms/MinecraftEULA, by setting the
# repository variable MINECRAFT_EULA to true.
jobs:
  images:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    env:
      MINECRAFT_EULA: ${{ vars.MINECRAFT_EULA }}
      MINECRAFT_ONLINE_MODE: 'false'
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: sh deploy/compose/init.sh
      - run: docker compose build
      - run: docker compose up --wait --wait-timeout 180
      - name: No service runs as root
        run: |
          for service in gateway agent-orchestrator memory prompt-vote mc-connector; do
            test "$(docker compose exec -T "$service" id -u)" = 1000
          done
      - name: The bot joins Paper, and a command runs there
        if: vars.MINECRAFT_EULA == 'true'
        shell: bash
        run: |
          docker compose --profile paper up --wait --wait-timeout 600
          token=$(sed -n 's/^LODEWRIGHT_ADMIN_TOKEN=//p' .env)
          api() { curl --silent --show-error --fail-with-body --oauth2-bearer "$token" "http://127.0.0.1:7420/v1/$1" "${@:2}"; }
          attached() { api servers | jq --exit-status '.items[0] | [.rcon, .log, .bot] | all(.state == "connected")'; }
          for _ in $(seq 60); do
            if attached; then break; fi
            sleep 3
          done
          attached
          api servers/default/tools/run_console_command --json '{"command": "give Lodewright diamond"}' |
            jq --exit-status '.result.status == "succeeded"'
      - if: failure()
        run: docker compose --profile paper logs

  end-to-end:
    if: vars.MINECRAFT_EULA == 'true'
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        type: [PAPER, VANILLA]
        # The files that need one flat world and nothing else of the practice server. Each gets a new world.
        tests: [main-job, gate, sandbox, jobs, walking, collecting, crafting, building, shelter]
    env:
      E2E_SERVER_DIR: /tmp/minecraft
      E2E_SERVER_VERSION: 1.21.4
      EULA: ${{ vars.MINECRAFT_EULA }}
      TYPE: ${{ matrix.type }}
      TESTS: ${{ matrix.tests }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - name: Start the game server
        run: |
          mkdir "$E2E_SERVER_DIR"
          # Steve's UUID in offline mode. The command op would look up the account of that name.
          echo '[{"uuid": "5627dd98-e6be-3c21-b8a8-e92344183641", "name": "Steve", "level": 4}]' >"$E2E_SERVER_DIR/ops.json"
          docker run --detach --name minecraft --network host --user "$(id -u):$(id -g)" --volume "$E2E_SERVER_DIR:/data" \
            --env EULA --env TYPE --env "VERSION=$E2E_SERVER_VERSION" --env MEMORY=3G \
            --env SERVER_IP=127.0.0.1 --env ONLINE_MODE=false --env ENFORCE_SECURE_PROFILE=false \
            --env "RCON_PASSWORD=$(openssl rand -hex 24)" --env BROADCAST_RCON_TO_OPS=false \
            --env LEVEL_TYPE=flat --env GENERATE_STRUCTURES=false --env SPAWN_MONSTERS=false --env SPAWN_PROTECTION=0 \
            itzg/minecraft-server:java21
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq nats-server postgresql
      - run: npm run build
      - run: timeout 600 sh -c "until grep -qs 'RCON running' '$E2E_SERVER_DIR/logs/latest.log'; do sleep 2; done"
      - run: npx vitest run "tools/e2e/src/$TESTS.test.ts"
      - if: failure()
        run: docker logs minecraft
