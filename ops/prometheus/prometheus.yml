# Prometheus for docker-compose.yml. Elsewhere, change the targets and the token's file.
global:
  scrape_interval: 5s
  evaluation_interval: 5s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: sayagain
    authorization:
      credentials_file: /run/secrets/token
    static_configs:
      - targets: ["worker-1:6066", "worker-2:6066"]
