# Run by `promtool test rules`. Each case has series that must fire an alert, beside ones that must not.
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: a worker that is down, but not one that only restarted
    interval: 1m
    input_series:
      - {series: 'up{job="sayagain", instance="a"}', values: 1 0 0 0}
      - {series: 'up{job="sayagain", instance="b"}', values: 1 1 1 0}
    promql_expr_test:
      - expr: &firing count without (alertstate, severity) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples: [{labels: '{alertname="SayagainWorkerDown", job="sayagain", instance="a"}', value: 1}]

  - name: lag with no progress, but not with decisions, rejections or nothing to do
    interval: 15s
    input_series:
      - {series: 'sayagain_consumer_lag{instance="stuck"}', values: 9x20}
      - {series: 'sayagain_turns_total{instance="stuck"}', values: 50x20}
      - {series: 'sayagain_consumer_lag{instance="busy"}', values: 9x20}
      - {series: 'sayagain_turns_total{instance="busy"}', values: 0+900x20}
      - {series: 'sayagain_consumer_lag{instance="refusing"}', values: 9x20}
      - {series: 'sayagain_rejections_total{instance="refusing"}', values: 0+1x20}
      - {series: 'sayagain_consumer_lag{instance="idle"}', values: 0x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 4m
        exp_samples: [{labels: '{alertname="SayagainStalled", instance="stuck"}', value: 1}]

  - name: a backlog while it grows, but not while it shrinks
    interval: 30s
    input_series:
      - {series: 'sayagain_consumer_lag{instance="a"}', values: 0+1000x20 20000-500x20}
      - {series: 'sayagain_turns_total{instance="a"}', values: 0+100x41}
    promql_expr_test:
      - {expr: *firing, eval_time: 9m, exp_samples: [{labels: '{alertname="SayagainFallingBehind"}', value: 1}]}
      - {expr: *firing, eval_time: 20m, exp_samples: []}

  - name: slow decisions, once more than one in a hundred
    interval: 1m
    input_series:
      - {series: 'sayagain_latency_seconds_bucket{le="0.25"}', values: 0+995x20 20850+950x20}
      - {series: 'sayagain_latency_seconds_bucket{le="1.0"}', values: 0+1000x41}
      - {series: 'sayagain_latency_seconds_bucket{le="+Inf"}', values: 0+1000x41}
    promql_expr_test:
      - {expr: *firing, eval_time: 20m, exp_samples: []}
      - {expr: *firing, eval_time: 40m, exp_samples: [{labels: '{alertname="SayagainSlow"}', value: 1}]}

  - name: a common cause of rejection, but not a rare one
    interval: 1m
    input_series:
      - {series: sayagain_turns_total, values: 0+1000x10}
      - {series: 'sayagain_rejections_total{cause="bad_json"}', values: 0+50x10}
      - {series: 'sayagain_rejections_total{cause="late"}', values: 0+2x10}
    promql_expr_test:
      - {expr: *firing, eval_time: 10m, exp_samples: [{labels: '{alertname="SayagainRejecting", cause="bad_json"}', value: 1}]}

  - name: a decision that was not published, but not one of long ago
    interval: 1m
    input_series:
      - {series: 'sayagain_unpublished_decisions_total{instance="a"}', values: 0 0 1}
      - {series: 'sayagain_unpublished_decisions_total{instance="b"}', values: 4 4 4}
    promql_expr_test:
      - {expr: *firing, eval_time: 2m, exp_samples: [{labels: '{alertname="SayagainUnpublished", instance="a"}', value: 1}]}

  - name: drift past a signal's own limit, at once and with advice
    interval: 1m
    input_series:
      - {series: 'sayagain_drift_distance{model="m", recogniser="r", signal="margin"}', values: 0.1 0.3}
      - {series: 'sayagain_drift_limit{model="m", recogniser="r", signal="margin"}', values: 0.2 0.2}
      - {series: 'sayagain_drift_distance{model="m", recogniser="r", signal="concept"}', values: 0.3 0.3}
      - {series: 'sayagain_drift_limit{model="m", recogniser="r", signal="concept"}', values: 0.4 0.4}
    alert_rule_test:
      - {alertname: SayagainDrift, eval_time: 0m, exp_alerts: []}
      - alertname: SayagainDrift
        eval_time: 1m
        exp_alerts:
          - exp_labels: {severity: ticket, model: m, recogniser: r, signal: margin}
            exp_annotations:
              summary: >-
                The signal margin is no longer as m was trained.
                If the recogniser has changed, label some new calls and train again.

  - name: the kind of score that has gone constant
    interval: 1m
    input_series:
      - {series: 'sayagain_constant_score{kind="confidence"}', values: 0 1}
      - {series: 'sayagain_constant_score{kind="score"}', values: 0 0}
    promql_expr_test:
      - {expr: *firing, eval_time: 1m, exp_samples: [{labels: '{alertname="SayagainConstantScore", kind="confidence"}', value: 1}]}

  - name: too many refusals, but not those predicted, nor a handful
    interval: 1m
    input_series:
      - {series: 'sayagain_confirmations_total{model="rash", answer="refused"}', values: 0+5x60}
      - {series: 'sayagain_confirmations_total{model="rash", answer="affirmed"}', values: 0+5x60}
      - {series: 'sayagain_predicted_refusals_total{model="rash"}', values: 0+2x60}
      - {series: 'sayagain_confirmations_total{model="honest", answer="refused"}', values: 0+5x60}
      - {series: 'sayagain_confirmations_total{model="honest", answer="affirmed"}', values: 0+5x60}
      - {series: 'sayagain_predicted_refusals_total{model="honest"}', values: 0+4.5x60}
      - {series: 'sayagain_confirmations_total{model="quiet", answer="refused"}', values: 0x30 2x30}
      - {series: 'sayagain_predicted_refusals_total{model="quiet"}', values: 0x30 0.4x30}
    promql_expr_test:
      - {expr: *firing, eval_time: 60m, exp_samples: [{labels: '{alertname="SayagainOverconfident", model="rash"}', value: 1}]}

  - name: calibration error, given enough labels
    interval: 1m
    input_series:
      - {series: 'sayagain_live_ece{model="off"}', values: 0.15x20}
      - {series: 'sayagain_labelled_items{model="off"}', values: 900x20}
      - {series: 'sayagain_live_ece{model="few"}', values: 0.15x20}
      - {series: 'sayagain_labelled_items{model="few"}', values: 40x20}
      - {series: 'sayagain_live_ece{model="good"}', values: 0.02x20}
      - {series: 'sayagain_labelled_items{model="good"}', values: 900x20}
    promql_expr_test:
      - {expr: *firing, eval_time: 20m, exp_samples: [{labels: '{alertname="SayagainMiscalibrated", model="off"}', value: 1}]}

  - name: many turns out of domain, but not the usual few
    interval: 1m
    input_series:
      - {series: 'sayagain_turns_total{model="lost", verdict="out_of_domain"}', values: 0+40x30}
      - {series: 'sayagain_turns_total{model="lost", verdict="accept"}', values: 0+60x30}
      - {series: 'sayagain_turns_total{model="fine", verdict="out_of_domain"}', values: 0+8x30}
      - {series: 'sayagain_turns_total{model="fine", verdict="accept"}', values: 0+92x30}
    promql_expr_test:
      - {expr: *firing, eval_time: 30m, exp_samples: [{labels: '{alertname="SayagainOutOfDomain", model="lost"}', value: 1}]}
