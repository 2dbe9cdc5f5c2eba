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

  real-server:
    if: vars.MINECRAFT_EULA == 'true'
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        kind: [vanilla, paper]
        game:
          - { version: '1.20', java: 17, clients: true }
          - { version: 1.21.4, java: 21, clients: true }
          - { version: 26.1.2, java: 25, clients: true }
          # The tests' players are mineflayer clients, which speak nothing newer than 26.1.
          - { version: '26.3', java: 25, clients: false }
    env:
      KIND: ${{ matrix.kind }}
      VERSION: ${{ matrix.game.version }}
      DATA: /tmp/lodewright
      FOLDER: /tmp/lodewright/${{ matrix.kind }}-server
      LODEWRIGHT_DOWNLOAD_CONTACT: ${{ github.server_url }}/${{ github.repository }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.game.java }}
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq nats-server postgresql
      - run: npm run build
      - name: Fetch and start the server, and run the self-test
        run: |
          mkdir -p "$FOLDER"
          printf '%s\n' online-mode=false enforce-secure-profile=false spawn-protection=0 spawn-monsters=false \
            'level-type=minecraft\:flat' generate-structures=false >"$FOLDER/server.properties"
          node apps/cli/bin/lodewright.js start --server "$KIND" --game-version "$VERSION" --accept-eula --op Steve \
            --data-dir "$DATA" &
          launcher=$!
          until [ -s "$DATA/connection.json" ]; do
            kill -0 "$launcher"
            sleep 2
          done
          failed=0
          node apps/cli/bin/lodewright.js selftest --data-dir "$DATA" || failed=1
          kill "$launcher"
          wait "$launcher" || true
          exit "$failed"
      - name: Run the end-to-end tests, each file on a new world
        if: ${{ !cancelled() && matrix.game.clients }}
        run: |
          failed=0
          # The files that need one flat world and nothing else of the practice server.
          for tests in main-job gate sandbox jobs walking collecting crafting building shelter; do
            rm -rf "${FOLDER:?}"/world* "$FOLDER/logs/latest.log"
            (cd "$FOLDER" && exec java -Xmx3G -jar server.jar --nogui >"$DATA/logs/$tests.log" 2>&1 </dev/null) &
            server=$!
            timeout 600 sh -c "until grep -qs 'RCON running' '$FOLDER/logs/latest.log'; do sleep 2; done"
            E2E_SERVER_DIR=$FOLDER E2E_SERVER_VERSION=$VERSION npx vitest run "tools/e2e/src/$tests.test.ts" || failed=1
            kill "$server"
            wait "$server" || true
          done
          exit "$failed"
      - if: failure()
        run: tail -n 200 "$DATA"/logs/*.log
