# The web app, two workers and Postgres. docs/deployment.md says how to start it.
x-password: &password ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in a file called .env}

x-whichfit: &whichfit
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://whichfit@database/whichfit
    # Apart from the URL, so that it may hold any character.
    PGPASSWORD: *password
    WHICHFIT_URL: ${WHICHFIT_URL:-}
    WHICHFIT_PROXIES: ${WHICHFIT_PROXIES:-}
  depends_on:
    database:
      condition: service_healthy

services:
  web:
    <<: *whichfit
    command: [serve, --jobs, '0']
    ports:
      - ${WHICHFIT_PUBLISH:-127.0.0.1:3000}:3000

  worker:
    <<: *whichfit
    command: [worker]
    deploy:
      replicas: 2

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: whichfit
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, whichfit]
      interval: 2s
      retries: 30

volumes:
  database:
