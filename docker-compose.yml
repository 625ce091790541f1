# A community server: two Tabletop processes, PostgreSQL, Redis, and Caddy for https.
# docs/hosting.md says what to put in .env.

x-app: &app
  build: .
  restart: unless-stopped
  init: true
  environment:
    TABLETOP_PUBLIC_URL: ${TABLETOP_PUBLIC_URL:?set it in .env, such as https://table.example.org}
    # Only the proxy publishes a port, so nothing else on these private networks can reach the app.
    TABLETOP_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    DATABASE_URL: postgres://tabletop@postgres:5432/tabletop
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env, to something long and random}
    REDIS_URL: redis://redis:6379/0
    TABLETOP_BACKUP_DIR: /backups
  env_file: .env
  volumes:
    - data:/data # uploads, and the secret key that the first process to start makes
    - ./backups:/backups # beside this file, where erasing the volumes leaves them
  depends_on:
    backups-folder: { condition: service_completed_successfully }
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  app-1: *app
  app-2: *app

  # Docker makes that folder as root, and Tabletop does not run as root.
  backups-folder:
    build: .
    user: root
    command: [install, -d, -o, tabletop, -m, "700", /backups]
    volumes:
      - ./backups:/backups

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: tabletop
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, to something long and random}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, tabletop]
      interval: 5s
      retries: 24

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # it only passes messages on, so it keeps nothing
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      TABLETOP_PUBLIC_URL: ${TABLETOP_PUBLIC_URL}
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "80"]
      interval: 10s
    depends_on:
      app-1: { condition: service_healthy }
      app-2: { condition: service_healthy }

volumes:
  data:
  postgres:
  certificates:
