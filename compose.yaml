# docs/hosting.md says how to use this, alone or with deploy/compose.https.yaml.
services:
  scorekeeper:
    build: .
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: [/tmp]
    environment:
      SCOREKEEPER_URL: ${SCOREKEEPER_URL:?Set it to the address that phones open}
    ports: ["8000:8000"]
    volumes: [data:/data]

volumes:
  data:
