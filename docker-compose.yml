# The banking example on Kafka, with two workers, Prometheus and Grafana. Every port is on loopback.
#
#   export SAYAGAIN_TOKEN=$(openssl rand -hex 16)
#   docker compose up --detach
#   docker compose run --rm replay
name: sayagain

x-sayagain: &sayagain
  build: {context: ., dockerfile: ops/Dockerfile}
  init: true

x-worker: &worker
  <<: *sayagain
  command: serve --model /bundles/bank --broker kafka:19092 --http 0.0.0.0:6066
  environment:
    SAYAGAIN_TOKEN: ${SAYAGAIN_TOKEN:?set it to a secret of your own, which guards the workers' HTTP}
  volumes: ["bundles:/bundles:ro"]
  depends_on:
    kafka: {condition: service_healthy}
    train: {condition: service_completed_successfully}
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:6066/health')"]
    interval: 10s
    start_period: 60s
  stop_grace_period: 15s
  restart: unless-stopped

services:
  kafka:
    image: apache/kafka:4.1.1
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INSIDE://:19092,HOST://:9092,CONTROLLER://127.0.0.1:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@127.0.0.1:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: /opt/kafka/bin/kafka-broker-api-versions.sh --bootstrap-server kafka:19092 >/dev/null
      interval: 10s
      start_period: 60s
    restart: unless-stopped

  train:
    <<: *sayagain
    command: train --domain /example/domain.yaml --data /example/train.jsonl.gz --out /bundles/bank
    volumes: ["bundles:/bundles"]

  worker-1:
    <<: *worker
    ports: ["127.0.0.1:6066:6066"]

  worker-2:
    <<: *worker
    ports: ["127.0.0.1:6067:6066"]

  replay:
    <<: *sayagain
    profiles: [replay]
    command: replay --broker kafka:19092 --prefix sayagain --speed 10 /example/dev.jsonl.gz
    depends_on:
      worker-1: {condition: service_healthy}

  prometheus:
    image: prom/prometheus:v3.5.0
    secrets: [token]
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./ops/prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    restart: unless-stopped

  grafana:
    image: grafana/grafana:12.1.0
    environment:  # Anyone on this machine may look, and there is no account to guess the password of.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/sayagain.json
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./ops/grafana/provisioning:/etc/grafana/provisioning:ro
      - ./ops/grafana/dashboards:/etc/grafana/dashboards:ro
    depends_on: [prometheus]
    restart: unless-stopped

secrets:
  token: {environment: SAYAGAIN_TOKEN}

volumes:
  bundles:
  kafka:
  prometheus:
