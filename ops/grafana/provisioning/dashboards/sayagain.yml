apiVersion: 1
providers:
  - name: sayagain
    type: file
    options:
      path: /etc/grafana/dashboards
