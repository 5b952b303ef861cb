# lorepool for a team, with TLS in front. Run ./make-secrets.sh first; docs/hosting.md has the steps.
name: lorepool

x-service: &service
  restart: unless-stopped
  logging: { driver: local }

services:
  proxy:
    <<: *service
    image: nginx:stable-alpine
    ports: ['443:443']
    environment:
      SERVER_NAME: _
      UPSTREAM: lorepool:7340
    volumes: ['./nginx.conf.template:/etc/nginx/templates/default.conf.template:ro']
    secrets:
      - { source: tls-cert, target: /etc/lorepool/tls/cert.pem }
      - { source: tls-key, target: /etc/lorepool/tls/key.pem }
    networks: [front]
    depends_on:
      # nginx looks up the address once, at its start.
      lorepool: { condition: service_started, restart: true }
    stop_grace_period: 40s

  lorepool:
    <<: *service
    build: { context: .., dockerfile: deploy/Dockerfile }
    environment:
      LOREPOOL_PUBLIC_URL: ${PUBLIC_URL:?give the https address that engineers use}
      LOREPOOL_TRUST_PROXY: 'true'
      LOREPOOL_DATABASE_URL: postgres://lorepool@postgres:5432/lorepool
      LOREPOOL_DATABASE_PASSWORD_FILE: /run/secrets/postgres-password
      LOREPOOL_NATS_URL: nats://lorepool@nats:4222
      LOREPOOL_NATS_PASSWORD_FILE: /run/secrets/nats-password
      LOREPOOL_METRICS_TOKEN_FILE: /run/secrets/metrics-token
    env_file: [{ path: lorepool.env, required: false }]
    secrets: [postgres-password, nats-password, metrics-token]
    # Holds admin.token, which only the first start writes.
    volumes: ['lorepool:/var/lib/lorepool']
    networks: [front, back]
    depends_on:
      postgres: { condition: service_healthy }
      nats: { condition: service_healthy }
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ['no-new-privileges:true']
    # Longer than --drain-seconds.
    stop_grace_period: 40s

  postgres:
    <<: *service
    image: pgvector/pgvector:pg18
    environment:
      POSTGRES_USER: lorepool
      POSTGRES_PASSWORD_FILE: /run/secrets/postgres-password
    secrets: [postgres-password]
    volumes: ['postgres:/var/lib/postgresql']
    networks: [back]
    shm_size: 256m
    healthcheck:
      # Over TCP, as the image first starts a server on its socket alone, to set it up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, '5432', --username, lorepool]
      interval: 5s
      start_period: 1m
    stop_grace_period: 1m

  nats:
    <<: *service
    image: nats:2.15.3-alpine
    command: [nats-server, --config, /etc/nats/nats-team.conf]
    volumes: ['./nats-team.conf:/etc/nats/nats-team.conf:ro', 'nats:/var/lib/nats']
    secrets: [{ source: nats-users, target: /etc/nats/users.conf }]
    networks: [back]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:8222/healthz']
      interval: 5s
      start_period: 1m

networks:
  front:
  back: { internal: true }

volumes:
  lorepool:
  postgres:
  nats:

secrets:
  tls-cert: { file: '${TLS_CERT:?give the path of the certificate, with its chain}' }
  tls-key: { file: '${TLS_KEY:?give the path of its key}' }
  postgres-password: { file: secrets/postgres-password }
  nats-password: { file: secrets/nats-password }
  nats-users: { file: secrets/nats-users.conf }
  metrics-token: { file: secrets/metrics-token }
