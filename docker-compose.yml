# docs/operations.md explains this file. Its three secrets have no defaults; put them in .env.
x-hardened: &hardened
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-pgaswatch: &pgaswatch
  <<: *hardened
  # Only `migrate` builds the image, since several builds of one tag at once fail.
  image: pgaswatch
  pull_policy: never
  read_only: true
  tmpfs: [/tmp]
  environment: &settings
    PGASWATCH_DATABASE_URL: postgresql://pgaswatch:${DATABASE_PASSWORD:?set it in .env}@database:5432/pgaswatch
    PGASWATCH_BROKER_URL: redis://:${BROKER_PASSWORD:?set it in .env}@broker:6379/0
    PGASWATCH_PUBLIC_URL: ${PGASWATCH_PUBLIC_URL:-}
    PGASWATCH_OIDC_ISSUER: ${PGASWATCH_OIDC_ISSUER:-}
    PGASWATCH_OIDC_CLIENT_ID: ${PGASWATCH_OIDC_CLIENT_ID:-}
    PGASWATCH_OIDC_CLIENT_SECRET: ${PGASWATCH_OIDC_CLIENT_SECRET:-}
    PGASWATCH_OIDC_TRUST_EMAILS: ${PGASWATCH_OIDC_TRUST_EMAILS:-}
    PGASWATCH_SMTP_URL: ${PGASWATCH_SMTP_URL:-}
    PGASWATCH_MAIL_FROM: ${PGASWATCH_MAIL_FROM:-}
    PGASWATCH_REQUESTS_A_MINUTE: ${PGASWATCH_REQUESTS_A_MINUTE:-}
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
  depends_on:
    migrate:
      condition: service_completed_successfully
    broker:
      condition: service_healthy

services:
  database:
    <<: *hardened
    image: postgres:18
    user: postgres
    # Parallel queries need more than Docker's 64 MB.
    shm_size: 512mb
    command: [postgres, -c, shared_buffers=256MB, -c, max_wal_size=2GB, -c, random_page_cost=1.5]
    environment:
      POSTGRES_USER: pgaswatch
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?set it in .env}
    volumes: ["database:/var/lib/postgresql"]
    healthcheck:
      # Over TCP, because the temporary server that initialises the database has no TCP port.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=pgaswatch]
      interval: 5s
      retries: 24

  broker:
    <<: *hardened
    image: valkey/valkey:8
    user: valkey
    command: [valkey-server, --save, "", --requirepass, "${BROKER_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${BROKER_PASSWORD:?set it in .env}
    healthcheck:
      test: [CMD-SHELL, "valkey-cli ping | grep -q PONG"]
      interval: 5s

  migrate:
    <<: *pgaswatch
    build: .
    pull_policy: build
    command: [python, -m, pgaswatch_server, migrate]
    restart: "no"
    environment:
      <<: *settings
      PGASWATCH_ADMIN_TOKEN: ${PGASWATCH_ADMIN_TOKEN:?set it in .env}
    depends_on:
      database:
        condition: service_healthy

  api:
    <<: *pgaswatch
    command: [python, -m, pgaswatch_server, api, --host=0.0.0.0, --port=8742]
    ports: ["127.0.0.1:8742:8742"]
    healthcheck:
      test: [CMD, python, -m, pgaswatch_server, check, "http://127.0.0.1:8742"]
      interval: 30s
      start_period: 60s

  worker:
    <<: *pgaswatch
    command: [python, -m, pgaswatch_server, worker]
    deploy:
      replicas: 2
    healthcheck:
      test: [CMD, python, -m, pgaswatch_server, check]
      interval: 60s
      start_period: 60s

  scheduler:
    <<: *pgaswatch
    command: [python, -m, pgaswatch_server, scheduler]

volumes:
  database:
