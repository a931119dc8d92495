# Settings come from .env, which must give POSTGRES_PASSWORD: see docs/operations.md.
services:
  eights:
    build: .
    env_file: .env
    environment:
      DATABASE_URL: postgres://eights@postgres/eights
      PORT: "8000"
      # Apart from the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    ports:
      - "127.0.0.1:8000:8000"
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 15s

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: eights
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while it sets itself up, the image runs a server on its Unix socket alone.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=eights"]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  data:
  postgres:
