services:
  groundplan:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 15s
    environment:
      DATABASE_URL: postgresql://groundplan:${POSTGRES_PASSWORD:?Set it in .env, for instance from openssl rand -hex 24}@postgres/groundplan
      GROUNDPLAN_URL: ${GROUNDPLAN_URL:-http://localhost:3000}
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - groundplan:/data
    depends_on:
      postgres:
        condition: service_healthy
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/api/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      start_period: 1m

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: groundplan
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, groundplan]
      interval: 3s
      retries: 20

volumes:
  groundplan:
  postgres:
