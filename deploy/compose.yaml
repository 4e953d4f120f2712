# DOMAIN=dice.example.org docker compose -f deploy/compose.yaml up --detach --build
name: yahtzee-ui

services:
  app:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    environment:
      YAHTZEE_PUBLIC_URL: https://${DOMAIN:?set DOMAIN to the name of this server}
      YAHTZEE_INVITE_ONLY: "1"
      # Believe who Caddy says a visitor is. The app publishes no port, so nobody else can reach it.
      FORWARDED_ALLOW_IPS: "*"
    volumes:
      - scores:/data
    init: true
    cap_drop: [ALL]
    stop_grace_period: 1m  # for the last save and snapshot

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on: [app]
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443", "443:443/udp"]  # UDP carries HTTP/3.
    volumes:
      # A file that is mounted alone would stay the old one when git replaces it.
      - ./caddy:/etc/caddy:ro
      - certificates:/data

volumes:
  scores:
  certificates:
