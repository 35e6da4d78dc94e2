adapter: snowflake
why: >-
  All lines of an invoice share its `invoiced_at`, so a window per invoice lies in one batch.
evidence: source
silent: [group-spans-batches]
files:
  models/lines.sql: |
    {{ config(materialized='incremental', incremental_strategy='microbatch', batch_size='day', begin='2025-01-01', event_time='invoiced_at') }}
    select invoice_id, line_no, invoiced_at, sum(net) over (partition by invoice_id) as invoice_net
    from {{ source('app', 'lines') }}
  models/sources.yml: |
    sources:
      - name: app
        tables:
          - {name: lines, config: {event_time: invoiced_at}}
