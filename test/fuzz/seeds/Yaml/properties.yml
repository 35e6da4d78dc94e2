version: 2
defaults: &defaults
  materialized: incremental
  unique_key: [id, "day"]
  begin: 2024-01-01
models:
  - name: 'it''s'  # 注文
    description: |
      {{ doc("orders") }}
    config:
      <<: *defaults
      lookback: 0x10
      full_refresh: no
      partition_by: {field: day, range: {start: -1_000, end: 1:30, interval: .5e+1}}
      post_hook: >-
        delete from "a\tb"
        where ~
    ? [a, b]
    : !!str "\u00e9\n"
