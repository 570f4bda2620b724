# `docker compose up` runs one container on port 8080, with its sessions in a volume.
# `docker compose --profile replicas up proxy` runs two replicas on Valkey instead, behind nginx on port 8081.
# Both ports are open only to this machine, and so need no key. To open one to the network, take the address off it and
# WAYFARE_ALLOW_ANONYMOUS out, and set WAYFARE_API_KEY. It needs Compose 2.23.1 or later.

x-wayfare: &wayfare
  build: .
  restart: unless-stopped
  read_only: true
  # Longer than --timeout-secs, so that requests in flight can finish.
  stop_grace_period: 35s

x-replica: &replica
  <<: *wayfare
  profiles: [replicas]
  # The drain, and then as long as above.
  stop_grace_period: 40s
  environment:
    WAYFARE_API_KEY: ${WAYFARE_API_KEY:-}
    WAYFARE_ALLOW_ANONYMOUS: "true"
    WAYFARE_DRAIN_SECS: 5
    WAYFARE_STORE: redis://valkey:6379
  depends_on:
    valkey:
      condition: service_healthy

services:
  wayfare:
    <<: *wayfare
    environment:
      WAYFARE_API_KEY: ${WAYFARE_API_KEY:-}
      WAYFARE_ALLOW_ANONYMOUS: "true"
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["sessions:/data"]

  replica-1: *replica
  replica-2: *replica

  valkey:
    image: valkey/valkey:8-alpine
    profiles: [replicas]
    restart: unless-stopped
    command: [valkey-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes: ["valkey:/data"]
    healthcheck:
      test: [CMD, valkey-cli, -e, ping]
      interval: 2s

  proxy:
    image: nginx:stable-alpine
    profiles: [replicas]
    restart: unless-stopped
    ports: ["127.0.0.1:8081:8081"]
    configs:
      - source: proxy
        target: /etc/nginx/conf.d/default.conf
    depends_on:
      replica-1:
        condition: service_healthy
      replica-2:
        condition: service_healthy

configs:
  proxy:
    content: |
      # A replica that is made anew gets another address. `resolve` needs nginx 1.27.3 or later.
      resolver 127.0.0.11 valid=2s ipv6=off;
      upstream wayfare {
        zone wayfare 64k;
        # A replica that has restarted is tried again at once.
        server replica-1:8080 resolve max_fails=0;
        server replica-2:8080 resolve max_fails=0;
      }
      server {
        listen 8081;
        # Wayfare enforces its own limit, and explains it.
        client_max_body_size 0;
        proxy_request_buffering off;
        proxy_http_version 1.1;
        # Wayfare judges by this whether another site's page is calling.
        proxy_set_header Host $$http_host;
        # A stopped container's address does not refuse: it says nothing.
        proxy_connect_timeout 1s;
        location / {
          proxy_pass http://wayfare;
        }
      }

volumes:
  sessions:
  valkey:
