groups:
  - name: sayagain-service
    rules:
      - alert: SayagainWorkerDown
        expr: up{job="sayagain"} == 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} does not answer. Read its log, and check Prometheus's token."

      - alert: SayagainStalled
        expr: |
          sum by (instance) (sayagain_consumer_lag) > 0
          unless on (instance) rate(sayagain_turns_total[1m]) > 0
          unless on (instance) rate(sayagain_rejections_total[1m]) > 0
          unless on (instance) rate(sayagain_partial_results_total[1m]) > 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "Turns wait for {{ $labels.instance }}, which takes none. Check the broker, then restart the worker."

      - alert: SayagainFallingBehind
        expr: sum(sayagain_consumer_lag) > 1000 and sum(deriv(sayagain_consumer_lag[5m])) > 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: Turns come faster than they are decided. Add workers, up to one a partition.

      - alert: SayagainSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(sayagain_latency_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: Over 1% of decisions take more than 250 ms. Look at consumer lag and the workers' CPU.

      - alert: SayagainRejecting
        expr: |
          sum by (cause) (rate(sayagain_rejections_total[5m]))
          > 0.01 * scalar(sum(rate(sayagain_turns_total[5m])) + sum(rate(sayagain_rejections_total[5m])))
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "Over 1% of inputs are refused as {{ $labels.cause }}. The rejected topic or the HTTP answer says why."

      - alert: SayagainUnpublished
        expr: increase(sayagain_unpublished_decisions_total[10m]) > 0
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} answered over HTTP but could not publish the decisions. Check the broker."

  # Drift and constant scores are already judged over hundreds of turns, so their alerts do not wait.
  - name: sayagain-quality
    rules:
      - alert: SayagainDrift
        expr: max by (model, recogniser, signal) (sayagain_drift_distance / sayagain_drift_limit) > 1
        labels: {severity: ticket}
        annotations:
          summary: >-
            The signal {{ $labels.signal }} is no longer as {{ $labels.model }} was trained.
            If the recogniser has changed, label some new calls and train again.

      - alert: SayagainConstantScore
        expr: max by (model, recogniser, kind) (sayagain_constant_score) == 1
        labels: {severity: ticket}
        annotations:
          summary: "The recogniser {{ $labels.recogniser }} sends the same {{ $labels.kind }} every turn. Check its settings."

      - record: model:sayagain_confirmations:increase1h
        expr: sum by (model) (increase(sayagain_confirmations_total[1h]))

      # More refusals than predicted, by a tenth of all confirmations and by three standard deviations at their widest.
      - alert: SayagainOverconfident
        expr: |
          sum by (model) (increase(sayagain_confirmations_total{answer="refused"}[1h]))
          - sum by (model) (increase(sayagain_predicted_refusals_total[1h]))
          > 0.1 * model:sayagain_confirmations:increase1h + 1.5 * sqrt(model:sayagain_confirmations:increase1h)
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "Callers refuse more confirmations than {{ $labels.model }} predicts. Label some new calls and train again."

      - alert: SayagainMiscalibrated
        expr: max by (model, level) (sayagain_live_ece and sayagain_labelled_items >= 500) > 0.08
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "The {{ $labels.level }} confidences of {{ $labels.model }} disagree with the labels. Train again on them."

      - alert: SayagainOutOfDomain
        expr: |
          sum by (model) (increase(sayagain_turns_total{verdict="out_of_domain"}[15m]))
          > 20 + 0.25 * sum by (model) (increase(sayagain_turns_total[15m]))
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "Over a quarter of turns are outside the domain of {{ $labels.model }}. See what callers now ask for."
